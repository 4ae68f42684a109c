//! Reads a text of moves.

use std::collections::{BTreeSet, HashSet, VecDeque};

use puzzle_grid::Direction;
use puzzle_grid::notation::{direction, directions, words};
use puzzle_input::wording::{excerpt, listed};

use super::any_puzzle::AnyPuzzle;
use super::values::AnyState;

/// How many states are looked at to learn what a puzzle's moves are called.
const SAMPLE: usize = 1000;

/// The names in the puzzle's own notation, if it has one. Else the names as they are, if they can be
/// played; else in any letter case, with any separators, and with any word for a direction.
pub(crate) fn read_moves(puzzle: &dyn AnyPuzzle, text: &str) -> Result<Vec<String>, String> {
    if let Some(read) = puzzle.conventions().split_moves(text) {
        return read;
    }
    let exact: Vec<&str> = text.split_whitespace().collect();
    let mut state = Some(puzzle.start());
    if exact.iter().all(|word| play(puzzle, &mut state, |name| name == *word).is_some()) {
        return Ok(exact.into_iter().map(str::to_owned).collect());
    }

    let (stems, mut words) = (stems(puzzle), words(text));
    // A piece that is walled in shows no moves at all.
    let has_directions =
        stems.is_empty() || stems.iter().any(|stem| stem.parse::<Direction>().is_ok());
    if stems.contains("") {
        // Brackets and commas may be a part of such names.
        words = exact;
    } else if text.contains(char::is_alphabetic) {
        words =
            words.iter().flat_map(|word| word.split('→')).filter(|word| !word.is_empty()).collect();
    }
    let (mut names, mut state) = (Vec::new(), Some(puzzle.start()));
    for word in words {
        let meant = match direction(word).map(|only| vec![only]).or_else(|| directions(word)) {
            _ if !has_directions || stems.contains(&stem(word)) => vec![word.to_owned()],
            Some(run) => run.iter().map(ToString::to_string).collect(),
            None if stems.is_empty() => vec![word.to_owned()],
            None => {
                let (word, known) = (excerpt(word), listed(&stems));
                return Err(format!("`{word}` is not a move; the moves on this board are {known}"));
            }
        };
        for word in meant {
            let played = play(puzzle, &mut state.clone(), |name| name == word).unwrap_or_default();
            let is_meant = |name: &str| {
                if played.is_empty() { name.eq_ignore_ascii_case(&word) } else { name == played }
            };
            names.push(play(puzzle, &mut state, is_meant).unwrap_or(word));
        }
    }
    Ok(names)
}

/// Plays the first move whose name is `wanted`. If there is none, the game is over.
fn play(
    puzzle: &dyn AnyPuzzle,
    state: &mut Option<AnyState>,
    wanted: impl Fn(&str) -> bool,
) -> Option<String> {
    let (name, next, _) =
        puzzle.named_moves(&state.take()?).into_iter().find(|(name, ..)| wanted(name))?;
    *state = Some(next);
    Some(name)
}

/// The first word of a name: `cw` for `cw@1,2`.
fn stem(name: &str) -> String {
    name.chars().take_while(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect()
}

/// The stems of the moves near the start.
fn stems(puzzle: &dyn AnyPuzzle) -> BTreeSet<String> {
    let mut seen = HashSet::new();
    let mut queue: VecDeque<AnyState> =
        puzzle.starts().into_iter().map(|(start, _)| start).collect();
    let mut stems = BTreeSet::new();
    while let Some(state) = queue.pop_front() {
        puzzle.moves(&state, &mut |r#move, next, _| {
            stems.insert(stem(&r#move.to_string()));
            if seen.len() < SAMPLE && seen.insert(next.clone()) {
                queue.push_back(next);
            }
        });
    }
    stems
}
