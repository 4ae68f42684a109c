//! A hash that levels share if they are the same, turned, mirrored or with other letters.
//!
//! The things on a board are hashed one by one and added up, so their order does not matter. That is
//! done for each of the eight symmetries of a square, and the least sum is taken.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;
use puzzle_core::scene::{Colour, Mark, Scene, Tile};
use puzzle_core::{Cell, Direction};

use super::Level;
use super::level::START;

/// Keys that say nothing more than a scene with its goal, and the metric.
const SHOWN: [&str; 7] = ["board", START, "goal", "target", "exit", "wall", "metric"];

pub(super) fn hash(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

/// A hash of some things in any order.
pub(super) fn sum(hashes: impl IntoIterator<Item = u64>) -> u64 {
    hashes.into_iter().fold(0, u64::wrapping_add)
}

/// One way to lay a rectangle of cells down. Its points are in half cells.
#[derive(Clone, Copy)]
struct Symmetry {
    first: Cell,
    last: Cell,
    /// Its bits flip the rows, flip the columns, and swap the two.
    number: u8,
}

impl Symmetry {
    /// Where the point goes that is so many half cells from the centre of a cell.
    fn point(self, cell: Cell, down: i32, right: i32) -> (i32, i32) {
        let along = |part: fn(Cell) -> usize, shift: i32, bit: u8| {
            let [at, first, last] = [cell, self.first, self.last].map(|cell| 2 * part(cell) as i32);
            if self.number & bit == 0 { at + shift - first } else { last - at - shift }
        };
        let (y, x) = (along(Cell::row, down, 1), along(Cell::col, right, 2));
        if self.number & 4 == 0 { (y, x) } else { (x, y) }
    }

    fn centre(self, cell: Cell) -> (i32, i32) {
        self.point(cell, 0, 0)
    }

    fn side(self, (cell, side): (Cell, Direction)) -> (i32, i32) {
        let beside = Cell::new(1, 1).step(side);
        self.point(cell, beside.row() as i32 - 1, beside.col() as i32 - 1)
    }

    fn mark(self, cell: Cell, mark: Mark) -> u64 {
        let (down, right) = match mark {
            Mark::Goal => (0, 0),
            Mark::Slash => (1, -1),
            Mark::Backslash => (1, 1),
        };
        sum([1, -1].map(|sign| hash(self.point(cell, sign * down, sign * right))))
    }
}

impl Level {
    /// A hash that it shares with the levels of its puzzle that are the same, turned, mirrored or with
    /// other letters. A level whose picture does not show its goal must be the same as it stands.
    pub fn fingerprint(&self) -> u64 {
        let scene = self.scene().filter(|scene| !scene.marks.is_empty() || !scene.exits.is_empty());
        let Some(scene) = scene else {
            let mut keys = self.spec.all_keys();
            keys.sort_keys();
            return hash((self.plugin.name(), keys));
        };
        let edited = self.editor.as_ref().map_or(&[][..], |editor| editor.keys());
        let is_rule = |key: &str| !SHOWN.contains(&key) && !edited.contains(&key);
        let rules = || self.spec.keys.iter().filter(|(key, _)| is_rule(key));
        // Cells that only a key names would have to be turned too.
        let symmetries = if rules().any(|(_, value)| value.is_array()) { 1 } else { 8 };

        let inside = || tiles(scene).map(|(cell, _)| cell);
        let corner = |pick: fn(usize, usize) -> usize| {
            let corner =
                inside().reduce(|a, b| Cell::new(pick(a.row(), b.row()), pick(a.col(), b.col())));
            corner.unwrap_or(Cell::new(0, 0))
        };
        let (first, last, is_spelled) =
            (corner(usize::min), corner(usize::max), self.is_spelled(scene));
        let least =
            (0..symmetries).map(|number| Symmetry { first, last, number }).map(|symmetry| {
                if is_spelled {
                    self.hash_letters(symmetry)
                } else {
                    self.hash_scene(scene, symmetry)
                }
            });
        hash((self.plugin.name(), self.game().metric(), sum(rules().map(hash)), least.min()))
    }

    /// Whether its letters say all. They know better than a scene that two ends are alike.
    fn is_spelled(&self, scene: &Scene) -> bool {
        self.editor.is_none()
            && scene.pieces.iter().all(|piece| self.letter_on(&piece.cells).is_some())
            && scene.marks.iter().all(|mark| self.letter_on(&[mark.0]).is_some())
            && self.plugin.layout.is_some_and(|layout| !layout.pieces.is_empty())
    }

    fn hash_letters(&self, symmetry: Symmetry) -> u64 {
        let board = &self.spec.board;
        sum(board.cells().map(|cell| hash((symmetry.centre(cell), &board[cell]))))
    }

    fn hash_scene(&self, scene: &Scene, symmetry: Symmetry) -> u64 {
        // Where an editor deals out the letters, a colour only says which marks belong to a piece.
        let mut kinds = [0_u64; Colour::Grey as usize + 1];
        for &(cell, mark, colour) in &scene.marks {
            kinds[colour as usize] = kinds[colour as usize].wrapping_add(symmetry.mark(cell, mark));
        }
        let kind = |colour: Colour| {
            (kinds[colour as usize], self.editor.is_none().then_some(colour as u8))
        };
        let cover = |cells: &[Cell]| sum(cells.iter().map(|&cell| hash(symmetry.centre(cell))));
        let sides =
            |sides: &[(Cell, Direction)]| sum(sides.iter().map(|&side| hash(symmetry.side(side))));
        hash([
            sum(tiles(scene).map(|(cell, tile)| hash((symmetry.centre(cell), tile as u8)))),
            sides(&scene.walls),
            sides(&scene.exits),
            sum(scene
                .marks
                .iter()
                .map(|&(cell, mark, colour)| hash((symmetry.mark(cell, mark), kind(colour))))),
            sum(scene
                .pieces
                .iter()
                .map(|piece| hash((cover(&piece.cells), piece.is_disc, kind(piece.colour))))),
            sum(scene.items.iter().map(|&(cell, glyph, _)| hash((symmetry.centre(cell), glyph)))),
            sum(scene.labels.iter().map(|(cell, text, _)| hash((symmetry.centre(*cell), text)))),
        ])
    }
}

/// The cells that are a part of the board.
fn tiles(scene: &Scene) -> impl Iterator<Item = (Cell, Tile)> {
    let all = Cell::all(scene.rows, scene.cols).zip(scene.tiles.iter().copied());
    all.filter(|&(_, tile)| tile != Tile::Outside)
}
