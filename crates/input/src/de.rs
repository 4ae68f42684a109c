//! Fills a type from a tree of values.
//!
//! It is here, and not left to each puzzle's derives, so that every spec takes keys in either
//! letter case, refuses unknown ones with a suggestion, and knows the path to each error.

use std::fmt::{self, Display};

use serde::de::value::MapAccessDeserializer;
use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, IntoDeserializer, Unexpected, Visitor,
};
use serde::forward_to_deserialize_any;

use crate::node::{Node, Value};
use crate::rows::{BOARD, HELP};
use crate::wording::{counted, excerpt, listed, same_name};
use crate::{COMMON_KEYS, Error};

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
    Bare(&'a str),
    List(Parts<'a>),
    Map(Parts<'a>),
}

impl<'a> SpecReader<'a> {
    /// A whole spec, of which the [`COMMON_KEYS`] are left out.
    pub fn of_spec(node: &'a Node<'a>) -> Self {
        Self { node, role: Role::Spec }
    }

    /// One value of a spec.
    pub fn of_value(node: &'a Node<'a>) -> Self {
        Self { node, role: Role::Other }
    }

    /// The value, as a `T`.
    pub fn read<T: DeserializeOwned>(self) -> Result<T, Error> {
        T::deserialize(self).map_err(|DeError(error)| error)
    }

    fn parts(self, fields: Option<&'static [&'static str]>) -> Parts<'a> {
        Parts { whole: self, fields, next: 0 }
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
            Value::Bare(text) => Shape::Bare(text),
            Value::List(_) => Shape::List(Self { node, ..self }.parts(None)),
            Value::Map(_) => Shape::Map(self.parts(None)),
        }
    }

    /// Spreadsheets and some writers of JSON make `7.0` or `"7"` of the number 7.
    fn unsigned(self, most: u64) -> Result<u64, DeError> {
        let whole = |it: f64| (it.fract() == 0.0 && it.abs() < 9e15).then_some(it as i128);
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
        if let Value::Text(text) | Value::Plain(text) = &self.node.value {
            Some(text)
        } else {
            None
        }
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
            Value::Bare(text) => Unexpected::Bytes(text.as_bytes()),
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
            Shape::Bare(text) => visitor.visit_bytes(text.as_bytes()),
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
            Value::Map(_) => visitor.visit_map(self.parts(Some(fields))),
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
            visitor.visit_enum(MapAccessDeserializer::new(self.parts(Some(variants))))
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

/// The items of a list, or the entries of a map.
struct Parts<'a> {
    whole: SpecReader<'a>,
    fields: Option<&'static [&'static str]>,
    next: usize,
}

impl<'a> Parts<'a> {
    fn take_value(&mut self) -> Option<SpecReader<'a>> {
        let node = self.whole.node.child(self.next)?;
        self.next += 1;
        let in_board = matches!(self.whole.role, Role::Board | Role::Row);
        Some(SpecReader { node, role: if in_board { Role::Row } else { Role::Other } })
    }

    /// An error in the value that was read last. A spec's own keys give a message its subject.
    fn in_value(&self, DeError(mut error): DeError) -> DeError {
        let entry = self.whole.node.entries().get(self.next - 1);
        if let Some((key, _)) = entry.filter(|_| self.whole.role == Role::Spec) {
            error.message = format!("`{}`: {}", excerpt(&key.0), error.message);
        }
        DeError(error.within(self.next - 1))
    }

    fn take_key(&mut self) -> Result<Option<&'a str>, DeError> {
        let common = if self.whole.role == Role::Spec { COMMON_KEYS } else { &[] };
        let mut keys =
            self.whole.node.entries().iter().map(|(key, _)| &*key.0).enumerate().skip(self.next);
        let Some((at, key)) = keys.find(|(_, key)| spelt_as_in(common, key).is_none()) else {
            return Ok(None);
        };
        self.next = at;
        let Some(fields) = self.fields else { return Ok(Some(key)) };
        let unknown = || DeError(Error::unknown("key", key, &[fields, common].concat()));
        spelt_as_in(fields, key).map(Some).ok_or_else(|| self.in_key(unknown()))
    }

    fn in_key(&self, DeError(error): DeError) -> DeError {
        DeError(error.within(self.next).on_key())
    }

    /// Checks that every item of a list was read.
    fn end(&self) -> Result<(), DeError> {
        match de::SeqAccess::size_hint(self) {
            Some(left @ 1..) => {
                let expected = counted(self.next, "item");
                Err(de::Error::invalid_length(self.next + left, &expected.as_str()))
            }
            _ => Ok(()),
        }
    }
}

impl<'de> de::SeqAccess<'de> for Parts<'_> {
    type Error = DeError;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, DeError> {
        let Some(value) = self.take_value() else { return Ok(None) };
        seed.deserialize(value).map(Some).map_err(|error| self.in_value(error))
    }

    fn size_hint(&self) -> Option<usize> {
        let Value::List(items) = &self.whole.node.value else { return None };
        Some(items.len() - self.next)
    }
}

impl<'de> de::MapAccess<'de> for Parts<'_> {
    type Error = DeError;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, DeError> {
        let Some(key) = self.take_key()? else { return Ok(None) };
        seed.deserialize(key.into_deserializer()).map(Some).map_err(|error| self.in_key(error))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, DeError> {
        let value = de::SeqAccess::next_element_seed(self, seed)?;
        value.ok_or_else(|| de::Error::custom("a key has no value"))
    }
}

#[derive(Debug, thiserror::Error)]
#[error(transparent)]
/// An [`Error`], as `serde` needs it.
pub struct DeError(Error);

impl de::Error for DeError {
    fn custom<T: Display>(message: T) -> Self {
        let message = message.to_string();
        // `serde` has room for a message only.
        let (cause, help) =
            message.split_once(HELP).map_or((&*message, None), |it| (it.0, Some(it.1)));
        Self(Error { help: help.map(str::to_owned), ..Error::new(cause) })
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        let found = match found {
            Unexpected::Unit => "nothing".to_owned(),
            Unexpected::Seq => "a list".to_owned(),
            Unexpected::Map => "a map".to_owned(),
            Unexpected::Str(text) => format!("`{}`", excerpt(text)),
            Unexpected::Bytes(_) => "text with no keys".to_owned(),
            other => other.to_string(),
        };
        Self::custom(format!("expected {expected}, but found {found}"))
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn invalid_length(length: usize, expected: &dyn de::Expected) -> Self {
        Self::custom(format!("expected {expected}, but the list has {}", counted(length, "item")))
    }

    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        Self(Error::unknown("value", name, known))
    }

    fn missing_field(key: &'static str) -> Self {
        Self::custom(format!("there is no `{key}`: that key is missing"))
    }
}

/// The keys of a struct, as its `Deserialize` names them.
pub fn keys_of<T: DeserializeOwned>() -> &'static [&'static str] {
    struct Spy<'a>(&'a mut &'static [&'static str]);

    impl<'de> Deserializer<'de> for Spy<'_> {
        type Error = de::value::Error;

        fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
            Err(de::Error::custom(fmt::Error))
        }

        fn deserialize_struct<V: Visitor<'de>>(
            self,
            _: &'static str,
            fields: &'static [&'static str],
            visitor: V,
        ) -> Result<V::Value, Self::Error> {
            *self.0 = fields;
            self.deserialize_any(visitor)
        }

        forward_to_deserialize_any! {
            bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
            unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
        }
    }

    let mut keys: &'static [&'static str] = &["board"];
    let _always_an_error = T::deserialize(Spy(&mut keys));
    keys
}
