//! Levels that are drawn with other letters than those of XSB. Each is an invalid level, since
//! skipping it would change the numbers of all the levels after it.

use super::line::{Kind, Line};
use super::notes::is_moves;
use crate::spec::{BOXES, GOALS, LETTERS, PLAYERS};

/// XSB has seven signs, and a drawing may have one more for what is outside.
const MOST_SIGNS: usize = 8;

/// Makes rows of the drawings among `lines`.
pub(super) fn mark(lines: &mut [Line<'_>]) {
    let edge = |line: &Line<'_>| {
        line.text.trim_start().chars().next().filter(|&wall| line.text.ends_with(wall))
    };
    for rows in lines.chunk_by_mut(|a, b| edge(a) == edge(b)) {
        // One character closes it in: as a wall, or as the floor around that.
        let Some(edge) = edge(&rows[0]).filter(|_| is_drawing(rows)) else { continue };
        let is_rim = |row: &Line<'_>| signs(row.text).len() <= 2;
        let has_numbers = rows.iter().any(|row| row.text.contains(|c: char| c.is_ascii_digit()));
        if is_rim(&rows[0])
            && is_rim(&rows[rows.len() - 1])
            && (edge.is_ascii_digit() || !has_numbers)
        {
            rows.iter_mut().for_each(|row| row.kind = Kind::OtherLetters);
            adopt(rows);
        }
    }
}

/// Whether some lines have a level's few signs, and are neither XSB, a banner nor a saved game.
fn is_drawing(rows: &[Line<'_>]) -> bool {
    let has_word = |row: &Line<'_>| {
        let mut capitals = row.text.split(' ').filter(|word| word.chars().all(char::is_uppercase));
        let is_word = |word: &str| signs(word).len() > 3;
        row.text.split(|c: char| !c.is_lowercase()).any(is_word)
            || (row.text.contains(' ') && capitals.any(is_word))
    };
    let all = || signs(&String::from_iter(rows.iter().map(|row| row.text)));
    // Where the player is `@`, any other letter is a typo, and gets its own error.
    let is_xsb = |signs: Vec<char>| {
        (signs.contains(&'#') && signs.contains(&'@') && signs.contains(&'$'))
            || signs.iter().all(|&c| LETTERS.contains(c))
    };
    rows.len() > 2
        && rows.iter().any(|row| !matches!(row.kind, Kind::Rows(_) | Kind::EmptyRows(_)))
        && (4..=MOST_SIGNS).contains(&all().len())
        && !is_xsb(all())
        && !rows.iter().any(|row| has_word(row) || is_moves(row.text))
}

/// The different characters of a text, up to one more than a level has.
fn signs(text: &str) -> Vec<char> {
    let mut signs = Vec::new();
    for sign in text.chars().filter(|&c| c != ' ' && c != ',') {
        if !signs.contains(&sign) && signs.len() <= MOST_SIGNS {
            signs.push(sign);
        }
    }
    signs
}

/// Makes rows of a drawing that differs from a good level only in having `X` for its walls.
fn adopt(rows: &mut [Line<'_>]) {
    let cells = || rows.iter().flat_map(|row| row.text.chars());
    let count = |letters: &str| cells().filter(|&c| letters.contains(c)).count();
    if cells().all(|c| "Xx".contains(c) || (LETTERS.contains(c) && c != '#'))
        && rows[0].text.ends_with(['X', 'x'])
        && (count(PLAYERS), count(BOXES)) == (1, count(GOALS))
    {
        rows.iter_mut().for_each(|row| row.kind = Kind::Rows(row.text.replace(['X', 'x'], "#")));
    }
}
