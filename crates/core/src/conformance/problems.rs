//! The promise of a judge's problem.

use super::Breach;
use crate::engine::Options;
use crate::plugin::Plugin;

pub(super) fn check(problem: &'static Plugin) -> Result<(), Breach> {
    let expected = problem.problem.map_or("", |(judge, _)| judge.example[1]);
    let given = || -> Result<String, Box<dyn std::error::Error>> {
        let found = problem.load(problem.example())?.solve(&Options::default())?.outcome.solved();
        Ok(problem.answer(1, found.map(|solution| solution.cost)))
    };
    let evidence = match Some(problem.example()).filter(|it| !it.is_empty()).map(|_| given()) {
        Some(Ok(given)) if given != expected => format!("it gives `{given}`, and not `{expected}`"),
        Some(Err(error)) => error.to_string(),
        _ => return Ok(()),
    };
    let promise = "the example of a problem gives its output";
    Err(Breach { place: problem.name().to_owned(), promise, evidence })
}
