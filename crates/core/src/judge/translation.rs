//! How the spec of a judge's problem becomes one of its puzzle.

use puzzle_grid::{Board, Layout, SpecError};
use puzzle_input::Node;
use serde_json::Value;

use super::declaration::Judge;

/// The puzzle's spec for one of a problem.
pub(crate) fn translate<'a>(
    judge: &Judge,
    layout: Option<&Layout>,
    spec: &Node<'a>,
) -> Result<Node<'a>, SpecError> {
    let mut spec = spec.clone();
    if let Some(layout) = layout
        && let Some(board) = spec.read_key::<Board>("board")?
    {
        let grid = layout.read(board)?;
        let [own, puzzle] = judge.letters;
        if !own.is_empty() {
            spec.add("board".to_owned(), grid.respelled(own, puzzle).into())?;
        }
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
