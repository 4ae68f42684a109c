//! A judge's problem as an entry of the registry, and how its spec becomes one of its puzzle.

use std::sync::LazyLock;

use puzzle_input::Node;
use serde_json::Value;

use super::Plugin;
use crate::engine::Cost;
use crate::generate::layout::Layout;
use crate::grid::{Board, Grid};
use crate::judge::declaration::Judge;
use crate::spec_error::SpecError;

impl Plugin {
    /// The problems that judges have made of this puzzle.
    pub fn problems(&self) -> impl Iterator<Item = &'static Self> + use<> {
        let name = self.name;
        Self::all_problems()
            .iter()
            .filter(move |entry| entry.problem.is_some_and(|(_, puzzle)| puzzle.name == name))
    }

    /// An answer as a judge wants it: an optimal cost, or -1 for none. A problem may have words of its
    /// own, and may give the number of the `case`.
    pub fn answer(&self, case: usize, cost: Option<Cost>) -> String {
        const PLAIN: Judge = Judge::program("", 0, 0);
        let judge = self.problem.map_or(&PLAIN, |(judge, _)| judge);
        let answer = cost.map_or_else(|| judge.unsolvable.to_owned(), |cost| cost.to_string());
        judge.output.replace("{case}", &case.to_string()).replace("{answer}", &answer)
    }

    pub(super) fn all_problems() -> &'static [Self] {
        static ALL: LazyLock<Vec<Plugin>> = LazyLock::new(|| {
            let of =
                |&puzzle: &&'static Plugin| puzzle.judges.iter().map(|judge| puzzle.set_by(judge));
            Plugin::all().iter().flat_map(of).collect()
        });
        &ALL
    }

    /// It leaks the name, and so is called once for each judge.
    fn set_by(&'static self, judge: &'static Judge) -> Self {
        let or = |own: &'static str, other: &'static str| if own.is_empty() { other } else { own };
        Self {
            name: format!("{}-{}", judge.site.unwrap_or(self.name), judge.id).leak(),
            summary: or(judge.english_title, or(judge.title, self.summary)),
            rules: or(judge.rules, self.rules),
            example: judge.example[0],
            appendix: None,
            format: None,
            editor: None,
            layout: judge.layout.or(self.layout),
            judges: &[],
            problem: Some((judge, self)),
            ..*self
        }
    }
}

/// The puzzle's spec for one of a problem. Every cell stays at its place, so errors point right.
pub(super) fn translate<'a>(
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
