//! Takes such a board from a spec: a block of text, a list of rows, or a list of lists of cells.

use std::fmt::{self, Write};
use std::ops::Range;

use serde::{Deserialize, Deserializer, de};

use super::{Item, WordsText};
use crate::rows::{BOARD, nothing};

impl<'de> Deserialize<'de> for WordsText {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut text = String::new();
        let whole = Part { text: &mut text, depth: 0 };
        let Read { parts, is_bare, .. } = deserializer.deserialize_newtype_struct(BOARD, whole)?;
        let item = |row: Read| Item {
            span: row.span,
            cells: row.parts.map(|cells| cells.into_iter().map(|cell| cell.span).collect()),
        };
        Ok(Self { text, items: parts.map(|rows| rows.into_iter().map(item).collect()), is_bare })
    }
}

/// Appends a board, a row or a cell to `text`, according to its `depth`.
struct Part<'a> {
    text: &'a mut String,
    depth: usize,
}

struct Read {
    span: Range<usize>,
    /// Its items, if it is a list.
    parts: Option<Vec<Read>>,
    is_bare: bool,
}

impl Part<'_> {
    fn scalar<E>(self, value: impl fmt::Display) -> Result<Read, E> {
        let start = self.text.len();
        let _ = write!(self.text, "{value}");
        let span = start..self.text.len();
        self.text.extend((self.depth > 0).then_some(' '));
        Ok(Read { span, parts: None, is_bare: false })
    }
}

impl<'de> de::DeserializeSeed<'de> for Part<'_> {
    type Value = Read;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Read, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> de::Visitor<'de> for Part<'_> {
    type Value = Read;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.depth {
            0 => "a board: a block of text, or a list of rows",
            1 => "a row: text, or a list of cells",
            _ => "a cell: a word or a number",
        })
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Read, E> {
        self.scalar(text)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Read, E> {
        self.scalar(number)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Read, E> {
        self.scalar(number)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Read, E> {
        self.scalar(number)
    }

    fn visit_unit<E: de::Error>(self) -> Result<Read, E> {
        if self.depth < 2 { Err(nothing()) } else { self.scalar("") }
    }

    /// The reader hands over a bare board as bytes.
    fn visit_bytes<E: de::Error>(self, text: &[u8]) -> Result<Read, E> {
        self.scalar(String::from_utf8_lossy(text)).map(|read| Read { is_bare: true, ..read })
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<Read, D::Error> {
        inner.deserialize_any(self)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut items: A) -> Result<Read, A::Error> {
        if self.depth == 2 {
            return Err(de::Error::invalid_type(de::Unexpected::Seq, &self));
        }
        let (start, depth, mut parts) = (self.text.len(), self.depth + 1, Vec::new());
        while let Some(part) = items.next_element_seed(Part { text: self.text, depth })? {
            parts.push(part);
        }
        Ok(Read { span: start..self.text.len(), parts: Some(parts), is_bare: false })
    }
}
