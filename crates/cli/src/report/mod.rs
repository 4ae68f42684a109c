//! The formats of a result.

pub(crate) mod csv;
pub(crate) mod json;
mod text;

use std::io::{self, Write};

use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use puzzle_core::Game;
use puzzle_core::input::Document;
use puzzle_session::{Answer, Ending};

use self::csv::Columns;
pub(crate) use self::text::{name_of, picture, summary, target, write_result};
use crate::limits::Limits;
use crate::source::Documents;
use crate::status::{self, Failure, Status};
use crate::terminal::{self, Stdout};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    /// For people
    Text,
    /// One line for each board: the cost, -1 if unsolvable, <=N if not proved optimal, ? for
    /// anything else. For a problem, the output that its judge expects
    Answer,
    /// One JSON object on each line
    Json,
    /// A header, then one row for each board, in UTF-8. In Excel, open it with Data > From Text/CSV
    Csv,
    /// The boards with their solutions, in the puzzle's own file format
    Native,
}

impl Format {
    /// Those that can hold a verdict.
    pub(crate) const OF_VERDICTS: &[Self] = &[Self::Text, Self::Answer, Self::Json, Self::Csv];

    /// For a command that has only these.
    pub(crate) fn among(formats: &'static [Self]) -> impl TypedValueParser<Value = Self> {
        PossibleValuesParser::new(formats.iter().filter_map(Self::to_possible_value))
            .try_map(|name| Self::from_str(&name, false))
    }

    /// Ends a batch with its summary. Only in text is that a part of the output.
    pub(crate) fn conclude(self, summary: &str, status: Status) -> Result<Status, Failure> {
        if self == Self::Text {
            return status::verdict(status, writeln!(Stdout, "{summary}"));
        }
        terminal::note(summary);
        Ok(status)
    }
}

const NO_NATIVE: &str = "this puzzle has no file format that holds solutions";

/// Writes the answers of a batch.
pub(crate) struct Report {
    format: Format,
    pub(crate) columns: Columns,
}

impl Report {
    /// Writes what comes before the first answer, and gives the documents back. A command may have
    /// its `own` columns of CSV.
    pub(crate) fn begin<'a>(
        format: Format,
        mut documents: Documents<'a>,
        limits: &Limits,
        own: &'static [&'static str],
    ) -> Result<(Self, Documents<'a>), Failure> {
        /// The search for a board that loads holds the bad ones before it.
        const MOST_HELD: usize = 1000;

        // The first board that loads decides the columns, and whether there is a native format.
        let mut held = Vec::new();
        let wanted = if matches!(format, Format::Csv | Format::Native) { MOST_HELD } else { 0 };
        let first = documents.by_ref().take(wanted).find_map(|document| {
            let (board, game) = puzzle_session::load(held.push_mut(document));
            Some((board, game.ok()?))
        });
        let columns = Columns::new(first.as_ref(), own, limits.are_set());
        if format == Format::Csv {
            columns.write_header(&mut Stdout)?;
        } else if first
            .is_some_and(|(_, game)| game.conventions().to_native("", &[], None).is_none())
        {
            return Err(Failure::Usage(format!("{NO_NATIVE}; try `--format csv`")));
        }
        Ok((Self { format, columns }, Box::new(held.into_iter().chain(documents))))
    }

    /// Writes one answer. Returns a message, if the format cannot hold it.
    pub(crate) fn write(
        &self,
        document: &Document,
        answer: &Answer,
        game: Option<&Game>,
        out: &mut dyn Write,
    ) -> io::Result<Option<&'static str>> {
        match (self.format, game) {
            (Format::Text | Format::Native, None) => {}
            (Format::Text, Some(game)) => text::write(answer, game, out)?,
            (Format::Answer, _) => writeln!(out, "{}", answer.for_judge())?,
            (Format::Json, _) => json::write_line(answer, out)?,
            (Format::Csv, _) => self.columns.write_row(answer, &|_| None, out)?,
            (Format::Native, Some(game)) => match native(document, answer, game) {
                Some(entry) => out.write_all(entry.as_bytes())?,
                None => return Ok(Some(NO_NATIVE)),
            },
        }
        Ok(None)
    }
}

/// The board keeps its notes, and its number stands for a missing name.
/// One without an optimal solution gets a note that says why.
fn native(document: &Document, answer: &Answer, game: &Game) -> Option<String> {
    const LABEL: &str = "Search result";

    let mut notes = document.notes().to_vec();
    notes.retain(|(label, _)| label != LABEL);
    let is_proved = matches!(answer.ending, Ending::Solved { .. });
    notes.extend((!is_proved).then(|| (LABEL.to_owned(), summary(answer))));
    let title =
        answer.board.name.clone().unwrap_or_else(|| format!("Level {}", answer.board.level));
    game.conventions().to_native(&title, &notes, answer.moves())
}
