//! Writes a board that was made up as a spec.

use puzzle_core::input::Expect;
use puzzle_core::{Cost, Plugin};
use serde::Serialize;
use serde_json::{Map, Value};

/// A spec, ready to be written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Spec(pub(crate) Map<String, Value>);

impl Spec {
    /// The spec of a board with these `keys`, and with this optimal cost if it is solvable.
    pub fn new(plugin: &Plugin, name: &str, cost: Option<Cost>, keys: Value) -> Self {
        let expect = cost.map_or_else(|| Expect::Unsolvable.to_string().into(), Value::from);
        Self::of(plugin, vec![("name", name.into()), ("expect", expect)], keys)
    }

    /// The spec that names its puzzle, and has some `common` keys before the puzzle's own.
    pub(crate) fn of(plugin: &Plugin, common: Vec<(&str, Value)>, keys: Value) -> Self {
        let common = [("puzzle", plugin.name().into())].into_iter().chain(common);
        let mut all = Map::from_iter(common.map(|(key, value)| (key.to_owned(), value)));
        if let Value::Object(keys) = keys {
            all.extend(keys);
        }
        Self(all)
    }

    /// One line of JSON, with its line break.
    pub fn to_json(&self) -> String {
        format!("{}\n", Value::Object(self.0.clone()))
    }

    /// One YAML document, with the board, and any other rows of its height, as blocks.
    pub fn to_yaml(&self) -> String {
        let height = self.0.get("board").and_then(Value::as_array).map(Vec::len);
        self.0.iter().map(|(key, value)| yaml_entry(key, value, height)).collect()
    }
}

/// A value as `--set` takes it: YAML, or else a text.
pub(crate) fn read_value(text: &str) -> Value {
    puzzle_input::from_yaml(text).unwrap_or_else(|_| text.into())
}

/// A key and its value, which is a block if it is rows of this `height`.
pub(crate) fn yaml_entry(key: &str, value: &Value, height: Option<usize>) -> String {
    match value {
        Value::Array(rows) if Some(rows.len()) == height && rows.iter().all(is_block_row) => {
            let rows = rows.iter().filter_map(Value::as_str);
            rows.fold(format!("{key}: |\n"), |text, row| text + "  " + row + "\n")
        }
        _ => format!("{key}: {}\n", flow(value)),
    }
}

/// A block would take a leading space for its own indentation.
fn is_block_row(row: &Value) -> bool {
    row.as_str().is_some_and(|row| !row.starts_with(' '))
}

/// A value on one line. A text goes without quotes only where it plainly needs none.
pub(crate) fn flow(value: &Value) -> String {
    let is_plain = |text: &str| {
        text.starts_with(|c: char| c.is_ascii_alphabetic())
            && text.chars().all(|c| c.is_ascii_alphanumeric() || "-_ ".contains(c))
            && puzzle_input::from_yaml(text).is_ok_and(|read: Value| read == text)
    };
    let joined = |parts: Vec<String>| parts.join(", ");
    match value {
        Value::String(text) if is_plain(text) => text.clone(),
        Value::Array(items) => format!("[{}]", joined(items.iter().map(flow).collect())),
        Value::Object(keys) => {
            let entry = |(key, value): (&String, _)| {
                format!("{}: {}", flow(&key.as_str().into()), flow(value))
            };
            format!("{{{}}}", joined(keys.iter().map(entry).collect()))
        }
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_has_quotes_if_yaml_would_read_it_as_something_else() {
        for text in ["true", "False", "NULL", "7", "0x1F", "end ", "a: b", "a #b", "", "~"] {
            assert_eq!(flow(&text.into()), format!("\"{text}\""));
        }
        for text in ["red", "gap-last", "two words", "trues", "e5"] {
            assert_eq!(flow(&text.into()), text);
        }
    }
}
