//! Takes a board from a spec: a block of text, a list of rows, or a list of lists of cells.

use std::fmt;

use serde::{Deserialize, Deserializer, de};

use super::{BoardText, alphabet};
use crate::MAX_SIDE;
use crate::wording::excerpt;
use crate::yaml::QUOTE_THE_ROWS;

/// The name by which a board makes itself known to the reader.
pub(crate) const BOARD: &str = "$board";
/// It comes between the cause and the hint in a message.
pub(crate) const HELP: &str = "; help: ";

impl<'de> Deserialize<'de> for BoardText {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_newtype_struct(BOARD, BoardVisitor)
    }
}

pub(crate) fn nothing<E: de::Error>() -> E {
    let cause = "there is nothing here; YAML reads a row that starts with `#` as a comment";
    E::custom([cause, HELP, QUOTE_THE_ROWS].concat())
}

struct BoardVisitor;

impl<'de> de::Visitor<'de> for BoardVisitor {
    type Value = BoardText;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a board: a block of text, or a list of rows")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<BoardText, E> {
        Ok(BoardText::from(text))
    }

    fn visit_u64<E: de::Error>(self, digits: u64) -> Result<BoardText, E> {
        self.visit_str(&digits.to_string())
    }

    fn visit_unit<E: de::Error>(self) -> Result<BoardText, E> {
        Err(nothing())
    }

    /// The reader hands over a bare board as bytes.
    fn visit_bytes<E: de::Error>(self, text: &[u8]) -> Result<BoardText, E> {
        Ok(BoardText { text: String::from_utf8_lossy(text).into_owned(), bare: true })
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<BoardText, D::Error> {
        inner.deserialize_any(self)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut rows: A) -> Result<BoardText, A::Error> {
        let mut text = String::new();
        let mut count = rows.size_hint();
        while rows.next_element_seed(Row { text: &mut text, in_list: false })?.is_some() {
            text.push('\n');
            // The other rows are as long as the first, if the board is sound.
            let expected = count.take().map(|count| count.saturating_mul(text.len()));
            text.reserve(expected.unwrap_or(0).min(MAX_SIDE * MAX_SIDE));
        }
        Ok(BoardText { text, bare: false })
    }
}

/// Appends a row, given as text or as a list of cells, to `text`.
struct Row<'a> {
    text: &'a mut String,
    /// Whether this is a single cell of a row that is a list.
    in_list: bool,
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
            let refused = E::invalid_value(de::Unexpected::Str(&excerpt(text)), &self);
            return self.visit_f64(text.parse().map_err(|_| refused)?);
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
            // A single digit may have lost its leading zeros, or be a cell of a flat list.
            None if !self.in_list => self.visit_str(&number.to_string()),
            _ => Err(E::invalid_value(de::Unexpected::Unsigned(number), &self)),
        }
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        Err(nothing())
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
