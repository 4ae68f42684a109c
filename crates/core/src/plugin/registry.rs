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
        let every = || Self::all().iter().copied().chain(Self::all_problems());
        if let Some(plugin) = every().find(|plugin| same_name(plugin.name(), name)) {
            return Ok(plugin);
        }
        let has_number =
            |entry: &&Self| entry.problem.is_some_and(|(judge, _)| same_name(judge.id, name));
        let names = Vec::from_iter(every().map(Self::name));
        let nearest = nearest(name, &names);
        let help = match (&Vec::from_iter(every().filter(has_number))[..], nearest) {
            (&[problem], _) => return Ok(problem),
            ([], Some(near)) => suggest(name, &[near]),
            ([], None) => suggest(name, &names[..Self::all().len()]),
            (several, _) => {
                format!("write one of {}", listed(several.iter().map(|one| one.name())))
            }
        };
        Err(UnknownPuzzle { name: excerpt(name), nearest, help })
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
