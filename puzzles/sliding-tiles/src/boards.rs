//! Makes up boards, for `puzzle gen`: the goal, shuffled by random moves.

use puzzle_core::edit::CellMap;
use puzzle_core::generate::{Generator, Random, Size};
use puzzle_core::{Cell, Direction};
use serde::ser::{Serialize, Serializer};

use crate::rules::{GAP, Tiles};
use crate::shape::{MAX_SIDE, Shape};

pub(crate) struct Boards;

#[derive(Clone)]
pub(crate) struct Draft {
    shape: Shape,
    tiles: Tiles,
}

impl Draft {
    /// Plays up to `most` moves, of which none takes back the one before.
    fn shuffle(&mut self, most: usize, random: &mut Random) {
        let mut before = self.tiles;
        for _ in 0..random.between(1, most) {
            let all = Direction::ALL.into_iter().filter_map(|way| self.tiles.slid(way, self.shape));
            let onward: Vec<Tiles> = all.filter(|&next| next != before).collect();
            before = std::mem::replace(&mut self.tiles, onward[random.below(onward.len())]);
        }
    }
}

impl Generator for Boards {
    type Draft = Draft;

    fn default_size(&self) -> Size {
        Size::square(4)
    }

    fn check_size(&self, size: Size) -> Result<(), String> {
        let fits = size.rows.min(size.cols) > 1 && size.longer_side() <= MAX_SIDE;
        fits.then_some(()).ok_or_else(|| format!("a side has 2 to {MAX_SIDE} cells"))
    }

    fn draft(&self, size: Size, random: &mut Random) -> Draft {
        let shape = Shape { rows: size.rows, cols: size.cols };
        let mut draft = Draft { shape, tiles: Tiles::new((1..shape.area() as u8).chain([GAP])) };
        draft.shuffle(40, random);
        draft
    }

    fn tweak(&self, draft: &mut Draft, random: &mut Random) {
        draft.shuffle(12, random);
    }
}

impl Serialize for Draft {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Shape { rows, cols } = self.shape;
        let tile = |cell: Cell| self.tiles.0[cell.row() * cols + cell.col()].to_string();
        serializer.collect_map([("board", CellMap::new(Size { rows, cols }, tile).written(true))])
    }
}
