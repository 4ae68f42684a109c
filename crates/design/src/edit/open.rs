//! From a document to a spec that can be edited.

use puzzle_core::Plugin;
use puzzle_core::edit::{CellMap, EditableSpec};
use puzzle_core::generate::Size;
use puzzle_core::input::Document;
use puzzle_input::{Node, SpecReader};
use serde_json::{Map, Value};

/// A document's puzzle and its keys, whatever form they were written in, if they and the board's cells
/// can be read. The board need not be valid. Any `expect` is left out, since an edit would make it untrue.
pub(super) fn open(document: &Document) -> Option<(&'static Plugin, EditableSpec)> {
    let entry = document.load();
    let (plugin, scene) = (entry.plugin?, entry.game.ok().and_then(|game| game.scene()));
    let board = CellMap::new(Size::square(0), |_| String::new());
    let mut spec = EditableSpec { board, is_spaced: false, scene, keys: Map::new() };
    spec.set("puzzle", plugin.name());
    if let Some(name) = entry.name {
        spec.set("name", name);
    }
    document.read(|parsed| Ok(copy_keys(&parsed.spec, plugin, &mut spec))).ok()??;
    Some((plugin, spec))
}

fn copy_keys(tree: &Node<'_>, plugin: &Plugin, spec: &mut EditableSpec) -> Option<()> {
    let keys = (plugin.keys)().iter().filter_map(|&key| Some((key, tree.get(key)?)));
    let mut keys = Vec::from_iter(keys);
    keys.sort_by_key(|&(_, (at, _))| at);
    for (key, (_, node)) in keys {
        let reader = SpecReader::of_value(node);
        if key == "board" {
            let (cols, words) = plugin.alphabet()?.words(reader).ok()?;
            let size = Size { rows: words.len() / cols, cols };
            spec.board = CellMap::new(size, |cell| words[cell.row() * cols + cell.col()].clone());
            spec.set(key, ());
        } else {
            spec.set(key, reader.read::<Value>().ok()?);
        }
    }
    Some(())
}
