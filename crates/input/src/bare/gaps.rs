//! Decides whether blank lines between rows part several boards.

use super::line::Line;
use crate::board::{Alphabet, Kind};

/// The rows of each board in `lines`. Where it cannot be told, the blank lines stay in one board,
/// which is then refused.
pub(super) fn split<'a>(lines: &[&'a Line<'a>], alphabet: &Alphabet) -> Vec<Vec<&'a Line<'a>>> {
    let lines = &lines[..lines.iter().rposition(|line| !line.is_blank()).map_or(0, |at| at + 1)];
    let parts = lines.split(|line| line.is_blank()).filter(|part| !part.is_empty());
    let parts = Vec::from_iter(parts.map(<[_]>::to_vec));
    if parts.len() < 2 {
        return parts;
    }
    let (joined, width) = (parts.concat(), parts[0][0].width);
    let lone_rows = parts.iter().filter(|part| part.len() == 1).count();
    // Text copied from a web page often has a blank line after every row.
    let gap = lines.iter().skip(1).take_while(|line| line.is_blank()).count();
    let is_double_spaced =
        parts.len() == joined.len() && lines.len() - 1 == (parts.len() - 1) * (gap + 1);

    // Pieces are capital letters. For each, how often it occurs and in how many parts.
    let count = |letter: char| {
        let in_row =
            |row: &&Line<'_>| row.text.matches([letter, letter.to_ascii_lowercase()]).count();
        let counts = parts.iter().map(|part| part.iter().map(in_row).sum::<usize>());
        counts.fold((0, 0), |(all, parts), count| (all + count, parts + usize::from(count > 0)))
    };
    let pieces = ('A'..='Z').filter(|&letter| alphabet.has(letter)).map(count);
    let pieces = Vec::from_iter(pieces.filter(|&(all, _)| all > 0));
    let rarest = pieces.iter().min().map(|&(_, parts)| parts);
    let once_in_each =
        pieces.iter().filter(|&&counts| counts == (parts.len(), parts.len())).count();
    let is_shared = pieces.is_empty() || pieces.iter().any(|counts| counts.1 == parts.len());
    let are_squares = is_shared && parts.iter().all(|part| part.len() == part[0].width);
    let widths_differ = parts.iter().any(|part| part[0].width != width);

    let are_words = alphabet.kind == Kind::Words;
    let have_own_pieces = !are_words && (rarest == Some(parts.len()) || once_in_each > 1);
    let is_row_cut_off = (lone_rows, parts.len()) == (1, 2) && !widths_differ && once_in_each < 2;
    if is_row_cut_off || (is_double_spaced && !have_own_pieces) {
        vec![joined]
    } else if are_words || (lone_rows == 0 && (have_own_pieces || widths_differ || are_squares)) {
        parts
    } else if rarest == Some(1) && once_in_each == 0 {
        vec![joined]
    } else {
        vec![lines.to_vec()]
    }
}
