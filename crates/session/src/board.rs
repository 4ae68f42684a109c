//! What every record says of its board.

use std::path::Path;

use puzzle_core::input::{Document, Entry, InputError, Reader, printable};
use puzzle_core::{Cost, Game, Plugin, SpecError};
use serde::{Serialize, Serializer};

use crate::amount;

/// Which board a record is about, and how it was read.
#[derive(Clone, Debug, Serialize)]
pub struct BoardInfo {
    /// The name of its puzzle or problem, if that is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub puzzle: Option<&'static str>,
    /// Its own name, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Where it came from.
    pub file: String,
    /// Its position in that file, counted from 1.
    pub level: usize,
    /// The piece that must reach the goal, where a reader might expect another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
    /// The name of its goal, where the board cannot show which is meant.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<&'static str>,
    /// Remarks on it that cannot change the answer.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_messages")]
    pub warnings: Vec<InputError>,
    #[serde(skip)]
    pub(crate) plugin: Option<&'static Plugin>,
    #[serde(skip)]
    line: usize,
    #[serde(skip)]
    shows_counts: bool,
}

fn as_messages<S: Serializer>(warnings: &[InputError], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(warnings.iter().map(ToString::to_string))
}

/// Loads a document, and does not search it.
pub fn load(document: &Document) -> (BoardInfo, Result<Game, InputError>) {
    BoardInfo::of(document, document.load())
}

/// Whether the first board of a text is one of this puzzle or problem.
pub fn can_read(plugin: &'static Plugin, text: &str) -> bool {
    let first = Reader::new(text.as_bytes(), "", Some(plugin)).next();
    first.is_some_and(|document| document.load().game.is_ok())
}

/// The error for a document with no puzzle, if some puzzles can read it.
fn name_readers(document: &Document) -> Option<InputError> {
    let head = &document.text()[..document.text().floor_char_boundary(1 << 16)];
    if head.contains("puzzle:") || head.contains("\"puzzle\"") {
        return None;
    }
    let readers = Plugin::all().iter().filter(|plugin| can_read(plugin, head));
    let help = match &Vec::from_iter(readers.map(|plugin| format!("`{}`", plugin.name())))[..] {
        [] => return None,
        [only] => format!("{only} can read it, so give that name before the file"),
        names => {
            format!("{} can read it; give one of these names before the file", names.join(", "))
        }
    };
    Some(document.error(SpecError::new("nothing says which puzzle this is").help(help)))
}

impl BoardInfo {
    pub(crate) fn of(document: &Document, entry: Entry) -> (Self, Result<Game, InputError>) {
        let conventions = entry.game.as_ref().ok().map(Game::conventions);
        let board = Self {
            puzzle: entry.plugin.map(|plugin| plugin.name()),
            name: entry.name,
            file: document.file().to_owned(),
            level: document.level(),
            target: conventions.as_ref().and_then(|conventions| conventions.target()),
            goal: conventions.as_ref().and_then(|conventions| conventions.goal()),
            warnings: entry.warnings,
            plugin: entry.plugin,
            line: document.line(),
            shows_counts: conventions.is_some_and(|conventions| conventions.shows_counts()),
        };
        let is_unnamed = entry.plugin.is_none() && document.level() == 1;
        let advice = is_unnamed.then(|| name_readers(document)).flatten();
        (board, entry.game.map_err(|error| advice.unwrap_or(error)))
    }

    /// The conventions that no board can show, and that a result therefore names: each field and its value.
    pub fn named_conventions(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let fields = [("target", self.target.as_deref()), ("goal", self.goal)];
        fields.into_iter().filter_map(|(field, value)| Some((field, value?)))
    }

    /// Its name, or else its file and line. It is safe to print.
    pub fn title(&self) -> String {
        let place = || format!("{}:{}", self.file, self.line);
        printable(&self.name.clone().unwrap_or_else(place)).into_owned()
    }

    /// As [`amount`], with the other counts where players quote them: "6 pushes (24 moves)".
    pub fn amounts(&self, cost: Cost, metric: &str, counts: &[(&str, Cost)]) -> String {
        let others = counts.iter().filter(|count| self.shows_counts && count.0 != metric);
        let others: Vec<String> = others.map(|&(metric, cost)| amount(cost, metric)).collect();
        let own = amount(cost, metric);
        if others.is_empty() { own } else { format!("{own} ({})", others.join(", ")) }
    }

    /// A title for a picture, which may be seen far from the file: its name, or else the file's
    /// without the folders. For a file called `<stdin>` or the like, it is the puzzle's name.
    pub fn picture_title(&self) -> String {
        let file = Path::new(&self.file).file_name().and_then(|name| name.to_str());
        let source = file.filter(|file| !file.starts_with('<')).or(self.puzzle).unwrap_or("board");
        let title = match (&self.name, self.level) {
            (Some(name), _) => name.clone(),
            (None, 1) => source.to_owned(),
            (None, level) => format!("{source}, level {level}"),
        };
        printable(&title).into_owned()
    }
}
