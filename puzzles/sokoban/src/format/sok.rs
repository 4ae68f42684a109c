//! XSB and SOK: boards among titles, notes and saved games.

use std::ops::Range;

use puzzle_core::SpecError;
use puzzle_core::input::Level;

use super::line::{self, Kind, Line};
use super::{notes, other_letters, titles};
use crate::spec::{BOXES, GOALS, PLAYERS, WALLS};

pub(super) fn read(text: &str) -> Vec<Level> {
    let mut lines = line::lines(text);
    let drawings = other_letters::drawings(&lines);
    drawings.iter().for_each(|rows| other_letters::adopt(&mut lines[rows.clone()]));
    let boards = boards(&lines);
    let starts = [0].into_iter().chain(boards.iter().map(|board| board.end));
    let ends = boards.iter().map(|board| board.start).chain([lines.len()]);
    let gaps: Vec<&[Line<'_>]> = starts.zip(ends).map(|(start, end)| &lines[start..end]).collect();
    let titles = titles::of(&gaps);

    // Each is told of with the level after it, or else with the last.
    let mut skipped = drawings.iter().peekable();
    let read = |(index, board): (usize, &Range<usize>)| {
        let mut level = level(&lines[board.clone()]);
        level = titles[index].into_iter().fold(level, |level, title| level.key("name", title));
        let is_last = index + 1 == boards.len();
        while let Some(rows) = skipped.next_if(|rows| is_last || rows.start < board.end) {
            if rows.end <= board.start || rows.start >= board.end {
                let warning = SpecError::new("this is skipped, and is not counted as a level")
                    .help("if it is one, write it with `#`, `@`, `$`, `.`, `*` and `+`");
                level = level.warning(lines[rows.start].offset, warning);
            }
        }
        notes::add(level, gaps[index + 1], titles.get(index + 1).copied())
    };
    boards.iter().enumerate().map(read).collect()
}

/// The lines of each board.
fn boards(lines: &[Line<'_>]) -> Vec<Range<usize>> {
    let mut boards: Vec<Range<usize>> = Vec::new();
    let mut start = 0;
    for block in lines.split(|line| matches!(line.kind, Kind::Blank | Kind::Text)) {
        // `---` is an empty row, unless it stands between two levels.
        let has_several = block.iter().filter(|line| has(line, PLAYERS)).count() > 1;
        for part in block.split(|line| has_several && line.text == "---") {
            let is_filled = |line: &Line<'_>| !matches!(line.kind, Kind::EmptyRows(_));
            if let Some(first) = part.iter().position(is_filled)
                && let Some(last) = part.iter().rposition(is_filled)
                && is_level(&part[first..=last])
            {
                boards.push(start + first..start + last + 1);
            }
            start += part.len() + 1;
        }
    }
    boards
}

fn has(line: &Line<'_>, letters: &str) -> bool {
    line.text.contains(|c| letters.contains(c))
}

/// Whether rows are meant as a level, valid or not. A banner or a scrap of wall is not.
fn is_level(rows: &[Line<'_>]) -> bool {
    let any = |letters: &str| rows.iter().any(|line| has(line, letters));
    let is_tall = rows.len() > 1 || has(&rows[0], "|");
    rows.iter().any(|line| line.kind == Kind::Oversized)
        || ((any(WALLS) || any("Xx"))
            && (any("@+") || is_tall && [PLAYERS, BOXES, GOALS].into_iter().any(any)))
}

fn level(lines: &[Line<'_>]) -> Level {
    /// One more than a board may have, which is enough for the core to refuse it.
    const MAX_ROWS: usize = 4097;

    lines.iter().fold(Level::at(lines[0].offset), |level, line| match &line.kind {
        Kind::Rows(rows) | Kind::EmptyRows(rows) => {
            rows.split('|').take(MAX_ROWS).fold(level, |level, row| level.row(line.offset, row))
        }
        Kind::Oversized => {
            level.invalid(line.offset, SpecError::new("these run lengths make too large a board"))
        }
        Kind::Damaged if has(line, "|") => level.invalid(
            line.offset,
            SpecError::new("these packed rows cannot be read")
                .help("write only cells, `|`, and numbers before a cell or a bracketed group"),
        ),
        _ => level.row(line.offset, line.text),
    })
}
