//! From bytes to puzzles, whatever form they come in.
//!
//! A [`Reader`] decodes a stream and cuts it into [`Document`]s, one for each board, without
//! holding more than one. Each is then [loaded](Document::load) on its own, on any thread, so that
//! one bad spec leaves the rest of its batch answered.

mod de;
mod document;
mod envelope;
mod error;
mod lines;
mod locate;
mod native;
mod node;
mod reader;
mod sniff;
mod yaml;

pub(crate) use de::{SpecReader, keys_of};
pub use document::{Document, Entry};
pub use envelope::Expect;
pub(crate) use envelope::schema_of;
pub use error::{Excerpt, InputError, printable};
pub use native::{Format, Level};
pub use reader::Reader;
use serde::de::DeserializeOwned;

use crate::{Plugin, Puzzle, SpecError};

/// The most bytes in one spec. A batch may have any number of specs.
const MAX_SPEC_BYTES: usize = 64 << 20;
/// The deepest nesting of lists and maps.
const MAX_DEPTH: usize = 32;
/// The most values in one spec, the cells of its board aside.
const MAX_VALUES: usize = 1 << 20;

/// Builds a typed puzzle from the text of one spec, or of a board in any form that files may have.
pub fn parse<P>(text: &str) -> Result<P, InputError>
where
    P: Puzzle + 'static,
    P::Spec: DeserializeOwned,
{
    Ok(only_document(text, Plugin::of_type::<P>())?.typed()?.0)
}

pub(crate) fn only_document(
    text: &str,
    plugin: Option<&'static Plugin>,
) -> Result<Document, InputError> {
    let mut reader = Reader::new(text.as_bytes(), "<text>", plugin);
    match (reader.next(), reader.next()) {
        (Some(document), None) => Ok(document),
        (_, second) => {
            let error = SpecError::new("expected one spec, but the text holds more")
                .help("a line `---` or `...` that is not indented ends a spec");
            Err(InputError::at(error, "<text>", "", second.map_or(1, |second| second.line()), 0))
        }
    }
}
