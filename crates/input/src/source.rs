//! The text of one board: how it is parsed, and where in it an error lies.

use std::borrow::Cow;
use std::sync::Arc;

use crate::error::Place;
use crate::locate::{self, Position};
use crate::node::{Node, Value};
use crate::wording::{listed, same_name};
use crate::{Alphabet, Error, InputError, Level, json, sniff, yaml};

/// The text of one board, cut from its file but not yet read.
#[derive(Clone, Debug)]
pub struct Source {
    file: Arc<str>,
    text: Arc<String>,
    pub(crate) start: Position,
    pub(crate) content: Content,
    /// Each is `key=value`.
    settings: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    StrictJson,
    /// JSON; or else YAML, which also has single quotes, bare keys and trailing commas.
    Json,
    Yaml,
    /// A board with no keys.
    Bare,
    Level(Box<Level>),
}

/// A spec as a tree.
#[derive(Clone, Debug)]
pub struct Parsed<'a> {
    /// Its keys and values.
    pub spec: Node<'a>,
    /// Where the comments beside its rows start.
    pub(crate) comments: Vec<usize>,
}

impl Source {
    /// `from` is any position in `text`; the nearer to the board, the faster.
    pub(crate) fn new(file: Arc<str>, text: Arc<String>, from: Position, content: Content) -> Self {
        let start = match &content {
            Content::Level(level) => level.offset(),
            Content::Yaml | Content::Bare => sniff::after_remarks(&text),
            Content::StrictJson | Content::Json => 0,
        };
        Self { file, start: from.moved_to(&text, start), text, content, settings: Vec::new() }
    }

    /// One JSON object, and nothing else.
    pub fn json(text: String, file: &str) -> Self {
        Self::new(file.into(), Arc::new(text), Position::start_of(1), Content::StrictJson)
    }

    /// What errors call its file.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// Its text. It may hold other boards too.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The line on which it starts, counted from 1.
    pub fn line(&self) -> usize {
        self.start.line
    }

    /// Gives a key of the spec a value, written as in YAML, in place of any that it has.
    pub fn set(&mut self, key: &str, value: &str) {
        self.settings.push(format!("{key}={value}"));
    }

    /// The rows of its board, if that was found in a text with no keys.
    pub(crate) fn bare_rows(&self) -> Option<Vec<&str>> {
        Some(self.level()?.board_rows()?.iter().map(|row| &self.text[row.clone()]).collect())
    }

    /// The notes that its file has on it, each with its label.
    pub fn notes(&self) -> &[(String, String)] {
        self.level().map_or(&[], |level| &level.notes)
    }

    /// The solutions that are saved with it.
    pub fn solutions(&self) -> &[String] {
        self.level().map_or(&[], |level| &level.solutions)
    }

    /// The remarks of its reader, which cannot change the answer.
    pub fn warnings(&self) -> Vec<InputError> {
        let warnings = self.level().map_or(&[][..], |level| &level.warnings);
        warnings.iter().map(|warning| self.locate(warning.clone(), None)).collect()
    }

    fn level(&self) -> Option<&Level> {
        if let Content::Level(level) = &self.content { Some(level) } else { None }
    }

    /// Its tree, with the settings in it.
    pub fn parse(&self) -> Result<Parsed<'_>, Error> {
        let only = |spec| Parsed { spec, comments: Vec::new() };
        let mut parsed = match &self.content {
            Content::StrictJson => only(json::parse(&self.text)?),
            Content::Json => {
                json::parse(&self.text).map(only).or_else(|_| yaml::parse(&self.text))?
            }
            Content::Yaml => yaml::parse(&self.text)?,
            Content::Bare => {
                let board = Value::Text(self.text.as_str().into()).at(0);
                only(Value::Map(vec![(("board".into(), 0), board)]).at(0))
            }
            Content::Level(level) => level.parse(&self.text)?,
        };
        if !matches!(parsed.spec.value, Value::Map(_)) {
            let message =
                "a spec is a map of keys, such as `board:`, with a space after each colon";
            return Err(Error::new(message));
        }
        for (key, value) in self.settings.iter().filter_map(|setting| setting.split_once('=')) {
            let text = |_| Value::Text(Cow::Borrowed(value)).at(0);
            parsed.spec.set(key, yaml::parse(value).map_or_else(text, |read| read.spec));
        }
        Ok(parsed)
    }

    /// Fails if the tree is not all that was meant, for a puzzle with these `keys`.
    pub fn refuse_misread(
        &self,
        Parsed { spec, comments }: &Parsed<'_>,
        keys: &[&str],
        alphabet: impl FnOnce() -> Option<Alphabet>,
    ) -> Result<(), Error> {
        if let Some(Level { error, doubt, .. }) = self.level() {
            let doubt = doubt.as_ref().filter(|(key, _)| spec.get(key).is_none());
            error.as_ref().or(doubt.map(|(_, error)| error)).cloned().map_or(Ok(()), Err)?;
        } else if matches!(self.content, Content::Bare) && !keys.contains(&"board") {
            return Err(Error::new("this is not a spec of this puzzle, which has no `board`")
                .help(format!("its keys are {}", listed(keys))));
        }
        if let Some(alphabet) = comments.first().and_then(|_| alphabet()) {
            let refuse = |&at: &usize| yaml::refuse_cells_in_comment(&self.text, at, &alphabet);
            comments.iter().try_for_each(refuse)?;
        }
        spec.refuse_repeated_keys()
    }

    /// Gives an error its place. It may name a part of the `spec` that was parsed.
    pub fn locate(&self, error: Error, spec: Option<&Node<'_>>) -> InputError {
        let key = match &error.place {
            Place::Value(path) | Place::Key(path) => spec
                .zip(path.first())
                .and_then(|(spec, step)| Some(&*spec.entries().get(step.index_in(spec)?)?.0.0)),
            Place::Source(_) => None,
        };
        let sets_key = |setting: &&String| {
            setting.split('=').next().zip(key).is_some_and(|(a, b)| same_name(a, b))
        };
        if let Some(text) = self.settings.iter().rfind(sets_key) {
            let value = text.find('=').filter(|_| !matches!(error.place, Place::Key(_)));
            let position = Position::start_of(1).moved_to(text, value.map_or(0, |at| at + 1));
            return InputError::at(error, "<set>", text, Position { line: 1, ..position });
        }

        // JSON is also YAML, whose parser gives positions.
        let is_json = matches!(self.content, Content::Json | Content::StrictJson);
        let as_yaml = key.filter(|_| is_json).and_then(|_| yaml::parse(&self.text).ok());
        let offset = match (&error.place, as_yaml.as_ref().map(|read| &read.spec).or(spec)) {
            (Place::Source(offset), _) => Some(*offset),
            (Place::Value(path), Some(spec)) => locate::along(&self.text, spec, path, false),
            (Place::Key(path), Some(spec)) => locate::along(&self.text, spec, path, true),
            _ => None,
        };
        let offset = offset.unwrap_or(self.start.offset).min(self.text.trim_end().len());
        InputError::at(error, &self.file, &self.text, self.start.moved_to(&self.text, offset))
    }
}
