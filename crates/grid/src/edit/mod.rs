//! What a puzzle declares so that `puzzle-design` can edit its boards in a picture.

mod spec;

use schemars::JsonSchema;
use serde::Deserialize;

pub use self::spec::EditableSpec;
use crate::Cell;
pub use crate::cell_map::CellMap;
use crate::scene::{Scene, Tile};

/// A puzzle's own way to edit a board in a picture. A puzzle with a [`Layout`](crate::Layout), or with
/// a `Board` of a few letters, needs none.
///
/// By default the methods work on the letters of `board`, so [`tools`](Self::tools) may be all it takes.
pub trait Editor {
    /// What the user may paint with. The first is the floor, which fills new and vacated cells.
    fn tools(&self, spec: &EditableSpec) -> Vec<Tool>;

    /// The keys besides `board` that it looks after, and that are therefore not offered as options.
    fn keys(&self) -> &[&str] {
        &[]
    }

    /// Rewrites a spec in the one form that the other methods know. Returns whether it could.
    fn open(&self, spec: &mut EditableSpec) -> bool {
        spec.board.size().area() > 0
    }

    /// Makes a change, or ignores one that makes no sense. The result need not be a valid board.
    fn apply(&self, spec: &mut EditableSpec, edit: &Edit, letters: &dyn Letters) {
        letters.apply(spec, edit);
    }

    /// The names of the tools that a board which is not valid still needs.
    fn needs(&self, spec: &EditableSpec, letters: &dyn Letters) -> Vec<String> {
        letters.needs(spec)
    }

    /// Whether the board may get another size.
    fn can_resize(&self, _spec: &EditableSpec) -> bool {
        true
    }

    /// The board as one word, if the puzzle's own format writes it so, and not cell by cell.
    fn as_word(&self, _spec: &EditableSpec) -> Option<String> {
        None
    }

    /// The picture to edit, of a board that is not valid too.
    fn draw(&self, spec: &EditableSpec, letters: &dyn Letters) -> Scene {
        spec.scene.clone().unwrap_or_else(|| letters.draw(spec))
    }

    /// The parts of the board that are picked by sight, such as printed tiles.
    fn parts(&self, _spec: &EditableSpec) -> Vec<Part> {
        Vec::new()
    }

    /// Makes it the board that starts in the position of a scene, which must show all of the state.
    /// Returns whether it did. If not, the pieces' letters are moved, and the result is checked.
    fn set_up(&self, _spec: &mut EditableSpec, _position: &Scene) -> bool {
        false
    }

    /// Takes away the piece or the wall on some cells, or the thin wall between two. Returns whether it
    /// did; if not, the cells become floor.
    fn take_away(&self, _spec: &mut EditableSpec, _cells: &[Cell]) -> bool {
        false
    }

    /// For a game that is played in rounds, sets up the next one from the `end` of this one. Returns
    /// whether the game has rounds.
    fn next_round(&self, _spec: &mut EditableSpec, _end: &Scene) -> bool {
        false
    }
}

/// The usual way to edit and to draw the letters of a board, with an editor's tools.
pub trait Letters {
    /// Paints, drags or resizes. What has no letter is dragged by the key `start` or `goal`.
    fn apply(&self, spec: &mut EditableSpec, edit: &Edit);

    /// The names of the tools that place a letter, of which the board has too few.
    fn needs(&self, spec: &EditableSpec) -> Vec<String>;

    /// A picture that has the icon of a tool wherever the board has that tool's letter.
    fn draw(&self, spec: &EditableSpec) -> Scene;
}

/// What the user does to a board. Its cells are on the board.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Edit {
    /// A stroke of the tool with this name, over one or more adjoining cells.
    Paint(String, Vec<Cell>),
    /// A drag from one cell to another, with no tool. A tap has the same cell twice.
    Drag(Cell, Cell),
    /// New numbers of rows and columns, each at least 1.
    Resize(usize, usize),
    /// For the [`Part`] at this index, the choice at that one.
    Pick(usize, usize),
    /// Everything goes, but for a wall that runs around the board.
    Clear,
}

/// Something to paint with.
#[derive(Clone, Debug)]
#[must_use]
pub struct Tool {
    /// Its name, in a word or two.
    pub name: String,
    /// How to use it, in a sentence or two.
    pub help: &'static str,
    /// What it makes, on one cell.
    pub icon: Scene,
    /// Whether it works between two cells. Its strokes then have just those two.
    pub is_between: bool,
    /// What it does to the letters of a board.
    pub ink: Ink,
}

/// What a tool does to the letters of a board.
#[derive(Clone, Debug, PartialEq)]
pub enum Ink {
    /// Nothing; its editor knows.
    Own,
    /// It writes this letter, of which a board has at most so many.
    Letter(String, usize),
    /// It makes one piece of a stroke, with the first of these letters that is not in use.
    Blocks(String),
}

impl Tool {
    /// A tool that its editor [applies](Editor::apply). `look` adds its icon to a scene of one free cell.
    pub fn new(name: impl Into<String>, look: impl FnOnce(Scene, Cell) -> Scene) -> Self {
        let icon = look(Scene::new(1, 1, |_| Tile::Free), Cell::new(0, 0));
        let help = "Tap a cell, or draw across several.";
        Self { name: name.into(), help, icon, is_between: false, ink: Ink::Own }
    }

    /// The tool for free cells.
    pub fn floor(letter: char) -> Self {
        Self::new("floor", |scene, _| scene).writing(letter)
    }

    /// The tool for solid ones.
    pub fn wall(letter: char) -> Self {
        Self::new("wall", |_, _| Scene::new(1, 1, |_| Tile::Solid)).writing(letter)
    }

    /// It writes this letter on every cell of a stroke.
    pub fn writing(self, letter: char) -> Self {
        Self { ink: Ink::Letter(letter.into(), usize::MAX), ..self }
    }

    /// It puts this letter where a stroke ends. If the board has the `most` of them, the nearest moves.
    pub fn placing(self, letter: char, most: usize) -> Self {
        Self { ink: Ink::Letter(letter.into(), most), help: "Tap the cell for it.", ..self }
    }

    /// Each stroke is one piece. It takes the first of these letters that is free, or else the first.
    pub fn making_blocks(self, letters: impl Into<String>) -> Self {
        let help = "Draw across all its cells in one stroke.";
        Self { ink: Ink::Blocks(letters.into()), help, ..self }
    }

    /// It works between two cells, as for a thin wall.
    pub fn between_cells(self) -> Self {
        Self { is_between: true, help: "Tap the line between two cells.", ..self }
    }

    /// It is used as this says.
    pub fn with_help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }
}

/// A part of a board that is one of a few printed ones.
#[derive(Clone, Debug)]
pub struct Part {
    /// Its place on the board, in a word or two.
    pub name: String,
    /// The name and the picture of each thing that it may be.
    pub choices: Vec<(String, Scene)>,
    /// The index of what it is now.
    pub chosen: Option<usize>,
}
