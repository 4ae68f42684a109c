//! Finds the rows of a board among whatever else a text holds.

use std::collections::BTreeSet;
use std::ops::Range;

use super::alphabet::Alphabet;
use super::origin::most_common;
use super::split::{is_separator, words};
use super::{error_at, literal};
use crate::Error;
use crate::MAX_SIDE;

/// Lines beyond this many are too many for any board, even a double-spaced one with a preamble.
const MAX_LINES: usize = 4 * MAX_SIDE;

pub(super) struct Found {
    pub(super) rows: Vec<Range<usize>>,
    pub(super) header: Option<Header>,
}

pub(super) fn rows(text: &str, bare: bool, alphabet: &Alphabet) -> Result<Found, Error> {
    if !bare {
        let rows = trim_blank(text, lines(text), |line| line.trim().is_empty());
        return Ok(Found { rows, header: None });
    }
    let is_blank = |line: &str| {
        line.chars().all(|c| is_separator(c, alphabet) || (c == '`' && !alphabet.has(c)))
    };
    let lines = trim_blank(text, lines(text), is_blank);
    let is_plain_row = |line: &Range<usize>| {
        let line = Line::of(text, line.clone(), alphabet);
        line.foreign == 0 && line.length > 2
    };
    if let Some(list) = literal::find(text, alphabet)? {
        // Rows outside the brackets make those a part of a title, as in "Example (1)".
        let mut outside =
            lines.iter().filter(|line| line.end <= list.span.start || line.start >= list.span.end);
        if !outside.any(is_plain_row) {
            return Ok(Found { rows: list.rows, header: None });
        }
    }

    let sample =
        lines.iter().rev().take(9).map(|line| Line::of(text, line.clone(), alphabet).length);
    let width = most_common(sample.filter(|&length| length > 0));
    let mut header: Option<Header> = None;
    let mut rows = lines.as_slice();
    while let [first, rest @ ..] = rows
        && let Some(second) = rest.first()
    {
        let line = Line::of(text, first.clone(), alphabet);
        if line.foreign == 0 && line.length == width && line.is_uniform {
            break;
        }
        if header.is_none()
            && let Some(size) = Header::read(text, first.clone())
        {
            header = Some(size);
        } else if !is_blank(&text[first.clone()])
            && !line.is_title(width, is_blank(&text[second.clone()]))
        {
            break;
        }
        rows = rest;
    }

    // Text copied from a web page often has a blank line after every row.
    let double_spaced =
        rows.len() > 3 && rows.iter().skip(1).step_by(2).all(|line| is_blank(&text[line.clone()]));
    let rows = rows.iter().step_by(if double_spaced { 2 } else { 1 }).cloned().collect();
    Ok(Found { rows, header })
}

/// The lines of `text`, without blank ones at the top.
fn lines(text: &str) -> Vec<Range<usize>> {
    let mut start = 0;
    let mut lines: Vec<Range<usize>> = Vec::new();
    for end in memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]) {
        let is_blank = || text[start..end].trim().is_empty();
        if !((lines.is_empty() || lines.len() > MAX_LINES) && is_blank()) {
            lines.push(start..end);
        }
        if lines.len() > MAX_LINES + 1 {
            break;
        }
        start = end + 1;
    }
    lines
}

fn trim_blank(
    text: &str,
    mut lines: Vec<Range<usize>>,
    is_blank: impl Fn(&str) -> bool,
) -> Vec<Range<usize>> {
    // Of a list that was cut short, blank lines at the end hide rows that must be refused.
    while lines.len() <= MAX_LINES + 1
        && lines.pop_if(|line| is_blank(&text[line.clone()])).is_some()
    {}
    let first = lines.iter().position(|line| !is_blank(&text[line.clone()])).unwrap_or(0);
    lines.drain(..first);
    lines
}

/// How much a line looks like a row.
struct Line {
    /// Characters, separators aside.
    length: usize,
    /// Characters that are no cells.
    foreign: usize,
    distinct_foreign: usize,
    /// The longest run of cells.
    run: usize,
    /// Whether it is one word, or words of one character each.
    is_uniform: bool,
    /// Whether it has only letters and digits, as a name does.
    is_wordy: bool,
}

impl Line {
    fn of(text: &str, line: Range<usize>, alphabet: &Alphabet) -> Self {
        let (mut length, mut foreign, mut run, mut longest_run, mut word_count) = (0, 0, 0, 0, 0);
        let mut distinct: BTreeSet<char> = BTreeSet::new();
        let mut is_wordy = true;
        for (_, word) in words(text, line, alphabet).take(2 * MAX_SIDE) {
            word_count += 1;
            for character in word.chars().take(2 * MAX_SIDE - length.min(2 * MAX_SIDE - 1)) {
                length += 1;
                is_wordy &= character.is_alphanumeric() || character == ':';
                if alphabet.has(character) {
                    run += 1;
                    longest_run = longest_run.max(run);
                } else {
                    run = 0;
                    foreign += 1;
                    distinct.insert(character);
                }
            }
        }
        let is_uniform = word_count == 1 || word_count == length;
        Self {
            length,
            foreign,
            distinct_foreign: distinct.len(),
            run: longest_run,
            is_uniform,
            is_wordy,
        }
    }

    /// Whether this is text above a board, and cannot be a first row with a typo in it.
    fn is_title(&self, width: usize, set_apart: bool) -> bool {
        let holds_a_row = self.run >= width.max(3) && !self.is_wordy;
        let is_prose = self.distinct_foreign >= 3 && self.foreign * 2 > self.length;
        let is_other_width = self.length.abs_diff(width) > 1;
        let has_few_cells = self.foreign * 2 >= self.length;
        let is_words = self.is_wordy && !self.is_uniform;
        self.foreign > 0
            && !holds_a_row
            && (is_prose
                || (is_other_width && has_few_cells)
                || (set_apart && (is_other_width || has_few_cells || is_words)))
    }
}

/// A judge's first line: the two sides in either order, or the number of rows.
pub(super) struct Header {
    offset: usize,
    sides: Vec<usize>,
}

impl Header {
    fn read(text: &str, line: Range<usize>) -> Option<Self> {
        let content = &text[line.clone()];
        let numbers =
            content.split([' ', '\t', ',', ';', 'x', '×']).filter(|word| !word.is_empty());
        let side = |word: &str| -> Option<usize> {
            let is_number =
                !word.starts_with('0') && word.bytes().all(|byte| byte.is_ascii_digit());
            is_number.then(|| word.parse().unwrap_or(usize::MAX))
        };
        let sides: Vec<usize> = numbers.take(3).map(side).collect::<Option<_>>()?;
        // A long run of digits alone is a row of the wrong length.
        let is_header = matches!(sides[..], [_, _] | [..=MAX_SIDE]);
        is_header.then(|| Self { offset: line.end - content.trim_start().len(), sides })
    }

    pub(super) fn check(&self, rows: usize, cols: usize) -> Result<(), Error> {
        if [&[rows][..], &[rows, cols], &[cols, rows]].contains(&self.sides.as_slice()) {
            return Ok(());
        }
        let sides: Vec<String> = self.sides.iter().map(usize::to_string).collect();
        let message = format!(
            "the size header says {}, but the board below it has {rows} rows and {cols} columns",
            sides.join(" by ")
        );
        Err(error_at(self.offset, message)
            .help("correct the header or the board, or remove the header"))
    }
}
