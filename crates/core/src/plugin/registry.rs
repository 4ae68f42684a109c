//! The registry, in which a puzzle is found by its name.

use std::any::TypeId;
use std::sync::LazyLock;

use puzzle_grid::{SpecError, sort};
use puzzle_input::printable;
use puzzle_input::wording::{excerpt, listed, nearest, same_name, suggest};

use super::entry::Plugin;

/// Registers a [`Plugin`], so that every program that links this crate finds it by name.
///
/// Write it at the top level of the crate, as in
/// `register!(Plugin::of::<Maze>("maze", "Walk from S to G"));`.
#[macro_export]
macro_rules! register {
    ($plugin:expr) => {
        $crate::__submit! { $plugin }
    };
}

inventory::collect!(Plugin);

impl Plugin {
    /// The problems that judges have made of this puzzle.
    pub fn problems(&self) -> impl Iterator<Item = &'static Self> + use<> {
        let name = self.name();
        Self::all_problems()
            .iter()
            .filter(move |entry| entry.problem.is_some_and(|(_, puzzle)| puzzle.name() == name))
    }

    /// Every registered puzzle, sorted by name.
    ///
    /// # Panics
    ///
    /// If two have the same name. That is a fault in the program, and no input can cause it.
    pub fn all() -> &'static [&'static Self] {
        static ALL: LazyLock<Vec<&Plugin>> = LazyLock::new(|| {
            let mut all: Vec<&Plugin> = inventory::iter::<Plugin>.into_iter().collect();
            sort::by_key(&mut all, |plugin| plugin.name());
            for (at, plugin) in all.iter().enumerate() {
                let is_taken = all[..at].iter().any(|other| same_name(other.name(), plugin.name()));
                assert!(!is_taken, "two puzzles are registered as `{}`; rename one", plugin.name());
            }
            all
        });
        &ALL
    }

    /// The puzzle or the problem with this name, in either letter case; or the problem with this
    /// number, if only one has it.
    pub fn find(name: &str) -> Result<&'static Self, UnknownPuzzle> {
        let (puzzles, problems) = (Self::all().iter().copied(), Self::all_problems());
        let every = || puzzles.clone().chain(problems);
        let has_number =
            |entry: &&Self| entry.problem.is_some_and(|(judge, _)| same_name(judge.id, name));
        let numbered: Vec<&Self> = problems.iter().filter(has_number).collect();
        match (every().find(|plugin| same_name(plugin.name(), name)), &numbered[..]) {
            (Some(plugin), _) | (None, &[plugin]) => Ok(plugin),
            _ => {
                let names: Vec<&str> = every().map(|plugin| plugin.name()).collect();
                let nearest = nearest(name, &names);
                let help = match (numbered.is_empty(), nearest) {
                    (false, _) => {
                        format!(
                            "write one of {}",
                            listed(numbered.iter().map(|entry| entry.name()))
                        )
                    }
                    (true, Some(near)) => suggest(name, &[near]),
                    (true, None) => suggest(name, &names[..Self::all().len()]),
                };
                Err(UnknownPuzzle { name: excerpt(name), nearest, help })
            }
        }
    }

    /// The plugin that `P` is registered with, if it is.
    pub(crate) fn of_type<P: 'static>() -> Option<&'static Self> {
        Self::all().iter().copied().find(|plugin| (plugin.type_id)() == TypeId::of::<P>())
    }

    fn all_problems() -> &'static [Self] {
        static ALL: LazyLock<Vec<Plugin>> = LazyLock::new(|| {
            let of =
                |&puzzle: &&'static Plugin| puzzle.judges.iter().map(|judge| puzzle.set_by(judge));
            Plugin::all().iter().flat_map(of).collect()
        });
        &ALL
    }
}

/// No puzzle has the name that was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown puzzle `{}`; {help}", printable(name))]
pub struct UnknownPuzzle {
    name: String,
    nearest: Option<&'static str>,
    help: String,
}

impl UnknownPuzzle {
    /// The name that was probably meant.
    pub fn nearest(&self) -> Option<&'static str> {
        self.nearest
    }

    pub(crate) fn into_error(self) -> SpecError {
        SpecError::new(format!("unknown puzzle `{}`", self.name)).help(self.help)
    }
}
