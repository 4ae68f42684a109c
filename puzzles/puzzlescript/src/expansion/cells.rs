//! What one cell of a rule asks for, and what it changes.

use super::planes::{Plane, Planes};
use crate::Key;
use crate::parser::{Cell, Item, Kind, Modifier, NameId, Names};

#[derive(Default)]
pub(crate) struct CellRule {
    pub(crate) conditions: Vec<Condition>,
    pub(crate) effects: Vec<Effect>,
    /// The layers whose movement it sets or clears. A rigid rule answers for these.
    pub(crate) steered: Vec<u8>,
}

pub(crate) enum Condition {
    Is(Plane),
    IsNot(Plane),
    IsOneOf(Box<[Plane]>),
}

/// Gives a slot a value.
#[derive(Clone, Copy)]
pub(crate) struct Effect {
    pub(crate) value: Plane,
    /// The value that it must have before, if not any will do.
    pub(crate) only_from: Option<Plane>,
}

/// Why a variant of a rule is of no use.
pub(super) enum Unfit {
    /// It asks for an object, and for its absence.
    Contradiction,
    /// It asks for two things on one layer.
    Overlap(NameId, NameId),
    /// It puts two things on one layer.
    Collision(NameId, NameId),
}

/// One side of a cell, as far as it is about one layer.
#[derive(Default)]
struct Layer {
    present: Option<Item>,
    absent: Vec<Plane>,
}

impl Layer {
    fn is_named(&self) -> bool {
        self.present.is_some() || !self.absent.is_empty()
    }
}

/// Both sides of a cell, for each layer that either names.
#[derive(Default)]
struct Layers(Vec<(usize, [Layer; 2])>);

impl Layers {
    fn side(&mut self, layer: usize, side: usize) -> &mut Layer {
        let place = self.0.iter().position(|(other, _)| *other == layer).unwrap_or(self.0.len());
        if place == self.0.len() {
            self.0.push((layer, Default::default()));
        }
        &mut self.0[place].1[side]
    }

    /// Fails with two names that are on one layer.
    fn add(&mut self, cell: &Cell, side: usize, names: &Names) -> Result<(), (NameId, NameId)> {
        for &item in &cell.items {
            let objects = &names[item.name].objects;
            if item.modifier == Modifier::No {
                for &object in objects {
                    let absent = &mut self.side(names.layer(object), side).absent;
                    if !absent.contains(&object) {
                        absent.push(object);
                    }
                }
            } else if let Some(other) =
                self.side(names.layer(objects[0]), side).present.replace(item)
            {
                return Err((other.name, item.name));
            }
        }
        Ok(())
    }
}

impl CellRule {
    /// `right` is none in a rule that only has commands.
    pub(super) fn new(
        left: &Cell,
        right: Option<&Cell>,
        is_late: bool,
        names: &Names,
        planes: &Planes,
    ) -> Result<Self, Unfit> {
        let (mut rule, mut layers) = (Self::default(), Layers::default());
        layers.add(left, 0, names).map_err(|(a, b)| Unfit::Overlap(a, b))?;
        for (layer, [left, _]) in &layers.0 {
            rule.ask(*layer, left, names, planes)?;
        }
        let Some(right) = right else { return Ok(rule) };
        layers.add(right, 1, names).map_err(|(a, b)| Unfit::Collision(a, b))?;
        for (layer, [left, right]) in &layers.0 {
            rule.change_object(*layer, left, right, names, planes);
            if !is_late {
                rule.change_movement(*layer, left, right, planes);
            }
        }
        Ok(rule)
    }

    fn ask(
        &mut self,
        layer: usize,
        left: &Layer,
        names: &Names,
        planes: &Planes,
    ) -> Result<(), Unfit> {
        let (members, empty) = (planes.members(layer), planes.empty(layer));
        let Some(item) = left.present else {
            match left.absent.len() == members.len() {
                true => self.conditions.push(Condition::Is(empty)),
                false => self.conditions.extend(left.absent.iter().copied().map(Condition::IsNot)),
            }
            return Ok(());
        };
        let mut allowed = names[item.name].objects.clone();
        allowed.retain(|object| !left.absent.contains(object));
        self.conditions.push(match allowed[..] {
            [] => return Err(Unfit::Contradiction),
            [only] => Condition::Is(only),
            _ if allowed.len() == members.len() => Condition::IsNot(empty),
            _ => Condition::IsOneOf(allowed.into()),
        });
        self.conditions.extend(movement(item, layer, planes).map(Condition::Is));
        Ok(())
    }

    fn change_object(
        &mut self,
        layer: usize,
        left: &Layer,
        right: &Layer,
        names: &Names,
        planes: &Planes,
    ) {
        let empty = planes.empty(layer);
        match right.present.map(|item| &names[item.name]) {
            Some(name) if name.kind == Kind::Object => self.set(name.objects[0]),
            None if left.present.is_some() || right.absent.len() == planes.members(layer).len() => {
                self.set(empty)
            }
            _ => {
                let remove = |&object: &Plane| Effect { value: empty, only_from: Some(object) };
                self.effects.extend(right.absent.iter().map(remove));
            }
        }
    }

    fn change_movement(&mut self, layer: usize, left: &Layer, right: &Layer, planes: &Planes) {
        let still = planes.still(layer);
        let value = match (left.present, right.present.map(|item| movement(item, layer, planes))) {
            (_, Some(Some(movement))) => movement,
            // What is removed stands still, and so does what appears on a layer that the left side does not name.
            (Some(_), None) => still,
            (None, Some(None)) if !left.is_named() => still,
            (Some(item), Some(None)) => {
                let matched = movement(item, layer, planes).filter(|&movement| movement != still);
                self.effects.extend(
                    matched.map(|movement| Effect { value: still, only_from: Some(movement) }),
                );
                return;
            }
            (None, _) => return,
        };
        self.set(value);
        self.steered.push(layer as u8);
    }

    fn set(&mut self, value: Plane) {
        self.effects.push(Effect { value, only_from: None });
    }

    /// Drops the effects that change nothing where the conditions hold.
    pub(super) fn drop_idle_effects(&mut self) {
        let conditions = &self.conditions;
        self.effects.retain(|effect| {
            !conditions.iter().any(
                |condition| matches!(*condition, Condition::Is(value) if value == effect.value),
            )
        });
    }
}

/// The movement that an item names, if any.
fn movement(item: Item, layer: usize, planes: &Planes) -> Option<Plane> {
    match item.modifier {
        Modifier::Stationary => Some(planes.still(layer)),
        Modifier::Action => Some(planes.moving(layer, Key::Action)),
        Modifier::Toward(direction) => Some(planes.moving(layer, Key::Arrow(direction))),
        _ => None,
    }
}
