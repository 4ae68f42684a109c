//! Tests a solution that the page runs.
//!
//! A hunt and its solution share a worker, since a hunt cannot wait for another. So the page ends a run
//! that is over its time by ending the worker, and then asks for the report on that one input.

use std::time::Duration;

use puzzle_core::Plugin;
use puzzle_core::input::Reader;
use puzzle_judge::{Case, Problem};
use puzzle_session::pictures::film;
use puzzle_stress::{End, Error, Fault, Finding, Limits, Progress, Run, Runner, Runtime, Settings};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::search::is_due;
use crate::{Reply, said, tell};

/// Larger boards could not be drawn, and would be slower here than at the judge.
const MOST_SIDE: usize = 200;

#[wasm_bindgen]
extern "C" {
    /// Runs the solution on an input, in the form of the judge's page, and gives an [`Outcome`].
    #[wasm_bindgen(js_namespace = puzzleHost, js_name = run)]
    fn run_solution(input: &str) -> String;
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Order {
    problem: String,
    seed: u64,
    budget: u64,
    /// The input on which the solution was stopped, if it has been.
    stopped_on: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Outcome {
    Printed(String),
    Returned(Vec<String>),
    Crashed(String),
    /// It could not be run on any board, for this reason.
    Unusable(String),
}

struct Page<'a> {
    problem: &'a Problem,
    was_stopped: bool,
}

impl Runner for Page<'_> {
    fn runtime(&self) -> Runtime {
        Runtime::Other
    }

    fn takes_several_cases(&self) -> bool {
        self.problem.judge.form.has_several_cases() || self.problem.site() == "leetcode"
    }

    fn run(&mut self, input: &[Case], _: Limits) -> Result<Run, Error> {
        let mut run = Run::default();
        if self.was_stopped {
            run.end = End::OutOfTime;
            return Ok(run);
        }
        let outcome = serde_json::from_str(&run_solution(&self.problem.page_input(input)));
        match outcome.map_err(|error| Error::Unusable(error.to_string()))? {
            Outcome::Printed(output) => run.output = output,
            Outcome::Returned(values) => run.end = End::Returned(values),
            Outcome::Crashed(errors) => {
                (run.end, run.errors) = (End::Crashed(String::new()), errors)
            }
            Outcome::Unusable(reason) => return Err(Error::Unusable(reason)),
        }
        Ok(run)
    }
}

pub(crate) fn run(order: &Order) -> Reply {
    let problem = Problem::find(Plugin::find(&order.problem).map_err(said)?, None)?;
    let (seed, budget) = (order.seed, Duration::from_secs(order.budget));
    let mut settings = Settings { seed, budget, max_side: Some(MOST_SIDE), ..Settings::default() };
    if let Some(input) = &order.stopped_on {
        let documents = Reader::new(input.as_bytes(), "", Some(problem.plugin));
        let cases = documents.map(|document| Ok(problem.read(&document).map_err(said)?.0));
        settings.inputs = Some(vec![cases.collect::<Result<_, String>>()?]);
    }
    let mut page = Page { problem: &problem, was_stopped: order.stopped_on.is_some() };
    let report = puzzle_stress::hunt(&problem, &mut page, &settings, |progress| match progress {
        Progress::Searching(tried) if is_due() => tell(&json!({"tried": tried})),
        Progress::Shrinking(_) if is_due() => tell(&json!({"isShrinking": true})),
        _ => {}
    });
    let report = report.map_err(said)?;
    Ok(json!({
        "tried": report.tried,
        "longestSide": report.longest_side,
        "isShort": report.is_short(),
        "finding": report.finding.map(|it| finding(&problem, &it)),
    }))
}

fn finding(problem: &Problem, Finding { case, fault, input, explanations, .. }: &Finding) -> Value {
    let (fault, given) = match fault {
        Fault::WrongAnswer { given } => ("wrong", given.as_str()),
        Fault::Crash { message, .. } => ("crash", message.as_str()),
        Fault::Timeout { .. } => ("time", ""),
        Fault::OutOfMemory => ("memory", ""),
    };
    let (mut game, moves) = (case.game(), case.solution().map(|it| it.moves.as_slice()));
    json!({
        "fault": fault,
        "given": given,
        "expected": problem.output(input).join("\n"),
        "input": problem.page_input(input),
        "moves": moves,
        "solution": moves.map(|moves| game.join_moves(moves)),
        "film": film(&mut game, moves.unwrap_or_default()),
        "explanations": explanations,
    })
}
