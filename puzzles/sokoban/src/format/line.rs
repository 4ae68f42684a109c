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
    /// A row of a level that is drawn with other letters than those of XSB.
    OtherLetters,
}

/// The lines of a file. A block from `Comment:` up to its `Comment-End:` is one line of text.
pub(super) fn lines(file: &str) -> Vec<Line<'_>> {
    let mut allowance = MAX_REPEATED_CELLS;
    let mut lines: Vec<Line<'_>> = Vec::new();
    let mut offset = 0;
    // The index of a line `Comment:` that has not met its `Comment-End:`, and whether it is empty.
    // One that is not empty may well be a whole note, which a `Title:` or another such note ends.
    let mut comment: Option<(usize, bool)> = None;
    for line in file.split_inclusive('\n') {
        let text = line.trim_end();
        let mut kind = kind(text, &mut allowance);
        let is_in_block = comment.is_some_and(|(_, is_empty)| is_empty);
        if let Some(value) = note(text, "comment").filter(|value| value.is_empty() || !is_in_block)
        {
            comment = Some((lines.len(), value.is_empty()));
        } else if note(text, "title").is_some() && !is_in_block {
            comment = None;
        } else if is_comment_end(text)
            && let Some((start, _)) = comment.take()
        {
            // A comment may hold diagrams. Nothing in it counts.
            lines.truncate(start + 1);
            lines[start].text = file[lines[start].offset..offset].trim_end();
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

pub(super) fn is_comment_end(line: &str) -> bool {
    note(line, "comment-end").or(note(line, "comment_end")).is_some()
}

/// Whether a line is read as text, wherever it stands.
pub(super) fn is_text(line: &str) -> bool {
    kind(line, &mut 0) == Kind::Text && !line.contains('#')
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
    let heading = content.trim_start_matches('#').strip_prefix(' ');
    let is_heading =
        heading.is_some_and(|heading| foreign > 0 && !heading.contains(['#', '@', '$', '*']));
    let has_typo = walls > 1 && content.starts_with('#') && foreign <= 2 && !is_heading;
    let is_open = walls > 0 && foreign == 0 && !content.contains(char::is_alphabetic);
    if is_packed_board || has_typo || is_open { Kind::Damaged } else { Kind::Text }
}
