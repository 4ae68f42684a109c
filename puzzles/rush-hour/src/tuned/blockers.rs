//! A lower bound from the cars that must make way: for the target, for those cars, and so on.
//!
//! In a solution each car visits a range of offsets. A car that stands in another's range must visit
//! an offset where it does not. Branch and bound finds the cheapest ranges that keep this rule. The
//! order of the moves is ignored, so no solution costs less.

use std::ops::RangeInclusive;

use puzzle_core::Cost;

use crate::rules::{Piece, RushHour};
use crate::spec::{MAX_SIDE, Metric};

const MAX_CARS: usize = 64;
const NO_CAR: u8 = u8::MAX;
/// After so many choices, a branch that is not finished counts with the cost that it has so far.
const MAX_CHOICES: u32 = 1 << 12;

#[derive(Clone, Copy)]
pub(super) struct Car {
    /// Its row, or [`MAX_SIDE`] plus its column.
    pub(super) lane: usize,
    pub(super) length: usize,
}

impl Car {
    pub(super) fn of(&Piece { origin, forward, length, .. }: &Piece) -> Self {
        let lane = if forward.is_vertical() { MAX_SIDE + origin.col() } else { origin.row() };
        Self { lane, length }
    }
}

pub(super) struct Blockers {
    /// Each car, with the offsets that it could ever take.
    cars: Vec<(Car, RangeInclusive<i8>)>,
    /// What the target must do.
    first: Demand,
    metric: Metric,
}

/// A car must go back to an offset or further, or else forward to another or further.
#[derive(Clone, Copy, Default)]
struct Demand {
    car: u8,
    back: i8,
    forward: i8,
}

struct Walk<'a> {
    board: &'a Blockers,
    /// The car on each cell of each lane.
    owners: [[u8; MAX_SIDE]; 2 * MAX_SIDE],
    offsets: [i8; MAX_CARS],
    /// The lowest and the highest offset that each car visits.
    visited: [[i8; 2]; MAX_CARS],
    demands: Vec<Demand>,
    best: u32,
    choices_left: u32,
}

impl Blockers {
    pub(super) fn new(puzzle: &RushHour, ranges: &[RangeInclusive<usize>]) -> Self {
        let narrow = |range: &RangeInclusive<usize>| *range.start() as i8..=*range.end() as i8;
        let cars = puzzle.pieces.iter().map(Car::of).zip(ranges.iter().map(narrow)).collect();
        let (back, forward) =
            if puzzle.goal == 0 { (0, i8::MAX) } else { (i8::MIN, puzzle.goal as i8) };
        Self {
            cars,
            first: Demand { car: puzzle.target as u8, back, forward },
            metric: puzzle.metric,
        }
    }

    /// The bound of the state with these offsets, unless it is a dead end.
    pub(super) fn bound(&self, offset_of: impl Fn(usize) -> usize) -> Option<Cost> {
        let mut walk = Walk {
            board: self,
            owners: [[NO_CAR; MAX_SIDE]; 2 * MAX_SIDE],
            offsets: [0; MAX_CARS],
            visited: [[0; 2]; MAX_CARS],
            demands: Vec::with_capacity(MAX_CARS),
            best: u32::MAX,
            choices_left: MAX_CHOICES,
        };
        for (number, &(Car { lane, length }, _)) in self.cars.iter().enumerate() {
            let offset = offset_of(number);
            (walk.offsets[number], walk.visited[number]) = (offset as i8, [offset as i8; 2]);
            for at in offset..offset + length {
                walk.owners[lane][at % MAX_SIDE] = number as u8;
                walk.owners[!lane & MAX_SIDE | at][lane % MAX_SIDE] = number as u8;
            }
        }
        walk.demands.push(self.first);
        walk.meet(0, 0, 0);
        (walk.best != u32::MAX).then_some(walk.best.into())
    }
}

impl Walk<'_> {
    /// Meets the demands from `next` on, in each way. `waiting` has a bit for each car that has one
    /// and has not moved.
    fn meet(&mut self, next: usize, cost: u32, waiting: u64) {
        let is_open = |&Demand { car, back, forward }: &Demand| {
            let [lowest, highest] = self.visited[usize::from(car) % MAX_CARS];
            lowest > back && highest < forward
        };
        let open = self.demands[next..].iter().position(is_open);
        let Some(at) = open.filter(|_| self.choices_left > 0).map(|at| next + at) else {
            return self.best = cost + waiting.count_ones();
        };
        self.choices_left -= 1;
        let Demand { car, back, forward } = self.demands[at];
        let car = usize::from(car) % MAX_CARS;
        for (side, to) in [back, forward].into_iter().enumerate() {
            if !self.board.cars[car].1.contains(&to) {
                continue;
            }
            let (from, count) = (self.visited[car][side], self.demands.len());
            self.visited[car][side] = to;
            let cost = cost
                + match self.board.metric {
                    Metric::Moves => u32::from(from == self.offsets[car]),
                    Metric::Steps => from.abs_diff(to).into(),
                };
            if let Some(blockers) = self.sweep(car, from, to) {
                let waiting = (waiting | blockers) & !(1 << car);
                if cost + waiting.count_ones() < self.best {
                    self.meet(at + 1, cost, waiting);
                }
            }
            self.visited[car][side] = from;
            self.demands.truncate(count);
        }
    }

    /// Makes demands of the cars in the way of a slide. Returns those that have not moved; or
    /// nothing, if one can never make way.
    #[inline(always)]
    fn sweep(&mut self, car: usize, from: i8, to: i8) -> Option<u64> {
        let Car { lane, length } = self.board.cars[car].0;
        let (length, line) = (length as i8, (lane % MAX_SIDE) as i8);
        let mut unmoved = 0;
        for cell in if to < from { to..from } else { from + length..to + length } {
            let car = self.owners[lane][cell as usize % MAX_SIDE];
            let Some((other, range)) = self.board.cars.get(usize::from(car)) else { continue };
            let (back, forward) = match (other.lane == lane, to < from) {
                (false, _) => (line - other.length as i8, line + 1),
                (true, true) => (to - other.length as i8, i8::MAX),
                (true, false) => (i8::MIN, to + length),
            };
            if back < *range.start() && forward > *range.end() {
                return None;
            }
            let [lowest, highest] = self.visited[usize::from(car) % MAX_CARS];
            unmoved |= u64::from(lowest == highest) << car;
            self.demands.push(Demand { car, back, forward });
        }
        Some(unmoved)
    }
}
