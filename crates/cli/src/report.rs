//! The result for one board, and its three formats.

use std::io::{self, Write};
use std::time::Instant;

use puzzle_core::input::{Document, Expect, InputError, printable};
use puzzle_core::{Cost, Game, Outcome, Report, SearchError, Solution, SpecError};
use serde_json::{Map, Value, json};

use crate::batch::Solver;
use crate::status::Status;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// For people
    Text,
    /// A line a board: the cost, -1 if unsolvable, ? for anything else
    Answer,
    /// A JSON object a line
    Json,
}

/// A board, loaded and searched.
pub(crate) struct Answer {
    puzzle: Option<&'static str>,
    pub(crate) name: Option<String>,
    pub(crate) expect: Option<Expect>,
    pub(crate) result: Result<Searched, InputError>,
}

pub(crate) struct Searched {
    pub(crate) game: Game,
    pub(crate) report: Report<Solution<String>>,
    seconds: f64,
}

impl Answer {
    pub(crate) fn solve(document: &Document, solver: &Solver) -> Self {
        Self::search(document, |game, _| solver.run(|options| game.solve(options)).map_err(refusal))
    }

    /// Loads a document, and gives its game and its `expect` to `search`.
    pub(crate) fn search(
        document: &Document,
        search: impl FnOnce(&Game, Option<Expect>) -> Result<Report<Solution<String>>, SpecError>,
    ) -> Self {
        let entry = document.load();
        let result = entry.game.and_then(|game| {
            let started = Instant::now();
            let report = search(&game, entry.expect).map_err(|error| document.error(error))?;
            Ok(Searched { game, report, seconds: started.elapsed().as_secs_f64() })
        });
        Self {
            puzzle: entry.plugin.map(|plugin| plugin.name()),
            name: entry.name,
            expect: entry.expect,
            result,
        }
    }

    pub(crate) fn outcome(&self) -> Option<&Outcome<Solution<String>>> {
        self.result.as_ref().ok().map(|searched| &searched.report.outcome)
    }

    pub(crate) fn status(&self) -> Status {
        match self.outcome() {
            None => Status::BadInput,
            Some(Outcome::GaveUp { .. }) => Status::GaveUp,
            Some(Outcome::Solved(_) | Outcome::Unsolvable) => Status::Answered,
        }
    }

    /// The result in a few words.
    pub(crate) fn summary(&self) -> String {
        let Ok(Searched { game, report, .. }) = &self.result else {
            return "invalid".to_owned();
        };
        match &report.outcome {
            Outcome::Solved(solution) => {
                format!("solved in {}", amount(solution.cost, game.metric()))
            }
            Outcome::Unsolvable => "unsolvable".to_owned(),
            Outcome::GaveUp { limit, lower_bound } => {
                format!(
                    "gave up at --{limit}; a solution needs at least {}",
                    amount(*lower_bound, game.metric())
                )
            }
        }
    }

    pub(crate) fn title(&self, document: &Document) -> String {
        title(self.name.clone(), document)
    }

    pub(crate) fn write_answer(&self, out: &mut dyn Write) -> io::Result<()> {
        match self.outcome() {
            Some(Outcome::Solved(solution)) => writeln!(out, "{}", solution.cost),
            Some(Outcome::Unsolvable) => writeln!(out, "-1"),
            Some(Outcome::GaveUp { .. }) | None => writeln!(out, "?"),
        }
    }

    pub(crate) fn json(&self) -> Map<String, Value> {
        let mut fields = Map::new();
        let mut put = |key: &str, value: Value| drop(fields.insert(key.to_owned(), value));
        self.puzzle.inspect(|&puzzle| put("puzzle", puzzle.into()));
        self.name.as_deref().inspect(|&name| put("name", name.into()));
        match &self.result {
            Ok(Searched { game, report, seconds }) => {
                match &report.outcome {
                    Outcome::Solved(solution) => {
                        put("status", "solved".into());
                        put("cost", solution.cost.into());
                    }
                    Outcome::Unsolvable => put("status", "unsolvable".into()),
                    Outcome::GaveUp { limit, lower_bound } => {
                        put("status", "gave-up".into());
                        put("limit", limit.to_string().into());
                        put("lower_bound", (*lower_bound).into());
                    }
                }
                put("metric", game.metric().into());
                if let Outcome::Solved(solution) = &report.outcome {
                    put("moves", solution.moves.as_slice().into());
                }
                let stats = report.stats;
                put(
                    "stats",
                    json!({"expanded": stats.expanded, "seconds": seconds, "algorithm": stats.algorithm.name()}),
                );
            }
            Err(error) => {
                put("status", "invalid".into());
                put("error", error_json(error));
            }
        }
        fields
    }
}

/// A board's name, or else where it is.
pub(crate) fn title(name: Option<String>, document: &Document) -> String {
    let place = || format!("{}:{}", document.file(), document.line());
    printable(&name.unwrap_or_else(place)).into_owned()
}

pub(crate) fn error_json(error: &InputError) -> Value {
    let mut fields = json!({"message": error.message(), "file": error.file(), "line": error.line(), "column": error.column()});
    if let Some(help) = error.help() {
        fields["help"] = help.into();
    }
    fields
}

/// A search that cannot be done is an error in its board's spec.
pub(crate) fn refusal(error: SearchError) -> SpecError {
    SpecError::new(error.to_string())
}

/// "1 move", "7 moves", "1 push".
pub(crate) fn amount(cost: Cost, metric: &str) -> String {
    let stem = metric
        .strip_suffix("es")
        .filter(|stem| ["sh", "ch", "x", "ss"].iter().any(|end| stem.ends_with(end)));
    let singular = stem.or(metric.strip_suffix('s')).unwrap_or(metric);
    format!("{cost} {}", if cost == 1 { singular } else { metric })
}

/// JSON on one line. It escapes every character that could control a terminal, and not only those
/// that JSON must.
pub(crate) fn json_text(value: &impl serde::Serialize) -> io::Result<String> {
    let text = serde_json::to_string(value)?;
    if printable(&text) == text {
        return Ok(text);
    }
    let escape = |c: char| {
        if printable(&c.to_string()).starts_with(c) {
            c.to_string()
        } else {
            format!("\\u{:04x}", c as u32)
        }
    };
    Ok(text.chars().map(escape).collect())
}
