//! Fills a type from a tree of values.
//!
//! It is here, and not left to each puzzle's derives, so that every spec takes keys in either
//! letter case, refuses unknown ones with a suggestion, and knows the path to each error.

use std::fmt::{self, Display};

use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, IntoDeserializer, Unexpected, Visitor,
};
use serde::forward_to_deserialize_any;

use crate::Error;
use crate::node::Node;
use crate::wording::{counted, excerpt, same_name};

/// A value of a spec, ready to be read as some type.
#[derive(Clone, Copy)]
pub struct SpecReader<'a> {
    node: &'a Node<'a>,
    /// Keys of this map that are not the type's business.
    reserved: &'static [&'static str],
}

impl<'a> SpecReader<'a> {
    /// A whole spec, of which the `reserved` keys are left out.
    pub fn of_spec(node: &'a Node<'a>, reserved: &'static [&'static str]) -> Self {
        Self { node, reserved }
    }

    /// One value of a spec.
    pub fn of_value(node: &'a Node<'a>) -> Self {
        Self { node, reserved: &[] }
    }

    /// The value, as a `T`.
    pub fn read<T: DeserializeOwned>(self) -> Result<T, Error> {
        T::deserialize(self).map_err(|DeError(error)| error)
    }

    fn entries(self, fields: Option<&'static [&'static str]>) -> Parts<'a> {
        Parts { whole: self, fields, next: 0 }
    }

    /// Spreadsheets and some writers of JSON make `7.0` or `"7"` of the number 7.
    fn whole_number(self) -> Option<i128> {
        match self.node {
            Node::Integer(number) => Some(*number),
            Node::Float(number) if number.fract() == 0.0 && number.abs() < 9e15 => {
                Some(*number as i128)
            }
            Node::Text(text) => text.parse().ok(),
            _ => None,
        }
    }

    fn unsigned<V: Visitor<'a>>(self, most: u64, visitor: V) -> Result<V::Value, DeError> {
        match self.whole_number() {
            Some(number @ ..0) => {
                Err(de::Error::custom(format!("{number} is below 0; it must be 0 or more")))
            }
            Some(number) if number > most.into() => {
                Err(de::Error::custom(format!("{number} is too large; the most is {most}")))
            }
            Some(number) => visitor.visit_u64(number as u64),
            None => Err(de::Error::invalid_type(self.found(), &"a whole number, 0 or more")),
        }
    }

    fn found(self) -> Unexpected<'a> {
        match self.node {
            Node::Null => Unexpected::Unit,
            Node::Bool(value) => Unexpected::Bool(*value),
            Node::Integer(number) => {
                i64::try_from(*number).map_or(Unexpected::Float(*number as f64), Unexpected::Signed)
            }
            Node::Float(number) => Unexpected::Float(*number),
            Node::Text(text) => Unexpected::Str(text),
            Node::Bare(_) => Unexpected::NewtypeStruct,
            Node::List(_) => Unexpected::Seq,
            Node::Map(_) => Unexpected::Map,
        }
    }
}

macro_rules! unsigned {
    ($($method:ident $kind:ty),*) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, DeError> {
            self.unsigned(<$kind>::MAX.into(), visitor)
        }
    )*};
}

