//! Reads valid JSON, several times as fast as a YAML parser does. It gives no positions.

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Number;

use crate::error::{too_deep, too_large};
use crate::node::{Node, Value};
use crate::{Error, MAX_DEPTH, MAX_VALUES};

pub(crate) fn parse(text: &str) -> Result<Node<'_>, Error> {
    let mut parser = serde_json::Deserializer::from_str(text);
    let node = read(&mut parser, 0);
    node.and_then(|node| parser.end().map(|()| node)).map_err(|error| {
        let lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let offset = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        Error::at(offset, error.to_string())
    })
}

fn read<'a, D: Deserializer<'a>>(from: D, at: usize) -> Result<Node<'a>, D::Error> {
    Seed { at, depth: 0, values: &Cell::new(0) }.deserialize(from)
}

/// The tree of a value, all of which is said to be written `at` one byte.
pub(crate) fn read_value(value: serde_json::Value, at: usize) -> Result<Node<'static>, Error> {
    read(value, at).map_err(|error| Error::new(error.to_string()))
}

impl<'a> Node<'a> {
    /// A spec that a program made, and that has no text.
    pub fn from_value(value: &'a serde_json::Value) -> Result<Self, Error> {
        read(value, 0).map_err(|error| Error::new(error.to_string()))
    }
}

#[derive(Clone, Copy)]
struct Seed<'c> {
    at: usize,
    depth: usize,
    values: &'c Cell<usize>,
}

impl<'de> DeserializeSeed<'de> for Seed<'_> {
    type Value = Node<'de>;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Node<'de>, D::Error> {
        if self.depth > MAX_DEPTH {
            return Err(de::Error::custom(too_deep()));
        } else if self.values.replace(self.values.get() + 1) > MAX_VALUES {
            return Err(de::Error::custom(too_large()));
        }
        Ok(from.deserialize_any(Self { depth: self.depth + 1, ..self })?.at(self.at))
    }
}

macro_rules! scalars {
    ($($method:ident($($value:ident: $kind:ty)?) => $result:expr;)*) => {$(
        fn $method<E: de::Error>(self, $($value: $kind)?) -> Result<Value<'de>, E> {
            Ok($result)
        }
    )*};
}

impl<'de> Visitor<'de> for Seed<'_> {
    type Value = Value<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    scalars! {
        visit_unit() => Value::Null;
        visit_bool(value: bool) => Value::Bool(value);
        visit_i64(value: i64) => Value::Number(value.into());
        visit_u64(value: u64) => Value::Number(value.into());
        visit_f64(value: f64) => Number::from_f64(value).map_or(Value::Null, Value::Number);
        visit_borrowed_str(text: &'de str) => Value::Text(Cow::Borrowed(text));
        visit_string(text: String) => Value::Text(Cow::Owned(text));
        visit_str(text: &str) => Value::Text(Cow::Owned(text.to_owned()));
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value<'de>, A::Error> {
        let (mut list, values_before) = (Vec::new(), self.values.get());
        while let Some(item) = items.next_element_seed(self)? {
            list.push(item);
        }
        let list = Value::list(list);
        if matches!(list, Value::Cells(_)) {
            self.values.set(values_before);
        }
        Ok(list)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value<'de>, A::Error> {
        let mut map = Vec::new();
        while let Some((Node { value: Value::Text(key), at }, value)) =
            entries.next_entry_seed(self, self)?
        {
            map.push(((key, at), value));
        }
        Ok(Value::Map(map))
    }
}
