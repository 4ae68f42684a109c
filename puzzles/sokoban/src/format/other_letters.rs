//! Levels that are drawn with other letters than those of XSB. Skipping one in silence would change
//! the numbers of all the levels after it.

use std::collections::BTreeSet;
use std::ops::Range;

use super::line::{Kind, Line};
use crate::spec::{BOXES, GOALS, LETTERS, PLAYERS};

/// The runs of lines that are closed in by one repeated character, and are no banner.
pub(super) fn drawings(lines: &[Line<'_>]) -> Vec<Range<usize>> {
    let (mut found, mut start) = (Vec::new(), 0);
    let edge = |line: &Line<'_>| {
        line.text.trim_start().chars().next().filter(|&wall| line.text.ends_with(wall))
    };
    for rows in lines.chunk_by(|a, b| edge(a) == edge(b)) {
        let is_solid = |row: &Line<'_>| row.text.chars().all(|c| c == ' ' || Some(c) == edge(row));
        let is_word = |word: &str| word.chars().collect::<BTreeSet<char>>().len() > 3;
        let has_word = |row: &Line<'_>| row.text.split(|c: char| !c.is_lowercase()).any(is_word);
        let signs: BTreeSet<char> = rows.iter().flat_map(|row| row.text.chars()).collect();
        if let [first, _, .., last] = rows
            && edge(first).is_some()
            && is_solid(first)
            && is_solid(last)
            && (4..=8).contains(&signs.len())
            && !rows.iter().any(has_word)
        {
            found.push(start..start + rows.len());
        }
        start += rows.len();
    }
    found
}

/// Makes rows of a drawing that differs from a good level only in having `X` for its walls.
pub(super) fn adopt(rows: &mut [Line<'_>]) {
    let cells = || rows.iter().flat_map(|row| row.text.chars());
    let count = |letters: &str| cells().filter(|&c| letters.contains(c)).count();
    if cells().all(|c| "Xx".contains(c) || (LETTERS.contains(c) && c != '#'))
        && rows[0].text.ends_with(['X', 'x'])
        && (count(PLAYERS), count(BOXES)) == (1, count(GOALS))
    {
        rows.iter_mut().for_each(|row| row.kind = Kind::Rows(row.text.replace(['X', 'x'], "#")));
    }
}
