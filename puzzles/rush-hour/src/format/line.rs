//! One board a line, in Michael Fogleman's forms: `board`, `moves board cluster` as in his
//! database, and `board/moves` as in a link to his site.

use puzzle_core::SpecError;
use puzzle_core::input::{Expect, Level};

use super::{fields, offset};
use crate::spec::MAX_SIDE;

pub(super) fn read(line: &str) -> Option<Level> {
    let at = |word: &str| offset(word, line);
    let words: Vec<&str> = fields(line).take(4).collect();
    // No row is this long, even with an exit mark. So the word is a board, perhaps a damaged one.
    let is_board =
        |word: &str| word.len() > MAX_SIDE + 1 && !word.contains([':', '#', '[', '{', '/', '=']);
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let level = |start: &str, board: &str| Level::at(at(start)).row(at(board), board);
    match words[..] {
        [board] if is_board(board) => Some(level(board, board)),
        [link] => {
            let end = link
                .split_once('#')
                .filter(|parts| parts.0.contains('/'))
                .map_or(link, |parts| parts.1);
            let (board, moves) = end.split_once('/').unwrap_or((end, ""));
            let level = (is_board(board) && is_number(moves)).then(|| level(link, board))?;
            let level = level.key("name", board);
            Some(moves.parse().map(Expect::Cost).into_iter().fold(level, Level::expect))
        }
        [moves, board, ref rest @ ..]
            if is_board(board) && moves.starts_with(|c: char| c.is_ascii_digit() || c == '-') =>
        {
            let level = level(moves, board).key("name", board);
            let malformed = SpecError::new(
                "a database line is `moves board cluster`: a number, the letters and a number",
            );
            // The enumerator adds a fourth column, of numbers with commas between them.
            Some(match (moves.parse(), rest.iter().find(|word| !is_number(word))) {
                (Err(_), _) => level.invalid(at(moves), malformed),
                (_, Some(extra)) => level.invalid(at(extra), malformed),
                (Ok(moves), None) => level.expect(Expect::Cost(moves)),
            })
        }
        _ => None,
    }
}
