//! A board, and the moves played on it.

use std::sync::{Mutex, MutexGuard, PoisonError};

use puzzle_core::{Control, Cost};
use puzzle_render::{Replay, View};
use puzzle_session::pictures::film;
use pyo3::prelude::*;

use crate::interrupt::{Interrupted, with_result};
use crate::options::Search;
use crate::record::{self, refusal};
use crate::source::Source;
use crate::value_error;

#[pyclass(frozen)]
pub(crate) struct Position(Mutex<puzzle_session::Position>);

/// A label, and the cells that its piece covers.
type Piece = (String, Vec<(usize, usize)>);

impl Position {
    fn inner(&self) -> MutexGuard<'_, puzzle_session::Position> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[pymethods]
impl Position {
    #[new]
    fn new(source: Source) -> PyResult<Self> {
        let position = puzzle_session::Position::new(source.board()?);
        Ok(Self(Mutex::new(position.map_err(|error| refusal(&error))?)))
    }

    fn warnings(&self) -> String {
        record::warnings_of(self.inner().board())
    }

    fn play(&self, moves: Vec<String>) -> PyResult<()> {
        self.inner().play(&moves).map_err(value_error)
    }

    fn undo(&self) -> bool {
        self.inner().undo()
    }

    fn moves(&self) -> Vec<String> {
        self.inner().moves()
    }

    fn legal_moves(&self) -> Vec<String> {
        self.inner().game().choices().into_iter().map(|choice| choice.name).collect()
    }

    fn cost(&self) -> Cost {
        self.inner().game().cost()
    }

    fn metric(&self) -> &'static str {
        self.inner().game().metric()
    }

    fn is_solved(&self) -> bool {
        self.inner().game().is_solved()
    }

    fn pieces(&self) -> Vec<Piece> {
        let pieces = self.inner().game().scene().into_iter().flat_map(|scene| scene.pieces);
        pieces
            .map(|piece| (piece.label, piece.cells.iter().map(|at| (at.row(), at.col())).collect()))
            .collect()
    }

    fn text(&self) -> Option<String> {
        self.inner().game().scene().map(|scene| Replay::new(scene).text(&View::default()))
    }

    /// An animation of `moves` from here, unless it is too large.
    fn svg(&self, title: &str, moves: Vec<String>) -> Option<String> {
        let mut game = self.inner().game().clone();
        Some(film(&mut game, &moves)?.svg(title, &game.join_moves(&moves)))
    }

    fn solve(&self, py: Python<'_>, search: &Search) -> PyResult<Interrupted<String>> {
        let position = self.inner().clone();
        with_result(py, &search.options.batch, || {
            let control = Control::new(&search.options);
            Ok(record::of_answer(position.solve(&control), &control))
        })
    }
}
