//! From bytes to puzzles, whatever form they come in.
//!
//! A [`Reader`] decodes a stream and cuts it into [`Document`]s, one for each board, without
//! holding more than one. Each is then [loaded](Document::load) on its own, on any thread, so that
//! one bad spec leaves the rest of its batch answered.

mod document;
mod reader;

use puzzle_grid::SpecError;
use puzzle_input::keys_of;
#[doc(inline)]
pub use puzzle_input::{Excerpt, Expect, Format, InputError, Level, decode, printable};
use serde::de::DeserializeOwned;

pub use self::document::{Document, Entry};
pub use self::reader::Reader;
use crate::game::Game;
use crate::plugin::Plugin;
use crate::puzzle::Puzzle;

/// What errors call a text that came from no file.
const TEXT: &str = "<text>";

impl Plugin {
    /// Builds the puzzle from the text of one spec, or of a board in any form that files may have.
    pub fn load(&'static self, text: &str) -> Result<Game, InputError> {
        only_document(Reader::new(text.as_bytes(), TEXT, Some(self)))?.load().game
    }
}

/// Builds a typed puzzle from the text of one spec, or of a board in any form that files may have.
pub fn parse<P>(text: &str) -> Result<P, InputError>
where
    P: Puzzle + 'static,
    P::Spec: DeserializeOwned,
{
    let reader = match Plugin::of_type::<P>() {
        Some(plugin) => Reader::new(text.as_bytes(), TEXT, Some(plugin)),
        None => Reader::for_keys(text.as_bytes(), TEXT, keys_of::<P::Spec>()),
    };
    only_document(reader)?.typed()
}

fn only_document(mut reader: Reader<'_>) -> Result<Document, InputError> {
    let first = reader.next().unwrap_or_else(|| Document::from_json("", TEXT, None));
    let error = SpecError::new("expected one spec, but the text holds more")
        .help("a line `---` or `...` that is not indented ends a spec");
    reader.next().map_or(Ok(first), |second| Err(second.error(error)))
}
