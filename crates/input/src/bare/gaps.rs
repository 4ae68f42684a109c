//! Decides whether blank lines between rows part several boards.

use super::Board;
use super::line::Line;
use crate::rows::{error_at, range_of};

/// The boards that `lines` make. Where it cannot be told, the blank lines stay in one board, which
/// is then refused.
pub(super) fn split<'a>(text: &str, lines: &[&Line<'_>], has_header: bool) -> Vec<Board<'a>> {
    let lines =
        &lines[..lines.iter().rposition(|line| !line.is_blank()).map_or(0, |last| last + 1)];
    let board = |rows: &[&Line<'_>]| Board {
        rows: rows.iter().map(|row| range_of(row.text, text)).collect(),
        ..Board::default()
    };
    let parts: Vec<&[&Line<'_>]> =
        lines.split(|line| line.is_blank()).filter(|it| !it.is_empty()).collect();
    let mut joined = board(&parts.concat());
    // Text copied from a web page often has a blank line after every row.
    let is_double_spaced =
        lines.len() > 3 && lines.iter().skip(1).step_by(2).all(|line| line.is_blank());
    if parts.len() < 2 || has_header || is_double_spaced {
        return Vec::from_iter((!parts.is_empty()).then_some(joined));
    }

    // Pieces are capital letters. For each, how often it occurs and in how many parts.
    let count = |letter: char| {
        let in_row =
            |row: &&Line<'_>| row.text.matches([letter, letter.to_ascii_lowercase()]).count();
        let counts = parts.iter().map(|part| part.iter().map(in_row).sum::<usize>());
        counts.fold((0, 0), |(all, parts), count| (all + count, parts + usize::from(count > 0)))
    };
    let pieces: Vec<(usize, usize)> = ('A'..='Z').map(count).filter(|it| it.0 > 0).collect();
    let rarest = pieces.iter().min_by_key(|it| it.0).copied();
    let width = |part: &[&Line<'_>]| part[0].length;
    let are_alike = rarest.is_none_or(|it| it.0 > 1 && pieces.iter().any(|it| it.1 == parts.len()));
    if parts.iter().all(|part| part.len() > 1)
        && (parts.iter().any(|part| width(part) != width(parts[0]))
            || rarest.is_some_and(|it| it.1 == parts.len())
            || (are_alike && parts.iter().all(|part| part.len() == width(part))))
    {
        return parts.into_iter().map(board).collect();
    } else if rarest.is_some_and(|it| it.1 == 1) {
        return vec![joined];
    }
    let mut gaps = lines.iter().filter(|line| line.is_blank());
    let is_uneven = parts.iter().any(|part| part.len() != parts[0].len());
    if joined.rows.len() != width(parts[0])
        || !(is_uneven || gaps.clone().all(|it| !it.text.is_empty()))
    {
        return vec![board(lines)];
    }
    joined.warnings.extend(gaps.next().map(|gap| {
        let message = "the rows above and below this blank line are read as one square board";
        let help =
            "if they are two boards, put a line `---` between them; if not, remove the blank line";
        error_at(range_of(gap.text, text).start, message).help(help)
    }));
    vec![joined]
}
