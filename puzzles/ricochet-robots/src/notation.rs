//! Reads moves as players and other solvers write them: `blue:down`, `Blue Down`, `bS` or `b↓`.

use std::cmp::Reverse;
use std::sync::Arc;

use puzzle_core::notation::{direction, shown};
use puzzle_core::{Direction, sort};

use crate::rules::Move;

/// Numbers and punctuation between moves are skipped, as in DriftingDroids' `1: bS (2,3) -> (2,9)`.
pub(crate) fn read(names: &[Arc<str>], text: &str) -> Result<Vec<Move>, String> {
    let initial = |name: &str| name[..name.ceil_char_boundary(1)].to_lowercase();
    let mut spellings: Vec<(String, &Arc<str>)> = Vec::new();
    for name in names {
        spellings.push((name.to_lowercase(), name));
        if names.iter().filter(|other| initial(other) == initial(name)).count() == 1 {
            spellings.push((initial(name), name));
        }
    }
    sort::by_key(&mut spellings, |(spelling, _)| Reverse(spelling.len()));

    let (text, mut moves) = (text.to_lowercase(), Vec::new());
    let mut rest = text.as_str();
    while let Some(first) = rest.chars().next() {
        let found = spellings.iter().find_map(|(spelling, robot)| {
            let (direction, after) = leading_direction(rest.strip_prefix(spelling)?)?;
            Some((Move { robot: Arc::clone(robot), direction }, after))
        });
        if let Some((r#move, after)) = found {
            moves.push(r#move);
            rest = after;
        } else if first.is_alphabetic() || "↑↓←".contains(first) {
            let word = rest.split_whitespace().next().unwrap_or_default();
            return Err(format!(
                "move {}, at `{}`, is not a robot and a direction, as in `{}:up`; the robots are {}",
                moves.len() + 1,
                shown(word),
                names[0],
                names.join(", ")
            ));
        } else {
            rest = &rest[first.len_utf8()..];
        }
    }
    if moves.is_empty() && text.contains(|c: char| !c.is_whitespace() && !"[]".contains(c)) {
        return Err(format!("a move is a robot and a direction, as in `{}:up`", names[0]));
    }
    Ok(moves)
}

/// The direction that `text` starts with, after any punctuation, and the text that follows.
fn leading_direction(text: &str) -> Option<(Direction, &str)> {
    let is_gap = |c: char| c.is_whitespace() || ":-_=,\"'".contains(c);
    let text = text.trim_start().strip_prefix("->").unwrap_or(text).trim_start_matches(is_gap);
    let letters = text.char_indices().take(8).take_while(|(_, c)| c.is_alphabetic());
    let word = letters.last().map_or(0, |(at, c)| at + c.len_utf8());
    // A sign may have the next move right after it, as in `bSgE`.
    let mut ends = [word, text.ceil_char_boundary(1)].into_iter().filter(|&end| end > 0);
    ends.find_map(|end| Some((direction(&text[..end])?, &text[end..])))
}
