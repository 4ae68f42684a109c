//! Tests of the real binary.

mod completions;
mod docs;
mod generate;
mod input;
mod pictures;
mod play;
mod solve;
mod stress;
mod support;
mod verify;
