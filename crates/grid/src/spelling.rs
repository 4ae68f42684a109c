//! Reads a text of moves for a puzzle that has no notation of its own.

use std::collections::{HashSet, VecDeque};
use std::hash::Hash;

use puzzle_input::wording::{excerpt, listed};

use crate::Direction;
use crate::notation::{direction, directions, words};

/// How many states are looked at to learn what the moves are called.
const SAMPLE: usize = 1000;

/// Gives the name of each move from a state, and the state that it leads to.
type Moves<'a, S> = &'a dyn Fn(&S) -> Vec<(String, S)>;

/// The names as they are, if they can be played from the first of the `starts`; else in any letter
/// case, with any separators, and with any word for a direction.
pub fn read_moves<S: Clone + Eq + Hash>(
    text: &str,
    starts: &[S],
    moves: Moves<'_, S>,
) -> Result<Vec<String>, String> {
    let exact: Vec<&str> = text.split_whitespace().collect();
    let mut state = starts.first().cloned();
    if exact.iter().all(|word| play(moves, &mut state, word).is_some_and(|name| name == *word)) {
        return Ok(exact.into_iter().map(str::to_owned).collect());
    }

    let (stems, mut words) = (stems(starts, moves), words(text));
    // A piece that is walled in shows no moves at all.
    let has_directions =
        stems.is_empty() || stems.iter().any(|stem| stem.parse::<Direction>().is_ok());
    if stems.iter().any(String::is_empty) {
        // Brackets and commas may be a part of such names.
        words = exact;
    } else if text.contains(char::is_alphabetic) {
        words =
            words.iter().flat_map(|word| word.split('→')).filter(|word| !word.is_empty()).collect();
    }
    let (mut names, mut state) = (Vec::new(), starts.first().cloned());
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
        names.extend(meant.into_iter().map(|word| play(moves, &mut state, &word).unwrap_or(word)));
    }
    Ok(names)
}

/// Plays the move with this name, or else the first that has it in another letter case, and returns its
/// own name. If there is none, the game is over.
fn play<S>(moves: Moves<'_, S>, state: &mut Option<S>, word: &str) -> Option<String> {
    let alike =
        moves(&state.take()?).into_iter().filter(|(name, _)| name.eq_ignore_ascii_case(word));
    let (name, next) = alike.min_by_key(|(name, _)| name != word)?;
    *state = Some(next);
    Some(name)
}

/// The first word of a name: `cw` for `cw@1,2`.
fn stem(name: &str) -> String {
    name.chars().take_while(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect()
}

/// The stems of the moves near the starts, in order.
fn stems<S: Clone + Eq + Hash>(starts: &[S], moves: Moves<'_, S>) -> Vec<String> {
    let (mut seen, mut stems) = (HashSet::new(), Vec::new());
    let mut queue = VecDeque::from(starts.to_vec());
    while let Some(state) = queue.pop_front() {
        for (name, next) in moves(&state) {
            let stem = stem(&name);
            if let Err(place) = stems.binary_search(&stem) {
                stems.insert(place, stem);
            }
            if seen.len() < SAMPLE && seen.insert(next.clone()) {
                queue.push_back(next);
            }
        }
    }
    stems
}
