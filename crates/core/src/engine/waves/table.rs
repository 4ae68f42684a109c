//! The table of moves that a puzzle declares.

use std::fmt;

use puzzle_grid::{Cell, Direction, Floor};

use crate::engine::cost::Cost;

/// A puzzle's moves as a table, from which the engine searches 64 cells at a time.
///
/// It suits a puzzle whose state is a cell and a small number, such as a pose or the walls broken. That
/// number is the state's *plane*, from 0. See [`Search::with_waves`](crate::tuned::Search::with_waves).
pub struct Waves<'a> {
    pub(super) floor: &'a Floor,
    pub(super) moves: Vec<WaveMove<'a>>,
    /// Each with its plane, or with none for all planes.
    pub(super) goals: Vec<(Cell, Option<u8>)>,
    pub(super) deadline: Option<&'a dyn Fn(Cell) -> Cost>,
}

/// One kind of move, for all cells of a plane. By default it stays in plane 0, costs 1, and needs only
/// the cell that it ends on to be free.
#[derive(Clone, Debug)]
pub struct WaveMove<'a> {
    pub(super) offset: (i32, i32),
    pub(super) from: u8,
    pub(super) to: u8,
    pub(super) cost: Cost,
    /// The cells that must be free, as offsets from the one that it ends on.
    pub(super) needs: Vec<(i32, i32)>,
    pub(super) floor: Option<&'a Floor>,
}

/// A cell in a plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Place {
    pub(crate) cell: Cell,
    pub(crate) plane: u8,
}

impl<'a> Waves<'a> {
    /// An empty table for the cells of `floor`.
    pub fn on(floor: &'a Floor) -> Self {
        Self { floor, moves: Vec::new(), goals: Vec::new(), deadline: None }
    }

    /// Adds moves.
    #[must_use]
    pub fn moves(mut self, moves: impl IntoIterator<Item = WaveMove<'a>>) -> Self {
        self.moves.extend(moves);
        self
    }

    /// Adds cells that are goals in every plane.
    #[must_use]
    pub fn goals(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.goals.extend(cells.into_iter().map(|cell| (cell, None)));
        self
    }

    /// Adds a cell that is a goal in one plane.
    #[must_use]
    pub fn goal_in(mut self, plane: u8, cell: Cell) -> Self {
        self.goals.push((cell, Some(plane)));
        self
    }

    /// Has each cell close, as in a fire. A move may end there only while the cost so far, its own
    /// included, is below the cell's `deadline`.
    #[must_use]
    pub fn until(self, deadline: &'a dyn Fn(Cell) -> Cost) -> Self {
        Self { deadline: Some(deadline), ..self }
    }

    /// How many planes the moves and `roots` have.
    pub(super) fn planes(&self, roots: &[Place]) -> usize {
        let of_moves = self.moves.iter().map(|r#move| r#move.from.max(r#move.to));
        let highest = of_moves.chain(roots.iter().map(|root| root.plane)).max();
        usize::from(highest.unwrap_or(0)) + 1
    }

    /// The floor on which the cells of a move must be free.
    pub(super) fn floor_of(&self, r#move: &WaveMove<'a>) -> &'a Floor {
        r#move.floor.unwrap_or(self.floor)
    }

    /// Whether a move may end on `end`, at some time.
    fn allows(&self, r#move: &WaveMove<'a>, end: Cell) -> bool {
        let floor = self.floor_of(r#move);
        r#move.needs.iter().all(|&(down, right)| floor.is_free(end.offset(down, right)))
    }

    /// The goals in so many planes.
    pub(super) fn goal_places(&self, planes: usize) -> impl Iterator<Item = Place> + Clone {
        self.goals.iter().flat_map(move |&(cell, only)| {
            let planes = only.map_or(0..planes, |only| only.into()..usize::from(only) + 1);
            planes.map(move |plane| Place { cell, plane: plane as u8 })
        })
    }

    pub(crate) fn is_goal(&self, place: Place) -> bool {
        let is_here = |plane: Option<u8>| plane.is_none_or(|plane| plane == place.plane);
        self.goals.iter().any(|&(cell, plane)| cell == place.cell && is_here(plane))
    }

    /// The end and the cost of each move from a place, which was reached at the cost `so_far`.
    pub(crate) fn edges(&self, from: Place, so_far: Cost) -> impl Iterator<Item = (Place, Cost)> {
        self.moves.iter().filter(move |r#move| r#move.from == from.plane).filter_map(
            move |r#move| {
                let cell = from.cell.offset(r#move.offset.0, r#move.offset.1);
                let is_in_time = || {
                    self.deadline
                        .is_none_or(|until| so_far.saturating_add(r#move.cost) < until(cell))
                };
                (self.allows(r#move, cell) && is_in_time())
                    .then_some((Place { cell, plane: r#move.to }, r#move.cost))
            },
        )
    }
}

impl fmt::Debug for Waves<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Waves").field("goals", &self.goals).finish_non_exhaustive()
    }
}

impl<'a> WaveMove<'a> {
    /// A move so many rows down and columns to the right. With more than one of either, the table is
    /// not used.
    pub fn by(down: i32, right: i32) -> Self {
        Self { offset: (down, right), from: 0, to: 0, cost: 1, needs: vec![(0, 0)], floor: None }
    }

    /// A move to the next cell in `direction`.
    pub fn toward(direction: Direction) -> Self {
        let (down, right) = direction.delta();
        Self::by(down, right)
    }

    /// The plane that it leaves, and the one that it ends in.
    #[must_use]
    pub fn planes(self, from: u8, to: u8) -> Self {
        Self { from, to, ..self }
    }

    /// What it costs. With more than `u32::MAX`, the table is not used.
    #[must_use]
    pub fn cost(self, cost: Cost) -> Self {
        Self { cost, ..self }
    }

    /// More cells that must be free, as rows down and columns to the right of the one that it ends on.
    /// With more than 6 of either, the table is not used.
    #[must_use]
    pub fn needs(mut self, cells: impl IntoIterator<Item = (i32, i32)>) -> Self {
        self.needs.extend(cells);
        self
    }

    /// Has its cells be free on another floor of the same size, such as one of the walls to break.
    #[must_use]
    pub fn on(self, floor: &'a Floor) -> Self {
        Self { floor: Some(floor), ..self }
    }

    /// Whether all that it reads lies in the next tiles, and no sum of costs can overflow.
    pub(super) fn is_small(&self) -> bool {
        let reach = |&(down, right): &(i32, i32)| down.unsigned_abs().max(right.unsigned_abs());
        reach(&self.offset) <= 1
            && self.needs.iter().all(|cell| reach(cell) <= 6)
            && self.cost <= u32::MAX.into()
    }
}
