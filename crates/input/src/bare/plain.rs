//! Finds the boards that are written as plain rows, among titles, size headers and answers.

use super::line::{Gaps, Line, sides};
use super::{Board, answer, gaps, header, key_in};
use crate::board::{Alphabet, Kind, is_digits, range_of};

/// Some rows, with any blank lines between them, and the other lines above them.
#[derive(Default)]
struct Run<'a> {
    above: Vec<&'a Line<'a>>,
    /// Those of the lines above that may be its size header.
    headers: Vec<&'a Line<'a>>,
    rows: Vec<&'a Line<'a>>,
    height: usize,
}

impl Run<'_> {
    /// Whether `line` is one more row. `next` is the line right under it.
    fn goes_on(&self, line: &Line<'_>, next: Option<&Line<'_>>, alphabet: &Alphabet) -> bool {
        let Some(row) = self.rows.iter().rfind(|row| !row.is_blank()) else { return false };
        let is_apart = self.rows.last().is_some_and(|last| last.is_blank());
        let fits = |header: &&Line<'_>| header::fits(header.text, self.height, row.width);
        if line.is_numbers && self.headers.iter().any(fits) {
            line.is_row && !is_apart
        } else if line.is_row {
            true
        } else if line.is_numbers {
            // Right under rows of digits, a number may be a row that is cut short.
            let is_alike = line.gaps == row.gaps || (line.width == 1 && !alphabet.is_open());
            let is_cut_short = !is_apart && line.is_cells && is_alike;
            let has_typo = line.is_like(row)
                && !line.text.contains(['x', '-'])
                && (line.width > 2 || !is_apart);
            row.text.contains(|c: char| c.is_ascii_digit()) && (has_typo || is_cut_short)
        } else {
            // Text right between two rows parts them only where the first board has a heading too.
            let is_inside =
                !is_apart && self.above.is_empty() && next.is_some_and(|line| line.is_row);
            (is_inside && !answer::is_stated(line.text)) || !line.is_text(row, is_apart, alphabet)
        }
    }

    /// Above a later board, a lone number is an answer, unless the first board has one too.
    fn find_headers(&mut self, first: Option<&Self>) {
        let count = |line: &&Line<'_>| line.count_sides();
        let last = self.above.len().wrapping_sub(1);
        let takes_one = |at: usize| {
            first.is_none_or(|before| at == last && before.headers.last().map(count) == Some(1))
        };
        for (at, line) in self.above.iter().enumerate() {
            if self.headers.len() < 8 && (count(line) == 2 || (count(line) == 1 && takes_one(at))) {
                self.headers.push(line);
            }
        }
    }
}

/// The last board has no rows: it is only the lines under the one before.
pub(super) fn boards<'a>(
    text: &'a str,
    lines: &'a [Line<'a>],
    alphabet: &Alphabet,
    keys: &[&'static str],
) -> Vec<Board<'a>> {
    let mut boards: Vec<Board<'a>> = Vec::new();
    for run in runs(lines, alphabet, keys) {
        let is_header =
            |line: &&&Line<'_>| run.headers.iter().any(|header| std::ptr::eq(*header, **line));
        let mut above: Vec<&str> =
            run.above.iter().filter(|line| !is_header(line)).map(|line| line.text).collect();
        // Boards of words need not all have a size.
        above.pop_if(|text| alphabet.kind == Kind::Words && header::fits(text, run.height, 0));
        let parts = match run.headers.is_empty() && !run.rows.is_empty() {
            true => gaps::split(&run.rows, alphabet),
            false => vec![run.rows.iter().copied().filter(|row| !row.is_blank()).collect()],
        };
        boards.extend(parts.into_iter().map(|rows| Board {
            above: std::mem::take(&mut above),
            error: header::check(text, &run.headers, &rows, alphabet).err(),
            rows: rows.iter().map(|row| range_of(row.text, text)).collect(),
        }));
    }
    boards
}

fn runs<'a>(lines: &'a [Line<'a>], alphabet: &Alphabet, keys: &[&'static str]) -> Vec<Run<'a>> {
    let (mut runs, mut run) = (Vec::<Run<'a>>::new(), Run::default());
    let mut sure_rows = lines.iter().enumerate().filter(|(_, line)| line.is_row).peekable();
    for (index, line) in lines.iter().enumerate() {
        let next = lines.get(index + 1).filter(|next| !next.is_blank());
        let is_short = line.gaps == Gaps::None || (line.gaps == Gaps::Spaces && line.width == 2);
        let is_key = is_short && key_in(line.text, keys).is_some();
        while sure_rows.next_if(|&(at, _)| at < index).is_some() {}
        if line.is_blank() {
            run.rows.extend(run.rows.first().map(|_| line));
            continue;
        } else if !run.rows.is_empty() && (is_key || !run.goes_on(line, next, alphabet)) {
            runs.push(std::mem::take(&mut run));
        }
        if run.rows.is_empty() {
            let model = sure_rows.peek().map(|&(_, row)| row);
            let is_first_row = |row: &Line<'_>| starts_board(line, row, next.is_none(), alphabet);
            // Under a line `Goal`, the rows are like those above it.
            let is_owed = run.above.last().is_some_and(|line| key_in(line.text, keys).is_some());
            if is_key || !(model.is_some_and(is_first_row) || (is_owed && model.is_none())) {
                run.above.push(line);
                continue;
            }
            run.find_headers(runs.first());
        }
        run.rows.push(line);
        run.height += 1;
    }
    if !run.rows.is_empty() {
        runs.push(std::mem::take(&mut run));
    }
    run.headers = run.above.iter().copied().filter(|line| line.count_sides() == 2).collect();
    runs.push(run);
    runs
}

/// Whether `line` is the first row of a board that has `row` in it.
fn starts_board(line: &Line<'_>, row: &Line<'_>, is_apart: bool, alphabet: &Alphabet) -> bool {
    match sides(line.text) {
        _ if line.is_row => true,
        // A number as long as a packed row is one, with a typo.
        Some(_) => line.is_like(row) && is_digits(line.text.trim()) && line.width > 2 && !is_apart,
        None if line.is_numbers => !is_apart && line.is_cells && row.text.contains(['0', '1']),
        None => !line.is_text(row, is_apart, alphabet),
    }
}
