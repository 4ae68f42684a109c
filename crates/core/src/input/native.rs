//! Text formats that belong to one puzzle.

use std::borrow::Cow;

use super::Expect;
use super::node::Node;
use crate::SpecError;
use crate::spec_error::Place;

/// A puzzle's own text format. Specs are still read, and are told from it by their content.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Format {
    /// One board a line, so that a file of any length streams. The function returns nothing for a
    /// line that is not in this format.
    Lines(fn(&str) -> Option<Level>),
    /// A whole file at once. The function returns no levels for a text that is not in this format.
    File(fn(&str) -> Vec<Level>),
}

/// One board in a native format, as the parts of a spec. Offsets are bytes of the text that the
/// format's function was given, and let errors point there.
#[derive(Clone, Debug)]
pub struct Level {
    pub(super) offset: usize,
    pub(super) rows: Vec<(usize, String)>,
    pub(super) error: Option<SpecError>,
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

    /// Gives the answer that `check` should expect.
    #[must_use]
    pub fn expect(self, expect: Expect) -> Self {
        self.key("expect", expect.to_string())
    }

    /// Makes the level an error at `offset`. The other levels of its file are still answered.
    #[must_use]
    pub fn invalid(mut self, offset: usize, error: SpecError) -> Self {
        self.error.get_or_insert(SpecError { place: Place::Source(offset), ..error });
        self
    }

    pub(super) fn node(&self) -> Node<'_> {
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
