//! How the spec of a judge's problem becomes one of its puzzle.

use puzzle_grid::{Board, Grid, SpecError};
use puzzle_input::Node;
use serde_json::Value;

use super::declaration::Judge;
use crate::generate::layout::Layout;

/// The puzzle's spec for one of a problem. Every cell stays at its place, so errors point right.
pub(crate) fn translate<'a>(
    judge: &Judge,
    layout: Option<&Layout>,
    spec: &Node<'a>,
) -> Result<Node<'a>, SpecError> {
    let mut spec = spec.clone();
    if let Some(layout) = layout
        && let Some(board) = spec.read_key::<Board>("board")?
    {
        let letters = layout.letters();
        board.read(&letters).and_then(|grid| check_pieces(layout, &grid))?;
        spec.respell("board", &letters, judge.letters);
    }
    if let Some(missing) = judge.form.arguments().find(|argument| spec.get(argument.key).is_none())
    {
        let (key, word) = (missing.key, missing.word);
        return Err(SpecError::new(format!(
            "this problem needs the key `{key}`, which is its {word}"
        )));
    }
    for (key, value) in judge.fixed_keys()? {
        match spec.read_key::<Value>(&key).transpose() {
            None => spec.add(key, value)?,
            Some(Ok(given)) if given == value => {}
            Some(_) => {
                let error =
                    SpecError::new(format!("in this problem, `{key}` is always {value}")).key(&key);
                return Err(
                    error.help("leave the key out, or name the puzzle in place of the problem")
                );
            }
        }
    }
    Ok(spec)
}

/// Checks that a board has all the pieces, and no more of them than it may.
fn check_pieces(layout: &Layout, grid: &Grid) -> Result<(), SpecError> {
    layout.pieces.chars().try_for_each(|letter| {
        let count = layout.pieces.matches(letter).count();
        match grid.find_exactly(letter, count) {
            Err(error) if !layout.any_number.contains(letter) => Err(error),
            Err(error) if grid.find_all(letter).nth(count - 1).is_none() => {
                Err(error.help(format!("a board has at least {count} `{letter}`")))
            }
            _ => Ok(()),
        }
    })
}
