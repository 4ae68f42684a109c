//! Fills a type from a tree of values.
//!
//! It is here, and not left to each puzzle's derives, so that every spec takes keys in either
//! letter case, refuses unknown ones with a suggestion, and knows the path to each error.

mod error;
mod keys;
mod parts;

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, DeserializeOwned, Deserializer, IntoDeserializer, Unexpected, Visitor};
use serde::forward_to_deserialize_any;

use self::error::DeError;
pub(crate) use self::error::HELP;
pub use self::keys::keys_of;
use self::parts::Parts;
use crate::Error;
use crate::board::BOARD;
use crate::node::{Node, Value};
use crate::wording::{listed, same_name};

/// A value of a spec, ready to be read as some type.
#[derive(Clone, Copy)]
pub struct SpecReader<'a> {
    node: &'a Node<'a>,
    role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// A whole spec. The keys that every spec has are not the type's business.
    Spec,
    /// In a board and its rows, a plain value is always text: the row `100` is no number.
    Board,
    Row,
    Other,
}

/// What a visitor is shown. All the work of finding it is done here once, and not for each type.
enum Shape<'a> {
    Null,
    Bool(bool),
    Unsigned(u64),
    Signed(i64),
    Float(f64),
    Text(&'a str),
    List(Parts<'a>),
    Map(Parts<'a>),
}

impl<'a> SpecReader<'a> {
    /// A whole spec, of which the [`COMMON_KEYS`](crate::COMMON_KEYS) are left out.
    pub fn of_spec(node: &'a Node<'a>) -> Self {
        Self { node, role: Role::Spec }
    }

    /// One value of a spec.
    pub fn of_value(node: &'a Node<'a>) -> Self {
        Self { node, role: Role::Other }
    }

    /// The value, as a `T`.
    pub fn read<T: DeserializeOwned>(self) -> Result<T, Error> {
        T::deserialize(self).map_err(|DeError(error)| *error)
    }

    /// A value that stands for another leaves that one in `unpacked`.
    fn shape(self, unpacked: &'a mut Option<Node<'a>>) -> Shape<'a> {
        let cell = |cells: &'a str, at: usize| match cells[at..=at].parse::<u8>() {
            Ok(digit) => Value::Number(digit.into()).at(0),
            Err(_) => Value::Text(cells[at..=at].into()).at(0),
        };
        let node = match &self.node.value {
            plain @ Value::Plain(_) if self.role == Role::Other => {
                unpacked.insert(plain.resolved().into_owned().at(0))
            }
            Value::Cells(cells) if self.role != Role::Row => unpacked
                .insert(Value::List((0..cells.len()).map(|at| cell(cells, at)).collect()).at(0)),
            _ => self.node,
        };
        match &node.value {
            Value::Null => Shape::Null,
            Value::Bool(value) => Shape::Bool(*value),
            Value::Number(number) => match (number.as_u64(), number.as_i64()) {
                (Some(number), _) => Shape::Unsigned(number),
                (_, Some(number)) => Shape::Signed(number),
                _ => Shape::Float(number.as_f64().unwrap_or_default()),
            },
            Value::Text(text) | Value::Plain(text) => Shape::Text(text),
            Value::Cells(cells) => Shape::Text(cells),
            Value::List(_) => Shape::List(Parts::of(Self { node, ..self }, None)),
            Value::Map(_) => Shape::Map(Parts::of(self, None)),
        }
    }

    /// Spreadsheets and some writers of JSON make `7.0` or `"7"` of the number 7.
    fn unsigned(self, most: u64) -> Result<u64, DeError> {
        let whole =
            |number: f64| (number.fract() == 0.0 && number.abs() < 9e15).then_some(number as i128);
        let number = match &*self.node.value.resolved() {
            Value::Number(number) => number.as_i128().or_else(|| whole(number.as_f64()?)),
            Value::Text(text) => text.parse().ok().or_else(|| whole(text.parse().ok()?)),
            _ => None,
        };
        match number {
            Some(number @ ..0) => {
                Err(de::Error::custom(format!("{number} is below 0; it must be 0 or more")))
            }
            Some(number) if number > most.into() => {
                Err(de::Error::custom(format!("{number} is too large; the limit is {most}")))
            }
            Some(number) => Ok(number as u64),
            None => Err(self.mismatch("a whole number, 0 or more")),
        }
    }

    fn text(self) -> Option<&'a str> {
        let (Value::Text(text) | Value::Plain(text)) = &self.node.value else { return None };
        Some(text)
    }

    fn not_among(self, expected: &str, names: &[&str]) -> DeError {
        self.mismatch(&format!("{expected} {}", listed(names)))
    }

    fn mismatch(self, expected: &str) -> DeError {
        let found = match &self.node.value {
            Value::Null => Unexpected::Unit,
            Value::Bool(value) => Unexpected::Bool(*value),
            Value::Number(number) => Unexpected::Other(&format!("`{number}`")),
            Value::Text(text) | Value::Plain(text) => Unexpected::Str(text),
            Value::List(_) | Value::Cells(_) => Unexpected::Seq,
            Value::Map(_) => Unexpected::Map,
        };
        de::Error::invalid_type(found, &expected)
    }
}

