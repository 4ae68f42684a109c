//! The objects of a game, the names that the legend gives them, and their layers.

use std::collections::HashMap;

use puzzle_core::scene::Rgb;

use super::lines::{Fault, Span};

const MAX_OBJECTS: usize = 2000;
const MAX_LAYERS: usize = 250;
const MAX_NAMES: usize = 20_000;

/// An object's place in [`Names::objects`].
pub(crate) type ObjectId = u16;
/// A name's place among all the names.
pub(crate) type NameId = u16;

pub(crate) struct Object {
    pub(crate) name: NameId,
    pub(super) offset: usize,
    layer: Option<u8>,
    pub(super) colours: Vec<Option<Rgb>>,
    /// The rows of its sprite. Each pixel is a place in `colours`.
    pub(super) rows: Vec<Vec<Option<u8>>>,
}

/// What a name stands for.
#[derive(Clone)]
pub(crate) struct Name {
    pub(crate) text: String,
    pub(crate) kind: Kind,
    pub(crate) objects: Vec<ObjectId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// One object, by its own name or by a synonym.
    Object,
    /// Any of some objects: `a or b`.
    Property,
    /// All of them: `a and b`.
    Aggregate,
}

#[derive(Default)]
pub(crate) struct Names {
    pub(crate) objects: Vec<Object>,
    pub(crate) layers: usize,
    names: Vec<Name>,
    ids: HashMap<String, NameId>,
}

impl std::ops::Index<NameId> for Names {
    type Output = Name;

    fn index(&self, id: NameId) -> &Name {
        &self.names[usize::from(id)]
    }
}

impl Names {
    pub(crate) fn find(&self, text: &str) -> Option<NameId> {
        self.ids.get(text).copied()
    }

    pub(crate) fn all(&self) -> &[Name] {
        &self.names
    }

    pub(super) fn get(&self, name: Span<'_>) -> Result<NameId, Fault> {
        let known = || Vec::from_iter(self.names.iter().map(|name| name.text.as_str()));
        self.find(name.text).ok_or_else(|| name.unknown("object", &known()))
    }

    pub(crate) fn layer(&self, object: ObjectId) -> usize {
        self.objects[usize::from(object)].layer.map_or(0, usize::from)
    }

    /// The layer of a name, if all its objects are on one.
    pub(crate) fn only_layer(&self, name: NameId) -> Option<usize> {
        let mut layers = self[name].objects.iter().map(|&object| self.layer(object));
        layers.next().filter(|&first| layers.all(|layer| layer == first))
    }

    /// The name under which an object was defined.
    pub(crate) fn own_name(&self, object: ObjectId) -> NameId {
        self.objects[usize::from(object)].name
    }

    pub(super) fn add_object(&mut self, name: Span<'_>) -> Result<(), Fault> {
        if self.objects.len() == MAX_OBJECTS {
            return Err(name.fault(format!("a game has at most {MAX_OBJECTS} objects")));
        }
        let id = self.define(name, Kind::Object, vec![self.objects.len() as ObjectId])?;
        let (layer, colours, rows) = Default::default();
        self.objects.push(Object { name: id, offset: name.offset, layer, colours, rows });
        Ok(())
    }

    pub(super) fn define(
        &mut self,
        name: Span<'_>,
        kind: Kind,
        objects: Vec<ObjectId>,
    ) -> Result<NameId, Fault> {
        let id = self.names.len() as NameId;
        if self.names.len() == MAX_NAMES {
            return Err(name.fault(format!("a game has at most {MAX_NAMES} names")));
        } else if self.ids.insert(name.text.to_owned(), id).is_some() {
            return Err(name.fault(format!("`{}` is defined twice", name.quoted())));
        }
        self.names.push(Name { text: name.text.to_owned(), kind, objects });
        Ok(id)
    }

    /// Reads a line of the legend: `a = b`, `a = b or c` or `a = b and c`.
    pub(super) fn read_legend(&mut self, mut line: Span<'_>) -> Result<(), Fault> {
        let name = line.take_while(|c| c != '=' && !c.is_whitespace());
        if !line.skip("=") {
            return Err(line.expected("`=`"));
        }
        let mut parts = vec![self.take(&mut line)?];
        let joiner = { line }.name();
        let kind = match joiner.text {
            "or" => Kind::Property,
            "and" => Kind::Aggregate,
            _ if line.text.is_empty() => self[parts[0].1].kind,
            _ => return Err(line.expected("`or` or `and`")),
        };
        while !line.text.is_empty() {
            let rest = line;
            if line.name().text != joiner.text {
                return Err(rest.expected(&format!("another `{}`", joiner.text)));
            }
            parts.push(self.take(&mut line)?);
        }

        let mut objects = Vec::new();
        for (part, id) in parts {
            if ![Kind::Object, kind].contains(&self[id].kind) {
                return Err(
                    part.fault("a name cannot mix `and` with `or`, even through another name")
                );
            }
            for &object in &self[id].objects {
                if kind == Kind::Aggregate && objects.contains(&object) {
                    return Err(part.fault("this puts an object in a cell twice"));
                }
                // Of two equal variants of a rule, the later one counts.
                objects.retain(|&other| other != object);
                objects.push(object);
            }
        }
        self.define(name, kind, objects).map(drop)
    }

    /// Reads a line of names, whose objects make the next layer.
    pub(super) fn read_layer(&mut self, mut line: Span<'_>) -> Result<(), Fault> {
        if self.layers == MAX_LAYERS {
            return Err(line.fault(format!("a game has at most {MAX_LAYERS} layers")));
        }
        let (mut count, mut has_background) = (0, false);
        loop {
            line.take_while(|c| c == ',' || c.is_whitespace());
            if line.text.is_empty() {
                break;
            }
            let (name, id) = self.take(&mut line)?;
            (count, has_background) = (count + 1, has_background || name.text == "background");
            if has_background && count > 1 {
                return Err(name.fault("`background` must be alone on its layer"));
            } else if self[id].kind == Kind::Aggregate {
                return Err(name.fault("objects that are joined by `and` cannot share a layer"));
            }
            for &object in &self.names[usize::from(id)].objects {
                self.objects[usize::from(object)].layer = Some(self.layers as u8);
            }
        }
        self.layers += 1;
        Ok(())
    }

    /// Checks that each object has a layer, and that those of an aggregate can share a cell.
    /// `offset` is where the layers start.
    pub(super) fn check_layers(&self, offset: usize) -> Result<(), Fault> {
        if let Some(object) = self.objects.iter().find(|object| object.layer.is_none()) {
            let message = format!("`{}` is on no layer", self[object.name].text);
            return Err(Fault::new(object.offset, message).help("add it under `COLLISIONLAYERS`"));
        }
        for name in self.names.iter().filter(|name| name.kind == Kind::Aggregate) {
            let mut holders = [None; MAX_LAYERS];
            for &object in &name.objects {
                if let Some(other) = holders[self.layer(object)].replace(object) {
                    let [a, b] = [other, object].map(|object| &self[self.own_name(object)].text);
                    let message = format!(
                        "`{a}` and `{b}` are on one layer, but `{}` puts them in one cell",
                        name.text
                    );
                    return Err(Fault::new(offset, message));
                }
            }
        }
        Ok(())
    }

    /// Takes a known name from the start of a line.
    pub(super) fn take<'a>(&self, line: &mut Span<'a>) -> Result<(Span<'a>, NameId), Fault> {
        match line.name() {
            name if name.text.is_empty() => Err(line.expected("the name of an object")),
            name => Ok((name, self.get(name)?)),
        }
    }
}
