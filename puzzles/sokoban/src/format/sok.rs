//! XSB and SOK: boards among titles, notes and saved games.

use std::ops::Range;

use puzzle_core::SpecError;
use puzzle_core::input::Level;

use super::line::{self, Kind, Line};
use super::titles;
use crate::spec::{BOXES, GOALS, PLAYERS, WALLS};

pub(super) fn read(text: &str) -> Vec<Level> {
    let lines = line::lines(text);
    let boards = boards(&lines);
    let titles = titles::of(&lines, &boards);
    let levels = boards.into_iter().zip(titles).map(|(board, title)| {
        let level = level(&lines[board]);
        if let Some(title) = title { level.key("name", title) } else { level }
    });
    levels.collect()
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
        || (any(WALLS) && (any("@+") || is_tall && [PLAYERS, BOXES, GOALS].into_iter().any(any)))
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
