//! The text of one board, and how it becomes a game.

use std::borrow::Cow;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::node::{self, Node, Role};
use super::yaml::Prepared;
use super::{Expect, InputError, Level, SpecReader, envelope, locate, sniff};
use crate::spec_error::{Place, Step};
use crate::{Game, Plugin, Puzzle, SpecError};

/// The text of one board, cut from its file but not yet read.
#[derive(Clone, Debug)]
pub struct Document {
    file: Arc<str>,
    plugin: Option<&'static Plugin>,
    text: Arc<String>,
    first_line: usize,
    content: Content,
    settings: Vec<(String, String)>,
}

#[derive(Clone, Debug)]
pub(super) enum Content {
    Json,
    Yaml,
    /// A board with no keys.
    Bare,
    Native(Level),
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

/// How a document was parsed, which is how places in it are found.
enum Syntax<'a> {
    Json,
    Yaml(&'a Prepared<'a>),
    Bare,
    Native(&'a Level),
}

impl Document {
    pub(super) fn new(
        file: Arc<str>,
        plugin: Option<&'static Plugin>,
        mut text: Arc<String>,
        first_line: usize,
        content: Content,
    ) -> Self {
        if !matches!(content, Content::Native(_)) && !text.is_ascii() {
            text = Arc::new(text.split_inclusive('\n').map(undo_typography).collect());
        }
        Self { file, plugin, text, first_line, content, settings: Vec::new() }
    }

    /// The name that its reader was given.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line on which it starts, counted from 1.
    pub fn line(&self) -> usize {
        let before = &self.text.as_bytes()[..self.start().min(self.text.len())];
        self.first_line + memchr::memchr_iter(b'\n', before).count()
    }

    /// Gives a key of the spec a value, written as in YAML, in place of any that it has.
    pub fn set(&mut self, key: &str, value: &str) {
        self.settings.push((key.to_owned(), value.to_owned()));
    }

    /// Its `name`, without the work of building its puzzle.
    pub fn name(&self) -> Option<String> {
        self.read(envelope::name).ok().flatten()
    }

    /// Reads it, and builds its puzzle.
    pub fn load(&self) -> Entry {
        let (mut plugin, mut name, mut expect) = (self.plugin, None, None);
        let game = self.read(|spec| {
            name = envelope::name(spec)?;
            let named = envelope::plugin(spec, self.plugin)?;
            plugin = Some(named);
            self.refuse_unreadable(spec, (named.keys)())?;
            expect = envelope::expect(spec)?;
            (named.build)(SpecReader::of_spec(spec))
        });
        Entry { plugin, name, expect, game }
    }

    /// An error about the document as a whole, such as one that only its search could find.
    pub fn error(&self, error: SpecError) -> InputError {
        InputError::at(error, &self.file, &self.text, self.first_line, self.start())
    }

