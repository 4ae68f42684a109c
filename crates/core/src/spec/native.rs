//! Text formats that belong to one puzzle.

use super::Expect;
use crate::spec_error::SpecError;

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
pub struct Level(pub(crate) puzzle_input::Level);

impl Level {
    /// An empty level that starts at `offset`.
    pub fn at(offset: usize) -> Self {
        Self(puzzle_input::Level::at(offset))
    }

    /// Adds a row to the spec's `board`.
    #[must_use]
    pub fn row(self, offset: usize, row: impl Into<String>) -> Self {
        Self(self.0.row(offset, row))
    }

    /// Gives a key of the spec, such as `name`, a value.
    #[must_use]
    pub fn key(self, key: &'static str, value: impl Into<String>) -> Self {
        Self(self.0.key(key, value))
    }

    /// Gives the answer that `check` should expect.
    #[must_use]
    pub fn expect(self, expect: Expect) -> Self {
        self.key("expect", expect.to_string())
    }

    /// Makes the level an error at `offset`. The other levels of its file are still answered.
    #[must_use]
    pub fn invalid(self, offset: usize, error: SpecError) -> Self {
        Self(self.0.invalid(offset, error.0))
    }
}
