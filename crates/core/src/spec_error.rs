//! What is wrong with a spec, and which part of it is at fault.

use puzzle_input::Error;

/// Why a spec cannot be a puzzle. The reader turns the part it names into a line and a column.
///
/// ```
/// # use puzzle_core::SpecError;
/// let error = SpecError::new("the third wall is off the board").key("walls").item(2);
/// assert_eq!(error.to_string(), "the third wall is off the board");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct SpecError(pub(crate) Error);

impl SpecError {
    /// An error with this cause, about the spec as a whole.
    pub fn new(message: impl Into<String>) -> Self {
        Self(Error::new(message))
    }

    /// Narrows the place to the value of the key `name`.
    #[must_use]
    pub fn key(self, name: &str) -> Self {
        Self(self.0.key(name))
    }

    /// Narrows the place to an item of a list, counted from 0.
    #[must_use]
    pub fn item(self, index: usize) -> Self {
        Self(self.0.item(index))
    }

    /// Says what to write instead.
    #[must_use]
    pub fn help(self, hint: impl Into<String>) -> Self {
        Self(self.0.help(hint))
    }

    /// The error for a `name` that is no known `kind` of thing. It suggests the nearest one.
    pub fn unknown(kind: &str, name: &str, known: &[&str]) -> Self {
        Self(Error::unknown(kind, name, known))
    }
}
