//! From a document to a spec that can be changed.

use puzzle_core::edit::{CellMap, EditableSpec};
use puzzle_core::generate::Size;
use puzzle_core::input::Document;
use puzzle_core::scene::Scene;
use puzzle_core::{Board, Plugin, SpecError, Words, sort};
use puzzle_input::{Node, SpecReader};
use serde_json::{Map, Value};

/// Whether the tools can change what is on a puzzle's cells. That takes a `board`, or an editor of its own.
pub fn has_cells(plugin: &Plugin) -> bool {
    plugin.editor.is_some() || plugin.alphabet().is_some()
}

/// A spec with no key yet.
pub(crate) fn blank(scene: Option<Scene>) -> EditableSpec {
    let board = CellMap::new(Size::square(0), |_| String::new());
    EditableSpec { board, is_spaced: false, scene, keys: Map::new() }
}

/// A document's puzzle and its keys, if they and the board's cells can be read. The board need not be
/// valid. Any `expect` is left out, since an edit would make it untrue.
#[cfg(feature = "edit")]
pub(crate) fn for_editing(document: &Document) -> Option<(&'static Plugin, EditableSpec)> {
    let entry = document.load();
    let (plugin, scene) = (entry.plugin?, entry.game.ok().and_then(|game| game.scene()));
    let mut spec = blank(scene);
    spec.set("puzzle", plugin.name());
    if let Some(name) = entry.name {
        spec.set("name", name);
    }
    copy_keys(document, plugin, &mut spec).map(|()| (plugin, spec))
}

/// Adds the keys of a document's puzzle, whatever form they were written in, as far as they and the
/// board's cells can be read.
pub(crate) fn copy_keys(
    document: &Document,
    plugin: &Plugin,
    spec: &mut EditableSpec,
) -> Option<()> {
    document.read(|parsed| Ok(copy_tree(&parsed.spec, plugin, spec))).ok()?
}

/// The same from a tree.
pub(crate) fn copy_tree(tree: &Node<'_>, plugin: &Plugin, spec: &mut EditableSpec) -> Option<()> {
    let keys = (plugin.keys)().iter().filter_map(|&key| Some((key, tree.get(key)?)));
    let mut keys = Vec::from_iter(keys);
    sort::by_key(&mut keys, |&(_, (at, _))| at);
    for (key, (_, node)) in keys {
        let reader = SpecReader::of_value(node);
        if key == "board" {
            spec.board = read_cells(reader, plugin.alphabet()?.letters()).ok()?;
            spec.set(key, ());
        } else {
            spec.set(key, reader.read::<Value>().ok()?);
        }
    }
    Some(())
}

/// Reads a board of these letters or, with none, of any words. A cell that is blank, or beyond the end of a
/// short row, is a space.
fn read_cells(board: SpecReader<'_>, letters: &str) -> Result<CellMap<String>, SpecError> {
    if letters.is_empty() {
        let grid = board.read::<Words>()?.read("board")?;
        let mut cells =
            CellMap::new(Size { rows: grid.rows(), cols: grid.cols() }, |_| " ".to_owned());
        for (cell, word) in grid.cells().filter(|(_, word)| !word.is_empty()) {
            cells.fill(&[cell], word);
        }
        return Ok(cells);
    }
    let board: Board = board.read()?;
    let grid =
        if letters.contains(' ') { board.read_ragged(letters, ' ') } else { board.read(letters) }?;
    Ok(CellMap::new(Size { rows: grid.rows(), cols: grid.cols() }, |cell| grid[cell].into()))
}
