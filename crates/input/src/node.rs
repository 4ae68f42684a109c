//! A spec as a tree of values, read by `serde_yaml` or `serde_json` within the input limits.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::Error;
use crate::MAX_SIDE;
use crate::error::Place;
use crate::rows::Row;
use crate::wording::{excerpt, same_name};
use crate::{MAX_DEPTH, MAX_SPEC_BYTES, MAX_VALUES, locate};

/// A value of a spec.
#[derive(Clone, Debug)]
pub enum Node<'a> {
    Null,
    Bool(bool),
    Integer(i128),
    Float(f64),
    Text(Cow<'a, str>),
    /// A whole document that should hold a board.
    Bare(&'a str),
    List(Vec<Node<'a>>),
    Map(Vec<(Cow<'a, str>, Node<'a>)>),
}

impl<'a> Node<'a> {
    /// A spec that a program made, and that has no text.
    pub fn from_value(value: &'a serde_json::Value) -> Result<Self, Error> {
        let context = Context::new(MAX_SPEC_BYTES, false, None);
        let node = Seed { context: &context, depth: 0, role: Role::Spec }.deserialize(value);
        node.map_err(|error| Error::new(error.to_string()))
    }

    /// The position and the value of a key of a map.
    pub fn get(&self, key: &str) -> Option<(usize, &Self)> {
        let Self::Map(entries) = self else {
            return None;
        };
        entries.iter().position(|(other, _)| same_name(other, key)).map(|at| (at, &entries[at].1))
    }

    pub(crate) fn child(&self, index: usize) -> Option<&Self> {
        match self {
            Self::List(items) => items.get(index),
            Self::Map(entries) => entries.get(index).map(|(_, value)| value),
            _ => None,
        }
    }

    /// Gives a key of a map this value, in place of any that it had.
    pub(crate) fn set(&mut self, key: &'a str, value: Self) {
        let at = self.get(key).map(|(at, _)| at);
        match (self, at) {
            (Self::Map(entries), Some(at)) => entries[at].1 = value,
            (Self::Map(entries), None) => entries.push((Cow::Borrowed(key), value)),
            _ => {}
        }
    }

    /// Fails if a map, at any depth, has a key twice.
    pub fn refuse_repeated_keys(&self) -> Result<(), Error> {
        if let Self::Map(entries) = self {
            let mut seen: HashSet<String, foldhash::fast::FixedState> = HashSet::default();
            let is_repeat = |(key, _): &(Cow<'_, str>, Self)| {
                !seen.insert(key.to_ascii_lowercase().replace('-', "_"))
            };
            if let Some(at) = entries.iter().position(is_repeat) {
                let error = Error::new(format!("`{}` is given twice", excerpt(&entries[at].0)));
                return Err(error
                    .item(at)
                    .on_key()
                    .help("keep one; or put a line `---` between two specs"));
            }
        }
        let children = (0..).map_while(|index| Some((index, self.child(index)?)));
        children.into_iter().try_for_each(|(at, child)| {
            child.refuse_repeated_keys().map_err(|error| error.within(at))
        })
    }
}

pub(crate) fn from_json(text: &str, role: Role) -> Result<Node<'_>, Error> {
    let context = Context::new(text.len(), false, None);
    let mut parser = serde_json::Deserializer::from_str(text);
    let node = Seed { context: &context, depth: 0, role }.deserialize(&mut parser);
    node.and_then(|node| parser.end().map(|()| node)).map_err(|error| {
        let line_start = locate::offset_of(text, error.line(), 1);
        let offset = if error.is_eof() {
            text.trim_end().len()
        } else {
            line_start + error.column().saturating_sub(1)
        };
        let cause = context.cause(&error.to_string());
        match cause.strip_prefix("EOF while parsing ") {
            Some(part) => {
                let part = part.trim_start_matches("an ").trim_start_matches("a ");
                let part = if part == "value" && text.rfind('[') > text.rfind([']', ':']) {
                    "list"
                } else {
                    part
                };
                Error::at(Place::Source(offset), format!("the text ends inside the {part}"))
                    .help("is it cut off?")
            }
            None => Error::at(Place::Source(offset), cause),
        }
    })
}

pub(crate) fn from_yaml(text: &str) -> Result<Node<'_>, Error> {
    let mut as_text: Option<Role> = None;
    loop {
        let context = Context::new(text.len(), true, as_text);
        let error = match (Seed { context: &context, depth: 0, role: Role::Spec })
            .deserialize(serde_yaml::Deserializer::from_str(text))
        {
            Ok(node) => return Ok(node),
            Err(error) => error,
        };
        if as_text.is_none() && context.needs_text.get().is_some() {
            as_text = context.needs_text.get();
            continue;
        }
        let offset =
            error.location().map_or(0, |at| locate::offset_of(text, at.line(), at.column()));
        return Err(Error::at(
            Place::Source(offset.min(text.trim_end().len())),
            context.cause(&error.to_string()),
        ));
    }
}

/// What a value is to its spec.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Spec,
    Name,
    Key,
    Board,
    Row,
    Other,
}

struct Context {
    is_yaml: bool,
    /// YAML takes the row `100000` for a number, and only gives its digits if it is asked for
    /// text. So a first reading notes the role that needs that, and a second one asks.
    needs_text: Cell<Option<Role>>,
    as_text: Option<Role>,
    values_left: Cell<usize>,
    /// Aliases may repeat text, but only so much.
    bytes_left: Cell<usize>,
    /// The message of our own error, before the parser adds to it.
    refusal: RefCell<Option<String>>,
}

