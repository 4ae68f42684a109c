//! One module for each command, or family of commands.

pub(crate) mod catalogue;
pub(crate) mod check;
pub(crate) mod completions;
pub(crate) mod generate;
pub(crate) mod play;
pub(crate) mod show;
pub(crate) mod solve;
pub(crate) mod stress;
pub(crate) mod verify;
