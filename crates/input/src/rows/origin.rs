//! The rows of a board as they were written, and whether they make a rectangle.

use std::ops::Range;

use super::alphabet::Alphabet;
use super::{error_at, split};
use crate::Error;
use crate::MAX_SIDE;
use crate::wording::counted;

/// Where a grid's rows were written.
#[derive(Clone, Debug)]
pub struct Origin {
    pub(super) text: String,
    pub(super) rows: Vec<Range<usize>>,
    /// How rows were split into cells; nothing if each character is one.
    split_by: Option<Alphabet>,
}

impl Origin {
    pub(super) fn new(
        text: String,
        rows: Vec<Range<usize>>,
        split_by: Option<Alphabet>,
    ) -> Result<Self, Error> {
        if rows.is_empty() {
            return Err(error_at(0, "there is no board: it has no rows"));
        }
        if let Some(extra) = rows.get(MAX_SIDE) {
            return Err(error_at(extra.start, format!("a board has at most {MAX_SIDE} rows")));
        }
        Ok(Self { text, rows, split_by })
    }

    /// An error that points at the place where the cell in this row and column was written.
    pub fn error_at(&self, (row, col): (usize, usize), message: String) -> Error {
        let Some(row) = self.rows.get(row) else {
            return error_at(0, message);
        };
        let offset = match &self.split_by {
            Some(alphabet) => split::offset_of(&self.text, row.clone(), alphabet, col),
            None => row.end.min(row.start + col),
        };
        error_at(offset, message)
    }

    /// The width that every row has. Else the error blames the first row that differs from most.
    pub(super) fn common_width(&self, shapes: &[split::Shape]) -> Result<usize, Error> {
        if shapes[0].width > 0 && shapes.iter().all(|shape| *shape == shapes[0]) {
            return Ok(shapes[0].width);
        }
        if let Some(row) = shapes.iter().position(|shape| shape.width == 0) {
            return Err(self
                .error_at((row, 0), "this row of the board is empty".to_owned())
                .help("remove it; or, if these are two boards, put a line `---` between them"));
        }
        let usual = most_common(shapes.iter().map(|shape| shape.width));
        let Some(row) = shapes.iter().position(|shape| shape.width != usual) else {
            let margin = shapes.iter().map(|shape| shape.margin).max();
            let row = shapes.iter().position(|shape| Some(shape.margin) == margin).unwrap_or(0);
            return Err(split::empty_cell(self.rows[row].start));
        };
        let (width, message) = (shapes[row].width, wrong_width(shapes[row].width, usual));
        Err(self.error_at((row, width.min(usual)), message).help("make all rows equally long"))
    }
}

pub(crate) fn wrong_width(width: usize, usual: usize) -> String {
    let gap = counted(width.abs_diff(usual), "cell");
    let fault = if width < usual { "short" } else { "too long" };
    format!("this row is {gap} {fault}: it has {width}, and others have {usual}")
}

/// The most frequent of some values; of equally frequent ones, the first.
pub(crate) fn most_common<T: Copy + Default + Eq>(values: impl Iterator<Item = T>) -> T {
    let mut counts: Vec<(T, usize)> = Vec::new();
    for value in values {
        match counts.iter_mut().find(|(known, _)| *known == value) {
            Some((_, count)) => *count += 1,
            None => counts.push((value, 1)),
        }
    }
    counts.iter().rev().max_by_key(|(_, count)| count).map(|it| it.0).unwrap_or_default()
}
