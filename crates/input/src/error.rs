//! What is wrong with a spec, and which part of it is at fault.

/// What is wrong with a spec. Its [`Source`](crate::Source) finds the part that it names.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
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
    /// This byte of the board's text.
    Board(usize),
    /// This byte of the spec's text.
    Source(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Key(String),
    /// An item of a list or an entry of a map, by its position.
    Item(usize),
}

impl Error {
    /// An error with this cause, about the spec as a whole.
    pub fn new(message: impl Into<String>) -> Self {
        Self::at(Place::Value(Vec::new()), message)
    }

    /// Narrows the place to the value of the key `name`.
    #[must_use]
    pub fn key(self, name: &str) -> Self {
        self.narrow(Step::Key(name.to_owned()))
    }

    /// Narrows the place to an item of a list, counted from 0.
    #[must_use]
    pub fn item(self, index: usize) -> Self {
        self.narrow(Step::Item(index))
    }

    /// Says what to write instead.
    #[must_use]
    pub fn help(mut self, hint: impl Into<String>) -> Self {
        self.help = Some(hint.into());
        self
    }

    /// The error for a `name` that is no known `kind` of thing. It suggests the nearest one.
    pub fn unknown(kind: &str, name: &str, known: &[&str]) -> Self {
        Self::new(format!("unknown {kind} `{}`", crate::wording::excerpt(name)))
            .help(crate::wording::suggest(name, known))
    }

    pub(crate) fn at(place: Place, message: impl Into<String>) -> Self {
        Self { message: message.into(), help: None, place }
    }

    /// Blames the key that leads to the place, and not its value.
    pub(crate) fn on_key(mut self) -> Self {
        if let Place::Value(path) = self.place {
            self.place = Place::Key(path);
        }
        self
    }

    /// The same error, seen from the list or map whose `index`th part it is about.
    pub(crate) fn within(mut self, index: usize) -> Self {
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
