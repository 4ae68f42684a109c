//! The text of one board, and how it becomes a game.

use std::sync::Arc;

use puzzle_input::wording::listed;
use puzzle_input::{Error, Node, Source, keys_of};
use serde::de::DeserializeOwned;

use super::InputError;
use crate::game::Game;
use crate::plugin::Plugin;
use crate::puzzle::Puzzle;
use crate::spec::{self, Expect, envelope};
use crate::spec_error::SpecError;

/// The text of one board, cut from its file but not yet read.
#[derive(Clone, Debug)]
pub struct Document {
    pub(super) file: Arc<str>,
    pub(super) plugin: Option<&'static Plugin>,
    pub(super) source: Source,
}

/// A loaded document. What could be read of a bad one is still here.
#[derive(Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Its puzzle.
    pub plugin: Option<&'static Plugin>,
    /// Its `name`.
    pub name: Option<String>,
    /// Its `expect`.
    pub expect: Option<Expect>,
    /// Its board, or why there is none.
    pub game: Result<Game, InputError>,
}

impl Document {
    /// The name that its reader was given.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line on which it starts, counted from 1.
    pub fn line(&self) -> usize {
        self.source.line()
    }

    /// Gives a key of the spec a value, written as in YAML, in place of any that it has.
    pub fn set(&mut self, key: &str, value: &str) {
        self.source.set(key, value);
    }

    /// Its `name`, without the work of building its puzzle.
    pub fn name(&self) -> Option<String> {
        self.source.read(envelope::name).ok().flatten()
    }

    /// Reads it, and builds its puzzle.
    pub fn load(&self) -> Entry {
        let (mut plugin, mut name, mut expect) = (self.plugin, None, None);
        let game = self.read(|spec| {
            name = envelope::name(spec)?;
            let named = *plugin.insert(self.plugin_of(spec)?);
            self.refuse_unreadable(spec, (named.keys)())?;
            expect = envelope::expect(spec)?;
            (named.build)(spec)
        });
        Entry { plugin, name, expect, game }
    }

    /// An error about the document as a whole, such as one that only its search could find.
    pub fn error(&self, error: SpecError) -> InputError {
        self.error_at(error.0, self.source.start())
    }

    pub(crate) fn typed<P: Puzzle<Spec: DeserializeOwned>>(
        &self,
    ) -> Result<(P, Option<Expect>), InputError> {
        self.read(|spec| {
            if self.plugin.is_some() {
                self.plugin_of(spec)?;
            }
            self.refuse_unreadable(spec, keys_of::<P::Spec>())?;
            Ok((spec::build(spec)?, envelope::expect(spec)?))
        })
    }

    pub(crate) fn text(&self) -> &str {
        self.source.text()
    }

    fn read<T>(&self, work: impl FnOnce(&Node<'_>) -> Result<T, Error>) -> Result<T, InputError> {
        self.source.read(work).map_err(|(error, offset)| self.error_at(error, offset))
    }

    fn error_at(&self, error: Error, offset: usize) -> InputError {
        InputError::at(error, &self.file, self.text(), self.source.first_line(), offset)
    }

    fn refuse_unreadable(&self, spec: &Node<'_>, keys: &[&str]) -> Result<(), Error> {
        if let Some(error) = self.source.native_error() {
            return Err(error.clone());
        } else if self.source.is_bare() && !keys.contains(&"board") {
            return Err(Error::new("this is not a spec of this puzzle, which has no `board`")
                .help(format!("its keys are {}", listed(keys))));
        }
        spec.refuse_repeated_keys()
    }

    /// The puzzle that the spec names, or else the one that the reader was given.
    fn plugin_of(&self, spec: &Node<'_>) -> Result<&'static Plugin, Error> {
        let Some(name) = envelope::text(spec, "puzzle")? else {
            let hint =
                "give the puzzle's name before the file, or write `puzzle: NAME` in the spec";
            return self
                .plugin
                .ok_or_else(|| Error::new("nothing says which puzzle this is").help(hint));
        };
        let named = Plugin::find(name.trim()).map_err(|_| {
            let names: Vec<&str> = Plugin::all().iter().map(|plugin| plugin.name()).collect();
            Error::unknown("puzzle", &name, &names).key("puzzle")
        })?;
        match self.plugin {
            Some(asked) if asked.name() != named.name() => {
                let (named, asked) = (named.name(), asked.name());
                let message =
                    format!("the spec names the puzzle `{named}`, but the command names `{asked}`");
                Err(Error::new(message).key("puzzle").help("correct one of them, or leave one out"))
            }
            _ => Ok(named),
        }
    }
}