    pub(crate) fn typed<P: Puzzle<Spec: DeserializeOwned>>(
        &self,
    ) -> Result<(P, Option<Expect>), InputError> {
        self.read(|spec| {
            if self.plugin.is_some() {
                envelope::plugin(spec, self.plugin)?;
            }
            self.refuse_unreadable(spec, super::keys_of::<P::Spec>())?;
            Ok((SpecReader::of_spec(spec).build()?, envelope::expect(spec)?))
        })
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    fn start(&self) -> usize {
        match &self.content {
            Content::Native(level) => level.offset,
            _ => {
                let remarks =
                    self.text.split_inclusive('\n').take_while(|line| sniff::is_remark(line));
                Some(remarks.map(str::len).sum())
                    .filter(|&start| start < self.text.len())
                    .unwrap_or(0)
            }
        }
    }

    fn refuse_unreadable(&self, spec: &Node<'_>, keys: &[&str]) -> Result<(), SpecError> {
        match &self.content {
            Content::Native(Level { error: Some(error), .. }) => Err(error.clone()),
            Content::Bare if !keys.contains(&"board") => {
                Err(SpecError::new("this is not a spec of this puzzle, which has no `board`")
                    .help(format!("its keys are {}", crate::wording::listed(keys))))
            }
            _ => spec.refuse_repeated_keys(),
        }
    }

    /// Parses the text, gives it to `work`, and finds the place of any error.
    fn read<T>(
        &self,
        work: impl FnOnce(&Node<'_>) -> Result<T, SpecError>,
    ) -> Result<T, InputError> {
        let unparsed = |error: SpecError| self.place(error, &Node::Null, &Syntax::Bare);
        let prepared: Prepared<'_>;
        let (spec, syntax) = match &self.content {
            Content::Native(level @ Level { error: Some(error), .. })
                if level.node().child(0).is_none() =>
            {
                return Err(unparsed(error.clone()));
            }
            Content::Native(level) => (level.node(), Syntax::Native(level)),
            Content::Bare => {
                (Node::Map(vec![(Cow::Borrowed("board"), Node::Bare(&self.text))]), Syntax::Bare)
            }
            Content::Yaml => {
                prepared = Prepared::new(&self.text).map_err(unparsed)?;
                (prepared.parse().map_err(unparsed)?, Syntax::Yaml(&prepared))
            }
            Content::Json => match node::from_json(&self.text, Role::Spec) {
                Ok(spec) => (spec, Syntax::Json),
                // Single quotes, bare keys and trailing commas are not JSON, but they are YAML.
                Err(error) => {
                    prepared = Prepared::flow(&self.text).map_err(|_| unparsed(error.clone()))?;
                    let is_json = self.text.trim_start()[1..].trim_start().starts_with('"');
                    let spec = prepared
                        .parse()
                        .map_err(|other| unparsed(if is_json { error } else { other }))?;
                    (spec, Syntax::Yaml(&prepared))
                }
            },
        };
        if !matches!(spec, Node::Map(_)) {
            return Err(self.error(SpecError::new(
                "a spec is a map of keys, such as `board:`, with a space after each colon",
            )));
        }

        let mut spec: Node<'_> = spec;
        for (key, value) in &self.settings {
            spec.set(key, node::from_yaml(value).unwrap_or(Node::Text(Cow::Borrowed(value))));
        }
        work(&spec).map_err(|error| self.place(error, &spec, &syntax))
    }

    fn place(&self, error: SpecError, spec: &Node<'_>, syntax: &Syntax<'_>) -> InputError {
        let find = |path: &[Step], on_key: bool| {
            let path = locate::positions(spec, path);
            match syntax {
                _ if path.is_empty() => None,
                Syntax::Json => locate::in_json(&self.text, &path, on_key),
                Syntax::Yaml(prepared) => locate::in_yaml(&prepared.text, &path, on_key),
                Syntax::Bare | Syntax::Native(_) => None,
            }
        };
        let offset = match (&error.place, syntax) {
            (Place::Source(offset), _) | (Place::Board(offset), Syntax::Bare) => Some(*offset),
            (Place::Value(path), _) => find(path, false),
            (Place::Key(path), _) => find(path, true),
            (Place::Board(offset), Syntax::Native(level)) => self.place_in_level(level, *offset),
            (Place::Board(offset), _) => {
                let (start, is_quoted) = match syntax {
                    Syntax::Yaml(Prepared { board_start: Some(start), is_block, .. }) => {
                        (Some(*start), !is_block)
                    }
                    _ => (find(&[Step::Key("board".to_owned())], false), true),
                };
                let board = spec
                    .get("board")
                    .map(|(_, board)| locate::board_text(board))
                    .unwrap_or_default();
                start.map(|start| {
                    start
                        + locate::in_board(&self.text[start..], &board, *offset, is_quoted)
                            .unwrap_or(0)
                })
            }
        };
        let offset = offset.unwrap_or_else(|| self.start()).min(self.text.trim_end().len());
        InputError::at(error, &self.file, &self.text, self.first_line, offset)
    }

    fn place_in_level(&self, level: &Level, mut offset: usize) -> Option<usize> {
        for (start, row) in &level.rows {
            if offset <= row.len() {
                // A row that the format unpacked has no columns to point to.
                let is_verbatim = self.text.get(*start..)?.starts_with(row.as_str());
                return Some(start + if is_verbatim { offset } else { 0 });
            }
            offset -= row.len() + 1;
        }
        None
    }
}

/// Takes back what a word processor does to quotes and dots, except in a board's name.
fn undo_typography(line: &str) -> Cow<'_, str> {
    let has_straight_quotes = line.contains(['"', '\'']);
    let is_name =
        sniff::key_and_value(line).is_some_and(|(key, _)| key.eq_ignore_ascii_case("name"));
    if line.is_ascii() || is_name || (has_straight_quotes && line.contains("name")) {
        return Cow::Borrowed(line);
    }
    let line = line.replace('…', "...");
    Cow::Owned(if has_straight_quotes {
        line
    } else {
        line.replace(['“', '”'], "\"").replace(['‘', '’'], "'")
    })
}
