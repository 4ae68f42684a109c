//! The rules as a table of waves, for the mazes that have nothing but walls and a few breaks.

use puzzle_core::tuned::{Search, WaveMove, Waves};
use puzzle_core::{Cost, Floor};

use crate::rules::{Maze, Walker};
use crate::spec::{Metric, Steps};
use crate::squares::Square;
use crate::step::Step;

/// With more breaks, a search that drops the later visits of a cell is faster.
const MOST_BREAKS: u16 = 1;

/// The cells that a walker enters with no break, and those that take one.
pub(crate) struct Floors {
    free: Floor,
    walls: Option<Floor>,
    /// The most breaks, if they are counted.
    most: Option<u8>,
}

impl Floors {
    /// The floors, if the maze is of that kind.
    pub(crate) fn of(maze: &Maze) -> Option<Self> {
        let floor = |is_wall: bool| {
            maze.squares.floor(|square: &Square| square.needs == 0 && square.is_wall == is_wall)
        };
        let most = maze.counted_breaks();
        let suits = maze.is_plain()
            && maze.steps != Steps::Knight
            && maze.metric != Metric::Points
            && most.is_none_or(|breaks| breaks <= MOST_BREAKS);
        suits.then(|| Self {
            free: floor(false),
            walls: (maze.breaks != Some(0)).then(|| floor(true)),
            most: most.map(|most| most as u8),
        })
    }

    /// A plane is the number of walls broken.
    pub(crate) fn add_waves<'a>(
        &'a self,
        maze: &Maze,
        search: Search<'a, Maze>,
    ) -> Search<'a, Maze> {
        let diagonals = Step::DIAGONAL.into_iter().filter(|_| maze.steps == Steps::Eight);
        let (most, mut moves) = (self.most, Vec::new());
        for (down, right) in Step::STRAIGHT.into_iter().chain(diagonals).map(Step::offset) {
            for broken in 0..=most.unwrap_or(0) {
                let step = WaveMove::by(down, right).planes(broken, broken);
                moves.push(step.clone().cost(Cost::from(maze.metric != Metric::Walls)));
                if let Some(walls) = self.walls.as_ref().filter(|_| Some(broken) != most) {
                    moves.push(step.planes(broken, broken + u8::from(most.is_some())).on(walls));
                }
            }
        }
        let waves = Waves::on(&self.free).moves(moves).goals(maze.squares.goals());
        search.with_waves(waves, move |walker: &Walker| {
            (walker.cell, if most.is_some() { walker.breaks as u8 } else { 0 })
        })
    }
}
