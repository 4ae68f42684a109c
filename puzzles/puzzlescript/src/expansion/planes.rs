//! What a cell holds, as numbers.
//!
//! A cell has two *slots* for each layer: one for its object, and one for its movement. A slot has one
//! value at a time, which may be that there is no object or no movement. Each value is named by its
//! *plane*: the set of the cells that have it.

use std::ops::Range;

use crate::Key;
use crate::parser::{Names, ObjectId};

/// An object's plane is its id. Then come the empty plane of each layer, and the movements of each.
pub(crate) type Plane = u16;

/// The planes of a slot for movement: none, and one for each key.
const MOVEMENTS: usize = 1 + Key::ALL.len();

pub(crate) struct Planes {
    pub(crate) objects: usize,
    pub(crate) layers: usize,
    /// The slot of each plane.
    slots: Vec<u16>,
    /// The objects of each layer.
    members: Vec<Vec<Plane>>,
}

impl Planes {
    pub(super) fn of(names: &Names) -> Self {
        let (objects, layers) = (names.objects.len(), names.layers);
        let (mut slots, mut members) = (Vec::new(), vec![Vec::new(); layers]);
        for object in 0..objects as ObjectId {
            slots.push(names.layer(object) as u16);
            members[names.layer(object)].push(object);
        }
        slots.extend(0..layers as u16);
        slots.extend((0..layers * MOVEMENTS).map(|plane| (layers + plane / MOVEMENTS) as u16));
        Self { objects, layers, slots, members }
    }

    pub(crate) fn count(&self) -> usize {
        self.slots.len()
    }

    /// The slot of a layer's object has the number of that layer.
    #[inline]
    pub(crate) fn slot(&self, plane: Plane) -> usize {
        usize::from(self.slots[usize::from(plane)])
    }

    #[inline]
    pub(crate) fn movement_slot(&self, layer: usize) -> usize {
        self.layers + layer
    }

    pub(crate) fn members(&self, layer: usize) -> &[Plane] {
        &self.members[layer]
    }

    /// The cells with no object on a layer.
    #[inline]
    pub(crate) fn empty(&self, layer: usize) -> Plane {
        (self.objects + layer) as Plane
    }

    /// The cells with no movement on a layer.
    #[inline]
    pub(crate) fn still(&self, layer: usize) -> Plane {
        (self.objects + self.layers + layer * MOVEMENTS) as Plane
    }

    #[inline]
    pub(crate) fn moving(&self, layer: usize, key: Key) -> Plane {
        self.still(layer) + 1 + key.index() as Plane
    }

    /// The planes of the keys on a layer, in the order of [`Key::ALL`].
    #[inline]
    pub(crate) fn movements(&self, layer: usize) -> Range<Plane> {
        self.still(layer) + 1..self.still(layer + 1)
    }
}
