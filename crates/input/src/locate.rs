//! Finds the place in a text that an error is about. This runs only when there is an error, so
//! reading a good spec pays nothing for positions.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::error::Step;
use crate::node::Node;

/// The byte at a line and a column of characters, both counted from 1.
pub(crate) fn offset_of(text: &str, line: usize, column: usize) -> usize {
    let start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    text[start..]
        .char_indices()
        .nth(column.saturating_sub(1))
        .map_or(text.len(), |(at, _)| start + at)
}

/// A path as positions, as far as the spec has it.
pub(crate) fn positions(spec: &Node<'_>, path: &[Step]) -> Vec<usize> {
    let mut node = spec;
    let follow = |step: &Step| {
        let at = match step {
            Step::Key(key) => node.get(key)?.0,
            Step::Item(at) => *at,
        };
        node = node.child(at)?;
        Some(at)
    };
    path.iter().map_while(follow).collect()
}

/// Where the value at `path` starts in a JSON text, or with `on_key` its key.
pub(crate) fn in_json(text: &str, path: &[usize], on_key: bool) -> Option<usize> {
    struct Pick(usize, bool);

    impl<'de> Visitor<'de> for Pick {
        type Value = Option<&'de RawValue>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a list or a map")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
            let all: Vec<&RawValue> = std::iter::from_fn(|| items.next_element().transpose())
                .collect::<Result<_, _>>()?;
            Ok(all.get(self.0).copied())
        }

        fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
            let all: Vec<(&RawValue, &RawValue)> =
                std::iter::from_fn(|| entries.next_entry().transpose())
                    .collect::<Result<_, _>>()?;
            Ok(all.get(self.0).map(|&(key, value)| if self.1 { key } else { value }))
        }
    }

    let mut part = text.trim_start();
    for (depth, &at) in path.iter().enumerate() {
        let pick = Pick(at, on_key && depth + 1 == path.len());
        part = serde_json::Deserializer::from_str(part).deserialize_any(pick).ok()??.get();
    }
    Some(part.as_ptr().addr() - text.as_ptr().addr())
}

/// As [`in_json`]. The parser tells a place only in an error, so this fails on purpose there.
pub(crate) fn in_yaml(text: &str, path: &[usize], on_key: bool) -> Option<usize> {
    #[derive(Clone, Copy)]
    struct Walk<'a>(&'a [usize], bool);

    impl<'de> DeserializeSeed<'de> for Walk<'_> {
        type Value = ();

        fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
            deserializer.deserialize_any(self)
        }
    }

    impl<'de> Visitor<'de> for Walk<'_> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a list or a map")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
            let (&at, rest) = self.0.split_first().ok_or_else(|| de::Error::custom("here"))?;
            (0..at).try_for_each(|_| items.next_element::<IgnoredAny>().map(drop))?;
            items.next_element_seed(Walk(rest, self.1)).map(drop)
        }

        fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
            let (&at, rest) = self.0.split_first().ok_or_else(|| de::Error::custom("here"))?;
            (0..at).try_for_each(|_| entries.next_entry::<IgnoredAny, IgnoredAny>().map(drop))?;
            if self.1 && rest.is_empty() {
                return entries.next_key_seed(Walk(rest, true)).map(drop);
            }
            entries.next_key::<IgnoredAny>()?;
            entries.next_value_seed(Walk(rest, self.1))
        }
    }

    let place = Walk(path, on_key)
        .deserialize(serde_yaml::Deserializer::from_str(text))
        .err()?
        .location()?;
    Some(offset_of(text, place.line(), place.column()))
}

/// The text that a board's errors count their offsets in.
pub(crate) fn board_text(board: &Node<'_>) -> String {
    match board {
        Node::Text(text) => text.to_string(),
        Node::List(rows) => rows.iter().map(|row| board_text(row) + "\n").collect(),
        _ => String::new(),
    }
}

/// Where byte `offset` of a `board`'s text was written, in a `source` that begins with that board.
///
/// However a board is written, its visible characters stand in the source in the same order, with
/// quotes, commas and the like between them. So they are matched up one by one. In `is_quoted`
/// text, escapes and comments are passed over.
pub(crate) fn in_board(source: &str, board: &str, offset: usize, is_quoted: bool) -> Option<usize> {
    let (before, after) = board.split_at(board.floor_char_boundary(offset));
    let row_before = before.rsplit('\n').next().unwrap_or_default();
    let row_after = after.split('\n').next().unwrap_or_default();

    let mut written = visible(source, is_quoted);
    let mut find = |wanted: char| written.find(|&(_, c)| c == wanted || c == '\u{fffd}');
    let mut last_end = 0;
    for wanted in before.chars().filter(|c| !c.is_whitespace()) {
        let (at, found) = find(wanted)?;
        last_end = at + found.len_utf8();
    }
    match row_after.trim_start().chars().next() {
        Some(wanted) => find(wanted)?.0.checked_sub(row_after.len() - row_after.trim_start().len()),
        None if !row_before.trim().is_empty() => {
            Some(last_end + row_before.len() - row_before.trim_end().len())
        }
        // An empty row is shown by what follows the last full one.
        None if before.trim().is_empty() => Some(0),
        None => {
            let rest = &source[last_end..];
            let next_row = rest
                .find("\"\"")
                .into_iter()
                .chain(rest.find("[]"))
                .chain(rest.find('\n').map(|end| end + 1))
                .min();
            Some(last_end + next_row.unwrap_or(0))
        }
    }
}

/// The characters of `source` that may belong to a board. An escape by number is `U+FFFD`.
fn visible(source: &str, is_quoted: bool) -> impl Iterator<Item = (usize, char)> {
    let mut characters = source.char_indices();
    let (mut quote, mut previous): (Option<char>, char) = (None, ' ');
    std::iter::from_fn(move || {
        loop {
            let (at, character) = characters.next()?;
            let follows_space = std::mem::replace(&mut previous, character).is_whitespace();
            match (quote, character) {
                _ if !is_quoted => return Some((at, character)),
                (None, '"' | '\'') => quote = Some(character),
                (Some(open), _) if open == character => quote = None,
                (None, '#') if follows_space => _ = characters.find(|&(_, c)| c == '\n'),
                (Some('"'), '\\') => match characters.next()?.1 {
                    'u' => return characters.nth(3).map(|_| (at, '\u{fffd}')),
                    literal @ ('"' | '\\' | '/') => return Some((at, literal)),
                    _ => {}
                },
                _ => return Some((at, character)),
            }
        }
    })
}
