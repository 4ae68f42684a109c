//! Takes a board from a spec: a block of text, a list of rows, or a list of lists of cells.

use std::fmt;

use serde::{Deserialize, Deserializer, de};

use super::{BoardText, END_OF_CELL};
use crate::MAX_SIDE;
use crate::de::HELP;
use crate::yaml::QUOTE_THE_ROWS;

/// The name by which a board makes itself known to the reader.
pub(crate) const BOARD: &str = "$board";

impl<'de> Deserialize<'de> for BoardText {
    // Every puzzle then calls the core's copy, and compiles none.
    #[inline(never)]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut board = Self::default();
        let whole = Part { board: &mut board, depth: Depth::Board };
        deserializer.deserialize_newtype_struct(BOARD, whole).map(|()| board)
    }
}

/// Appends a value to the text of a board.
struct Part<'a> {
    board: &'a mut BoardText,
    depth: Depth,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Depth {
    Board,
    Row,
    Cell,
}

impl<'de> de::DeserializeSeed<'de> for Part<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> de::Visitor<'de> for Part<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.depth {
            Depth::Board => "a board: a block of text, or a list of rows",
            Depth::Row => "a row: text, or a list of cells",
            Depth::Cell => "a cell",
        })
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.board.text.push_str(text);
        Ok(())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<(), E> {
        let Some(digit) =
            u32::try_from(number).ok().and_then(|number| char::from_digit(number, 10))
        else {
            return self.visit_str(&number.to_string());
        };
        // As a row, it may have lost its leading zeros, or be a cell of a flat list.
        self.board.is_flat |= self.depth == Depth::Row;
        self.board.text.push(digit);
        Ok(())
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<(), E> {
        self.visit_str(&number.to_string())
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<(), E> {
        match number as u64 {
            whole if whole as f64 == number => self.visit_u64(whole),
            _ => self.visit_str(&number.to_string()),
        }
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        let cause = "there is nothing here; YAML reads a row that starts with `#` as a comment";
        match self.depth {
            Depth::Cell => Ok(()),
            _ => Err(E::custom([cause, HELP, QUOTE_THE_ROWS].concat())),
        }
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<(), D::Error> {
        inner.deserialize_any(self)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let (depth, end) = match self.depth {
            Depth::Board => (Depth::Row, '\n'),
            Depth::Row => (Depth::Cell, END_OF_CELL),
            Depth::Cell => return Err(de::Error::invalid_type(de::Unexpected::Seq, &self)),
        };
        let (board, count) = (self.board, items.size_hint().unwrap_or(0));
        let mut start = board.text.len();
        while items.next_element_seed(Part { board, depth })?.is_some() {
            board.text.push(end);
            if depth == Depth::Row {
                if start == 0 {
                    // The other rows are as long as the first, if the board is sound.
                    board.text.reserve(count.saturating_mul(board.text.len()).min(MAX_SIDE.pow(2)));
                    board.items.reserve(count);
                }
                board.items.push(std::mem::replace(&mut start, board.text.len()));
            }
        }
        Ok(())
    }
}
