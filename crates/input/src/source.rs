//! The text of one board: how it is parsed, and where in it an error lies.

use std::borrow::Cow;
use std::sync::Arc;

use crate::error::{Place, Step};
use crate::node::{self, Node, Role};
use crate::yaml::Prepared;
use crate::{Error, Level, locate, sniff};

/// The text of one board, cut from its file but not yet read.
#[derive(Clone, Debug)]
pub struct Source {
    text: Arc<String>,
    first_line: usize,
    content: Content,
    settings: Vec<(String, String)>,
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Json,
    Yaml,
    /// A board with no keys.
    Bare,
    Native(Level),
}

/// How a source was parsed, which is how places in it are found.
enum Syntax<'a> {
    Json,
    Yaml(&'a Prepared<'a>),
    Bare,
    Native(&'a Level),
}

impl Source {
    pub(crate) fn new(mut text: Arc<String>, first_line: usize, content: Content) -> Self {
        if !matches!(content, Content::Native(_)) && !text.is_ascii() {
            text = Arc::new(text.split_inclusive('\n').map(undo_typography).collect());
        }
        Self { text, first_line, content, settings: Vec::new() }
    }

    /// Its text. A level of a native file has the text of that whole file.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The line of its file on which [`text`](Self::text) starts, counted from 1.
    pub fn first_line(&self) -> usize {
        self.first_line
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

    /// The byte of its text at which it starts, after any comments.
    pub fn start(&self) -> usize {
        match &self.content {
            Content::Native(level) => level.offset,
            Content::Json if self.text.starts_with('{') => 0,
            _ => {
                let remarks =
                    self.text.split_inclusive('\n').take_while(|line| sniff::is_remark(line));
                Some(remarks.map(str::len).sum())
                    .filter(|&start| start < self.text.len())
                    .unwrap_or(0)
            }
        }
    }

    /// Whether it is a board with no keys.
    pub fn is_bare(&self) -> bool {
        matches!(self.content, Content::Bare)
    }

    /// What its native format found wrong with it. Some of its keys may still be read.
    pub fn native_error(&self) -> Option<&Error> {
        match &self.content {
            Content::Native(level) => level.error.as_ref(),
            _ => None,
        }
    }

    /// Parses the text and gives it to `work`. An error comes with the byte that it points to.
    pub fn read<T>(
        &self,
        work: impl FnOnce(&Node<'_>) -> Result<T, Error>,
    ) -> Result<T, (Error, usize)> {
        let unparsed = |error: Error| self.place(error, &Node::Null, &Syntax::Bare);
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
            return Err(unparsed(Error::new(
                "a spec is a map of keys, such as `board:`, with a space after each colon",
            )));
        }

        let mut spec: Node<'_> = spec;
        for (key, value) in &self.settings {
            spec.set(key, node::from_yaml(value).unwrap_or(Node::Text(Cow::Borrowed(value))));
        }
        work(&spec).map_err(|error| self.place(error, &spec, &syntax))
    }

    fn place(&self, error: Error, spec: &Node<'_>, syntax: &Syntax<'_>) -> (Error, usize) {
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
        (error, offset)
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
