//! An error in a file, with the place that it points to.

use std::fmt;

use serde::Serialize;

use crate::locate::Position;
use crate::wording::shorten;
use crate::{Error, printable};

/// Why a spec cannot be read, or a warning about one; and where. Its texts are short and safe to print.
///
/// It serializes as its `message`, `file`, `line`, `column` and any `help`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct InputError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct Details {
    message: String,
    file: String,
    line: usize,
    column: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<String>,
    #[serde(skip)]
    excerpt: Excerpt,
}

/// The line of an error, or the part of a long line that is near it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    /// The text.
    pub text: String,
    /// The byte of `text` at which the error is. It may be the end.
    pub at: usize,
}

impl InputError {
    /// An error at a position in some `text` of a file.
    pub(crate) fn at(error: Error, file: &str, text: &str, position: Position) -> Self {
        const REACH: usize = 40;
        let Position { offset, line, column } = position;
        // A line may be a whole file, so only this much of it is searched.
        let near = |offset: usize| text.floor_char_boundary(offset);
        let before = &text[near(offset.saturating_sub(8 * REACH))..offset];
        let before = before.rsplit('\n').next().unwrap_or_default();
        let after = text[offset..near(offset + 8 * REACH)].split('\n').next().unwrap_or_default();
        let lead = match before.char_indices().nth_back(REACH) {
            Some((start, _)) => format!("…{}", &before[start..]),
            None => before.to_owned(),
        };
        let shown = |text: &str| printable(&text.replace('\t', " ")).into_owned();
        let lead = shown(&lead);
        Self(Box::new(Details {
            message: shown(&shorten(&error.message, 300)),
            help: error.help.map(|help| shown(&shorten(&help, 300))),
            file: file.to_owned(),
            line,
            column,
            excerpt: Excerpt { at: lead.len(), text: lead + &shown(&shorten(after, REACH)) },
        }))
    }

    /// The cause.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to write instead, if there is a hint.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The name that the reader was given for its input.
    pub fn file(&self) -> &str {
        &self.0.file
    }

    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.0.line
    }

    /// The column, in characters, counted from 1.
    pub fn column(&self) -> usize {
        self.0.column
    }

    /// The text around the error.
    pub fn excerpt(&self) -> &Excerpt {
        &self.0.excerpt
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { message, file, line, column, .. } = &*self.0;
        write!(f, "{}:{line}:{column}: {message}", printable(file))?;
        self.help().map_or(Ok(()), |help| write!(f, " ({help})"))
    }
}

impl std::error::Error for InputError {}
