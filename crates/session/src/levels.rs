//! Picks boards from a collection.

use puzzle_core::input::{Document, InputError};

/// Why no board was picked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PickError {
    /// The collection has no such board.
    #[error("there is no level `{level}`: give a name, or a number from 1 to {count}")]
    #[non_exhaustive]
    Missing {
        /// What was asked for.
        level: String,
        /// How many boards there are.
        count: usize,
    },
    /// The input is no collection, and cannot be read as one board either.
    #[error(transparent)]
    Input(#[from] InputError),
}

/// The board at position `level`, counted from 1, if there is one; else the first with that name.
pub fn pick(documents: impl Iterator<Item = Document>, level: &str) -> Result<Document, PickError> {
    let position: Option<usize> = level.parse().ok();
    let (mut count, mut named, mut last) = (0, None, None);
    for document in documents {
        count += 1;
        if position == Some(count) {
            return Ok(document);
        }
        if named.is_none()
            && document.name().is_some_and(|name| name.trim().eq_ignore_ascii_case(level.trim()))
        {
            named = Some(document);
            if position.is_none() {
                break;
            }
        } else {
            last = Some(document);
        }
    }
    named.ok_or_else(|| match last.filter(|_| count == 1).map(|only| only.load().game) {
        Some(Err(error)) => error.into(),
        _ => PickError::Missing { level: level.to_owned(), count },
    })
}
