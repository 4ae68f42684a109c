//! From the text of a board, however it was written, to a rectangle of cells.
//!
//! Three steps: find the rows (`find`, `literal`), split each into cells (`split`), and check
//! that they make a rectangle of known letters (`origin`).

mod alphabet;
mod de;
mod find;
mod literal;
mod origin;
mod split;

use self::alphabet::Alphabet;
pub(crate) use self::de::Row;
pub use self::origin::Origin;
use crate::error::Place;
use crate::{Error, MAX_SIDE};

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
        let alphabet = Alphabet::new(letters);
        let found = find::rows(&self.text, self.bare, &alphabet)?;
        let mut origin = Origin::new(self.text, found.rows, Some(alphabet.clone()))?;

        let mut cells: Vec<u8> = Vec::with_capacity(origin.text.len().min(MAX_SIDE * MAX_SIDE));
        let mut shapes: Vec<split::Shape> = Vec::with_capacity(origin.rows.len());
        for row in &origin.rows {
            shapes.push(split::append(&origin.text, row.clone(), &alphabet, &mut cells)?);
        }
        if self.bare && origin.has_only_stray_gaps(&shapes, &cells, found.header.is_some()) {
            let mut widths = shapes.iter().map(|shape| shape.width);
            origin.rows.retain(|_| widths.next() != Some(0));
            shapes.retain(|shape| shape.width > 0);
        }
        let cols = origin.common_width(&shapes)?;
        if let Some(header) = found.header {
            header.check(shapes.len(), cols)?;
        }
        Ok(Rectangle { cols, cells, origin })
    }

    /// Reads rows in which every character is a cell, spaces too, and fills short rows with
    /// `fill`. Indentation that all rows share is dropped.
    pub fn read_ragged(self, letters: &str, fill: char) -> Result<Rectangle, Error> {
        let alphabet = Alphabet::new(letters);
        let list = if self.bare { literal::find(&self.text, &alphabet)? } else { None };
        let mut rows = match list {
            Some(list) => list.rows,
            None => find::rows(&self.text, false, &alphabet)?.rows,
        };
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
}

impl From<&str> for BoardText {
    /// A board with one row on each line of `text`.
    fn from(text: &str) -> Self {
        Self { text: text.to_owned(), bare: false }
    }
}

fn error_at(offset: usize, message: impl Into<String>) -> Error {
    Error::at(Place::Board(offset), message)
}
