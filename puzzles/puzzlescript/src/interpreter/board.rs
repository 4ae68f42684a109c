//! The cells of a level, as they change.
//!
//! Cells are numbered down each column in turn. The board holds the value of each slot, to change a
//! cell, and the bits of each plane, to search 64 cells at a time.

use puzzle_core::bits::ones;

use super::agenda::{Agenda, Event};
use super::program::Program;
use crate::expansion::{Plane, Planes};

/// The words of the objects' planes at one time.
pub(super) type Snapshot = Vec<u64>;

pub(super) struct Board {
    cells: usize,
    /// The words in one plane.
    words: usize,
    /// Plane by plane.
    bits: Vec<u64>,
    /// Slot by slot.
    values: Vec<Plane>,
    /// The words of the objects' planes that have ever changed, in order. In all others, the board and
    /// each snapshot are equal to the level's map, so only these are copied and compared.
    changed: Vec<u32>,
    /// For each word, whether it is not yet in that list, though it could be.
    is_pristine: Vec<bool>,
    pub(super) agenda: Agenda,
}

impl Board {
    /// The level as its map shows it.
    pub(super) fn new(program: &Program, planes: &Planes) -> Self {
        let (cells, words, bits) = (program.cells(), program.words, program.bits.clone());
        let mut values = vec![0; 2 * planes.layers * cells];
        for (place, &word) in bits[..planes.count() * words].iter().enumerate() {
            let plane = (place / words) as Plane;
            for cell in ones(word).map(|bit| place % words * 64 + bit).filter(|&cell| cell < cells)
            {
                values[planes.slot(plane) * cells + cell] = plane;
            }
        }
        let is_pristine = (0..bits.len()).map(|place| place < planes.objects * words).collect();
        let agenda = Agenda::new(program.rules.len(), bits.len() / words, program.watches);
        Self { cells, words, bits, values, changed: Vec::new(), is_pristine, agenda }
    }

    #[inline]
    pub(super) fn value(&self, slot: usize, cell: usize) -> Plane {
        self.values[slot * self.cells + cell]
    }

    /// One of the words of a plane.
    #[inline]
    pub(super) fn word(&self, plane: Plane, word: usize) -> u64 {
        self.bits[usize::from(plane) * self.words + word]
    }

    /// The 64 bits from a bit on, which is counted through all the planes.
    #[inline]
    pub(super) fn window(&self, bit: usize) -> u64 {
        let pair = &self.bits[bit / 64..][..2];
        ((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (bit % 64)) as u64
    }

    /// Returns whether the slot had another value.
    #[inline(always)]
    pub(super) fn set(&mut self, slot: usize, cell: usize, value: Plane) -> bool {
        let old = std::mem::replace(&mut self.values[slot * self.cells + cell], value);
        if old == value {
            return false;
        }
        for plane in [old, value] {
            let place = usize::from(plane) * self.words + cell / 64;
            self.bits[place] ^= 1 << (cell % 64);
            self.note_change(place);
        }
        self.agenda.announce(Event::loss(old));
        self.agenda.announce(Event::gain(value));
        true
    }

    /// Says that a word of the board, or of a snapshot, may no longer be as in the map.
    #[inline(always)]
    pub(super) fn note_change(&mut self, place: usize) {
        if self.is_pristine[place] {
            self.list_change(place);
        }
    }

    #[cold]
    fn list_change(&mut self, place: usize) {
        self.is_pristine[place] = false;
        let before = self.changed.partition_point(|&other| (other as usize) < place);
        self.changed.insert(before, place as u32);
    }

    /// The places of the words in which snapshots can differ, in order.
    #[inline]
    pub(super) fn changed(&self) -> impl Iterator<Item = usize> {
        self.changed.iter().map(|&place| place as usize)
    }

    /// It starts with a snapshot of the board as it is.
    #[inline]
    pub(super) fn bits(&self) -> &[u64] {
        &self.bits
    }

    #[inline]
    pub(super) fn copy(&self, from: &[u64], to: &mut [u64]) {
        self.changed().for_each(|place| to[place] = from[place]);
    }

    #[inline]
    pub(super) fn save(&self, snapshot: &mut [u64]) {
        self.copy(&self.bits, snapshot);
    }

    #[inline]
    pub(super) fn are_equal(&self, a: &[u64], b: &[u64]) -> bool {
        self.changed().all(|place| a[place] == b[place])
    }

    /// Puts back the objects of a snapshot.
    pub(super) fn restore(&mut self, snapshot: &[u64], planes: &Planes) {
        for index in 0..self.changed.len() {
            let place = self.changed[index] as usize;
            let differences = self.bits[place] ^ snapshot[place];
            if differences == 0 {
                continue;
            }
            let (object, first) =
                (place as u32 / self.words as u32, place as u32 % self.words as u32 * 64);
            let layer = planes.slot(object as Plane);
            for bit in ones(differences) {
                let is_there = snapshot[place] >> bit & 1 == 1;
                let value = if is_there { object as Plane } else { planes.empty(layer) };
                self.set(layer, first as usize + bit, value);
            }
        }
    }
}
