//! The forms in which boards are published, besides plain rows.

mod car_list;
mod exit_mark;
mod line;

use puzzle_core::input::{Format, Level};

pub(crate) const FORMAT: Format = Format::Mixed(line::read, read_lines);

fn read_lines(text: &str) -> Vec<Level> {
    Some(car_list::read(text))
        .filter(|levels| !levels.is_empty())
        .unwrap_or_else(|| exit_mark::read(text))
}

/// Where `part`, a slice of `text`, starts.
fn offset(part: &str, text: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The values of a line that a spreadsheet or a program may have written.
fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', '\t', ',', ';', '"']).filter(|field| !field.is_empty())
}
