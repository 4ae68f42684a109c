//! Programmers 60063: a robot that covers two cells shifts and turns its way to the goal.

use std::fmt;

use puzzle_core::scene::{Colour, Piece, Scene};
use puzzle_core::{Board, Cell, Cost, Costs, Direction, Floor, Plugin, Puzzle, SpecError};

puzzle_core::register!(
    Plugin::of::<BlockMove>("block-move", "Shift and turn a two-cell robot (Programmers 60063)")
        .with_rules(include_str!("rules.txt"))
        .with_notation("A direction; or `cw@r,c` or `ccw@r,c`, a quarter turn about that cell.")
        .with_example(include_str!("../specs/example.yaml"))
);

/// A spec of `block-move`.
#[derive(serde::Deserialize, schemars::JsonSchema)]
pub struct Spec {
    /// `0` is free and `1` is a wall.
    board: Board,
    /// The robot's two cells, side by side. By default `[[0, 0], [0, 1]]`.
    start: Option<[Cell; 2]>,
    /// The cell that either half must reach. By default the bottom right.
    goal: Option<Cell>,
    /// The seconds that a `shift` and a `rotate` take. Each is 1 by default.
    #[serde(default)]
    costs: Prices,
}

#[derive(Default, serde::Deserialize, schemars::JsonSchema)]
struct Prices {
    shift: Option<Cost>,
    rotate: Option<Cost>,
}

/// A board of `block-move`.
pub struct BlockMove {
    floor: Floor,
    start: Robot,
    goal: Cell,
    shift: Cost,
    rotate: Cost,
}

/// The robot's two cells, in reading order: it has no front or back.
pub type Robot = [Cell; 2];

/// A move of `block-move`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Move {
    /// One cell this way.
    Shift(Direction),
    /// A quarter turn clockwise about this cell.
    Cw(Cell),
    /// A quarter turn counterclockwise about this cell.
    Ccw(Cell),
}

impl Puzzle for BlockMove {
    type Spec = Spec;
    type State = Robot;
    type Move = Move;

    fn new(spec: Spec) -> Result<Self, SpecError> {
        let grid = spec.board.read("01")?;
        let [a, b] = spec.start.unwrap_or([Cell::new(0, 0), Cell::new(0, 1)]);
        let goal = spec.goal.unwrap_or(grid.last_cell());
        grid.require_free(&[a, b], "1", "the robot starts").map_err(|error| error.key("start"))?;
        if a.distance(b) != 1 {
            return Err(SpecError::new("the robot's two cells must be side by side").key("start"));
        }
        grid.require_free(&[goal], "", "the goal is").map_err(|error| error.key("goal"))?;
        let (shift, rotate) = (spec.costs.shift.unwrap_or(1), spec.costs.rotate.unwrap_or(1));
        Ok(Self { floor: grid.floor("1"), start: [a.min(b), a.max(b)], goal, shift, rotate })
    }

    fn start(&self) -> Robot {
        self.start
    }

    fn is_goal(&self, robot: &Robot) -> bool {
        robot.contains(&self.goal)
    }

    fn moves(&self, &[a, b]: &Robot, mut visit: impl FnMut(Move, Robot, Cost)) {
        let free = |cell: Cell| self.floor.is_free(cell);
        let along = if a.row() == b.row() { Direction::Right } else { Direction::Down };
        let (back, right, left) = (along.opposite(), along.clockwise(), along.counterclockwise());
        if free(b.step(along)) {
            visit(Move::Shift(along), [b, b.step(along)], self.shift);
        }
        if free(a.step(back)) {
            visit(Move::Shift(back), [a.step(back), a], self.shift);
        }
        // A sideways shift and a turn about either half all need the same two free cells.
        for (side, turns) in
            [(right, [Move::Cw(a), Move::Ccw(b)]), (left, [Move::Ccw(a), Move::Cw(b)])]
        {
            let (c, d) = (a.step(side), b.step(side));
            if free(c) & free(d) {
                visit(Move::Shift(side), [c, d], self.shift);
                visit(turns[0], [a.min(c), a.max(c)], self.rotate);
                visit(turns[1], [b.min(d), b.max(d)], self.rotate);
            }
        }
    }

    fn costs(&self) -> Costs {
        Costs::of(&[self.shift, self.rotate])
    }

    fn metric(&self) -> &'static str {
        "seconds"
    }

    fn dense_index(&self) -> Option<(usize, impl Fn(&Robot) -> usize)> {
        let index = |&[a, b]: &Robot| 2 * self.floor.index(a) + usize::from(a.col() == b.col());
        Some((2 * self.floor.cell_count(), index))
    }

    fn scene(&self, &robot: &Robot) -> Option<Scene> {
        let robot = Piece::block("R", robot, Colour::Blue);
        Some(Scene::of(&self.floor).goal(self.goal, Colour::Blue).piece(robot))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Shift(direction) => direction.fmt(f),
            Self::Cw(pivot) => write!(f, "cw@{},{}", pivot.row(), pivot.col()),
            Self::Ccw(pivot) => write!(f, "ccw@{},{}", pivot.row(), pivot.col()),
        }
    }
}
