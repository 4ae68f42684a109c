//! The board as the engine searches it.
//!
//! A small board gets breadth-first search on `places`. A large one gets it on `lanes`, until it has
//! proved hard enough for A* with the bound of `blockers`.

mod blockers;
mod lanes;
mod places;

use std::ops::RangeInclusive;

use puzzle_core::Control;
use puzzle_core::explore::Positions;
use puzzle_core::tuned::{Search, Searched};

use crate::rules::RushHour;

pub(crate) fn search(puzzle: &RushHour, search: Search<'_, RushHour>) -> Searched {
    let search = search.reversible();
    let (ranges, places) = ranges(puzzle);
    match places {
        0..=64 => places::run::<u64, 64>(puzzle, &ranges, search),
        65..=128 if puzzle.rows * puzzle.cols <= 49 => {
            places::run::<u128, 128>(puzzle, &ranges, search)
        }
        _ => {
            let fields = lanes::fields(&ranges);
            match fields.last().map_or(0, |field| field.word) {
                0 => lanes::run::<1>(puzzle, &ranges, &fields, search),
                1 => lanes::run::<2>(puzzle, &ranges, &fields, search),
                _ => lanes::run::<4>(puzzle, &ranges, &fields, search),
            }
        }
    }
}

/// A board with more places is explored by its plain rules.
pub(crate) fn positions(puzzle: &RushHour, control: &Control) -> Option<Box<dyn Positions>> {
    match ranges(puzzle) {
        (ranges, 0..=64) => Some(places::positions::<u64, 64>(puzzle, ranges, control)),
        (ranges, 65..=128) => Some(places::positions::<u128, 128>(puzzle, ranges, control)),
        _ => None,
    }
}

/// The offsets that each piece could take, and how many those are in all.
fn ranges(puzzle: &RushHour) -> (Vec<RangeInclusive<usize>>, usize) {
    let ranges = Vec::from_iter((0..puzzle.pieces.len()).map(|piece| places::range(puzzle, piece)));
    let count = ranges.iter().map(|range| range.clone().count()).sum();
    (ranges, count)
}
