//! Results as the rows of a spreadsheet.

use std::io::{self, Write};

use puzzle_core::Game;
use puzzle_core::input::printable;
use puzzle_session::{Answer, BoardInfo, Ending};
use serde_json::Value;

const ALWAYS: [&str; 9] =
    ["file", "level", "name", "status", "cost", "metric", "lower_bound", "seconds", "solution"];

/// The names of the columns.
pub(crate) struct Columns(Vec<&'static str>);

impl Columns {
    /// Those that are always there; the other metric of the `first` board's puzzle, if it has two; the
    /// command's `own`; the conventions that the results name; and the best cost at a limit.
    pub(super) fn new(
        first: Option<&(BoardInfo, Game)>,
        own: &[&'static str],
        has_best: bool,
    ) -> Self {
        let mut names = Vec::from(ALWAYS);
        if let Some((_, game)) = first {
            names.extend(
                game.counts().iter().map(|count| count.0).find(|&name| name != game.metric()),
            );
        }
        names.extend(own);
        if let Some((board, _)) = first {
            names.extend(board.named_conventions().map(|(field, _)| field));
        }
        names.extend(has_best.then_some("best"));
        Self(names)
    }

    pub(super) fn write_header(&self, out: &mut dyn Write) -> io::Result<()> {
        write(self.0.iter().map(|&name| name.to_owned()), out)
    }

    /// `more` has the cells of the command's own columns.
    pub(crate) fn write_row(
        &self,
        answer: &Answer,
        more: &dyn Fn(&str) -> Option<String>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let cell = |&column| cell(answer, column).or_else(|| more(column)).unwrap_or_default();
        write(self.0.iter().map(cell), out)
    }
}

/// The row is made in memory, since the `csv` crate would hide the kind of an error, such as a closed pipe.
pub(crate) fn write(cells: impl Iterator<Item = String>, out: &mut dyn Write) -> io::Result<()> {
    let mut row = csv::Writer::from_writer(Vec::new());
    row.write_record(cells)?;
    row.flush()?;
    out.write_all(row.get_ref())
}

/// A cell for a field of a JSON record.
pub(crate) fn field(value: &Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) => Some(as_text(text)),
        other => Some(other.to_string()),
    }
}

fn cell(answer: &Answer, column: &str) -> Option<String> {
    use Ending::{Found, GaveUp, Solved};

    if let Some((_, name)) = answer.board.named_conventions().find(|&(field, _)| field == column) {
        return Some(as_text(name));
    }
    Some(match (column, &answer.ending) {
        ("file", _) => as_text(&answer.board.file),
        ("level", _) => answer.board.level.to_string(),
        ("name", _) => as_text(answer.board.name.as_ref()?),
        ("status", ending) => ending.name().to_owned(),
        ("cost", Solved { cost, .. } | Found { cost, .. }) => cost.to_string(),
        ("metric", ending) => as_text(ending.search()?.0),
        ("lower_bound", Found { lower_bound, .. } | GaveUp { lower_bound, .. }) => {
            lower_bound.to_string()
        }
        ("seconds", ending) => format!("{:.6}", ending.search()?.1.seconds),
        ("solution", _) => as_text(answer.solution()?),
        ("best", GaveUp { best, .. }) => best.as_ref()?.cost.to_string(),
        ("expect", _) => answer.expect?.to_string(),
        ("passed", _) => answer.passed?.to_string(),
        (_, Solved { counts, .. } | Found { counts, .. }) => {
            counts.iter().find(|count| count.0 == column)?.1.to_string()
        }
        _ => return None,
    })
}

/// Puts `'` before what a spreadsheet would take for a formula. Where the decimal mark is a comma,
/// spreadsheets start a new cell at each `;`.
fn as_text(text: &str) -> String {
    let guarded = |part: &str| {
        let start = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{}", if is_formula { "'" } else { "" }, printable(part))
    };
    text.split(';').map(guarded).collect::<Vec<_>>().join(";")
}
