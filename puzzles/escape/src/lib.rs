//! Reach a den, or leave the board, ahead of spreading fire or water.

mod problems;

use std::sync::OnceLock;

use puzzle_core::scene::{Colour, Piece, Scene};
use puzzle_core::tuned::{Search, Searched, WaveMove, Waves};
use puzzle_core::{
    Board, Bound, Cell, Cost, Costs, Direction, Floor, Layout, Plugin, Puzzle, SpecError,
};

const LAYOUT: Layout = Layout::new('.', '#').pieces("SD*").any_number("*");

puzzle_core::register!(
    Plugin::of::<Escape>("escape", "Reach the den or the edge ahead of spreading fire or water")
        .with_title("Fire and flood escape")
        .with_rules(include_str!("rules.txt"))
        .with_notation("A direction: `up`, `down`, `left` or `right`. A move takes a minute.")
        .with_example(include_str!("../specs/example.yaml"))
        .with_layout(&LAYOUT)
        .with_judges(problems::ALL)
);

/// A spec of `escape`.
#[derive(serde::Deserialize, schemars::JsonSchema)]
pub struct Spec {
    /// `.` is free, `#` a wall, `S` the runner, `*` fire or water, and `D` a den. With no den, the
    /// runner must step off the board.
    board: Board,
    /// `fire` (the default) or `water`. They differ only in pictures.
    danger: Option<Danger>,
}

#[derive(Clone, Copy, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Danger {
    Fire,
    Water,
}

/// A board of `escape`.
pub struct Escape {
    floor: Floor,
    start: Cell,
    dens: Vec<Cell>,
    danger: Danger,
    /// For each cell, the minute in which the danger reaches it; and the first minute after all those.
    lost_at: Vec<u32>,
    last_minute: u32,
    /// For each cell, the steps to the nearest den or edge that the runner can reach in time.
    to_safety: OnceLock<Vec<u32>>,
}

/// The runner's cell, which is off the board once it is out; and the minute.
pub type Runner = (Cell, u32);

impl Escape {
    fn is_outside(&self, cell: Cell) -> bool {
        cell.row() >= self.floor.rows() || cell.col() >= self.floor.cols()
    }

    /// The dens or, with none, the cells just off the board.
    fn goals(&self) -> Vec<Cell> {
        match self.dens.is_empty() {
            true => ways_out(&self.floor).map(|(cell, way)| cell.step(way)).collect(),
            false => self.dens.clone(),
        }
    }

    fn steps_to_safety(&self) -> Vec<u32> {
        // If the runner gets to a cell first, it is first on every cell of a shortest way there.
        let (floor, reached_at) = (&self.floor, self.floor.distances([self.start]));
        let is_safe = |&cell: &Cell| {
            floor.is_free(cell) && reached_at[floor.index(cell)] < self.lost_at[floor.index(cell)]
        };
        let beside = |goal: Cell| Direction::ALL.map(|way| goal.step(way));
        floor.distances(self.goals().into_iter().flat_map(beside).filter(is_safe))
    }
}

/// The free cells at the edge, each with a way off the board.
fn ways_out(floor: &Floor) -> impl Iterator<Item = (Cell, Direction)> {
    let (last_row, last_col) = (floor.rows() - 1, floor.cols() - 1);
    let ends = (0..=last_col).flat_map(move |col| {
        [(Cell::new(0, col), Direction::Up), (Cell::new(last_row, col), Direction::Down)]
    });
    let sides = (0..=last_row).flat_map(move |row| {
        [(Cell::new(row, 0), Direction::Left), (Cell::new(row, last_col), Direction::Right)]
    });
    ends.chain(sides).filter(|&(cell, _)| floor.is_free(cell))
}

impl Puzzle for Escape {
    type Spec = Spec;
    type State = Runner;
    type Move = Direction;

    fn new(spec: Spec) -> Result<Self, SpecError> {
        let grid = spec.board.read(&LAYOUT.letters())?;
        let (start, dens) = (grid.find_one('S')?, Vec::from_iter(grid.find_all('D')));
        // Nothing spreads into a den.
        let lost_at = grid.floor("#D").distances(grid.find_all('*'));
        let last_minute = lost_at.iter().map(|&minute| minute.wrapping_add(1)).max().unwrap_or(0);
        let (danger, to_safety) = (spec.danger.unwrap_or(Danger::Fire), OnceLock::new());
        Ok(Self { floor: grid.floor("#"), start, dens, danger, lost_at, last_minute, to_safety })
    }

    fn start(&self) -> Runner {
        (self.start, 0)
    }

    fn is_goal(&self, &(cell, _): &Runner) -> bool {
        self.is_outside(cell) || self.dens.binary_search(&cell).is_ok()
    }

    fn moves(&self, runner: &Runner, mut visit: impl FnMut(Direction, Runner, Cost)) {
        if self.is_goal(runner) {
            return;
        }
        // Once nothing spreads any more, all minutes are alike.
        let minute = (runner.1 + 1).min(self.last_minute);
        for direction in Direction::ALL {
            let next = runner.0.step(direction);
            let is_open = match self.is_outside(next) {
                true => self.dens.is_empty(),
                false => self.floor.is_free(next) && minute < self.lost_at[self.floor.index(next)],
            };
            if is_open {
                visit(direction, (next, minute), 1);
            }
        }
    }

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    fn metric(&self) -> &'static str {
        "minutes"
    }

    /// It is exact for a runner who loses no time, so a count of the solutions visits little else.
    fn lower_bound(&self, runner: &Runner) -> Bound {
        if self.is_goal(runner) {
            return Bound::AtLeast(0);
        }
        match self.to_safety.get_or_init(|| self.steps_to_safety())[self.floor.index(runner.0)] {
            u32::MAX => Bound::DeadEnd,
            steps => Bound::AtLeast(Cost::from(steps) + 1),
        }
    }

    fn search(&self, search: Search<'_, Self>) -> Searched {
        // A ring of cells round the board holds the ways out.
        let (floor, in_ring) = (self.floor.in_ring(), |cell: Cell| cell.offset(1, 1));
        let (now, has_dens) = (search.start().1, !self.dens.is_empty());
        let minutes_left = |cell: Cell| match cell.offset(-1, -1) {
            cell if self.is_outside(cell) => {
                if has_dens {
                    0
                } else {
                    Cost::MAX
                }
            }
            cell => self.lost_at[self.floor.index(cell)].saturating_sub(now).into(),
        };
        let waves = Waves::on(&floor)
            .moves(Direction::ALL.map(WaveMove::toward))
            .goals(self.goals().into_iter().map(in_ring))
            .until(&minutes_left);
        search.with_waves(waves, |&(cell, _)| (in_ring(cell), 0)).run_rules()
    }

    fn scene(&self, &(cell, minute): &Runner) -> Option<Scene> {
        let (glyph, colour) = match self.danger {
            Danger::Fire => ('*', Colour::Red),
            Danger::Water => ('~', Colour::Blue),
        };
        let mut scene = Scene::of(&self.floor);
        scene = self.dens.iter().fold(scene, |scene, &den| scene.goal(den, Colour::Green));
        scene.exits.extend(ways_out(&self.floor).filter(|_| self.dens.is_empty()));
        let lost = self.floor.cells().zip(&self.lost_at).filter(|&(_, &at)| at <= minute);
        scene.items.extend(lost.map(|(cell, _)| (cell, glyph, colour)));
        scene
            .pieces
            .extend((!self.is_outside(cell)).then(|| Piece::disc("S", cell, Colour::Green)));
        Some(scene)
    }
}
