//! A line `ROWS COLS`, a line with the number of other cars, and then the rows. The target is `P`,
//! and a `K` just outside the board marks the exit. Spaces or dots may pad it.

use puzzle_core::input::Level;
use puzzle_core::{SpecError, sort};

use super::{fields, offset};

/// The boards of a text in which at least one has an exit mark.
pub(super) fn read(text: &str) -> Vec<Level> {
    let lines: Vec<&str> =
        text.lines().map(str::trim_end).filter(|line| !line.is_empty()).collect();
    let numbers = |index: usize| -> Option<Vec<usize>> {
        fields(lines.get(index)?).take(3).map(|word| word.parse().ok()).collect()
    };
    let header = |index: usize| match (&numbers(index)?[..], &numbers(index + 1)?[..]) {
        (&[rows, cols], &[cars]) => Some(Header { index, rows, cols, cars }),
        _ => None,
    };
    let headers: Vec<Header> = (0..lines.len()).filter_map(header).collect();
    let ends = headers.iter().skip(1).map(|next| next.index).chain([lines.len()]);
    let boards: Vec<_> =
        headers.iter().zip(ends).map(|(header, end)| (header, &lines[header.index..end])).collect();
    if boards.iter().all(|(header, lines)| header.find_mark(&lines[2..]).is_none()) {
        return Vec::new();
    }
    boards.into_iter().map(|(header, lines)| header.level(lines, text)).collect()
}

struct Header {
    /// Its place among the lines.
    index: usize,
    rows: usize,
    cols: usize,
    cars: usize,
}

struct Marked<'a> {
    /// The rows, without the mark.
    rows: Vec<&'a str>,
    mark: &'a str,
    side: &'static str,
    /// The row or the column that the mark is in line with.
    lane: usize,
    /// The lines after the board.
    rest: &'a [&'a str],
}

impl Header {
    fn find_mark<'a>(&self, lines: &'a [&'a str]) -> Option<Marked<'a>> {
        // A `K` with another beside it is a car.
        let is_mark = |line: &str, beside: Option<&&str>| {
            let is_car = beside.is_some_and(|row| row.find('K') == line.find('K'));
            line.trim_start() == "K" || (line.trim_matches([' ', '.']) == "K" && !is_car)
        };
        let is_side_row = |line: &str| line.trim_start().len() > self.cols;
        let above = lines.first().filter(|line| is_mark(line, lines.get(1)) && !is_side_row(line));
        let (written, rest) = lines[usize::from(above.is_some())..].split_at_checked(self.rows)?;
        let mut rows: Vec<&str> = written.iter().map(|row| row.trim_start()).collect();
        let is_wide = |row: &&str| row.len().checked_sub(1) == Some(self.cols);
        let below = rest.first().filter(|line| is_mark(line, None));
        if let Some(line) = above.or(below) {
            let margin = written.first()?.len() - rows[0].len();
            let (side, rest) = if above.is_some() { ("top", rest) } else { ("bottom", &rest[1..]) };
            let col = line.find('K')?;
            return Some(Marked {
                rows,
                mark: &line[col..],
                side,
                lane: col.wrapping_sub(margin),
                rest,
            });
        } else if rows.iter().all(is_wide) {
            return padded(&rows, rest);
        }
        let lane = rows.iter().position(is_wide)?;
        let row = rows[lane];
        // With a `K` at both ends, one is a car, and so has another beside it.
        let starts_with_car = || {
            let beside = [lane.wrapping_sub(1), lane + 1].map(|other| rows.get(other).copied());
            beside.into_iter().flatten().chain(row.get(1..)).any(|cell| cell.starts_with('K'))
        };
        let (side, mark);
        (side, mark, rows[lane]) = match (row.strip_prefix('K'), row.strip_suffix('K')) {
            (Some(cells), other) if other.is_none() || !starts_with_car() => ("left", row, cells),
            (_, cells) => ("right", &row[cells?.len()..], cells?),
        };
        Some(Marked { rows, mark, side, lane, rest })
    }

    /// `lines` start with the header.
    fn level(&self, lines: &[&str], text: &str) -> Level {
        let at = |part: &str| offset(part, text);
        let level = Level::at(at(lines[0]));
        let misfit = || {
            let message =
                format!("the header says {} by {}, but the board differs", self.rows, self.cols);
            SpecError::new(message)
                .help("write that many rows and columns, and a `K` just outside them")
        };
        let Some(Marked { rows, mark, side, lane, rest }) = self.find_mark(&lines[2..]) else {
            return level.invalid(at(lines[0]), misfit());
        };
        let level = rows.iter().fold(level, |level, row| level.row(at(row), *row));
        let level = level.value("target", at(mark), "P").value("exit", at(mark), side);

        let is_row = |line: &&&str| line.trim().len() == self.cols && line.contains('.');
        if let Some(line) =
            rows.iter().find(|row| row.len() != self.cols).or(rest.iter().find(is_row))
        {
            return level.invalid(at(line), misfit());
        }
        let is_in_line = match side {
            "left" | "right" => rows[lane].contains('P'),
            _ => rows.iter().any(|row| row.as_bytes().get(lane) == Some(&b'P')),
        };
        if !is_in_line {
            return level
                .invalid(at(mark), SpecError::new("this exit is not in line with a car `P`"));
        }
        let mut letters = Vec::from_iter(rows.iter().flat_map(|row| row.chars()));
        sort::ascending(&mut letters);
        letters.dedup();
        match letters.iter().filter(|letter| !".oxP".contains(**letter)).count() {
            cars if cars == self.cars => level,
            cars => {
                let message =
                    format!("the number of cars besides `P` is {cars}, not {}", self.cars);
                let help = "add any car that is missing, or correct this number; `o` is empty, and `x` a wall";
                level.invalid(at(lines[1]), SpecError::new(message).help(help))
            }
        }
    }
}

/// Rows that all have one more column, which is dots and the mark.
fn padded<'a>(rows: &[&'a str], rest: &'a [&'a str]) -> Option<Marked<'a>> {
    ["right", "left"].into_iter().find_map(|side| {
        let split = |row: &&'a str| match side {
            "left" => row.split_at_checked(1),
            _ => row.split_at_checked(row.len() - 1).map(|(cells, edge)| (edge, cells)),
        };
        let (edges, rows): (Vec<&str>, Vec<&str>) =
            rows.iter().map(split).collect::<Option<_>>()?;
        let lane = edges.iter().position(|&edge| edge == "K")?;
        let is_only_mark = edges.iter().filter(|&&edge| edge != ".").count() == 1;
        is_only_mark.then(|| Marked { rows, mark: edges[lane], side, lane, rest })
    })
}
