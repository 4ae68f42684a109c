//! The usual mistakes in solutions of the judges' mazes.

use puzzle_core::judge::{Attempt, Mistake};

use crate::rules::Maze;
use crate::spec::Steps;

pub(crate) const RIGHT_AND_DOWN: Mistake = Mistake::new("it never goes up or left", |rules| {
    rules.allowing(|_: &Maze, from, to| {
        to.cell.row() >= from.cell.row() && to.cell.col() >= from.cell.col()
    });
});

pub(crate) const FIRST_VISIT: Mistake = Mistake::new(
    "the first way that reaches a cell is kept, but a longer one can be cheaper",
    |rules| rules.keeping_first_visits::<Maze>(),
);

pub(crate) const FORGETS_BREAKS: Mistake =
    Mistake::new("`visited` has the cell, but not the number of walls broken", by_cell);
pub(crate) const FORGETS_JUMPS: Mistake =
    Mistake::new("`visited` has the cell, but not the number of jumps made", by_cell);
pub(crate) const FORGETS_KEYS: Mistake =
    Mistake::new("`visited` has the cell, but not the keys, so it cannot walk back", by_cell);
pub(crate) const FORGETS_LEVER: Mistake =
    Mistake::new("`visited` is not cleared at the lever, so it cannot walk back", by_cell);

fn by_cell(attempt: &mut Attempt) {
    attempt.visiting(|_: &Maze, walker| walker.cell);
}

pub(crate) const COUNTS_KEYS: Mistake =
    Mistake::new("`visited` has the number of keys, but not which they are", |rules| {
        rules.visiting(|_: &Maze, walker| (walker.cell, walker.found.count_ones()));
    });

pub(crate) const BREAK_TOO_MANY: Mistake = Mistake::new("it breaks one wall too many", |rules| {
    rules.changing(|maze: &mut Maze| maze.breaks = maze.breaks.map(|most| most + 1));
});
pub(crate) const BREAK_TOO_FEW: Mistake = Mistake::new("it breaks one wall too few", |rules| {
    rules.changing(|maze: &mut Maze| maze.breaks = maze.breaks.map(|most| most.saturating_sub(1)));
});
pub(crate) const JUMP_TOO_MANY: Mistake = Mistake::new("it makes one jump too many", |rules| {
    rules.changing(|maze: &mut Maze| maze.jumps += 1);
});
pub(crate) const JUMP_TOO_FEW: Mistake = Mistake::new("it makes one jump too few", |rules| {
    rules.changing(|maze: &mut Maze| maze.jumps = maze.jumps.saturating_sub(1));
});

pub(crate) const NO_DIAGONALS: Mistake = Mistake::new("it takes no diagonal steps", |rules| {
    rules.changing(|maze: &mut Maze| maze.steps = Steps::Four);
});

pub(crate) const OPEN_DOORS: Mistake =
    Mistake::new("it passes doors without their keys", |rules| {
        rules.changing(|maze: &mut Maze| {
            maze.squares.kinds.iter_mut().for_each(|kind| kind.needs = 0)
        });
    });

pub(crate) const CLOSED_EXIT: Mistake =
    Mistake::new("it does not cross the exit on the way to the lever", |rules| {
        rules.allowing(|maze: &Maze, _, to| !maze.squares[to.cell].is_goal || to.found != 0);
    });

pub(crate) const ONE_EXIT: Mistake = Mistake::new("it knows only one of the exits", |rules| {
    rules.changing(|maze: &mut Maze| {
        let exits = maze.squares.cells().filter(|&cell| maze.squares[cell].is_goal);
        // A loop that stores each exit in one variable keeps the last.
        let last = exits.last().expect("the problem has an exit");
        maze.squares.kinds.iter_mut().for_each(|square| square.is_goal = false);
        maze.squares.single_out(last).is_goal = true;
    });
});