impl Context {
    fn new(text_bytes: usize, is_yaml: bool, as_text: Option<Role>) -> Self {
        Self {
            is_yaml,
            needs_text: Cell::new(None),
            as_text,
            values_left: Cell::new(MAX_VALUES),
            bytes_left: Cell::new(text_bytes.saturating_mul(MAX_SIDE).min(2 * MAX_SPEC_BYTES)),
            refusal: RefCell::new(None),
        }
    }

    fn refuse<E: de::Error>(&self, message: String) -> E {
        E::custom(self.refusal.borrow_mut().insert(message))
    }

    fn spend<E: de::Error>(&self, bytes: usize) -> Result<(), E> {
        let left =
            self.values_left.get().checked_sub(1).zip(self.bytes_left.get().checked_sub(bytes));
        let (values, bytes) = left.ok_or_else(|| self.refuse(too_many_values()))?;
        self.values_left.set(values);
        self.bytes_left.set(bytes);
        Ok(())
    }

    /// A parser's message, without the place that it ends in.
    fn cause(&self, message: &str) -> String {
        let without_place = message.split(" at line ").next().unwrap_or(message);
        if without_place.contains("repetition limit") {
            return too_many_values();
        }
        self.refusal.take().unwrap_or_else(|| without_place.to_owned())
    }
}

pub(crate) fn too_many_values() -> String {
    format!(
        "the spec is too large: it has over {MAX_VALUES} values, or aliases that expand too far"
    )
}

pub(crate) fn too_deep() -> String {
    format!("lists and maps are nested more than {MAX_DEPTH} deep")
}

#[derive(Clone, Copy)]
struct Seed<'c> {
    context: &'c Context,
    depth: usize,
    role: Role,
}

impl Seed<'_> {
    fn inner<E: de::Error>(self, role: Role) -> Result<Self, E> {
        if self.depth == MAX_DEPTH {
            return Err(self.context.refuse(too_deep()));
        }
        self.context.spend(0)?;
        Ok(Self { depth: self.depth + 1, role, ..self })
    }

    fn scalar<'a, E: de::Error>(self, node: Node<'a>) -> Result<Node<'a>, E> {
        self.context.spend(if let Node::Text(text) = &node { text.len() } else { 0 })?;
        let is_number = matches!(node, Node::Integer(_) | Node::Float(_) | Node::Bool(_));
        if is_number && self.context.is_yaml && matches!(self.role, Role::Board | Role::Row) {
            self.context.needs_text.set(Some(self.role));
            return Err(self.context.refuse("a row must be text".to_owned()));
        }
        Ok(node)
    }
}

impl<'de> DeserializeSeed<'de> for Seed<'_> {
    type Value = Node<'de>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Node<'de>, D::Error> {
        let is_label = self.role == Role::Key || (self.role == Role::Name && self.context.is_yaml);
        if is_label || self.context.as_text == Some(self.role) {
            deserializer.deserialize_str(self)
        } else {
            deserializer.deserialize_any(self)
        }
    }
}

impl<'de> Visitor<'de> for Seed<'_> {
    type Value = Node<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.role {
            Role::Name | Role::Key | Role::Row => "text",
            Role::Spec | Role::Board | Role::Other => {
                "a plain value, a list or a map, with no `!` tag"
            }
        })
    }

    fn visit_unit<E: de::Error>(self) -> Result<Node<'de>, E> {
        self.scalar(Node::Null)
    }

    fn visit_none<E: de::Error>(self) -> Result<Node<'de>, E> {
        self.scalar(Node::Null)
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Node<'de>, E> {
        self.scalar(Node::Bool(value))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Node<'de>, E> {
        self.scalar(Node::Integer(value.into()))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Node<'de>, E> {
        self.scalar(Node::Integer(value.into()))
    }

    fn visit_i128<E: de::Error>(self, value: i128) -> Result<Node<'de>, E> {
        self.scalar(Node::Integer(value))
    }

    fn visit_u128<E: de::Error>(self, value: u128) -> Result<Node<'de>, E> {
        self.scalar(i128::try_from(value).map_or(Node::Float(value as f64), Node::Integer))
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Node<'de>, E> {
        self.scalar(Node::Float(value))
    }

    fn visit_borrowed_str<E: de::Error>(self, text: &'de str) -> Result<Node<'de>, E> {
        self.scalar(Node::Text(Cow::Borrowed(text)))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Node<'de>, E> {
        self.scalar(Node::Text(Cow::Owned(text.to_owned())))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Node<'de>, A::Error> {
        if self.role == Role::Row {
            // A node for each cell would take thirty times the memory.
            let mut text = String::new();
            Row { text: &mut text, in_list: false }.visit_seq(items)?;
            return self.scalar(Node::Text(Cow::Owned(text)));
        }
        let seed = self.inner(if self.role == Role::Board { Role::Row } else { Role::Other })?;
        let mut list: Vec<Node<'de>> = Vec::new();
        while let Some(item) = items.next_element_seed(seed)? {
            if seed.role == Role::Row && list.len() == MAX_SIDE {
                return Err(self.context.refuse(format!("a board has at most {MAX_SIDE} rows")));
            }
            list.push(item);
        }
        Ok(Node::List(list))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Node<'de>, A::Error> {
        let seed = self.inner(Role::Key)?;
        let mut map: Vec<(Cow<'de, str>, Node<'de>)> = Vec::new();
        while let Some(key) = entries.next_key_seed(seed)? {
            let Node::Text(key) = key else {
                return Err(self.context.refuse("a key must be text".to_owned()));
            };
            let role = match self.role {
                Role::Spec if same_name(&key, "board") => Role::Board,
                Role::Spec if same_name(&key, "name") => Role::Name,
                _ => Role::Other,
            };
            map.push((key, entries.next_value_seed(Seed { role, ..seed })?));
        }
        Ok(Node::Map(map))
    }
}
