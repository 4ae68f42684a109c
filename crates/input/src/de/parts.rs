//! Goes through a list or a map, and knows the path to each error.

use serde::de::{self, DeserializeSeed, IntoDeserializer};

use super::{DeError, Role, SpecReader, spelt_as_in};
use crate::node::Value;
use crate::wording::{counted, excerpt};
use crate::{COMMON_KEYS, Error, SOLUTION_KEY};

/// The items of a list, or the entries of a map.
pub(super) struct Parts<'a> {
    whole: SpecReader<'a>,
    fields: Option<&'static [&'static str]>,
    next: usize,
}

impl<'a> Parts<'a> {
    /// A map with `fields` may have no other keys.
    pub(super) fn of(whole: SpecReader<'a>, fields: Option<&'static [&'static str]>) -> Self {
        Self { whole, fields, next: 0 }
    }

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
        DeError(error.within(self.next - 1).into())
    }

    fn take_key(&mut self) -> Result<Option<&'a str>, DeError> {
        let common = match self.whole.role {
            Role::Spec if self.fields.is_some_and(|own| own.contains(&SOLUTION_KEY)) => COMMON_KEYS,
            Role::Spec => &[COMMON_KEYS, &[SOLUTION_KEY]].concat(),
            _ => &[],
        };
        let mut keys =
            self.whole.node.entries().iter().map(|(key, _)| &*key.0).enumerate().skip(self.next);
        let Some((at, key)) = keys.find(|(_, key)| spelt_as_in(common, key).is_none()) else {
            return Ok(None);
        };
        self.next = at;
        let Some(fields) = self.fields else { return Ok(Some(key)) };
        let unknown = || DeError(Error::unknown("key", key, &[fields, common].concat()).into());
        spelt_as_in(fields, key).map(Some).ok_or_else(|| self.in_key(unknown()))
    }

    fn in_key(&self, DeError(error): DeError) -> DeError {
        DeError(error.within(self.next).on_key().into())
    }

    /// Checks that every item of a list was read.
    pub(super) fn end(&self) -> Result<(), DeError> {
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

    // Inlined, it would be compiled again for each key of a spec.
    #[inline(never)]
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
