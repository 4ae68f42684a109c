//! A spec while it is edited.

use puzzle_input::{Node, SpecReader};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::SpecError;
use crate::cell_map::CellMap;
use crate::scene::Scene;

/// A spec while it is edited. It need not be valid.
#[derive(Clone, Debug)]
pub struct EditableSpec {
    /// Its `board`. That has no cells if the spec has no such key.
    pub board: CellMap<String>,
    /// Whether the board is written with spaces between its cells, even if each is one character.
    pub is_spaced: bool,
    /// The board as it was before this edit, if it was valid then.
    pub scene: Option<Scene>,
    /// Its keys. Here `board` only holds its place among them.
    pub keys: Map<String, Value>,
}

impl EditableSpec {
    /// The value of a key besides `board`, if it has one of this type.
    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        SpecReader::of_value(&Node::from_value(self.keys.get(key)?).ok()?).read().ok()
    }

    /// Gives such a key a value.
    pub fn set(&mut self, key: &str, value: impl Serialize) {
        self.keys.extend(serde_json::to_value(value).map(|value| (key.to_owned(), value)));
    }

    /// Takes it out.
    pub fn remove(&mut self, key: &str) {
        self.keys.shift_remove(key);
    }

    /// The puzzle that its `new` makes of the spec as it is now, if that is valid.
    pub fn build<S: DeserializeOwned, P>(&self, new: fn(S) -> Result<P, SpecError>) -> Option<P> {
        let keys = Value::Object(self.all_keys());
        new(Node::from_value(&keys).ok()?.read_spec().ok()?).ok()
    }

    /// Its keys, with the board.
    pub fn all_keys(&self) -> Map<String, Value> {
        let mut keys = self.keys.clone();
        if self.board.size().area() > 0 {
            keys.insert("board".to_owned(), self.board.written(self.is_spaced).into());
        }
        keys
    }
}
