//! The section `SOUNDS`, which is only checked.

use super::lines::{Fault, Span};
use super::names::Names;

const EVENTS: [&str; 10] = [
    "cancel",
    "closemessage",
    "endgame",
    "endlevel",
    "restart",
    "showmessage",
    "startgame",
    "startlevel",
    "titlescreen",
    "undo",
];
const VERBS: [&str; 5] = ["action", "cantmove", "create", "destroy", "move"];
const DIRECTIONS: [&str; 7] =
    ["up", "down", "left", "right", "horizontal", "vertical", "orthogonal"];

/// Whether a word is a command that plays a sound.
pub(super) fn is_command(word: &str) -> bool {
    word.strip_prefix("sfx").and_then(|number| number.parse::<u8>().ok()).is_some_and(|n| n <= 10)
}

/// A sound is an event, or an object and what it does; and then a number. PuzzleScript passes over a line
/// with one word, or none.
pub(super) fn check(mut line: Span<'_>, names: &Names) -> Result<(), Fault> {
    let first = line.name();
    let is_event = EVENTS.contains(&first.text) || is_command(first.text);
    if first.text.is_empty()
        || ((is_event || names.find(first.text).is_some()) && line.text.is_empty())
    {
        return Ok(());
    } else if !is_event {
        names.get(first)?;
        let verb = line.name();
        if !VERBS.contains(&verb.text) {
            return Err(verb.unknown("event", &VERBS));
        }
        while DIRECTIONS.iter().any(|direction| line.skip(direction)) {}
    }
    match line.take_while(|c| c.is_ascii_digit()).text {
        "" => Err(line.expected("the number of a sound")),
        _ => line.end(),
    }
}
