//! Tells the rows of a board from the text around them, one line at a time.

use crate::run_length::{self, Fault};
use crate::spec::{FLOORS, LETTERS, WALLS};

/// The most cells that run lengths may add to one file: twice the largest board.
const MAX_REPEATED_CELLS: usize = 32 << 20;

pub(super) struct Line<'a> {
    pub(super) offset: usize,
    pub(super) text: &'a str,
    pub(super) kind: Kind,
}

#[derive(PartialEq, Eq)]
pub(super) enum Kind {
    Blank,
    Text,
    /// One or more rows, written out in full, with `|` between them.
    Rows(String),
    /// Nothing but floor. It belongs to a board only between other rows.
    EmptyRows(String),
    /// Probably a row with a mistake in it. It stays in its board, so that the error points here.
    Damaged,
    /// Rows whose run lengths are too large to write out.
    Oversized,
}

pub(super) fn lines(text: &str) -> Vec<Line<'_>> {
    let mut allowance = MAX_REPEATED_CELLS;
    let mut lines: Vec<Line<'_>> = Vec::new();
    let mut offset = 0;
    // The index of a line `Comment:` that has not met its `Comment-End:`.
    let mut comment: Option<usize> = None;
    for line in text.split_inclusive('\n') {
        let text = line.trim_end();
        let mut kind = kind(text, &mut allowance);
        if note(text, "comment") == Some("") {
            comment = Some(lines.len());
        } else if note(text, "comment-end").or(note(text, "comment_end")).is_some()
            && let Some(start) = comment.take()
        {
            // A comment may hold diagrams. Nothing in it counts.
            lines.truncate(start + 1);
            kind = Kind::Text;
        }
        // Blank lines in a row mean no more than one does.
        if kind != Kind::Blank || lines.last().is_some_and(|last| last.kind != Kind::Blank) {
            lines.push(Line { offset, text, kind });
        }
        offset += line.len();
    }
    lines
}

/// The value of a line `Key: value` with this key.
pub(super) fn note<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let (found, value) = line.split_once(':')?;
    found.trim_start_matches(';').trim().eq_ignore_ascii_case(key).then(|| value.trim())
}

fn kind(line: &str, allowance: &mut usize) -> Kind {
    if line.is_empty() {
        return Kind::Blank;
    }
    // As in a collection whose levels are named by letters.
    if matches!(line, "B" | "W") {
        return Kind::Text;
    }
    // Web pages keep a board in shape with spaces that do not break.
    let line = line.replace('\u{a0}', " ");
    let is_floor = |c: char| FLOORS.contains(c) || c == '\t';
    let is_packing = |c: char| c.is_ascii_digit() || "()|".contains(c);
    let content = line.trim_matches(is_floor);
    if content.chars().all(|c| LETTERS.contains(c) || is_packing(c)) {
        match run_length::expand(&line, allowance) {
            Ok(mut rows) => {
                rows.truncate(rows.strip_suffix('|').map_or(rows.len(), str::len));
                let is_edge = |c: char| WALLS.contains(c) || "*B".contains(c);
                let is_row = |row: &str| {
                    let row = row.trim_matches(is_floor);
                    row.is_empty() || (row.starts_with(is_edge) && row.ends_with(is_edge))
                };
                if rows.chars().all(|c| is_floor(c) || c == '|') {
                    return Kind::EmptyRows(rows.replace('\t', " "));
                } else if rows.split('|').all(is_row) || rows.matches('#').nth(1).is_some() {
                    return Kind::Rows(rows);
                }
            }
            Err(Fault::TooLong) if content.contains('#') => return Kind::Oversized,
            Err(_) => {}
        }
    }
    let foreign = content.chars().filter(|&c| !LETTERS.contains(c)).count();
    let walls = content.matches('#').count();
    let is_packed_board = walls > 2
        && content.contains('|')
        && content.chars().filter(|&c| !LETTERS.contains(c) && !is_packing(c)).count() <= 2;
    let has_typo = walls > 1 && content.starts_with('#') && foreign <= 2;
    let is_open = walls > 0 && foreign == 0 && !content.contains(char::is_alphabetic);
    if is_packed_board || has_typo || is_open { Kind::Damaged } else { Kind::Text }
}
