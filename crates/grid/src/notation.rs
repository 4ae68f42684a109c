//! Moves as people write them, for `Conventions::split_moves`.

use puzzle_input::printable;
use puzzle_input::wording::excerpt;

use crate::Direction;

/// In the order of [`Direction::ALL`]. Both judges are Korean, and so are many of their users.
const NAMES: [[&str; 4]; 3] = [
    ["up", "right", "down", "left"],
    ["north", "east", "south", "west"],
    ["위", "오른쪽", "아래", "왼쪽"],
];
const SIGNS: [&str; 5] = ["urdl", "nesw", "↑→↓←", "^>v<", "상우하좌"];

/// The words of a list of moves, without its commas, brackets, quotes, arrows and numbering. A
/// comma between two digits stays.
///
/// ```
/// # use puzzle_grid as puzzle_core;
/// let words = puzzle_core::notation::words("1. ['B+3', 'cw@1,2'] -> 2. up.");
/// assert_eq!(words, ["B+3", "cw@1,2", "up"]);
/// ```
pub fn words(text: &str) -> Vec<&str> {
    let is_digit = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let has_brackets = text.contains('(');
    let is_gap = |&(at, c): &(usize, char)| match c {
        ',' => !(is_digit(at.wrapping_sub(1)) && is_digit(at + 1)),
        ')' => has_brackets,
        _ => c.is_whitespace() || ";[]({}\"'“”‘’|".contains(c),
    };
    let (mut words, mut start) = (Vec::new(), 0);
    for (at, gap) in text.char_indices().filter(is_gap).chain([(text.len(), ' ')]) {
        words.extend(text[start..at].split("->").filter(|word| !word.is_empty()));
        start = at + gap.len_utf8();
    }
    let (mut next_number, mut left) = (1, words.len());
    words.retain_mut(|word| {
        let number = word.strip_suffix(['.', ':', ')']).and_then(|digits| digits.parse().ok());
        left -= 1;
        let is_numbering = number == Some(next_number) && left > 0;
        next_number += usize::from(is_numbering);
        *word = word.trim_end_matches('.');
        !is_numbering && !word.is_empty()
    });
    words
}

/// The direction that a word, a compass point, the initial of either or an arrow stands for, in
/// either letter case.
pub fn direction(word: &str) -> Option<Direction> {
    let is_word = |name: &&str| name.eq_ignore_ascii_case(word);
    match NAMES.iter().find_map(|names| names.iter().position(is_word)) {
        Some(index) => Some(Direction::ALL[index]),
        None => directions(word).filter(|run| run.len() == 1).map(|run| run[0]),
    }
}

/// The steps of a path: one direction, or a run of initials or arrows such as `ddr`. A number of up
/// to two digits after a direction repeats it.
///
/// ```
/// # use puzzle_grid as puzzle_core;
/// use puzzle_core::Direction::{Down, Right};
/// assert_eq!(puzzle_core::notation::path("D2r"), Some(vec![Down, Down, Right]));
/// ```
pub fn path(word: &str) -> Option<Vec<Direction>> {
    let is_digit = |c: char| c.is_ascii_digit();
    let (mut steps, mut rest) = (Vec::new(), word);
    while !rest.is_empty() {
        let (signs, after) = rest.split_at(rest.find(is_digit).unwrap_or(rest.len()));
        rest = after.trim_start_matches(is_digit);
        let run = direction(signs).map(|only| vec![only]).or_else(|| directions(signs))?;
        let count: usize = match &after[..after.len() - rest.len()] {
            "" => 1,
            digits => digits.parse().ok().filter(|count| (1..100).contains(count))?,
        };
        let last = *run.last()?;
        steps.extend(run.into_iter().chain(std::iter::repeat_n(last, count - 1)));
    }
    Some(steps)
}

/// A run of initials or arrows of one kind, such as `RDLU`.
pub fn directions(word: &str) -> Option<Vec<Direction>> {
    SIGNS.iter().find_map(|signs| {
        let index = |c: char| signs.chars().position(|sign| sign.eq_ignore_ascii_case(&c));
        word.chars().map(|c| Some(Direction::ALL[index(c)?])).collect()
    })
}

/// A word that is no move, as a message shows it: short, and safe to print.
pub fn shown(word: &str) -> String {
    printable(&excerpt(word)).into_owned()
}
