//! The formats of a result, and what `solve` and `check` both say of one.

use std::io::{self, Write};

use puzzle_session::{Answer, Finding, amount};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// For people
    Text,
    /// A line a board: the cost, -1 if unsolvable, ? for anything else
    Answer,
    /// A JSON object a line
    Json,
}

/// The result in a few words.
pub(crate) fn summary(answer: &Answer) -> String {
    match answer.finding {
        Finding::Solved { cost, metric, .. } => format!("solved in {}", amount(cost, metric)),
        Finding::Unsolvable { .. } => "unsolvable".to_owned(),
        Finding::GaveUp { limit, lower_bound, metric, .. } => {
            let least = amount(lower_bound, metric);
            format!("gave up at --{limit}; a solution needs at least {least}")
        }
        _ => "invalid".to_owned(),
    }
}

/// Writes the line of [`Format::Answer`].
pub(crate) fn write_cost(answer: &Answer, out: &mut dyn Write) -> io::Result<()> {
    match answer.finding {
        Finding::Solved { cost, .. } => writeln!(out, "{cost}"),
        Finding::Unsolvable { .. } => writeln!(out, "-1"),
        _ => writeln!(out, "?"),
    }
}
