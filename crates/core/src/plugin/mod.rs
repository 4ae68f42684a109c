//! The registry, in which a puzzle is found by its name.

mod problem;

use std::any::TypeId;
use std::fmt;
use std::sync::LazyLock;

use puzzle_input::wording::{excerpt, listed, nearest, same_name, suggest};
use puzzle_input::{Alphabet, Node, keys_of};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::DeserializeOwned;

use crate::edit::Editor;
use crate::game::Game;
use crate::generate::layout::Layout;
use crate::generate::{AnyGenerator, Generator};
use crate::judge::declaration::Judge;
use crate::printable::printable;
use crate::puzzle::Puzzle;
use crate::spec::{self, Format};
use crate::spec_error::SpecError;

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

/// A puzzle's entry in the registry: its name, its description, and how to build it from a spec.
///
/// Each [`Judge`] of a puzzle has an entry too. It is the puzzle with that problem's name, letters,
/// keys and input.
#[derive(Clone, Copy)]
#[must_use]
pub struct Plugin {
    name: &'static str,
    summary: &'static str,
    rules: &'static str,
    notation: &'static str,
    example: &'static str,
    appendix: Option<fn() -> String>,
    pub(crate) format: Option<Format>,
    judges: &'static [Judge],
    type_id: fn() -> TypeId,
    build: fn(&Node<'_>) -> Result<Game, SpecError>,
    /// The generator that it registered.
    pub generator: Option<&'static dyn AnyGenerator>,
    /// Its letters, if it declared them.
    pub layout: Option<&'static Layout>,
    /// Makes the editor that it registered.
    pub editor: Option<fn() -> Box<dyn Editor>>,
    /// For a problem, its judge and its puzzle.
    pub problem: Option<(&'static Judge, &'static Self)>,
    /// The keys of its puzzle's [`Spec`](Puzzle::Spec).
    pub keys: fn() -> &'static [&'static str],
    /// The JSON Schema of that type. `puzzle-session` makes that of a whole spec from it.
    pub keys_schema: fn(SchemaGenerator) -> Schema,
}

impl Plugin {
    /// The plugin for `P`, with its name on the command line and its line in `puzzle list`.
    pub const fn of<P>(name: &'static str, summary: &'static str) -> Self
    where
        P: Puzzle + 'static,
        P::Spec: DeserializeOwned + JsonSchema,
    {
        Self {
            name,
            summary,
            rules: "",
            notation: "",
            example: "",
            appendix: None,
            format: None,
            generator: None,
            layout: None,
            editor: None,
            judges: &[],
            problem: None,
            type_id: TypeId::of::<P>,
            keys: keys_of::<P::Spec>,
            build: |spec| spec::build::<P>(spec).map(Game::new),
            keys_schema: SchemaGenerator::into_root_schema_for::<P::Spec>,
        }
    }

    /// Adds the rules in words, for `puzzle describe`.
    pub const fn with_rules(self, rules: &'static str) -> Self {
        Self { rules, ..self }
    }

    /// Adds how a move is written, for `puzzle describe`.
    pub const fn with_notation(self, notation: &'static str) -> Self {
        Self { notation, ..self }
    }

    /// Adds a spec that runs, for `puzzle describe`.
    pub const fn with_example(self, example: &'static str) -> Self {
        Self { example, ..self }
    }

    /// Adds tables or drawings, which `puzzle describe` prints last and as they are.
    pub const fn with_appendix(self, appendix: fn() -> String) -> Self {
        Self { appendix: Some(appendix), ..self }
    }

    /// Adds a text format of the puzzle's own, which is then read as it is.
    pub const fn with_format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Adds the letters of a plain grid puzzle, for `puzzle gen`.
    pub const fn with_layout(self, layout: &'static Layout) -> Self {
        Self { layout: Some(layout), ..self }
    }

    /// Adds a way to make boards that a [`Layout`] cannot describe, for `puzzle gen`.
    pub const fn with_generator(self, generator: &'static impl Generator) -> Self {
        Self { generator: Some(generator), ..self }
    }

    /// Adds the puzzle's own way to edit a board in a picture.
    pub const fn with_editor<E: Editor + Default + 'static>(self) -> Self {
        Self { editor: Some(|| Box::new(E::default())), ..self }
    }

    /// Adds the online judges that set this puzzle. Each becomes a [problem](Self::problems) with a
    /// name. The first is the default of `puzzle stress`.
    pub const fn with_judges(self, judges: &'static [Judge]) -> Self {
        Self { judges, ..self }
    }

    /// Every registered puzzle, sorted by name.
    ///
    /// # Panics
    ///
    /// If two have the same name. That is a fault in the program, and no input can cause it.
    pub fn all() -> &'static [&'static Self] {
        static ALL: LazyLock<Vec<&Plugin>> = LazyLock::new(|| {
            let mut all: Vec<&Plugin> = inventory::iter::<Plugin>.into_iter().collect();
            all.sort_by_key(|plugin| plugin.name);
            for (at, plugin) in all.iter().enumerate() {
                let is_taken = all[..at].iter().any(|other| same_name(other.name, plugin.name));
                assert!(!is_taken, "two puzzles are registered as `{}`; rename one", plugin.name);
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
        match (every().find(|plugin| same_name(plugin.name, name)), &numbered[..]) {
            (Some(plugin), _) | (None, &[plugin]) => Ok(plugin),
            _ => {
                let names: Vec<&str> = every().map(|plugin| plugin.name).collect();
                let nearest = nearest(name, &names);
                let help = match (numbered.is_empty(), nearest) {
                    (false, _) => {
                        format!("write one of {}", listed(numbered.iter().map(|entry| entry.name)))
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

    /// Builds the puzzle from the keys of a spec that a program made.
    pub fn build_from(&self, keys: &serde_json::Value) -> Result<Game, SpecError> {
        self.build(&Node::from_value(keys)?)
    }

    pub(crate) fn build(&self, spec: &Node<'_>) -> Result<Game, SpecError> {
        match self.problem {
            Some((judge, _)) => (self.build)(&problem::translate(judge, self.layout, spec)?),
            None => (self.build)(spec),
        }
    }

    /// The letters of its boards. It names them when it reads a board, so it is given an empty one.
    pub fn alphabet(&self) -> Option<Alphabet> {
        self.build(&Node::bare("")).err()?.into_alphabet()
    }

    /// Its name on the command line.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it is, in a line.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// Its rules in words. They may be empty.
    pub fn rules(&self) -> &'static str {
        self.rules
    }

    /// How a move is written. It may be empty.
    pub fn notation(&self) -> &'static str {
        self.notation
    }

    /// A spec that runs, or a problem's input. It may be empty.
    pub fn example(&self) -> &'static str {
        self.example
    }

    /// Its tables or drawings.
    pub fn appendix(&self) -> Option<String> {
        self.appendix.map(|write| write())
    }
}

impl fmt::Debug for Plugin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Plugin").field(&self.name).finish()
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
