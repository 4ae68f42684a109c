//! A spec as a tree of values, each with the place where it was written.

use std::borrow::Cow;
use std::collections::HashSet;

use serde::de::DeserializeOwned;
use serde_json::Number;

use crate::wording::{excerpt, same_name};
use crate::{Error, SpecReader, json};

/// A value of a spec.
#[derive(Clone, Debug)]
pub struct Node<'a> {
    /// The byte of its source at which it starts.
    pub(crate) at: usize,
    pub(crate) value: Value<'a>,
}

#[derive(Clone, Debug)]
pub(crate) enum Value<'a> {
    Null,
    Bool(bool),
    Number(Number),
    Text(Cow<'a, str>),
    /// YAML without quotes. It is a text or a number, according to what is asked of it.
    Plain(Cow<'a, str>),
    List(Vec<Node<'a>>),
    /// A long list of single characters, in a fortieth of the memory.
    Cells(String),
    Map(Vec<(Key<'a>, Node<'a>)>),
}

/// A key, and the byte at which it starts.
pub(crate) type Key<'a> = (Cow<'a, str>, usize);

impl<'a> Value<'a> {
    pub(crate) fn at(self, at: usize) -> Node<'a> {
        Node { at, value: self }
    }

    pub(crate) fn list(items: Vec<Node<'a>>) -> Self {
        let cell = |item: &Node<'_>| match &item.value {
            Value::Text(text) | Value::Plain(text) if text.len() == 1 => text.chars().next(),
            Value::Text(_) => None,
            Value::Number(number) if number.is_u64() => {
                char::from_digit(number.as_u64()?.try_into().ok()?, 10)
            }
            other => {
                let Value::Number(number) = other.resolved().into_owned() else { return None };
                let number =
                    number.as_f64().filter(|&number| number >= 0.0 && number.fract() == 0.0)?;
                char::from_digit(number as u32, 10)
            }
        };
        let cells = (items.len() > 64).then(|| items.iter().map(cell).collect());
        cells.flatten().map_or(Self::List(items), Self::Cells)
    }

    /// What YAML's core schema makes of a plain value. Digits with a leading 0 stay text.
    pub(crate) fn resolved(&self) -> Cow<'_, Self> {
        let Self::Plain(text) = self else { return Cow::Borrowed(self) };
        let radix = |prefix, radix| u64::from_str_radix(text.strip_prefix(prefix)?, radix).ok();
        let is_digits = text.bytes().all(|byte| byte.is_ascii_digit());
        let number = || match radix("0x", 16).or(radix("0o", 8)).or(radix("0b", 2)) {
            Some(number) => Some(number.into()),
            None if is_digits => text.parse::<Number>().ok().filter(Number::is_u64),
            None => {
                text.parse::<i64>().map(Number::from).ok().or(Number::from_f64(text.parse().ok()?))
            }
        };
        Cow::Owned(match &**text {
            "~" | "null" | "Null" | "NULL" => Self::Null,
            "true" | "True" | "TRUE" => Self::Bool(true),
            "false" | "False" | "FALSE" => Self::Bool(false),
            _ => number().map_or_else(|| Self::Text(text.clone()), Self::Number),
        })
    }
}

impl<'a> Node<'a> {
    /// Its text, or its cells. Any other value has none.
    pub(crate) fn as_str(&self) -> &str {
        match &self.value {
            Value::Text(text) | Value::Plain(text) => text,
            Value::Cells(cells) => cells,
            _ => "",
        }
    }

    pub(crate) fn entries(&self) -> &[(Key<'a>, Self)] {
        if let Value::Map(entries) = &self.value { entries } else { &[] }
    }

    /// The position and the value of a key of a map.
    pub fn get(&self, key: &str) -> Option<(usize, &Self)> {
        let at = self.entries().iter().position(|(other, _)| same_name(&other.0, key))?;
        Some((at, &self.entries()[at].1))
    }

    pub(crate) fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        let Value::Map(entries) = &mut self.value else { return None };
        entries.iter_mut().find(|(other, _)| same_name(&other.0, key)).map(|(_, value)| value)
    }

    /// Reads a whole spec, but for the keys that every spec may have.
    pub fn read_spec<T: DeserializeOwned>(&self) -> Result<T, Error> {
        SpecReader::of_spec(self).read()
    }

    /// Reads the value of a key of a map, if it has that key.
    pub fn read_key<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>, Error> {
        let Some((at, value)) = self.get(key) else { return Ok(None) };
        SpecReader::of_value(value).read().map(Some).map_err(|error| error.within(at))
    }

    pub(crate) fn child(&self, index: usize) -> Option<&Self> {
        match &self.value {
            Value::List(items) => items.get(index),
            _ => self.entries().get(index).map(|(_, value)| value),
        }
    }

    pub(crate) fn children(&self) -> impl Iterator<Item = &Self> {
        (0..).map_while(|index| self.child(index))
    }

    /// Gives a key of a map this value, in place of any that it had.
    pub(crate) fn set(&mut self, key: impl Into<Cow<'a, str>>, value: Self) {
        let key = key.into();
        if let Some(old) = self.get_mut(&key) {
            *old = value;
        } else if let Value::Map(entries) = &mut self.value {
            entries.push(((key, value.at), value));
        }
    }

    /// Gives a key of a map a value. It is said to be written where the map is.
    pub fn add(&mut self, key: String, value: serde_json::Value) -> Result<(), Error> {
        self.set(key, json::read_value(value, self.at)?);
        Ok(())
    }

    /// Fails if a map, at any depth, has a key twice.
    pub(crate) fn refuse_repeated_keys(&self) -> Result<(), Error> {
        let mut seen: HashSet<String, foldhash::fast::FixedState> = HashSet::default();
        for (at, ((key, _), _)) in self.entries().iter().enumerate() {
            if !seen.insert(key.to_ascii_lowercase().replace('-', "_")) {
                let error = Error::new(format!("`{}` is given twice", excerpt(key))).item(at);
                return Err(error.on_key().help("keep one; or put a line `---` between two specs"));
            }
        }
        self.children().enumerate().try_for_each(|(at, child)| {
            child.refuse_repeated_keys().map_err(|error| error.within(at))
        })
    }
}
