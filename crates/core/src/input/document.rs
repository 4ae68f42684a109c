//! The text of one board, and how it becomes a game.

use puzzle_grid::SpecError;
use puzzle_input::{Alphabet, Expect, InputError, Node, Parsed, Source, keys_of};
use serde::de::DeserializeOwned;

use crate::game::Game;
use crate::plugin::Plugin;
use crate::puzzle::Puzzle;

/// The text of one board, cut from its file but not yet read.
#[derive(Clone, Debug)]
pub struct Document {
    pub(super) position: usize,
    pub(super) plugin: Option<&'static Plugin>,
    pub(super) source: Source,
}

/// A loaded document. What could be read of a bad one is still here.
#[derive(Debug)]
pub struct Entry {
    /// Its puzzle.
    pub plugin: Option<&'static Plugin>,
    /// Its `name`.
    pub name: Option<String>,
    /// Its `expect`.
    pub expect: Option<Expect>,
    /// Its board, or why there is none.
    pub game: Result<Game, InputError>,
    /// Remarks on it that cannot change the answer.
    pub warnings: Vec<InputError>,
}

impl Document {
    /// The strict way in, for programs: `text` is one spec in valid JSON. Nothing is guessed about
    /// its form, and nothing in it is repaired.
    ///
    /// ```
    /// # use puzzle_core::input::Document;
    /// let entry = Document::from_json("{'board': 'R.G'}", "request", None).load();
    /// assert_eq!(entry.game.unwrap_err().column(), 2);
    /// ```
    pub fn from_json(text: impl Into<String>, file: &str, plugin: Option<&'static Plugin>) -> Self {
        Self { position: 1, plugin, source: Source::json(text.into(), file) }
    }

    /// The name that its reader was given.
    pub fn file(&self) -> &str {
        self.source.file()
    }

    /// The line on which it starts, counted from 1.
    pub fn line(&self) -> usize {
        self.source.line()
    }

    /// Its position among the boards of its file, counted from 1.
    pub fn level(&self) -> usize {
        self.position
    }

    /// The notes that its file has on it, each with its label, such as `Author`.
    pub fn notes(&self) -> &[(String, String)] {
        self.source.notes()
    }

    /// The solutions that are saved with it, as they were written. They may be wrong.
    pub fn solutions(&self) -> &[String] {
        self.source.solutions()
    }

    /// The moves in its key `solution`, unless its puzzle has that key for something else.
    pub fn solution(&self) -> Result<Option<String>, InputError> {
        self.read(|Parsed { spec, .. }| spec.solution((self.plugin_of(spec)?.keys)()))
    }

    /// Gives a key of the spec a value, written as in YAML, in place of any that it has. An error in
    /// it is said to be in the file `<set>`.
    pub fn set(&mut self, key: &str, value: &str) {
        self.source.set(key, value);
    }

    /// Its `name`, without the work of building its puzzle.
    pub fn name(&self) -> Option<String> {
        self.source.parse().ok()?.spec.name().ok()?
    }

    /// Reads it, and builds its puzzle.
    pub fn load(&self) -> Entry {
        let (mut plugin, mut name, mut expect) = (self.plugin, None, None);
        let mut warnings = self.source.warnings();
        let game = self.read(|parsed @ Parsed { spec, .. }| {
            name = spec.name()?;
            let named = *plugin.insert(self.plugin_of(spec)?);
            self.source.refuse_misread(parsed, (named.keys)(), || named.alphabet())?;
            expect = spec.expect()?;
            let game = named.build(spec)?;
            for warning in game.conventions().warnings() {
                warnings.push(self.source.locate(warning, Some(spec)));
            }
            Ok(game)
        });
        Entry { plugin, name, expect, game, warnings }
    }

    /// An error about the document as a whole, such as one that only its search could find.
    pub fn error(&self, error: SpecError) -> InputError {
        self.source.locate(error, None)
    }

    pub(crate) fn typed<P: Puzzle<Spec: DeserializeOwned>>(&self) -> Result<P, InputError> {
        self.read(|parsed @ Parsed { spec, .. }| {
            if self.plugin.is_some() && self.plugin_of(spec)?.problem.is_some() {
                let error =
                    SpecError::new("this is a spec of a problem, and not of the puzzle itself");
                return Err(error.key("puzzle").help("load it through the problem's `Plugin`"));
            }
            let alphabet = || self.plugin.map_or(Some(Alphabet::unknown()), Plugin::alphabet);
            self.source.refuse_misread(parsed, keys_of::<P::Spec>(), alphabet)?;
            spec.expect()?;
            P::new(spec.read_spec()?)
        })
    }

    /// The registered puzzle that it names.
    pub fn named_plugin(&self) -> Option<&'static Plugin> {
        Plugin::find(&self.source.parse().ok()?.spec.puzzle().ok()??).ok()
    }

    /// Its text, which may hold other boards too.
    pub fn text(&self) -> &str {
        self.source.text()
    }

    /// Gives `work` the spec as a tree, and finds the place of its error. It is for the tools, since
    /// the tree has no stable API.
    pub fn read<T>(
        &self,
        work: impl FnOnce(&Parsed<'_>) -> Result<T, SpecError>,
    ) -> Result<T, InputError> {
        let parsed = self.source.parse().map_err(|error| self.source.locate(error, None))?;
        work(&parsed).map_err(|error| self.source.locate(error, Some(&parsed.spec)))
    }

    /// The puzzle that the spec names, or else the one that the reader was given.
    fn plugin_of(&self, spec: &Node<'_>) -> Result<&'static Plugin, SpecError> {
        let Some(name) = spec.puzzle()? else {
            let help =
                "give the puzzle's name before the file, or write `puzzle: NAME` in the spec";
            let unnamed = || SpecError::new("nothing says which puzzle this is").help(help);
            return self.plugin.ok_or_else(unnamed);
        };
        let named = Plugin::find(&name).map_err(|error| error.into_error().key("puzzle"))?;
        let is_form_of = |problem: &Plugin, plugin: &Plugin| {
            problem.problem.is_some_and(|(_, puzzle)| puzzle.name() == plugin.name())
        };
        let is_plain =
            |problem: &Plugin| problem.problem.is_some_and(|(judge, _)| judge.is_plain());
        match self.plugin {
            // A problem's spec is also one of its puzzle, and the reverse if their boards are alike.
            Some(asked) if is_form_of(named, asked) => Ok(named),
            Some(asked) if is_form_of(asked, named) && is_plain(asked) => Ok(asked),
            Some(asked) if asked.name() != named.name() => {
                let (named, asked) = (named.name(), asked.name());
                let message =
                    format!("the spec names the puzzle `{named}`, but the command names `{asked}`");
                Err(SpecError::new(message)
                    .key("puzzle")
                    .help("correct one of them, or leave one out"))
            }
            _ => Ok(named),
        }
    }
}
