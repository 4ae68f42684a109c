//! Finds the place in a text that an error is about.

use crate::error::Step;
use crate::node::{Node, Value};

/// A byte of a text, with its line and its column of characters, both counted from 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Position {
    pub(crate) offset: usize,
    pub(crate) line: usize,
    pub(crate) column: usize,
}

impl Position {
    pub(crate) fn start_of(line: usize) -> Self {
        Self { offset: 0, line, column: 1 }
    }

    /// Another position in the same text. It takes time only for the text between the two.
    pub(crate) fn moved_to(self, text: &str, offset: usize) -> Self {
        let offset = text.floor_char_boundary(offset);
        let between = &text[self.offset.min(offset)..self.offset.max(offset)];
        let breaks = memchr::memchr_iter(b'\n', between.as_bytes()).count();
        if breaks == 0 && offset >= self.offset {
            return Self { offset, column: self.column + between.chars().count(), ..self };
        }
        let line = if offset > self.offset { self.line + breaks } else { self.line - breaks };
        let column = text[..offset].chars().rev().take_while(|&c| c != '\n').count() + 1;
        Self { offset, line, column }
    }
}

/// Where the value at the end of `path` starts, or its key; as far as the spec has that path.
pub(crate) fn along(source: &str, spec: &Node<'_>, path: &[Step], on_key: bool) -> Option<usize> {
    let (step, rest) = path.split_first()?;
    if let Step::Byte(offset) = *step {
        return Some(in_text(source, spec, offset));
    }
    let index = step.index_in(spec)?;
    let key = spec.entries().get(index).filter(|_| on_key && rest.is_empty());
    let child = spec.child(index)?;
    let at = key.map(|(key, _)| key.1).or_else(|| along(source, child, rest, on_key));
    at.or(Some(child.at))
}

/// Where byte `offset` of a node's text was written. Its visible characters stand in the source in
/// the same order, so they are matched up one by one. Only quotes and lists put more between them.
fn in_text(source: &str, node: &Node<'_>, offset: usize) -> usize {
    let (text, source) = (node.as_str(), source.get(node.at..).unwrap_or_default());
    let has_syntax = source.starts_with(['"', '\'']) || matches!(node.value, Value::Cells(_));
    let mut is_escaped = false;
    let mut written = source.char_indices().filter(|&(_, c)| {
        let was_escaped = std::mem::replace(&mut is_escaped, has_syntax && c == '\\');
        !(c.is_whitespace() || (was_escaped && c.is_alphabetic()))
    });
    let mut find = |wanted: char| {
        written.by_ref().take(if has_syntax { 8 } else { 1 }).find(|&(_, c)| c == wanted)
    };
    let (before, after) = text.split_at(text.floor_char_boundary(offset));
    let mut visible = before.chars().filter(|c| !c.is_whitespace());
    let Some(end) = visible.try_fold(0, |_, c| Some(find(c)?.0 + c.len_utf8())) else {
        return node.at;
    };
    let row = after.split('\n').next().unwrap_or_default();
    let indent = row.len() - row.trim_start().len();
    let next = row[indent..].chars().next().and_then(find);
    let spaces = before.len() - before.trim_end().len();
    node.at + next.map_or(end + spaces, |(at, _)| at.saturating_sub(indent))
}
