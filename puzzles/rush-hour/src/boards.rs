//! Makes up boards, for `puzzle gen`.

use puzzle_core::generate::{Generator, Random, Size};
use puzzle_core::{Cell, Direction};
use serde::ser::{Serialize, Serializer};

use crate::spec::MAX_SIDE;

/// The target's letter, then the others'. There is no `X`, which would be taken for the target.
const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWYZabcdefghijklmnpqrstuvwyz";

/// Boards as in the published game: cars of two cells, trucks of three, and no walls.
pub(crate) struct Boards;

#[derive(Clone)]
pub(crate) struct Draft {
    size: Size,
    /// The target is the first. None overlap.
    vehicles: Vec<Vehicle>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Vehicle {
    back: Cell,
    forward: Direction,
    length: usize,
}

impl Vehicle {
    fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.length).map(move |at| self.back.steps(self.forward, at))
    }
}

impl Draft {
    fn has_room(&self, vehicle: Vehicle) -> bool {
        let is_taken = |cell| self.vehicles.iter().any(|other| other.cells().any(|at| at == cell));
        vehicle.cells().all(|cell| {
            cell.row() < self.size.rows && cell.col() < self.size.cols && !is_taken(cell)
        })
    }

    /// Parks one more vehicle, if a few tries find room.
    fn add(&mut self, random: &mut Random) {
        let exit_row = self.vehicles[0].back.row();
        for _ in 0..8 {
            let back = random.cell(self.size);
            // Nothing but the target lies along the way out.
            let is_upright = back.row() == exit_row || random.percent(50);
            let forward = if is_upright { Direction::Down } else { Direction::Right };
            let vehicle = Vehicle { back, forward, length: if random.percent(25) { 3 } else { 2 } };
            if self.vehicles.len() < LETTERS.len() && self.has_room(vehicle) {
                return self.vehicles.push(vehicle);
            }
        }
    }

    fn remove(&mut self, random: &mut Random) {
        if self.vehicles.len() > 1 {
            self.vehicles.remove(random.between(1, self.vehicles.len() - 1));
        }
    }

    /// Shifts a vehicle along its lane, if there is room.
    fn shift(&mut self, random: &mut Random) {
        let at = random.below(self.vehicles.len());
        let old = self.vehicles.remove(at);
        let way = if random.percent(50) { old.forward } else { old.forward.opposite() };
        let new = Vehicle { back: old.back.steps(way, random.between(1, 2)), ..old };
        self.vehicles.insert(at, if self.has_room(new) { new } else { old });
    }
}

impl Generator for Boards {
    type Draft = Draft;

    fn default_size(&self) -> Size {
        Size::square(6)
    }

    fn check_size(&self, size: Size) -> Result<(), String> {
        if size.cols < 3 || size.longer_side() > MAX_SIDE {
            return Err(format!("it needs at least 3 columns, and a side is at most {MAX_SIDE}"));
        }
        Ok(())
    }

    fn draft(&self, size: Size, random: &mut Random) -> Draft {
        let back = Cell::new((size.rows - 1) / 2, random.below(size.cols / 2));
        let target = Vehicle { back, forward: Direction::Right, length: 2 };
        let mut draft = Draft { size, vehicles: vec![target] };
        for _ in 0..random.between(1, size.rows * size.cols / 3) {
            draft.add(random);
        }
        draft
    }

    /// It fills more often than it empties: a full lot is both harder and quicker to solve.
    fn tweak(&self, draft: &mut Draft, random: &mut Random) {
        if random.percent(50) {
            (0..random.between(1, 20)).for_each(|_| draft.shift(random));
        }
        if random.percent(80) {
            draft.remove(random);
        }
        (0..random.between(1, 3)).for_each(|_| draft.add(random));
    }
}

impl Serialize for Draft {
    /// Letters go in reading order, so that one position is always written one way.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut vehicles = self.vehicles.clone();
        vehicles[1..].sort();
        let mut rows = vec![vec!['.'; self.size.cols]; self.size.rows];
        for (vehicle, &letter) in vehicles.iter().zip(LETTERS) {
            vehicle.cells().for_each(|cell| rows[cell.row()][cell.col()] = char::from(letter));
        }
        serializer.collect_map([("board", Vec::from_iter(rows.iter().map(String::from_iter)))])
    }
}
