//! From the text of a board, however a spec gave it, to a rectangle of `letters` or of `words`.

mod alphabet;
mod de;
mod letters;
mod split;
mod words;

use std::ops::Range;

pub use self::alphabet::Alphabet;
pub(crate) use self::alphabet::{Kind, QUOTES};
pub(crate) use self::de::BOARD;
pub use self::letters::{Origin, Rectangle};
use self::split::END_OF_CELL;
pub(crate) use self::split::{fields, is_digits, pitch};
pub use self::words::WordRectangle;
use crate::error::{Place, Step};
use crate::wording::counted;
use crate::{Error, MAX_SIDE};

/// A board as a spec gives it.
#[derive(Clone, Debug, Default)]
pub struct BoardText {
    /// A row on each line.
    text: String,
    /// Where each item starts, if it was a list.
    items: Vec<usize>,
    /// Whether it was a flat list of numbers, with a single digit among them.
    is_flat: bool,
}

impl BoardText {
    /// Whether a space is written anywhere in it.
    pub fn has_space(&self) -> bool {
        self.text.contains(' ')
    }

    /// The lines, without blank ones at the top and the bottom. There is at least one.
    fn rows(&self, key: &str) -> Result<Vec<Range<usize>>, Error> {
        let (text, end) = (&self.text, self.text.trim_end().len());
        if end == 0 {
            let error = Error::new(format!("there is no {key}: it has no rows"));
            return Err(self.place(key, 0, error));
        }
        let first = text[..text.len() - text.trim_start().len()].rfind('\n').map_or(0, |at| at + 1);
        let ends = memchr::memchr_iter(b'\n', &text.as_bytes()[first..]).map(|at| first + at);
        let mut rows: Vec<Range<usize>> = Vec::with_capacity(self.items.len().min(MAX_SIDE));
        let mut start = first;
        for line_end in ends.chain([text.len()]) {
            if start >= end {
                break;
            } else if rows.len() == MAX_SIDE {
                let error = Error::new(format!("a board has at most {MAX_SIDE} rows"));
                return Err(self.place(key, start, error));
            }
            rows.push(start..line_end);
            start = line_end + 1;
        }
        Ok(rows)
    }

    /// Makes an error point at a byte of this text, which is the value of `key`.
    fn place(&self, key: &str, offset: usize, error: Error) -> Error {
        let (mut path, mut start) = (vec![Step::Key(key.to_owned())], 0);
        if let Some(item) = self.items.iter().rposition(|&start| start <= offset) {
            path.push(Step::Item(item));
            start = self.items[item];
        }
        if self.text[start..].lines().next().is_some_and(|row| row.ends_with(END_OF_CELL)) {
            let before = &self.text[start..offset];
            path.push(Step::Item(before.matches(END_OF_CELL).count()));
            start += before.rfind(END_OF_CELL).map_or(0, |at| at + 1);
        }
        path.push(Step::Byte(offset - start));
        Error { place: Place::Value(path), ..error }
    }

    /// Where `part`, a slice of this text, starts.
    fn offset(&self, part: &str) -> usize {
        range_of(part, &self.text).start
    }
}

impl From<&str> for BoardText {
    /// A board with one row on each line of `text`.
    fn from(text: &str) -> Self {
        Self { text: text.to_owned(), ..Self::default() }
    }
}

/// The width that all rows have. Else the first row that differs from most, and the column in it.
fn common_width(widths: &[usize]) -> Result<usize, ((usize, usize), Error)> {
    if let Some(row) = widths.iter().position(|&width| width == 0) {
        let help = "remove it; or, if these are two boards, put a line `---` between them";
        return Err(((row, 0), Error::new("this row of the board is empty").help(help)));
    } else if let Some(row) = widths.iter().position(|&width| width > MAX_SIDE) {
        return Err(((row, MAX_SIDE), too_wide()));
    } else if widths.iter().all(|&width| width == widths[0]) {
        return Ok(widths[0]);
    }
    let frequency = |width: &&usize| widths.iter().filter(|other| other == width).count();
    let usual = *widths.iter().rev().max_by_key(frequency).unwrap_or(&0);
    let row = widths.iter().position(|&width| width != usual).unwrap_or(0);
    let (width, gap) = (widths[row], counted(widths[row].abs_diff(usual), "cell"));
    let fault = if width < usual { "short" } else { "too long" };
    let message = format!("this row is {gap} {fault}: it has {width}, and others have {usual}");
    Err(((row, width.min(usual)), Error::new(message).help("make all rows equally long")))
}

fn too_wide() -> Error {
    Error::new(format!("a row has at most {MAX_SIDE} cells"))
}

/// Where `part`, a slice of `text`, lies in it.
pub(crate) fn range_of(part: &str, text: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}
