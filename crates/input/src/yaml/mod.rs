//! Builds a tree from the events of a YAML parser, within the input limits.
//!
//! Boards are full of `#`, `*` and leading spaces, which all mean something to YAML. `traps` keeps
//! that from changing a board silently.

mod traps;

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use granit_parser::{Event, Parser, ScalarStyle, StrInput};
use serde::de::DeserializeOwned;

pub(crate) use self::traps::{QUOTE_THE_ROWS, refuse_cells_in_comment};
use crate::error::{too_deep, too_large};
use crate::node::{Key, Node, Value};
use crate::wording::same_name;
use crate::{Error, Level, MAX_DEPTH, MAX_SPEC_BYTES, MAX_VALUES, Parsed, SpecReader, sniff};

/// Parses one spec, or one value.
pub(crate) fn parse(text: &str) -> Result<Parsed<'static>, Error> {
    let (masked, blocks) = traps::lift_blocks(text);
    let mut builder = Builder::new(text, &masked, 0, &blocks);
    let first = builder.first()?;
    let spec = builder.node(first, 0, None)?;
    builder.finish()?;
    Ok(Parsed { spec, comments: builder.comments })
}

/// Reads one value in YAML that a program has, such as `{wall: 0}`.
pub fn from_yaml<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    SpecReader::of_value(&parse(text)?.spec).read()
}

/// Parses a list of specs that starts at byte `start`. After an error it goes on at the next `-`.
pub(crate) fn parse_list(text: &str, mut start: usize) -> Vec<Level> {
    let (masked, blocks) = traps::lift_blocks(text);
    let dash = format!("\n{}- ", " ".repeat(sniff::indent(&text[start..])));
    let mut levels: Vec<Level> = Vec::new();
    loop {
        let mut builder = Builder::new(text, &masked, start, &blocks);
        let Err(error) = builder.items(&mut levels, &mut start) else { return levels };
        levels.push(Level::failure(start, error));
        let Some(next) = masked[start..].find(&dash) else { return levels };
        start += next + 1;
    }
}

type Spanned<'a> = (Event<'a>, Range<usize>);

struct Builder<'a> {
    text: &'a str,
    events: Parser<'a, StrInput<'a>>,
    /// The byte of `text` at which the parser began.
    base: usize,
    blocks: &'a traps::Blocks,
    anchors: HashMap<usize, Node<'static>>,
    values: usize,
    /// The memory that anchors and aliases have copied.
    copied: usize,
    comments: Vec<usize>,
}

impl<'a> Builder<'a> {
    fn new(text: &'a str, masked: &'a str, base: usize, blocks: &'a traps::Blocks) -> Self {
        let (events, anchors) = (Parser::new_from_str(&masked[base..]), HashMap::new());
        Self { text, events, base, blocks, anchors, values: 0, copied: 0, comments: Vec::new() }
    }

