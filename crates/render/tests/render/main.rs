//! Pictures of hand-built scenes.

mod svg;
mod text;
