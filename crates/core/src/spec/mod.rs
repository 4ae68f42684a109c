//! What the specs of all puzzles have in common, and how one becomes a puzzle.

pub(crate) mod envelope;
mod native;

use puzzle_grid::SpecError;
use puzzle_input::{Node, SpecReader};
use serde::de::DeserializeOwned;

pub use self::envelope::Expect;
pub use self::native::{Format, Level};
use crate::puzzle::Puzzle;

pub(crate) fn build<P: Puzzle<Spec: DeserializeOwned>>(spec: &Node<'_>) -> Result<P, SpecError> {
    P::new(SpecReader::of_spec(spec).read()?)
}
