//! The files in which levels are published: XSB, its superset SOK, and SLC.

mod line;
mod slc;
mod sok;
mod titles;

use puzzle_core::input::Level;

pub(crate) fn read(text: &str) -> Vec<Level> {
    if slc::is_xml(text) { slc::read(text) } else { sok::read(text) }
}
