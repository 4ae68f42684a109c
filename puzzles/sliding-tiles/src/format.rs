//! One board a line: `1 2 3/4 5 6/7 8 0`, or all the cells of a square board. A number before those
//! is the board's name, as in Korf's list; a number after them is its answer.
//!
//! Also the files of the N-puzzle generator of the school 42, whose goal is the snail.

use puzzle_core::input::{Expect, Format, Level};
use puzzle_core::sort;

use crate::shape::MAX_SIDE;
use crate::spec::tile;

pub(crate) const FORMAT: Format = Format::Mixed(long_line, |text| {
    Some(generated(text)).filter(|levels| !levels.is_empty()).unwrap_or_else(|| short_lines(text))
});

/// The cells of a line that has nothing else.
fn cells(line: &str) -> Option<Vec<&str>> {
    let inside =
        line.trim().trim_start_matches(['[', '(', '"']).trim_end_matches([']', ')', '"', ',']);
    let delimiter = ['\t', ',', ';'].into_iter().find(|&mark| inside.contains(mark));
    let cells: Vec<&str> = match delimiter.filter(|_| !inside.contains('/')) {
        // An empty cell at an end may be the gap.
        Some(delimiter) if !line.contains(['[', '(', '"']) => {
            line.trim_end_matches(['\r', '\n']).split(delimiter).map(str::trim).collect()
        }
        _ => inside.split([' ', '\t', ',', ';', '/']).filter(|cell| !cell.is_empty()).collect(),
    };
    let is_packed =
        |cell: &str| cell.split_inclusive(|_| true).all(|character| tile(character).is_some());
    let is_cell = |cell: &&str| tile(cell).is_some() || is_packed(cell);
    (cells.iter().all(is_cell) && line.contains(|c: char| c.is_ascii_digit())).then_some(cells)
}

/// Whether some cells are each tile of a square board once.
fn is_square_board(cells: &[&str]) -> bool {
    let mut tiles: Vec<Option<usize>> = match cells {
        [packed] => packed.split_inclusive(|_| true).map(tile).collect(),
        _ => cells.iter().map(|cell| tile(cell)).collect(),
    };
    sort::ascending(&mut tiles);
    let side = tiles.len().isqrt();
    side > 1 && tiles.into_iter().eq((0..side * side).map(Some))
}

/// The board in `cells`, which are parts of `text`.
fn level(cells: &[&str], text: &str) -> Level {
    let offset = |part: &str| offset(part, text);
    let board = |cells: &[&str]| {
        let (first, last) = (cells[0], cells[cells.len() - 1]);
        let span = offset(first)..offset(last) + last.len();
        match cells.contains(&"") {
            true => Level::at(span.start).item("board", span.start, cells),
            false => Level::at(span.start).row(span.start, &text[span]),
        }
    };
    match cells {
        [name, rest @ ..] if is_square_board(rest) => board(rest).key("name", *name),
        [rest @ .., last] if is_square_board(rest) => {
            last.parse().map(Expect::Cost).into_iter().fold(board(rest), Level::expect)
        }
        [name, rest @ .., last] if is_square_board(rest) => {
            let named = board(rest).key("name", *name);
            last.parse().map(Expect::Cost).into_iter().fold(named, Level::expect)
        }
        _ => board(cells),
    }
}

/// A line that cannot be a row of a board.
fn long_line(line: &str) -> Option<Level> {
    let cells = cells(line)?;
    let filled = cells.iter().filter(|cell| !cell.is_empty()).count();
    let has_rows = line.trim().trim_end_matches('/').contains('/');
    (filled > MAX_SIDE + 1 || has_rows).then(|| level(&cells, line))
}

/// A line of 4 or 9 cells may be a row. It is a board if most such lines around it are boards.
fn short_lines(text: &str) -> Vec<Level> {
    // A line with a typo is kept, so that it gets an error.
    let is_damaged = |line: &&str| {
        let digits = line.matches(|c: char| c.is_ascii_digit()).count();
        digits > 2 && line.matches(char::is_alphabetic).count() < 2 && !line.starts_with('#')
    };
    let read = |line| cells(line).or_else(|| Some(vec![line]).filter(|_| is_damaged(&line)));
    let lines = text.lines().filter_map(read).filter(|cells| cells.len() > 1 || cells[0].len() > 2);
    let lines: Vec<Vec<&str>> = lines.collect();
    let is_board = |cells: &&Vec<&str>| {
        is_square_board(cells) || cells.len() > 9 && is_square_board(&cells[1..])
    };
    let has_goal = ["goal", "target"].iter().any(|word| text.to_lowercase().contains(word));
    if has_goal || 2 * lines.iter().filter(is_board).count() <= lines.len() {
        return Vec::new();
    }
    lines.iter().map(|cells| level(cells, text)).collect()
}

/// Each board is under `# This puzzle is solvable`, or `unsolvable`, and a line with its side.
fn generated(text: &str) -> Vec<Level> {
    let board = |part: &str| {
        let mut lines = part.lines();
        lines.next().filter(|rest| rest.contains("solvable"))?;
        let rows = lines.filter_map(|line| line.split('#').next()).map(str::trim);
        let rows = Vec::from_iter(rows.filter(|row| !row.is_empty()));
        let has_side = rows.first()?.parse() == Ok(rows.len() - 1);
        let level = Level::at(offset(rows[0], text)).key("goal", "snail");
        let rows = rows[usize::from(has_side)..].iter();
        Some(rows.fold(level, |level, row| level.row(offset(row, text), *row)))
    };
    let mut parts = text.split("# This puzzle is ");
    let starts_with_one =
        parts.next().is_some_and(|above| above.lines().all(|line| cells(line).is_none()));
    parts.map(board).collect::<Option<_>>().filter(|_| starts_with_one).unwrap_or_default()
}

/// Where `part`, a slice of `text`, starts.
fn offset(part: &str, text: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}
