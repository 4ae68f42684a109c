//! What is wrong with a spec, and which part of it is at fault.

use crate::{MAX_DEPTH, MAX_VALUES, Node};

/// Why a spec cannot be a puzzle. The reader turns the part that it names into a line and a column, as
/// in `SpecError::new("the third wall is off the board").key("walls").item(2)`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[must_use]
pub struct Error {
    /// The cause.
    pub message: String,
    /// What to write instead.
    pub help: Option<String>,
    pub(crate) place: Place,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    /// The value at the end of this path from the top of the spec.
    Value(Vec<Step>),
    /// The key at the end of this path.
    Key(Vec<Step>),
    /// This byte of the spec's text.
    Source(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Key(String),
    /// An item of a list or an entry of a map, by its position.
    Item(usize),
    /// A byte of a text.
    Byte(usize),
}

impl Step {
    pub(crate) fn index_in(&self, node: &Node<'_>) -> Option<usize> {
        match self {
            Self::Key(key) => node.get(key).map(|(index, _)| index),
            Self::Item(index) => Some(*index),
            Self::Byte(_) => None,
        }
    }
}

impl Error {
    /// An error with this cause, about the spec as a whole.
    #[cold]
    #[inline(never)]
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), help: None, place: Place::Value(Vec::new()) }
    }

    /// Narrows the place to the value of the key `name`.
    pub fn key(self, name: &str) -> Self {
        self.narrow(Step::Key(name.to_owned()))
    }

    /// Narrows the place to an item of a list, counted from 0.
    pub fn item(self, index: usize) -> Self {
        self.narrow(Step::Item(index))
    }

    /// Says what to write instead.
    #[inline(never)]
    pub fn help(mut self, hint: impl Into<String>) -> Self {
        self.help = Some(hint.into());
        self
    }

    /// The error for a `name` that is no known `kind` of thing. It suggests the nearest one.
    pub fn unknown(kind: &str, name: &str, known: &[&str]) -> Self {
        Self::new(format!("unknown {kind} `{}`", crate::wording::excerpt(name)))
            .help(crate::wording::suggest(name, known))
    }

    /// An error at this byte of the spec's text.
    pub(crate) fn at(offset: usize, message: impl Into<String>) -> Self {
        Self::new(message).placed(offset)
    }

    pub(crate) fn placed(self, offset: usize) -> Self {
        Self { place: Place::Source(offset), ..self }
    }

    /// The byte of the text, if that is how it gives its place.
    pub(crate) fn offset(&self) -> usize {
        if let Place::Source(offset) = self.place { offset } else { 0 }
    }

    /// Blames the key that leads to the place, and not its value.
    pub(crate) fn on_key(mut self) -> Self {
        if let Place::Value(path) = self.place {
            self.place = Place::Key(path);
        }
        self
    }

    /// The same error, seen from the list or map whose `index`th part it is about.
    pub fn within(mut self, index: usize) -> Self {
        if let Place::Value(path) | Place::Key(path) = &mut self.place {
            path.insert(0, Step::Item(index));
        }
        self
    }

    fn narrow(mut self, step: Step) -> Self {
        if let Place::Value(path) = &mut self.place {
            path.push(step);
        }
        self
    }
}

pub(crate) fn flat_list() -> Error {
    Error::new("a flat list of cells could be one row or one column")
        .help("write a list of rows, as in `[[0, 0], [0, 0]]`")
}

pub(crate) fn too_large() -> String {
    format!(
        "the spec is too large: it has over {MAX_VALUES} values, or aliases that expand too far"
    )
}

pub(crate) fn too_deep() -> String {
    format!("lists and maps are nested more than {MAX_DEPTH} deep")
}
