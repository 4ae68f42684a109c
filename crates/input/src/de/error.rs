//! Says what `serde` finds wrong, in the words of a spec.

use std::fmt::Display;

use serde::de::{self, Unexpected};

use crate::Error;
use crate::wording::{counted, excerpt};

/// It comes between the cause and the hint in a message.
pub(crate) const HELP: &str = "; help: ";

/// An [`Error`], as `serde` needs it. The box keeps small the readers that each puzzle compiles.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct DeError(pub(super) Box<Error>);

impl DeError {
    /// `serde` has room for a message only, so that may hold a hint too.
    #[inline(never)]
    fn of(message: &dyn Display) -> Self {
        let message = message.to_string();
        Self(Box::new(match message.split_once(HELP) {
            Some((cause, help)) => Error::new(cause).help(help),
            None => Error::new(message),
        }))
    }
}

impl de::Error for DeError {
    fn custom<T: Display>(message: T) -> Self {
        Self::of(&message)
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        let found = match found {
            Unexpected::Unit => "nothing".to_owned(),
            Unexpected::Seq => "a list".to_owned(),
            Unexpected::Map => "a map".to_owned(),
            Unexpected::Str(text) => format!("`{}`", excerpt(text)),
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
        Self(Error::unknown("value", name, known).into())
    }

    fn missing_field(key: &'static str) -> Self {
        Self::custom(format!("there is no `{key}`: that key is missing"))
    }
}