macro_rules! unsigned {
    ($($method:ident $kind:ty),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, DeError> {
            visitor.visit_u64(self.unsigned(<$kind>::MAX.into())?)
        }
    )*};
}

impl<'de> Deserializer<'de> for SpecReader<'_> {
    type Error = DeError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, DeError> {
        let mut unpacked = None;
        match self.shape(&mut unpacked) {
            Shape::Null => visitor.visit_unit(),
            Shape::Bool(value) => visitor.visit_bool(value),
            Shape::Unsigned(number) => visitor.visit_u64(number),
            Shape::Signed(number) => visitor.visit_i64(number),
            Shape::Float(number) => visitor.visit_f64(number),
            Shape::Text(text) => visitor.visit_str(text),
            Shape::List(mut parts) => {
                let value = visitor.visit_seq(&mut parts)?;
                parts.end().map(|()| value)
            }
            Shape::Map(parts) => visitor.visit_map(parts),
        }
    }

    unsigned!(deserialize_u8 u8, deserialize_u16 u16, deserialize_u32 u32, deserialize_u64 u64);

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, DeError> {
        match self.text().map(str::to_ascii_lowercase).as_deref() {
            Some("true" | "yes" | "on") => visitor.visit_bool(true),
            Some("false" | "no" | "off") => visitor.visit_bool(false),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, DeError> {
        match &self.node.value {
            Value::Number(number) => visitor.visit_string(number.to_string()),
            _ => visitor.visit_str(self.text().ok_or_else(|| self.mismatch("text"))?),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, DeError> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, DeError> {
        match *self.node.value.resolved() {
            Value::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, DeError> {
        let role = if name == BOARD { Role::Board } else { self.role };
        visitor.visit_newtype_struct(Self { role, ..self })
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, DeError> {
        match self.node.value {
            Value::Map(_) => visitor.visit_map(Parts::of(self, Some(fields))),
            _ => Err(self.not_among("a map with the keys", fields)),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, DeError> {
        if let Some(text) = self.text() {
            visitor.visit_enum(spelt_as_in(variants, text).unwrap_or(text).into_deserializer())
        } else if let Value::Number(number) = &self.node.value
            && let Some(name) = spelt_as_in(variants, &number.to_string())
        {
            visitor.visit_enum(name.into_deserializer())
        } else if self.node.entries().len() == 1 {
            visitor.visit_enum(MapAccessDeserializer::new(Parts::of(self, Some(variants))))
        } else {
            Err(self.not_among("one of", variants))
        }
    }

    forward_to_deserialize_any! {
        i8 i16 i32 i64 i128 u128 f32 f64 char bytes byte_buf unit unit_struct seq tuple
        tuple_struct map identifier ignored_any
    }
}

fn spelt_as_in(known: &[&'static str], name: &str) -> Option<&'static str> {
    let exact = known.iter().find(|&&other| other == name);
    exact.or_else(|| known.iter().find(|other| same_name(other, name))).copied()
}
