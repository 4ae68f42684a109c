//! Reads text as people save it: into a tree of values, and into rows of cells. It knows no puzzle.
//!
//! This crate serves `puzzle-core` and its tools, and has no stable API. Use `puzzle_core::input`.
//!
//! A [`Splitter`] decodes a stream and cuts it into [`Source`]s, one for each board. A source is
//! parsed into a [`Node`], from which a [`SpecReader`] fills any type. A [`BoardText`] in that type
//! then becomes a [`Rectangle`] of cells. An [`Error`] from any of these steps names a part of the
//! spec, and its source finds that part in the text.

#![doc(hidden)]

mod bare;
mod board;
mod de;
mod envelope;
mod error;
pub mod form;
mod json;
mod level;
mod lines;
mod locate;
mod located;
mod node;
mod printable;
mod sniff;
mod source;
mod splitter;
pub mod wording;
mod yaml;

pub use board::{Alphabet, BoardText, Origin, Rectangle, WordRectangle};
pub use de::{SpecReader, keys_of};
pub use envelope::{COMMON_KEYS, Expect, SOLUTION_KEY};
pub use error::Error;
pub use level::{Format, Level};
pub use lines::{decode, encoding_of};
pub use located::{Excerpt, InputError};
pub use node::Node;
pub use printable::printable;
pub use source::{Parsed, Source};
pub use splitter::{FileCheck, Native, Splitter};
pub use yaml::from_yaml;

/// The most rows, and the most columns, that a board may have.
pub const MAX_SIDE: usize = 4096;
/// The most bytes in one spec. A batch may have any number of specs.
pub const MAX_SPEC_BYTES: usize = 64 << 20;
/// The deepest nesting of lists and maps.
const MAX_DEPTH: usize = 32;
/// The most values in one spec, the cells of long rows aside.
const MAX_VALUES: usize = 1 << 20;
