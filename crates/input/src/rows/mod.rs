//! From the text of a board, however it was written, to a rectangle of cells.
//!
//! Each row is `split` into cells, which must make a rectangle of known letters (`origin`).

mod alphabet;
mod de;
mod origin;
mod split;

use std::ops::Range;

pub use self::alphabet::Alphabet;
pub(crate) use self::de::{BOARD, HELP, nothing};
pub use self::origin::Origin;
pub(crate) use self::origin::{most_common, wrong_width};
pub(crate) use self::split::{is_separator, words};
use crate::error::Place;
use crate::{Error, MAX_SIDE, bare};

/// A board as a spec gives it.
#[derive(Clone, Debug)]
pub struct BoardText {
    text: String,
    /// Whether the text is a whole file, which may hold a title, a header or program code.
    bare: bool,
}

/// The cells of a board.
#[derive(Clone, Debug)]
pub struct Rectangle {
    /// The number of columns.
    pub cols: usize,
    /// ASCII, in reading order; never empty.
    pub cells: Vec<u8>,
    /// Where they were written.
    pub origin: Origin,
}

impl BoardText {
    /// Reads rows of equal length, whose cells are the ASCII `letters`, packed or set apart.
    pub fn read(self, letters: &str) -> Result<Rectangle, Error> {
        let alphabet = Alphabet::new(letters, false);
        let rows = self.rows(&alphabet)?;
        let origin = Origin::new(self.text, rows, Some(alphabet.clone()))?;

        let mut cells: Vec<u8> = Vec::with_capacity(origin.text.len().min(MAX_SIDE * MAX_SIDE));
        let mut shapes: Vec<split::Shape> = Vec::with_capacity(origin.rows.len());
        for row in &origin.rows {
            shapes.push(split::append(&origin.text, row.clone(), &alphabet, &mut cells)?);
        }
        let cols = origin.common_width(&shapes)?;
        Ok(Rectangle { cols, cells, origin })
    }

    /// Reads rows in which every character is a cell, spaces too, and fills short rows with
    /// `fill`. Indentation that all rows share is dropped.
    pub fn read_ragged(self, letters: &str, fill: char) -> Result<Rectangle, Error> {
        let alphabet = Alphabet::new(letters, true);
        let mut rows = self.rows(&alphabet)?;
        let mut indent = usize::MAX;
        for row in &mut rows {
            let line = self.text[row.clone()].trim_end();
            row.end = row.start + line.len();
            indent = indent.min(line.find(|c| c != ' ' && c != '\t').unwrap_or(usize::MAX));
        }
        rows.iter_mut().for_each(|row| row.start = row.end.min(row.start.saturating_add(indent)));
        let origin = Origin::new(self.text, rows, None)?;

        let cols = origin.rows.iter().map(|row| row.len().min(MAX_SIDE)).max().unwrap_or(0);
        if cols == 0 {
            return Err(error_at(0, "there is no board: its rows are empty"));
        }
        let mut cells: Vec<u8> = Vec::new();
        for (index, row) in origin.rows.iter().enumerate() {
            for (col, (at, letter)) in origin.text[row.clone()].char_indices().enumerate() {
                cells.push(alphabet.cell(letter, col, row.start + at)?);
            }
            cells.resize((index + 1) * cols, u8::try_from(fill).unwrap_or(b' '));
        }
        Ok(Rectangle { cols, cells, origin })
    }

    /// The lines, without blank ones at the top and the bottom; or the rows in a bare text.
    fn rows(&self, alphabet: &Alphabet) -> Result<Vec<Range<usize>>, Error> {
        if self.bare && self.text.is_empty() {
            return Err(Error {
                place: Place::Letters(Box::new(alphabet.clone())),
                ..Error::new("no board")
            });
        } else if self.bare
            && let Some(rows) = bare::only_board(&self.text, alphabet)?
        {
            return Ok(rows);
        }
        let text = &self.text;
        let first =
            text[..text.len() - text.trim_start().len()].rfind('\n').map_or(0, |end| end + 1);
        let end = text.trim_end().len();
        let ends = memchr::memchr_iter(b'\n', &text.as_bytes()[..end]).chain([end]);
        let lines = ends
            .filter(|&end| end > 0 && end >= first)
            .scan(first, |start, end| Some(std::mem::replace(start, end + 1)..end));
        Ok(lines.take(MAX_SIDE + 1).collect())
    }
}

/// Where `part`, a slice of `text`, lies in it.
pub(crate) fn range_of(part: &str, text: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

impl From<&str> for BoardText {
    /// A board with one row on each line of `text`.
    fn from(text: &str) -> Self {
        Self { text: text.to_owned(), bare: false }
    }
}

pub(crate) fn error_at(offset: usize, message: impl Into<String>) -> Error {
    Error { place: Place::Board(offset), ..Error::new(message) }
}
