//! A board that a judge could set, with its answer.

use std::ops::Range;
use std::sync::OnceLock;

use puzzle_core::edit::CellMap;
use puzzle_core::generate::Size;
use puzzle_core::{Cell, Control, Cost, Game, Judge, Options, Outcome, Solution, Wanted};
use puzzle_design::{LetterBoard, Spec};
use puzzle_input::form::Kind;
use serde_json::{Value, json};

use super::problem::Problem;
use crate::generator::within_area;

/// A board of a problem, and an optimal solution of it.
#[derive(Clone, Debug)]
pub struct Case {
    pub(super) problem: Problem,
    pub(super) board: LetterBoard,
    pub(super) cost: Option<Cost>,
    /// Few cases are shown, and on a large board the names of the moves cost more than the search.
    solution: OnceLock<Option<Solution<String>>>,
}

/// How a search for the cost alone ends.
pub(super) fn optimum(game: &Game) -> Option<Outcome<Cost>> {
    let control = Control::new(&Options::default()).wanting(Wanted::Cost);
    Some(game.solve_with(&control).ok()?.map(|solution| solution.cost).outcome)
}

pub(super) fn solution(game: &Game) -> Option<Solution<String>> {
    game.solve(&Options::default()).ok()?.outcome.solved()
}

impl Problem {
    /// The case with this board, if the judge could set it.
    pub(super) fn admit(&self, mut board: LetterBoard) -> Option<Case> {
        let (layout, size) = (self.layout, board.size());
        layout.clear_ends(&mut board);
        let is_sealed = |cell: Cell| layout.is_inner(size, cell) || board[cell] == layout.wall;
        let is_allowed = self.allows(size) && size.area() >= self.judge.least_cells;
        (is_allowed && board.cells().all(is_sealed)).then(|| self.solved(board))?
    }

    /// The case with this board, if the judge has an answer for it.
    pub(super) fn solved(&self, board: LetterBoard) -> Option<Case> {
        let cost = match optimum(&self.game(&board)?)? {
            Outcome::Solved(cost) => Some(cost),
            Outcome::Unsolvable if !self.judge.is_solvable => None,
            Outcome::Unsolvable | Outcome::GaveUp { .. } => return None,
        };
        Some(Case { problem: *self, board, cost, solution: OnceLock::new() })
    }

    fn keys(&self, board: &LetterBoard) -> Value {
        let cap = self.cap.map(|cap| (Judge::CAP_KEY.to_owned(), cap.into()));
        cap.into_iter().chain(board.all_keys()).collect()
    }

    fn game(&self, board: &LetterBoard) -> Option<Game> {
        self.builder.build_from(&self.keys(board)).ok()
    }

    /// The game without the judge's cap on the cost.
    pub(super) fn uncapped_game(&self, board: &LetterBoard) -> Option<Game> {
        self.builder.build_from(&board.all_keys().into()).ok()
    }
}

impl Case {
    /// Its rows and columns.
    pub fn size(&self) -> Size {
        self.board.size()
    }

    /// An optimal solution, unless the board has none.
    pub fn solution(&self) -> Option<&Solution<String>> {
        self.solution.get_or_init(|| solution(&self.game())).as_ref()
    }

    /// The optimal cost, unless the board has no solution.
    pub fn cost(&self) -> Option<Cost> {
        self.cost
    }

    /// If the board is unsolvable only because the judge caps the cost: what it needs, and that cap.
    pub fn beyond_cap(&self) -> Option<(Cost, Cost)> {
        let cap = self.problem.cap.filter(|_| self.cost.is_none())?;
        Some((optimum(&self.problem.uncapped_game(&self.board)?)?.solved()?, cap))
    }

    /// The board as a game, at its start.
    pub fn game(&self) -> Game {
        self.problem.game(&self.board).expect("a case's board was loaded before")
    }

    /// The board as a spec with this name.
    pub fn spec(&self, name: &str) -> Spec {
        Spec::new(self.problem.builder, name, self.cost, self.problem.keys(&self.board))
    }

    /// The walls that the judge does not insist on, with any terrain and spare pieces, in reading order.
    pub fn walls(&self) -> Vec<Cell> {
        let is_optional = |&cell: &Cell| self.problem.layout.is_optional(&self.board, cell);
        self.board.cells().filter(is_optional).collect()
    }

    /// The case without these [walls](Self::walls), if the judge could set that.
    pub fn without_walls(&self, walls: &[Cell]) -> Option<Self> {
        let (layout, mut board) = (self.problem.layout, self.board.clone());
        for &cell in walls {
            if layout.is_optional(&board, cell) {
                board[cell] = layout.free;
            }
        }
        self.problem.admit(board)
    }

    /// The cases that the judge could set with one of its numbers smaller, or without its last set of
    /// pieces. The simplest come first.
    pub fn with_less(&self) -> impl Iterator<Item = Self> {
        let (layout, mut boards) = (self.problem.layout, Vec::new());
        for argument in self.problem.judge.form.arguments() {
            let (Kind::Number(least, _), Some(now)) =
                (argument.kind, self.board.keys[argument.key].as_u64())
            else {
                continue;
            };
            for less in [least, now / 2, now.saturating_sub(1)] {
                if (least..now).contains(&less) {
                    boards.push_mut(self.board.clone()).keys[argument.key] = less.into();
                }
            }
        }
        let cells_of = |set: &'static str| {
            self.board.cells().filter(move |&cell| set.as_bytes().contains(&self.board[cell]))
        };
        if let Some(set) = layout.sets.iter().skip(1).rfind(|set| cells_of(set).next().is_some()) {
            let board = boards.push_mut(self.board.clone());
            cells_of(set).for_each(|cell| board[cell] = layout.free);
        }
        boards.into_iter().filter_map(|board| self.problem.admit(board))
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
        if !self.problem.allows(size) {
            return None;
        }
        let mut board = LetterBoard::new(CellMap::new(size, |cell| {
            self.board[Cell::new(kept_rows[cell.row()], kept_cols[cell.col()])]
        }));
        let moved = |old: Cell| {
            let line = |kept: &[usize], old: usize| kept.partition_point(|&line| line < old);
            Cell::new(line(&kept_rows, old.row()), line(&kept_cols, old.col()))
        };
        self.problem.generator().set_arguments(&mut board, |_, argument| {
            let old = &self.board.keys[argument.key];
            let number = |value: &Value| value.as_u64().unwrap_or_default();
            match argument.kind {
                Kind::Number(least, _) => within_area(least, number(old), size).into(),
                Kind::Cell => {
                    let new = moved(Cell::new(number(&old[0]) as usize, number(&old[1]) as usize));
                    json!([new.row().min(size.rows - 1), new.col().min(size.cols - 1)])
                }
            }
        });
        let is_cut = |cell: &Cell| rows.contains(&cell.row()) || cols.contains(&cell.col());
        for old in
            self.board.cells().filter(is_cut).filter(|&old| layout.is_needed(self.board[old]))
        {
            let place = moved(old);
            let is_vacant =
                |&cell: &Cell| layout.is_inner(size, cell) && !layout.is_piece(board[cell]);
            let new = board.cells().filter(is_vacant).min_by_key(|cell| cell.distance(place))?;
            board[new] = self.board[old];
        }
        self.problem.admit(board)
    }
}
