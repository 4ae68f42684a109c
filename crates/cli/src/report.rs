//! The formats of a result, and what `solve` and `check` both say of one.

use std::io::{self, Write};

use puzzle_session::{Answer, Ending, amount};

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
    match answer.ending {
        Ending::Solved { cost, metric, .. } => format!("solved in {}", amount(cost, metric)),
        Ending::Unsolvable { .. } => "unsolvable".to_owned(),
        Ending::GaveUp { limit, lower_bound, metric, .. } => {
            let least = amount(lower_bound, metric);
            format!("gave up at --{limit}; a solution needs at least {least}")
        }
        _ => "invalid".to_owned(),
    }
}

/// Writes the line of [`Format::Answer`].
pub(crate) fn write_cost(answer: &Answer, out: &mut dyn Write) -> io::Result<()> {
    match answer.ending {
        Ending::Solved { cost, .. } => writeln!(out, "{cost}"),
        Ending::Unsolvable { .. } => writeln!(out, "-1"),
        _ => writeln!(out, "?"),
    }
}
