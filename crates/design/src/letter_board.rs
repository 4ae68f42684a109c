//! A board of letters that is being made.

use std::ops::{Deref, DerefMut};

use puzzle_core::Cell;
use puzzle_core::edit::CellMap;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value};

/// A rectangle of ASCII letters, with the other keys of its spec.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LetterBoard {
    letters: CellMap<u8>,
    /// The keys besides `board`.
    pub keys: Map<String, Value>,
}

impl LetterBoard {
    /// A board with no other key.
    pub fn new(letters: CellMap<u8>) -> Self {
        Self { letters, keys: Map::new() }
    }

    /// Its rows as text.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.rows().map(|row| str::from_utf8(row).unwrap_or_default())
    }

    /// Its keys, and then the board.
    pub fn all_keys(&self) -> Map<String, Value> {
        let board = ("board".to_owned(), self.lines().collect());
        self.keys.clone().into_iter().chain([board]).collect()
    }

    pub(crate) fn swap(&mut self, a: Cell, b: Cell) {
        (self[a], self[b]) = (self[b], self[a]);
    }
}

impl Deref for LetterBoard {
    type Target = CellMap<u8>;

    fn deref(&self) -> &CellMap<u8> {
        &self.letters
    }
}

impl DerefMut for LetterBoard {
    fn deref_mut(&mut self) -> &mut CellMap<u8> {
        &mut self.letters
    }
}

impl Serialize for LetterBoard {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.all_keys().serialize(serializer)
    }
}
