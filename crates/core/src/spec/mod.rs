//! What the specs of all puzzles have in common, and how one becomes a puzzle.

pub(crate) mod envelope;
mod native;

use puzzle_input::{Error, Node, SpecReader};
use serde::de::DeserializeOwned;

pub use self::envelope::Expect;
pub use self::native::{Format, Level};
use crate::puzzle::Puzzle;

pub(crate) fn build<P: Puzzle<Spec: DeserializeOwned>>(spec: &Node<'_>) -> Result<P, Error> {
    P::new(SpecReader::of_spec(spec).read()?).map_err(|error| error.0)
}
