//! Makes up boards, for `puzzle gen`.

use puzzle_core::edit::CellMap;
use puzzle_core::generate::{AnyGenerator, Generator, Random, Size};
use puzzle_core::scene::{Piece, Scene};
use puzzle_core::{Cell, Direction, sort};
use serde::ser::{Error, Serialize, Serializer};

use crate::spec::MAX_SIDE;

/// The target's letter, then the others'. There is no `X`, which would be taken for the target.
const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWYZabcdefghijklmnpqrstuvwyz";

/// Boards as in the published game: cars of two cells, trucks of three, and no walls.
pub(crate) struct Boards {
    /// How many vehicles each has, with the target.
    pub(crate) pieces: Option<usize>,
}

#[derive(Clone)]
pub(crate) struct Draft {
    size: Size,
    /// With any other number of vehicles, it is no board.
    pieces: Option<usize>,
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

    fn front(self) -> Cell {
        self.back.steps(self.forward, self.length - 1)
    }

    fn lane(self) -> (Direction, usize) {
        (self.forward, if self.forward.is_vertical() { self.back.col() } else { self.back.row() })
    }
}

/// Whether a full lot of this size has few enough positions to explore.
fn is_small(size: Size) -> bool {
    size.area() <= 49
}

impl Draft {
    fn has_room(&self, vehicle: Vehicle) -> bool {
        let last = vehicle.front();
        let overlaps = |other: &Vehicle| {
            let meet = |part: fn(Cell) -> usize| {
                part(vehicle.back) <= part(other.front()) && part(other.back) <= part(last)
            };
            meet(Cell::row) && meet(Cell::col)
        };
        let is_inside = |cell: Cell| cell.row() < self.size.rows && cell.col() < self.size.cols;
        is_inside(vehicle.back) && is_inside(last) && !self.vehicles.iter().any(overlaps)
    }

    /// Whether it would leave a free cell in its lane. A full lane is only a wall.
    fn can_slide(&self, vehicle: Vehicle) -> bool {
        let others = self.vehicles.iter().filter(|other| other.lane() == vehicle.lane());
        let length = if vehicle.forward.is_vertical() { self.size.rows } else { self.size.cols };
        others.map(|other| other.length).sum::<usize>() + vehicle.length < length
    }

    /// Parks one more vehicle, if some tries find room. It is not just like one that has `gone`.
    fn add(&mut self, gone: Option<Vehicle>, random: &mut Random) {
        // Trucks make a small lot hard, and keep its cluster small.
        let (tries, trucks) = if is_small(self.size) { (40, 60) } else { (8, 25) };
        let exit_row = self.vehicles[0].back.row();
        for _ in 0..tries {
            let back = random.cell(self.size);
            // Nothing but the target lies along the way out.
            let is_upright = back.row() == exit_row || random.percent(50);
            let forward = if is_upright { Direction::Down } else { Direction::Right };
            let vehicle =
                Vehicle { back, forward, length: 2 + usize::from(random.percent(trucks)) };
            if self.vehicles.len() < LETTERS.len()
                && self.has_room(vehicle)
                && self.can_slide(vehicle)
                && gone.is_none_or(|gone| {
                    (gone.lane(), gone.length) != (vehicle.lane(), vehicle.length)
                })
            {
                return self.vehicles.push(vehicle);
            }
        }
    }

    /// Parks vehicles until it has so many, or has long found no room.
    fn fill(&mut self, count: usize, gone: Option<Vehicle>, random: &mut Random) {
        for _ in 0..count + 2 {
            if self.vehicles.len() < count {
                self.add(gone, random);
            }
        }
    }

    fn remove(&mut self, random: &mut Random) -> Option<Vehicle> {
        let count = self.vehicles.len();
        (count > 1).then(|| self.vehicles.remove(random.between(1, count - 1)))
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
        // With the target at the exit, a cluster is sure to have a goal.
        let col = if is_small(size) { size.cols - 2 } else { random.below(size.cols / 2) };
        let back = Cell::new((size.rows - 1) / 2, col);
        let target = Vehicle { back, forward: Direction::Right, length: 2 };
        let mut draft = Draft { size, pieces: self.pieces, vehicles: vec![target] };
        let most = size.area() / 3;
        let others = random.between(if is_small(size) { most * 3 / 4 } else { 1 }, most);
        draft.fill(self.pieces.unwrap_or(1 + others), None, random);
        draft
    }

    /// It fills more often than it empties: a full lot is both harder and quicker to solve.
    fn tweak(&self, draft: &mut Draft, random: &mut Random) {
        if !is_small(draft.size) && random.percent(50) {
            (0..random.between(1, 20)).for_each(|_| draft.shift(random));
        }
        let is_swap = self.pieces.is_some() || random.percent(80);
        let gone = is_swap.then(|| draft.remove(random)).flatten();
        match self.pieces {
            Some(count) => draft.fill(count, gone, random),
            None => (0..random.between(1, 3)).for_each(|_| draft.add(gone, random)),
        }
    }

    fn with_pieces(&self, size: Size, count: usize) -> Result<Box<dyn AnyGenerator>, String> {
        let most = LETTERS.len().min(size.area() / 2);
        if !(1..=most).contains(&count) {
            return Err(format!("it has room for 1 to {most} cars, with the target"));
        }
        Ok(Box::new(Self { pieces: Some(count) }))
    }

    fn explores(&self, size: Size) -> bool {
        is_small(size)
    }

    /// The scene has the pieces in the order of their letters, so the target is the first.
    fn set_up(&self, draft: &mut Draft, position: &Scene) {
        let vehicle = |piece: &Piece| {
            let (back, length) = (piece.cells[0], piece.cells.len());
            let is_upright = piece.cells[1].col() == back.col();
            let forward = if is_upright { Direction::Down } else { Direction::Right };
            Vehicle { back, forward, length }
        };
        draft.vehicles = position.pieces.iter().map(vehicle).collect();
    }
}

impl Serialize for Draft {
    /// Letters go in reading order, so that one position is always written one way.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.pieces.is_some_and(|count| count != self.vehicles.len()) {
            return Err(S::Error::custom("there was no room for all the cars"));
        }
        let mut vehicles = self.vehicles.clone();
        sort::ascending(&mut vehicles[1..]);
        let mut board = CellMap::new(self.size, |_| '.');
        for (vehicle, &letter) in vehicles.iter().zip(LETTERS) {
            vehicle.cells().for_each(|cell| board[cell] = char::from(letter));
        }
        serializer.collect_map([("board", board.lines())])
    }
}
