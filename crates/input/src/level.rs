//! A board that a puzzle's own format has read.

use std::borrow::Cow;

use crate::Error;
use crate::error::Place;
use crate::node::Node;

/// The parts of a spec, each with the byte of the text at which it was written.
#[derive(Clone, Debug)]
pub struct Level {
    pub(crate) offset: usize,
    pub(crate) rows: Vec<(usize, String)>,
    pub(crate) error: Option<Error>,
    keys: Vec<(&'static str, String)>,
}

impl Level {
    /// An empty level that starts at `offset`.
    pub fn at(offset: usize) -> Self {
        Self { offset, rows: Vec::new(), error: None, keys: Vec::new() }
    }

    /// Adds a row to the spec's `board`.
    #[must_use]
    pub fn row(mut self, offset: usize, row: impl Into<String>) -> Self {
        self.rows.push((offset, row.into()));
        self
    }

    /// Gives a key of the spec, such as `name`, a value.
    #[must_use]
    pub fn key(mut self, key: &'static str, value: impl Into<String>) -> Self {
        self.keys.push((key, value.into()));
        self
    }

    /// Makes the level an error at `offset`. The other levels of its file are still answered.
    #[must_use]
    pub fn invalid(mut self, offset: usize, error: Error) -> Self {
        self.error.get_or_insert(Error { place: Place::Source(offset), ..error });
        self
    }

    pub(crate) fn node(&self) -> Node<'_> {
        let rows = self.rows.iter().map(|(_, row)| Node::Text(Cow::Borrowed(row)));
        let board =
            (!self.rows.is_empty()).then(|| (Cow::Borrowed("board"), Node::List(rows.collect())));
        let keys = self
            .keys
            .iter()
            .map(|(key, value)| (Cow::Borrowed(*key), Node::Text(Cow::Borrowed(value))));
        Node::Map(keys.chain(board).collect())
    }
}
