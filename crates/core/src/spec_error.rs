//! What is wrong with a spec, and which part of it is at fault.

#[doc(inline)]
pub use puzzle_input::Error as SpecError;
