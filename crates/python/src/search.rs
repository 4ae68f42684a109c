//! `solve`, `solve_all` and `verify`.

use puzzle_core::input::{Document, InputError};
use puzzle_core::{Control, Cost};
use puzzle_session::{Ending, Verifier, batch};
use pyo3::prelude::*;

use crate::interrupt::{Interrupted, interruptible, with_result};
use crate::options::Search;
use crate::record;
use crate::source::Source;

#[pyfunction]
pub(crate) fn solve(
    py: Python<'_>,
    source: Source,
    search: &Search,
) -> PyResult<Interrupted<String>> {
    with_result(py, &search.options.batch, || {
        let control = Control::new(&search.options);
        let (answer, _) = puzzle_session::solve(&source.board()?, &control);
        Ok(record::of_answer(answer, &control))
    })
}

/// The index of a board's source, and its record. Unless that has an error or a warning, its status
/// and its cost come too, so that the record need not be read at once.
type Row = (usize, String, Option<&'static str>, Option<Cost>);

/// A row for each board. The sources are all of one puzzle.
#[pyfunction]
pub(crate) fn solve_all(
    py: Python<'_>,
    sources: Vec<Source>,
    search: &Search,
) -> PyResult<Interrupted<Vec<Row>>> {
    let Search { options, budget } = search;
    let plugin = sources.first().map(Source::plugin).transpose()?.flatten();
    let work = |&(index, ref board): &(usize, Result<Document, InputError>), control: &Control| {
        let answer = match board {
            Ok(document) => puzzle_session::solve(document, control).0,
            Err(error) => return (index, record::of_error(error), None, None),
        };
        let is_clean = answer.error().is_none() && answer.board.warnings.is_empty();
        let cost = match answer.ending {
            Ending::Solved { cost, .. } | Ending::Found { cost, .. } => Some(cost),
            _ => None,
        };
        let status = is_clean.then(|| answer.ending.name());
        (index, record::of_answer(answer, control), status, cost)
    };
    with_result(py, &options.batch, || {
        let boards = sources.iter().enumerate();
        let boards =
            boards.flat_map(|(index, item)| item.boards(plugin).map(move |board| (index, board)));
        let mut rows = Vec::new();
        let early = |board: &_, control: &Control| Some(work(board, control));
        batch::in_order(boards, options, budget, early, work, |row| rows.push(row));
        Ok(rows)
    })
}

#[pyfunction]
pub(crate) fn verify(
    py: Python<'_>,
    source: Source,
    moves: &str,
    search: &Search,
) -> PyResult<String> {
    interruptible(py, &search.options.batch, || {
        let document = source.board()?;
        let mut verifier = Verifier::new(&document);
        let played = verifier.play(moves);
        record::of_verification(&verifier.compare(played, &Control::new(&search.options)))
    })
}