impl<'a> Deserializer<'a> for SpecReader<'a> {
    type Error = DeError;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, DeError> {
        match self.node {
            Node::Null => visitor.visit_unit(),
            Node::Bool(value) => visitor.visit_bool(*value),
            Node::Integer(number) => match (u64::try_from(*number), i64::try_from(*number)) {
                (Ok(number), _) => visitor.visit_u64(number),
                (_, Ok(number)) => visitor.visit_i64(number),
                _ => Err(de::Error::custom(format!("{number} is too large"))),
            },
            Node::Float(number) => visitor.visit_f64(*number),
            Node::Text(text) => visitor.visit_borrowed_str(text),
            Node::Bare(text) => visitor.visit_newtype_struct(StrDeserializer::new(text)),
            Node::List(items) => {
                let mut parts = self.entries(None);
                let value = visitor.visit_seq(&mut parts)?;
                if parts.next < items.len() {
                    return Err(de::Error::invalid_length(
                        items.len(),
                        &counted(parts.next, "item").as_str(),
                    ));
                }
                Ok(value)
            }
            Node::Map(_) => visitor.visit_map(self.entries(None)),
        }
    }

    unsigned!(deserialize_u8 u8, deserialize_u16 u16, deserialize_u32 u32, deserialize_u64 u64);

    fn deserialize_str<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, DeError> {
        match self.node {
            Node::Integer(number) => visitor.visit_string(number.to_string()),
            Node::Text(text) => visitor.visit_borrowed_str(text),
            _ => Err(de::Error::invalid_type(self.found(), &"text")),
        }
    }

    fn deserialize_string<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, DeError> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, DeError> {
        if matches!(self.node, Node::Null) {
            visitor.visit_none()
        } else {
            visitor.visit_some(self)
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, DeError> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, DeError> {
        if matches!(self.node, Node::Map(_)) {
            return visitor.visit_map(self.entries(Some(fields)));
        }
        let expected = format!("a map with the keys {}", crate::wording::listed(fields));
        Err(de::Error::invalid_type(self.found(), &expected.as_str()))
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, DeError> {
        match self.node {
            Node::Text(text) => {
                visitor.visit_enum(spelt_as_in(variants, text).unwrap_or(text).into_deserializer())
            }
            Node::Map(entries) if entries.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(self.entries(Some(variants))))
            }
            _ => Err(de::Error::invalid_type(
                self.found(),
                &format!("one of {}", crate::wording::listed(variants)).as_str(),
            )),
        }
    }

    forward_to_deserialize_any! {
        <W: Visitor<'a>>
        bool i8 i16 i32 i64 i128 u128 f32 f64 char bytes byte_buf unit unit_struct seq tuple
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
    fn value<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, DeError> {
        let (at, Some(node)) = (self.next, self.whole.node.child(self.next)) else {
            return Ok(None);
        };
        self.next += 1;
        seed.deserialize(SpecReader::of_value(node))
            .map(Some)
            .map_err(|DeError(error)| DeError(error.within(at)))
    }
}

impl<'a> de::SeqAccess<'a> for Parts<'a> {
    type Error = DeError;

    fn next_element_seed<S: DeserializeSeed<'a>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, DeError> {
        self.value(seed)
    }
}

impl<'a> de::MapAccess<'a> for Parts<'a> {
    type Error = DeError;

    fn next_key_seed<S: DeserializeSeed<'a>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, DeError> {
        let Node::Map(entries) = self.whole.node else {
            return Ok(None);
        };
        let reserved = self.whole.reserved;
        self.next += entries[self.next..]
            .iter()
            .take_while(|(key, _)| spelt_as_in(reserved, key).is_some())
            .count();
        let Some((key, _)) = entries.get(self.next) else {
            return Ok(None);
        };
        let key: Result<&str, DeError> = match self.fields {
            None => Ok(key),
            Some(fields) => spelt_as_in(fields, key)
                .ok_or_else(|| DeError(Error::unknown("key", key, &[fields, reserved].concat()))),
        };
        let key = key.and_then(|key| seed.deserialize(key.into_deserializer()));
        key.map(Some).map_err(|DeError(error)| DeError(error.within(self.next).on_key()))
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value, DeError> {
        let at = self.next;
        let value = self
            .value(seed)
            .and_then(|value| value.ok_or_else(|| de::Error::custom("a key has no value")));
        value.map_err(|DeError(mut error)| {
            // The spec's own keys give a message its subject.
            if let Node::Map(entries) = self.whole.node
                && let Some((key, _)) = entries.get(at).filter(|_| !self.whole.reserved.is_empty())
            {
                error.message = format!("`{}`: {}", excerpt(key), error.message);
            }
            DeError(error)
        })
    }
}

#[derive(Debug, thiserror::Error)]
#[error(transparent)]
/// An [`Error`], as `serde` needs it.
pub struct DeError(Error);

impl de::Error for DeError {
    fn custom<T: Display>(message: T) -> Self {
        Self(Error::new(message.to_string()))
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        let found = match found {
            Unexpected::Unit => "nothing".to_owned(),
            Unexpected::Seq => "a list".to_owned(),
            Unexpected::Map => "a map".to_owned(),
            Unexpected::Str(text) => format!("`{}`", excerpt(text)),
            Unexpected::NewtypeStruct => "text with no keys".to_owned(),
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
