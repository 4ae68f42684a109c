//! One board a line: `board`, or `moves board cluster` as in Michael Fogleman's database.

use puzzle_core::SpecError;
use puzzle_core::input::{Expect, Level};

use crate::spec::MAX_SIDE;

pub(crate) fn read_line(line: &str) -> Option<Level> {
    let offset = |word: &str| word.as_ptr().addr() - line.as_ptr().addr();
    let words: Vec<&str> = line
        .split([' ', '\t', ',', ';'])
        .map(|word| word.trim_matches('"'))
        .filter(|word| !word.is_empty())
        .take(4)
        .collect();
    // No row is this long, so the word is a whole board, though perhaps a damaged one.
    let is_board =
        |word: &str| word.len() > MAX_SIDE && !word.contains([':', '#', '[', '{', '/', '=']);
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    match words[..] {
        [board] if is_board(board) => Some(Level::at(offset(board)).row(offset(board), board)),
        [moves, board, ref rest @ ..]
            if is_board(board) && moves.starts_with(|c: char| c.is_ascii_digit() || c == '-') =>
        {
            let level = Level::at(offset(moves)).row(offset(board), board).key("name", board);
            let malformed = SpecError::new(
                "a database line is `moves board cluster`: a number, the letters and a number",
            );
            Some(match (moves.parse(), rest) {
                (Err(_), _) => level.invalid(offset(moves), malformed),
                (_, [_, extra]) => level.invalid(offset(extra), malformed),
                (_, [cluster]) if !is_number(cluster) => level.invalid(offset(cluster), malformed),
                (Ok(moves), _) => level.expect(Expect::Cost(moves)),
            })
        }
        _ => None,
    }
}
