//! The rules, plainly.

use puzzle_core::scene::{Colour, Piece, Scene, Tile};
use puzzle_core::tuned::{Search, Searched};
use puzzle_core::{Conventions, Cost, Costs, Direction, Puzzle, SpecError};

use crate::shape::{MAX_CELLS, Shape};
use crate::spec::Spec;
use crate::{notation, tuned};

pub(crate) const GAP: u8 = 0;

/// A board of `sliding-tiles`.
pub struct SlidingTiles {
    pub(crate) shape: Shape,
    pub(crate) start: Tiles,
    pub(crate) goal: Tiles,
    pub(crate) goal_name: &'static str,
}

/// The tile on each cell, in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tiles(pub(crate) [u8; MAX_CELLS]);

impl Tiles {
    pub(crate) fn new(tiles: impl IntoIterator<Item = u8>) -> Self {
        let mut all = [u8::MAX; MAX_CELLS];
        all.iter_mut().zip(tiles).for_each(|(slot, tile)| *slot = tile);
        Self(all)
    }

    pub(crate) fn find(&self, tile: u8) -> Option<usize> {
        self.0.iter().position(|&other| other == tile)
    }

    pub(crate) fn gap(&self) -> usize {
        self.find(GAP).unwrap_or(0)
    }

    /// The tiles after one has slid this way, if one can.
    pub(crate) fn slid(mut self, direction: Direction, shape: Shape) -> Option<Self> {
        let gap = self.gap();
        self.0.swap(gap, shape.neighbour(gap, direction.opposite())?);
        Some(self)
    }

    /// Each move is one swap, and takes the gap one cell further. So the parities of the swaps and
    /// of the gap's distance must agree; and that is enough (Johnson and Story, 1879).
    pub(crate) fn can_reach(mut self, goal: &Self, shape: Shape) -> bool {
        let mut count = shape.distance(self.gap(), goal.gap());
        for cell in 0..shape.area() {
            let other = self.find(goal.0[cell]).unwrap_or(cell);
            self.0.swap(cell, other);
            count += usize::from(other != cell);
        }
        count.is_multiple_of(2)
    }
}

impl Puzzle for SlidingTiles {
    type Spec = Spec;
    type State = Tiles;
    type Move = Direction;

    fn new(spec: Spec) -> Result<Self, SpecError> {
        spec.build()
    }

    fn start(&self) -> Tiles {
        self.start
    }

    fn is_goal(&self, tiles: &Tiles) -> bool {
        *tiles == self.goal
    }

    fn moves(&self, tiles: &Tiles, mut visit: impl FnMut(Direction, Tiles, Cost)) {
        for direction in Direction::ALL {
            if let Some(next) = tiles.slid(direction, self.shape) {
                visit(direction, next, 1);
            }
        }
    }

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    fn search(&self, search: Search<'_, Self>) -> Searched {
        tuned::search(self, search)
    }

    /// Tiles that belong in the same row have the same colour.
    fn scene(&self, tiles: &Tiles) -> Option<Scene> {
        use Colour::{Blue, Brown, Green, Orange, Purple, Red, Teal, Yellow};
        const ROWS: [Colour; 8] = [Red, Yellow, Green, Blue, Purple, Orange, Teal, Brown];

        let mut scene = Scene::new(self.shape.rows, self.shape.cols, |_| Tile::Free);
        for tile in 1..self.shape.area() as u8 {
            let colour = ROWS[self.shape.cell(self.goal.find(tile)?).row() % ROWS.len()];
            let cell = self.shape.cell(tiles.find(tile)?);
            scene = scene.piece(Piece::block(tile.to_string(), [cell], colour));
        }
        Some(scene)
    }

    fn conventions(&self) -> &impl Conventions<Direction> {
        self
    }
}

impl Conventions<Direction> for SlidingTiles {
    fn split_moves(&self, text: &str) -> Option<Result<Vec<String>, String>> {
        Some(notation::read(self, text))
    }

    fn goal(&self) -> Option<&'static str> {
        Some(self.goal_name)
    }
}
