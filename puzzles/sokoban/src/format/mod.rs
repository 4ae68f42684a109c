//! The files in which levels are published: XSB, its superset SOK, and SLC.

mod line;
mod notes;
mod other_letters;
mod slc;
mod sok;
mod titles;
mod write;

use puzzle_core::input::Level;

pub(crate) use self::write::entry;

pub(crate) fn read(text: &str) -> Vec<Level> {
    if slc::is_xml(text) { slc::read(text) } else { sok::read(text) }
}
