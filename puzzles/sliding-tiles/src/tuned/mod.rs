//! The board as IDA* searches it.
//!
//! It is flipped so that the gap ends near the top left, and each tile is named by the cell where it
//! ends. Boards of one size then share their tables, whatever their goals.

mod detours;
mod estimate;
mod graph;
mod groups;
mod view;

use puzzle_core::Cell;
use puzzle_core::tuned::{Search, Searched};

use self::graph::TileGraph;
use crate::rules::{SlidingTiles, Tiles};
use crate::shape::{MAX_CELLS, Shape};

pub(crate) fn search(puzzle: &SlidingTiles, search: Search<'_, SlidingTiles>) -> Searched {
    if !search.start().can_reach(&puzzle.goal, puzzle.shape) {
        return search.unsolvable();
    }
    match puzzle.shape.area() {
        ..=16 => run::<16, 4>(puzzle, search),
        17..=32 => run::<32, 8>(puzzle, search),
        _ => run::<MAX_CELLS, 0>(puzzle, search),
    }
}

/// Searches a board of up to `N` cells, with up to `G` pattern databases.
fn run<const N: usize, const G: usize>(
    puzzle: &SlidingTiles,
    search: Search<'_, SlidingTiles>,
) -> Searched {
    let SlidingTiles { shape: shape @ Shape { rows, cols }, goal, .. } = *puzzle;
    let end = shape.cell(goal.gap());
    let flip = |at: usize, end: usize, side: usize| if 2 * end < side { at } else { side - 1 - at };
    let flipped = |cell: usize| {
        let cell = shape.cell(cell);
        shape
            .number(Cell::new(flip(cell.row(), end.row(), rows), flip(cell.col(), end.col(), cols)))
    };
    let mut names = [0_u8; N];
    (0..shape.area()).for_each(|cell| names[usize::from(goal.0[cell])] = flipped(cell) as u8);
    let key = |tiles: &Tiles| -> [u8; N] {
        std::array::from_fn(|cell| match cell < shape.area() {
            true => names[usize::from(tiles.0[flipped(cell)])],
            false => cell as u8,
        })
    };
    search.run_depth_first(TileGraph::<N, G>::new(shape, flipped(goal.gap())), key)
}
