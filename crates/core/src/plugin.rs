//! The registry, in which a puzzle is found by its name.

use std::any::TypeId;
use std::sync::LazyLock;

use puzzle_input::wording::{excerpt, nearest, same_name, suggest};
use puzzle_input::{Alphabet, Error, Node, keys_of};
use schemars::{JsonSchema, Schema};
use serde::de::DeserializeOwned;

use crate::draft::{AnyGenerator, Generator, Judge, Layout};
use crate::game::Game;
use crate::printable::printable;
use crate::puzzle::Puzzle;
use crate::spec::{self, Format, envelope};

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
#[derive(Clone, Copy, Debug)]
pub struct Plugin {
    name: &'static str,
    summary: &'static str,
    rules: &'static str,
    notation: &'static str,
    example: &'static str,
    appendix: Option<fn() -> String>,
    pub(crate) format: Option<Format>,
    pub(crate) generator: Option<&'static dyn AnyGenerator>,
    pub(crate) layout: Option<&'static Layout>,
    pub(crate) judges: &'static [Judge],
    type_id: fn() -> TypeId,
    pub(crate) keys: fn() -> &'static [&'static str],
    pub(crate) build: fn(&Node<'_>) -> Result<Game, Error>,
    schema: fn() -> Schema,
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
            judges: &[],
            type_id: TypeId::of::<P>,
            keys: keys_of::<P::Spec>,
            build: |spec| spec::build::<P>(spec).map(Game::new),
            schema: envelope::schema_of::<P::Spec>,
        }
    }

    /// Adds the rules in words, for `puzzle describe`.
    #[must_use]
    pub const fn with_rules(self, rules: &'static str) -> Self {
        Self { rules, ..self }
    }

    /// Adds how a move is written, for `puzzle describe`.
    #[must_use]
    pub const fn with_notation(self, notation: &'static str) -> Self {
        Self { notation, ..self }
    }

    /// Adds a spec that runs, for `puzzle describe`.
    #[must_use]
    pub const fn with_example(self, example: &'static str) -> Self {
        Self { example, ..self }
    }

    /// Adds tables or drawings, which `puzzle describe` prints last and as they are.
    #[must_use]
    pub const fn with_appendix(self, appendix: fn() -> String) -> Self {
        Self { appendix: Some(appendix), ..self }
    }

    /// Adds a text format of the puzzle's own, which is then read as it is.
    #[must_use]
    pub const fn with_format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Adds the letters of a plain grid puzzle, for `puzzle gen`.
    #[must_use]
    pub const fn with_layout(self, layout: &'static Layout) -> Self {
        Self { layout: Some(layout), ..self.with_generator(layout) }
    }

    /// Adds a way to make boards that a [`Layout`] cannot describe, for `puzzle gen`.
    #[must_use]
    pub const fn with_generator(self, generator: &'static impl Generator) -> Self {
        Self { generator: Some(generator), ..self }
    }

    /// Adds the online judges that set this puzzle, for `puzzle stress`. The first is the default.
    ///
    /// # Panics
    ///
    /// If [`with_layout`](Self::with_layout) did not come first. In a registration, that stops the
    /// build.
    #[must_use]
    pub const fn with_judges(self, judges: &'static [Judge]) -> Self {
        assert!(self.layout.is_some(), "call `with_layout` before `with_judges`");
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

    /// The puzzle with this name, in either letter case.
    pub fn find(name: &str) -> Result<&'static Self, UnknownPuzzle> {
        Self::all().iter().copied().find(|plugin| same_name(plugin.name, name)).ok_or_else(|| {
            let names: Vec<&str> = Self::all().iter().map(|plugin| plugin.name).collect();
            UnknownPuzzle {
                name: excerpt(name),
                nearest: nearest(name, &names),
                help: suggest(name, &names),
            }
        })
    }

    /// The plugin that `P` is registered with, if it is.
    pub(crate) fn of_type<P: 'static>() -> Option<&'static Self> {
        Self::all().iter().copied().find(|plugin| (plugin.type_id)() == TypeId::of::<P>())
    }

    /// Builds the puzzle from the keys of a spec that a program made.
    pub(crate) fn build_from(&self, keys: &serde_json::Value) -> Result<Game, Error> {
        (self.build)(&Node::from_value(keys)?)
    }

    /// The letters of its boards. It names them when it reads a board, so it is given an empty one.
    pub(crate) fn alphabet(&self) -> Option<Alphabet> {
        (self.build)(&Node::bare("")).err()?.into_alphabet()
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

    /// A spec that runs. It may be empty.
    pub fn example(&self) -> &'static str {
        self.example
    }

    /// Its tables or drawings.
    pub fn appendix(&self) -> Option<String> {
        self.appendix.map(|write| write())
    }

    /// The JSON Schema of its specs.
    pub fn schema(&self) -> Schema {
        let mut schema = (self.schema)();
        schema.insert("title".to_owned(), self.name.into());
        schema.insert("description".to_owned(), self.summary.into());
        if let Some(serde_json::Value::Object(key)) = schema.pointer_mut("/properties/puzzle") {
            key.insert("const".to_owned(), self.name.into());
        }
        schema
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
}
