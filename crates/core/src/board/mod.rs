//! From the text of a board, however it was written, to a [`Grid`].
//!
//! Three steps: find the rows (`find`, `literal`), split each into cells (`split`), and check
//! that they make a rectangle of known letters (`origin`).

mod alphabet;
mod find;
mod literal;
mod origin;
mod split;

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, de};

use self::alphabet::Alphabet;
pub(crate) use self::origin::Origin;
use crate::grid::MAX_SIDE;
use crate::spec_error::Place;
use crate::wording::excerpt;
use crate::{Grid, SpecError};

/// A board as a spec gives it: a block of text, a list of rows, or a list of lists of cells.
///
/// Give a spec's struct a field `board: Board`, and the puzzle also reads bare boards: plain
/// rows, spreadsheet cells, list literals and judges' input.
#[derive(Clone, Debug)]
pub struct Board {
    text: String,
    /// Whether the text is a whole file, which may hold a title, a header or program code.
    bare: bool,
}

impl Board {
    /// Reads a rectangle whose cells are the ASCII `letters`. The other case of a letter is
    /// taken for it, unless that is a letter too. Cells may be split by spaces, tabs, commas or
    /// semicolons, so none of those can be a letter.
    pub fn read(self, letters: &str) -> Result<Grid, SpecError> {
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
        Ok(Grid::new(cols, cells, origin))
    }

    /// Reads rows in which every character is a cell, spaces too, and fills short rows with
    /// `fill`. Indentation that all rows share is dropped.
    pub fn read_ragged(self, letters: &str, fill: char) -> Result<Grid, SpecError> {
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
        Ok(Grid::new(cols, cells, origin))
    }
}

impl From<&str> for Board {
    /// A board with one row on each line of `text`.
    fn from(text: &str) -> Self {
        Self { text: text.to_owned(), bare: false }
    }
}

fn error_at(offset: usize, message: impl Into<String>) -> SpecError {
    SpecError::at(Place::Board(offset), message)
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(BoardVisitor)
    }
}

struct BoardVisitor;

impl<'de> de::Visitor<'de> for BoardVisitor {
    type Value = Board;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a board: a block of text, or a list of rows")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Board, E> {
        Ok(Board::from(text))
    }

    /// The reader hands over a bare board wrapped in a newtype.
    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<Board, D::Error> {
        Ok(Board { text: String::deserialize(inner)?, bare: true })
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut rows: A) -> Result<Board, A::Error> {
        let mut text = String::new();
        while rows.next_element_seed(Row { text: &mut text, in_list: false })?.is_some() {
            text.push('\n');
        }
        Ok(Board { text, bare: false })
    }
}

/// Appends a row, given as text or as a list of cells, to `text`.
pub(crate) struct Row<'a> {
    pub(crate) text: &'a mut String,
    /// Whether this is a single cell of a row that is a list.
    pub(crate) in_list: bool,
}

impl<'de> de::DeserializeSeed<'de> for Row<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> de::Visitor<'de> for Row<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.in_list {
            "a cell: one letter or digit"
        } else {
            "a row: text, or a list of cells"
        })
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        if self.in_list && text.len() != 1 && text.chars().count() != 1 {
            return Err(E::invalid_value(de::Unexpected::Str(&excerpt(text)), &self));
        }
        self.text.push_str(text);
        Ok(())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<(), E> {
        match u32::try_from(number).ok().and_then(|digit| char::from_digit(digit, 10)) {
            Some(digit) if self.in_list => {
                self.text.push(digit);
                Ok(())
            }
            _ => Err(E::invalid_value(de::Unexpected::Unsigned(number), &self)),
        }
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<(), E> {
        if number >= 0.0 && number.fract() == 0.0 {
            return self.visit_u64(number as u64);
        }
        Err(E::invalid_value(de::Unexpected::Float(number), &self))
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut cells: A) -> Result<(), A::Error> {
        if self.in_list {
            return Err(de::Error::invalid_type(de::Unexpected::Seq, &self));
        }
        for _ in 0..=MAX_SIDE {
            if cells.next_element_seed(Row { text: self.text, in_list: true })?.is_none() {
                return Ok(());
            }
        }
        Err(de::Error::custom(alphabet::too_wide()))
    }
}

impl JsonSchema for Board {
    fn schema_name() -> Cow<'static, str> {
        "Board".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let cells = json_schema!({"type": "array", "items": {"type": ["string", "integer"]}});
        json_schema!({
            "anyOf": [
                {"type": "string"},
                {"type": "array", "items": {"anyOf": [{"type": ["string", "integer"]}, cells]}},
            ],
        })
    }
}
