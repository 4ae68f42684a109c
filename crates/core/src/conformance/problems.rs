//! The promise of a judge's problem.

use super::fault::Fault;
use crate::engine::Options;
use crate::plugin::Plugin;

pub(super) fn check(problem: &'static Plugin) -> Result<(), Fault> {
    let expected = problem.problem.map_or("", |(judge, _)| judge.example[1]);
    let given = || -> Result<String, Box<dyn std::error::Error>> {
        let found = problem.load(problem.example())?.solve(&Options::default())?.outcome.solved();
        Ok(problem.answer(1, found.map(|solution| solution.cost)))
    };
    let evidence = match (!problem.example().is_empty()).then(given) {
        Some(Ok(given)) if given != expected => format!("it gives `{given}`, and not `{expected}`"),
        Some(Err(error)) => error.to_string(),
        _ => return Ok(()),
    };
    Err(("the example of a problem gives its output", evidence))
}