    fn next(&mut self) -> Result<Spanned<'a>, Error> {
        match self.events.next() {
            Some(Ok((event, span))) => {
                let span = span.byte_range().unwrap_or_default();
                Ok((event, self.base + span.start..self.base + span.end))
            }
            Some(Err(error)) => Err(traps::explain(&error, self.text, self.base)),
            None => Ok((Event::stream_end(), self.text.len()..self.text.len())),
        }
    }

    /// The event that opens the document's value.
    fn first(&mut self) -> Result<Spanned<'a>, Error> {
        match self.next()? {
            (Event::StreamStart { .. } | Event::DocumentStart { .. }, _) => self.first(),
            other => Ok(other),
        }
    }

    fn finish(&mut self) -> Result<(), Error> {
        match self.next()? {
            (Event::DocumentEnd { .. }, _) => self.finish(),
            (Event::StreamEnd { .. }, _) => Ok(()),
            (_, span) => Err(Error::at(span.start, "there is more text after the spec")),
        }
    }

    /// Adds the items of the outer list to `levels`. `start` follows the item being read.
    fn items(&mut self, levels: &mut Vec<Level>, start: &mut usize) -> Result<(), Error> {
        self.first()?;
        loop {
            let first = self.next().inspect_err(|error| *start = error.offset().max(*start))?;
            *start = first.1.start.max(*start);
            if matches!(first.0, Event::SequenceEnd { .. } | Event::StreamEnd { .. }) {
                return self.finish();
            }
            self.values = 0;
            let spec = self.node(first, 0, None)?;
            levels.push(Level::of(Parsed { spec, comments: std::mem::take(&mut self.comments) }));
        }
    }

    /// The value that `event` opens. If it is a board or a part of one, `board` is where its key is.
    fn node(
        &mut self,
        (event, span): Spanned<'a>,
        depth: usize,
        board: Option<usize>,
    ) -> Result<Node<'static>, Error> {
        self.count(span.start, depth, 0)?;
        let anchor = event.anchor_id();
        let is_text = event.tag().is_some_and(|tag| tag.is_yaml_core_schema_tag("str"));
        let node = match event {
            Event::Alias { anchor_id, .. } => {
                let inside = || Error::at(span.start, "an alias cannot be inside its own anchor");
                let node = self.anchors.get(&anchor_id).cloned().ok_or_else(inside)?;
                self.count_copy(&node, span.start, depth)?;
                node
            }
            Event::SequenceStart { .. } => self.list(depth + 1, board)?.at(span.start),
            Event::MappingStart { .. } => Value::Map(self.map(depth)?).at(span.start),
            Event::Scalar { value, style, .. } => {
                self.scalar(value, style, span, is_text, board)?
            }
            _ => Value::Null.at(span.start),
        };
        if let Some(anchor) = anchor {
            let values = self.values;
            self.count_copy(&node, node.at, depth)?;
            self.values = values;
            self.anchors.insert(anchor, node.clone());
        }
        Ok(node)
    }

    fn scalar(
        &mut self,
        text: Cow<'_, str>,
        style: ScalarStyle,
        span: Range<usize>,
        is_text: bool,
        board: Option<usize>,
    ) -> Result<Node<'static>, Error> {
        if let Some(block) = board.and_then(|key| self.blocks.get(&key)) {
            let block = block.as_ref().map_err(Error::clone)?;
            self.comments.extend(&block.comments);
            return Ok(block.spec.clone());
        } else if style.is_omitted() {
            return Ok(Value::Null.at(span.start));
        } else if board.is_some() && style.is_plain() {
            self.comments.extend(traps::comment_at(self.text, span.end));
        }
        let text = Cow::Owned(text.into_owned());
        let kind = if style.is_plain() && !is_text { Value::Plain } else { Value::Text };
        Ok(kind(text).at(span.start))
    }

    fn list(&mut self, depth: usize, board: Option<usize>) -> Result<Value<'static>, Error> {
        let (mut items, values_before) = (Vec::new(), self.values);
        while let Some(item) = self.part()? {
            items.push(self.node(item, depth, board)?);
        }
        let list = Value::list(items);
        if matches!(list, Value::Cells(_)) {
            self.values = values_before;
        }
        Ok(list)
    }

    fn map(&mut self, depth: usize) -> Result<Vec<(Key<'static>, Node<'static>)>, Error> {
        let (mut entries, mut merged) = (Vec::new(), Vec::new());
        while let Some(key) = self.part()? {
            let key = self.node(key, depth + 1, None)?;
            let (Value::Text(name) | Value::Plain(name)) = key.value else {
                return Err(Error::at(key.at, "a key must be text"));
            };
            let (first, board) = (self.next()?, same_name(&name, "board").then_some(key.at));
            if board.is_some() && depth == 0 {
                let span = first.1.clone();
                self.comments.extend(traps::rows_around(&first.0, self.text, key.at, span)?);
            }
            let value = self.node(first, depth + 1, board)?;
            match (&*name, value.value) {
                ("<<", Value::Map(more)) => merged.extend(more),
                ("<<", Value::List(maps)) => {
                    merged.extend(maps.iter().flat_map(Node::entries).cloned());
                }
                (_, other) => entries.push(((name, key.at), other.at(value.at))),
            }
        }
        let mut known: HashSet<Cow<'_, str>> =
            entries.iter().filter(|_| !merged.is_empty()).map(|(key, _)| key.0.clone()).collect();
        entries.extend(merged.into_iter().filter(|(key, _)| known.insert(key.0.clone())));
        Ok(entries)
    }

    /// The first event of the next item or key, unless the list or the map ends.
    fn part(&mut self) -> Result<Option<Spanned<'a>>, Error> {
        Ok(Some(self.next()?).filter(|(event, _)| event.is_node()))
    }

    fn count(&mut self, at: usize, depth: usize, copied: usize) -> Result<(), Error> {
        (self.values, self.copied) = (self.values + 1, self.copied + copied);
        if depth > MAX_DEPTH {
            return Err(Error::at(at, too_deep()));
        } else if self.values > MAX_VALUES || self.copied > 2 * MAX_SPEC_BYTES {
            return Err(Error::at(at, too_large()));
        }
        Ok(())
    }

    fn count_copy(&mut self, node: &Node<'_>, at: usize, depth: usize) -> Result<(), Error> {
        let keys = node.entries().iter().map(|(key, _)| size_of::<Key<'_>>() + key.0.len());
        self.count(at, depth, size_of::<Node<'_>>() + node.as_str().len() + keys.sum::<usize>())?;
        node.children().try_for_each(|child| self.count_copy(child, at, depth + 1))
    }
}
