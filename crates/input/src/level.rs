//! A board that has already been read: by a puzzle's own format, or from a text that holds several.

use std::ops::Range;

use serde::Serialize;

use crate::node::{Node, Value};
use crate::{Error, Expect, Parsed, json};

/// A puzzle's own text format. Specs are still read, and are told from it by their content.
#[derive(Clone, Copy, Debug)]
pub enum Format {
    /// A whole file at once. The function returns no levels for a text that is not in this format.
    File(fn(&str) -> Vec<Level>),
    /// One board a line, so that a file of any length streams; the first function returns nothing for
    /// a line that is not in this format. The second gets the first look at any other text that is no
    /// spec, for boards of several lines, and may return no levels.
    Mixed(fn(&str) -> Option<Level>, fn(&str) -> Vec<Level>),
}

/// One board in a native format, as the parts of a spec. Offsets are bytes of the text that the
/// format's function was given, and let errors point there.
#[derive(Clone, Debug)]
#[must_use]
pub struct Level {
    pub(crate) parsed: Parsed<'static>,
    /// The keys whose rows are parts of the text, which need no copy.
    rows: Vec<(&'static str, Vec<Range<usize>>)>,
    /// What is wrong with it. Some of its keys may still be read.
    pub(crate) error: Option<Error>,
    /// What is wrong with it unless this key is set.
    pub(crate) doubt: Option<(&'static str, Error)>,
    pub(crate) warnings: Vec<Error>,
    pub(crate) notes: Vec<(String, String)>,
    pub(crate) solutions: Vec<String>,
}

impl Level {
    /// An empty level that starts at `offset`.
    pub fn at(offset: usize) -> Self {
        Self::of(Parsed { spec: Value::Map(Vec::new()).at(offset), comments: Vec::new() })
    }

    /// Adds a row to the spec's `board`.
    pub fn row(self, offset: usize, row: impl Into<String>) -> Self {
        self.push("board", Value::Text(row.into().into()).at(offset))
    }

    /// Gives a key of the spec, such as `name`, a text, in place of any value that it has.
    pub fn key(mut self, key: &'static str, value: impl Into<String>) -> Self {
        self.set_text(key, value.into());
        self
    }

    /// Gives a key a value that is no text, such as a number or a map.
    pub fn value(mut self, key: &'static str, offset: usize, value: impl Serialize) -> Self {
        self.set_value(key, offset, serde_json::to_value(value).unwrap_or_default());
        self
    }

    /// Adds an item to the list that is the value of `key`.
    pub fn item(self, key: &'static str, offset: usize, item: impl Serialize) -> Self {
        self.push(key, node(serde_json::to_value(item).unwrap_or_default(), offset))
    }

    /// Gives the answer that `check` should expect.
    pub fn expect(self, expect: Expect) -> Self {
        self.key("expect", expect.to_string())
    }

    /// Adds a note, such as its `Author`, that should stay with it when it is written again.
    pub fn note(mut self, label: impl Into<String>, text: impl Into<String>) -> Self {
        self.notes.push((label.into(), text.into()));
        self
    }

    /// Adds a solution that is saved with it.
    pub fn solution(mut self, moves: impl Into<String>) -> Self {
        self.solutions.push(moves.into());
        self
    }

    /// Remarks on the text at `offset`. It is only for what cannot change the answer.
    pub fn warning(mut self, offset: usize, warning: Error) -> Self {
        self.warn(offset, warning);
        self
    }

    /// Makes the level an error at `offset`. The other levels of its file are still answered.
    pub fn invalid(mut self, offset: usize, error: Error) -> Self {
        self.refuse(error.placed(offset));
        self
    }

    /// Makes the level an error at `offset`, unless the user settles the doubt by setting `key`.
    pub fn invalid_unless_set(mut self, key: &'static str, offset: usize, error: Error) -> Self {
        self.doubt.get_or_insert((key, error.placed(offset)));
        self
    }

    pub(crate) fn of(parsed: Parsed<'static>) -> Self {
        let (rows, error, doubt, warnings, notes, solutions) = Default::default();
        Self { parsed, rows, error, doubt, warnings, notes, solutions }
    }

    pub(crate) fn failure(offset: usize, error: Error) -> Self {
        Self { error: Some(error), ..Self::at(offset) }
    }

    pub(crate) fn offset(&self) -> usize {
        self.parsed.spec.at
    }

    /// Its tree, with the rows that it has in `text`.
    pub(crate) fn parse<'a>(&self, text: &'a str) -> Result<Parsed<'a>, Error> {
        let mut parsed: Parsed<'a> = self.parsed.clone();
        for (key, rows) in &self.rows {
            let row = |row: &Range<usize>| {
                // A row of a list may be wrapped.
                let cells = &text[row.clone()];
                let cells = if cells.contains('\n') {
                    cells.replace('\n', " ").into()
                } else {
                    cells.into()
                };
                Value::Text(cells).at(row.start)
            };
            let list = Value::List(rows.iter().map(row).collect());
            parsed.spec.set(*key, list.at(rows.first().map_or(self.offset(), |row| row.start)));
        }
        let error = self.error.clone().filter(|_| parsed.spec.entries().is_empty());
        error.map_or(Ok(parsed), Err)
    }

    /// Gives a key these parts of the text as its rows.
    pub(crate) fn add_rows(&mut self, key: &'static str, rows: Vec<Range<usize>>) {
        self.rows.extend(Some((key, rows)).filter(|(_, rows)| !rows.is_empty()));
    }

    pub(crate) fn board_rows(&self) -> Option<&[Range<usize>]> {
        self.rows.first().map(|(_, rows)| &rows[..])
    }

    pub(crate) fn set_text(&mut self, key: &'static str, text: String) {
        self.parsed.spec.set(key, Value::Text(text.into()).at(self.offset()));
    }

    pub(crate) fn set_value(&mut self, key: &'static str, offset: usize, value: serde_json::Value) {
        self.parsed.spec.set(key, node(value, offset));
    }

    /// Makes the level an error, unless it is one already.
    pub(crate) fn refuse(&mut self, error: Error) {
        self.error.get_or_insert(error);
    }

    pub(crate) fn warn(&mut self, offset: usize, warning: Error) {
        self.warnings.push(warning.placed(offset));
    }

    fn push(mut self, key: &'static str, item: Node<'static>) -> Self {
        let at = item.at;
        match self.parsed.spec.get_mut(key) {
            Some(Node { value: Value::List(items), .. }) => items.push(item),
            _ => self.parsed.spec.set(key, Value::List(vec![item]).at(at)),
        }
        self
    }
}

fn node(value: serde_json::Value, offset: usize) -> Node<'static> {
    json::read_value(value, offset).unwrap_or(Value::Null.at(offset))
}
