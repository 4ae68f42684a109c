//! The size that may stand above plain rows.

use super::line::{Gaps, Line, sides};
use crate::Error;
use crate::board::{Alphabet, fields, is_digits, range_of};
use crate::wording::{counted, excerpt};

/// Whether `line` gives this size: both sides in either order, or the rows.
pub(super) fn fits(line: &str, rows: usize, cols: usize) -> bool {
    sides(line).is_some_and(|sides| [&[rows][..], &[rows, cols], &[cols, rows]].contains(&&*sides))
}

/// On two columns of digits, a size header looks like one more row. These are the places of the
/// headers, if their sizes account for all the rows.
fn among_pairs(rows: &[&Line<'_>]) -> Option<Vec<usize>> {
    let after = |&at: &usize| {
        let ([count, 2] | [2, count]) = sides(rows.get(at)?.text)?[..] else { return None };
        count.checked_add(at + 1)
    };
    let mut headers: Vec<usize> = std::iter::successors(Some(0), after).collect();
    (headers.pop() == Some(rows.len())).then_some(headers)
}

fn is_binary(row: &Line<'_>) -> bool {
    !row.text.contains(|c| matches!(c, '2'..='9'))
}

/// Above two columns of 0 and 1, such a line is a header.
pub(super) fn unmark(lines: &mut [Line<'_>]) {
    let is_pair = |line: &Line<'_>| line.is_row && line.width == 2 && line.gaps != Gaps::None;
    for run in lines.chunk_by_mut(|a, b| is_pair(a) && is_pair(b)).filter(|run| run.len() > 1) {
        let headers = among_pairs(&Vec::from_iter(&*run)).unwrap_or_default();
        if (0..run.len()).all(|at| is_binary(&run[at]) || headers.binary_search(&at).is_ok()) {
            headers.into_iter().for_each(|at| run[at].is_row = false);
        }
    }
}

/// Whether the first of these rows could be a header too, with a size and perhaps one more number.
fn may_start_with_one(rows: &[&Line<'_>], alphabet: &Alphabet) -> bool {
    let [first, second, ..] = rows else { return false };
    let numbers = || fields(first.text, alphabet);
    match first.width {
        2 | 3 if first.gaps == Gaps::None || !numbers().into_iter().all(is_digits) => false,
        2 | 3 if second.gaps == Gaps::None => second.width > 1,
        2 => !alphabet.is_open() && among_pairs(rows).is_some(),
        3 => {
            rows[1..].iter().all(|row| is_binary(row))
                && fits(&numbers()[..2].join(" "), rows.len() - 1, second.width)
        }
        _ => false,
    }
}

/// Fails if the `headers` do not fit the rows; or if there is none, and the first row may be one.
pub(super) fn check(
    text: &str,
    headers: &[&Line<'_>],
    rows: &[&Line<'_>],
    alphabet: &Alphabet,
) -> Result<(), Error> {
    let at = |line: &Line<'_>, message| Error::at(range_of(line.text.trim(), text).start, message);
    let Some(header) = headers.last() else {
        let Some(first) = rows.first().filter(|_| may_start_with_one(rows, alphabet)) else {
            return Ok(());
        };
        let message = format!("`{}` may be a header or the first row", excerpt(first.text.trim()));
        let help = "if it is a row, put the board's size above it, as in `4x2`; if not, remove it";
        return Err(at(first, message).help(help));
    };
    let cols = rows.iter().map(|row| row.width).max().unwrap_or(0);
    // A row with a mistake has a better error of its own.
    let is_even = rows.iter().all(|row| row.width == cols && row.is_cells);
    let is_fit = |header: &&&Line<'_>| fits(header.text, rows.len(), cols);
    // A lone number may count something else, but two numbers must be this size.
    let wrong_pair = headers.iter().find(|line| !is_fit(line) && line.count_sides() == 2);
    let wrong = wrong_pair.or(Some(header).filter(|_| !headers.iter().any(|line| is_fit(&line))));
    let Some(header) = wrong.filter(|_| is_even) else { return Ok(()) };
    let said = Vec::from_iter(sides(header.text).iter().flatten().map(usize::to_string));
    let size = format!("{} and {}", counted(rows.len(), "row"), counted(cols, "column"));
    let said = excerpt(&said.join(" by "));
    let message = format!("the size header says {said}, but the board below it has {size}");
    Err(at(header, message).help("correct the header or the board, or remove the header"))
}
