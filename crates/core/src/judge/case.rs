//! A board that a judge could set, with its answer.

use std::ops::Range;

use serde_json::{Map, Value};

use super::Problem;
use crate::draft::{Size, Sketch};
use crate::engine::{Options, Outcome, Solution};
use crate::game::Game;
use crate::generate::Spec;
use crate::grid::Cell;

/// A board within its judge's limits and promises, and an optimal solution of it.
#[derive(Clone, Debug)]
pub struct Case {
    problem: Problem,
    sketch: Sketch,
    solution: Option<Solution<String>>,
}

impl Problem {
    /// The case with this board, if the judge could set it.
    pub(super) fn admit(&self, sketch: &Sketch) -> Option<Case> {
        let (layout, size) = (self.layout, sketch.size());
        let is_sealed = |cell: Cell| layout.is_inner(size, cell) || sketch[cell] == layout.wall;
        if !self.judge.allows(size) || !sketch.cells().all(is_sealed) {
            return None;
        }
        let solution = match self.game(sketch)?.solve(&Options::default()).ok()?.outcome {
            Outcome::Solved(solution) => Some(solution),
            Outcome::Unsolvable if !self.judge.is_solvable => None,
            Outcome::Unsolvable | Outcome::GaveUp { .. } => return None,
        };
        Some(Case { problem: *self, sketch: sketch.clone(), solution })
    }

    fn keys(&self, sketch: &Sketch) -> Map<String, Value> {
        let key = self.judge.key.map(|(name, value)| (name.to_owned(), value.into()));
        key.into_iter().chain([("board".to_owned(), sketch.rows().collect())]).collect()
    }

    fn game(&self, sketch: &Sketch) -> Option<Game> {
        self.plugin.build_from(&self.keys(sketch).into()).ok()
    }

    /// The game without the judge's key, which may cap the cost.
    pub(super) fn plain_game(&self, sketch: &Sketch) -> Option<Game> {
        self.plugin.build_from(&serde_json::to_value(sketch).ok()?).ok()
    }
}

impl Case {
    /// Its rows and columns.
    pub fn size(&self) -> Size {
        self.sketch.size()
    }

    /// An optimal solution, unless the board has none.
    pub fn solution(&self) -> Option<&Solution<String>> {
        self.solution.as_ref()
    }

    /// The answer that the judge expects: the optimal cost, or -1.
    pub fn answer(&self) -> String {
        self.solution().map_or_else(|| "-1".to_owned(), |solution| solution.cost.to_string())
    }

    /// The board as a game, at its start.
    pub fn game(&self) -> Game {
        self.problem.game(&self.sketch).expect("a case's board was loaded before")
    }

    /// The board as a spec with this name.
    pub fn spec(&self, name: &str) -> Spec {
        let cost = self.solution().map(|solution| solution.cost);
        Spec::new(self.problem.plugin, name, cost, &self.problem.keys(&self.sketch))
    }

    /// The board as a program's standard input: a line with its size, then its rows.
    pub fn input(&self) -> String {
        let Size { rows, cols } = self.size();
        let (first, second) =
            if self.problem.judge.is_width_first { (cols, rows) } else { (rows, cols) };
        self.sketch.rows().fold(format!("{first} {second}\n"), |text, row| text + row + "\n")
    }

    /// The board as a function's argument, on one line.
    pub fn literal(&self) -> String {
        let rows = self.sketch.rows();
        if !self.problem.is_numeric() {
            return rows.collect::<Value>().to_string();
        }
        let numbers = |row: &str| row.bytes().map(|digit| digit - b'0').collect::<Vec<_>>();
        rows.map(numbers).collect::<Value>().to_string()
    }

    /// The walls that the judge does not insist on, in reading order.
    pub fn walls(&self) -> Vec<Cell> {
        self.problem.layout.inner_walls(&self.sketch)
    }

    /// The case without these [walls](Self::walls), if the judge could set that.
    pub fn without_walls(&self, walls: &[Cell]) -> Option<Self> {
        let (layout, mut sketch) = (self.problem.layout, self.sketch.clone());
        for &cell in walls {
            if layout.is_inner(self.size(), cell) && sketch[cell] == layout.wall {
                sketch[cell] = layout.free;
            }
        }
        self.problem.admit(&sketch)
    }

    /// The case without these rows and columns, if the judge could set that. A piece on them moves
    /// to the nearest that stay.
    pub fn without_lines(&self, rows: Range<usize>, cols: Range<usize>) -> Option<Self> {
        let layout = self.problem.layout;
        let kept = |side: usize, cut: &Range<usize>| -> Vec<usize> {
            (0..side).filter(|line| !cut.contains(line)).collect()
        };
        let (kept_rows, kept_cols) = (kept(self.size().rows, &rows), kept(self.size().cols, &cols));
        let size = Size { rows: kept_rows.len(), cols: kept_cols.len() };
        if !self.problem.judge.allows(size) {
            return None;
        }
        let mut sketch = Sketch::new(size, |cell| {
            self.sketch[Cell::new(kept_rows[cell.row()], kept_cols[cell.col()])]
        });
        let is_cut = |cell: &Cell| rows.contains(&cell.row()) || cols.contains(&cell.col());
        for old in
            self.sketch.cells().filter(is_cut).filter(|&old| layout.is_piece(self.sketch[old]))
        {
            let home = Cell::new(
                kept_rows.partition_point(|&row| row < old.row()),
                kept_cols.partition_point(|&col| col < old.col()),
            );
            let is_vacant =
                |&cell: &Cell| layout.is_inner(size, cell) && !layout.is_piece(sketch[cell]);
            let new = sketch.cells().filter(is_vacant).min_by_key(|cell| cell.distance(home))?;
            sketch[new] = self.sketch[old];
        }
        self.problem.admit(&sketch)
    }
}
