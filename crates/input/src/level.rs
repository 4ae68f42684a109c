//! A board that has already been read: by a puzzle's own format, or from a text that holds several.

use std::borrow::Cow;

use crate::error::Place;
use crate::node::{Node, Value};
use crate::{Error, Parsed, json};

/// The parts of a spec, each with the byte of the text at which it was written.
#[derive(Clone, Debug)]
pub struct Level {
    pub(crate) parsed: Parsed<'static>,
    /// What is wrong with it. Some of its keys may still be read.
    pub error: Option<Error>,
    /// What was assumed in reading it.
    pub warnings: Vec<Error>,
    /// The labelled notes on it, such as its author.
    pub notes: Vec<(String, String)>,
    /// The solutions that are saved with it.
    pub solutions: Vec<String>,
}

impl Level {
    /// An empty level that starts at `offset`.
    pub fn at(offset: usize) -> Self {
        Self::of(Parsed { spec: Value::Map(Vec::new()).at(offset), comments: Vec::new() })
    }

    pub(crate) fn of(parsed: Parsed<'static>) -> Self {
        Self { parsed, error: None, warnings: Vec::new(), notes: Vec::new(), solutions: Vec::new() }
    }

    pub(crate) fn failure(offset: usize, error: Error) -> Self {
        Self { error: Some(error), ..Self::at(offset) }
    }

    pub(crate) fn offset(&self) -> usize {
        self.parsed.spec.at
    }

    /// Gives a key of the spec a text, in place of any value that it has.
    pub fn key(&mut self, key: &'static str, text: String) {
        self.parsed.spec.set(key, Value::Text(Cow::Owned(text)).at(self.offset()));
    }

    /// Gives a key any value.
    pub fn value(&mut self, key: &'static str, offset: usize, value: serde_json::Value) {
        self.parsed.spec.set(key, json::read(value, offset).unwrap_or(Value::Null.at(offset)));
    }

    /// Adds an item to the list that is the value of `key`.
    pub fn item(&mut self, key: &'static str, offset: usize, value: serde_json::Value) {
        let item = json::read(value, offset).unwrap_or(Value::Null.at(offset));
        let spec = &mut self.parsed.spec;
        if let (Some((at, _)), Value::Map(entries)) =
            (spec.get(key).map(|it| (it.0, ())), &mut spec.value)
            && let Node { value: Value::List(items), .. } = &mut entries[at].1
        {
            return items.push(item);
        }
        spec.set(key, Value::List(vec![item]).at(offset));
    }

    /// Makes the level an error at `offset`, unless it is one already.
    pub fn refuse(&mut self, offset: usize, error: Error) {
        self.error.get_or_insert(Error { place: Place::Source(offset), ..error });
    }

    /// Adds a warning about the text at `offset`.
    pub fn warn(&mut self, offset: usize, warning: Error) {
        self.warnings.push(Error { place: Place::Source(offset), ..warning });
    }
}
