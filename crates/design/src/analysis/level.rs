//! A board with its spec, from which the specs of like boards are written.
//!
//! No puzzle has a writer for this. Letters are moved or rubbed out, unless its editor knows better,
//! and the result counts only if the rules read it as it was meant.

use puzzle_core::edit::{EditableSpec, Editor, Ink};
use puzzle_core::explore::AnyState;
use puzzle_core::input::Document;
use puzzle_core::scene::{Scene, Tile};
use puzzle_core::{Cell, Game, Plugin};
use puzzle_input::Node;
use serde_json::Value;

use crate::{Spec, open};

/// The usual key for a piece that has no letter.
pub(super) const START: &str = "start";

/// A valid board, to be analysed.
pub struct Level {
    pub(super) plugin: &'static Plugin,
    /// As it was loaded, with the names that its solutions use.
    pub(super) loaded: Game,
    game: Game,
    pub(super) editor: Option<Box<dyn Editor>>,
    /// In the one form that its editor knows. It has the scene of the start.
    pub(super) spec: EditableSpec,
    /// The word for a free cell.
    pub(super) floor: String,
}

impl Level {
    /// The level of a document, given the puzzle and the `game` that it was loaded as.
    pub fn new(document: &Document, plugin: &'static Plugin, game: &Game) -> Self {
        let mut spec = open::blank(game.scene());
        open::copy_keys(document, plugin, &mut spec);
        Self::of_spec(plugin, game, spec)
    }

    /// The level with these keys, if they are valid.
    pub(crate) fn of_keys(plugin: &'static Plugin, keys: &Value) -> Option<Self> {
        let game = plugin.build_from(keys).ok()?;
        let mut spec = open::blank(game.scene());
        open::copy_tree(&Node::from_value(keys).ok()?, plugin, &mut spec);
        Some(Self::of_spec(plugin, &game, spec))
    }

    fn of_spec(plugin: &'static Plugin, game: &Game, mut spec: EditableSpec) -> Self {
        let editor = plugin.editor.map(|make| make());
        let (loaded, mut game) = (game.clone(), game.clone());
        if let Some(editor) = &editor {
            let written = spec.clone();
            // The editor may give the pieces other names, which the moves must then have too.
            let opened = editor.open(&mut spec).then(|| plugin.build_from(&spec.all_keys().into()));
            match opened {
                Some(Ok(opened)) => (spec.scene, game) = (opened.scene(), opened),
                _ => spec = written,
            }
        }
        let floor = floor(plugin, editor.as_deref(), &spec).unwrap_or_else(|| ".".to_owned());
        Self { plugin, loaded, game, editor, spec, floor }
    }

    /// Its game at the start, with the names that its specs and labels use.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The picture of its start.
    pub fn scene(&self) -> Option<&Scene> {
        self.spec.scene.as_ref()
    }

    pub(super) fn spec(&self, keys: Value) -> Spec {
        Spec::of(self.plugin, Vec::new(), keys)
    }

    /// The keys of the board that starts in `state`, if a board can show that.
    pub(crate) fn keys_at(&self, state: &AnyState) -> Option<Value> {
        let position = self.game.rules().scene(state);
        if let Some((editor, position)) = self.editor.as_ref().zip(position.as_ref()) {
            let mut spec = self.spec.clone();
            if editor.set_up(&mut spec, position) {
                let keys = Value::Object(spec.all_keys());
                return self.plugin.build_from(&keys).is_ok().then_some(keys);
            }
        }
        let spec = position.as_ref().and_then(|position| self.with_pieces_of(position));
        let keys = Value::Object(spec.as_ref().unwrap_or(&self.spec).all_keys());
        let game = self.plugin.build_from(&keys).ok()?;
        let shown = |scene: Option<Scene>| scene.map(|scene| Scene { signs: Vec::new(), ..scene });
        let is_right =
            game.rules().starts() == [(state.clone(), 0)] && shown(game.scene()) == shown(position);
        is_right.then_some(keys)
    }

    fn with_pieces_of(&self, position: &Scene) -> Option<EditableSpec> {
        let (start, mut spec) = (self.scene()?, self.spec.clone());
        if start.pieces == position.pieces
            || self.editor.as_ref().is_some_and(|editor| editor.next_round(&mut spec, position))
        {
            return Some(spec);
        }
        for piece in &start.pieces {
            if self.letter_on(&piece.cells).is_some() {
                spec.board.fill(&piece.cells, &self.floor);
            }
        }
        for piece in &position.pieces {
            let before = start.pieces.iter().find(|before| before.label == piece.label)?;
            match (self.letter_on(&before.cells), &piece.cells[..]) {
                (Some(letter), cells) => spec.board.fill(self.on_board(cells)?, letter),
                (None, _) if !(self.plugin.keys)().contains(&START) => return None,
                (None, [cell]) => spec.set(START, cell),
                (None, cells) => spec.set(START, cells),
            }
        }
        Some(spec)
    }

    /// The word on the cells of a piece or a wall, unless that is the floor's.
    pub(super) fn letter_on(&self, cells: &[Cell]) -> Option<&str> {
        let word = &self.spec.board[*self.on_board(cells)?.first()?];
        (*word != self.floor).then_some(word)
    }

    fn on_board<'a>(&self, cells: &'a [Cell]) -> Option<&'a [Cell]> {
        cells.iter().all(|&cell| self.spec.board.contains(cell)).then_some(cells)
    }
}

/// What the editor or the layout calls the floor, or else the word on a cell that has nothing.
fn floor(plugin: &Plugin, editor: Option<&dyn Editor>, spec: &EditableSpec) -> Option<String> {
    if let Some(tool) = editor.and_then(|editor| editor.tools(spec).into_iter().next())
        && let Ink::Letter(letter, _) = tool.ink
    {
        return Some(letter);
    }
    if let Some(layout) = plugin.layout {
        return Some(char::from(layout.free).into());
    }
    let scene = spec.scene.as_ref()?;
    let is_bare = |&(cell, &tile): &(Cell, &Tile)| {
        tile == Tile::Free
            && spec.board.contains(cell)
            && scene.pieces.iter().all(|piece| !piece.cells.contains(&cell))
            && scene.marks.iter().all(|mark| mark.0 != cell)
            && scene.items.iter().all(|item| item.0 != cell)
            && scene.labels.iter().all(|label| label.0 != cell)
    };
    let (cell, _) = Cell::all(scene.rows, scene.cols).zip(scene.tiles.iter()).find(is_bare)?;
    Some(spec.board[cell].clone())
}
