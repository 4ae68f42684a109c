//! Knows which rules are worth trying.
//!
//! A rule that finds nothing to do goes to sleep, and *watches* the planes that stopped it. Only a change
//! in one of these wakes it. Most rules sleep through most ticks, so a tick costs about as much as it
//! changes. SAT solvers watch literals in this way (Moskewicz and others, "Chaff", 2001).

use std::ops::Range;

use crate::expansion::Plane;

const END: u32 = u32::MAX;
const UNLISTED: u32 = u32::MAX - 1;

/// That a plane gains a cell, or that it loses one.
#[derive(Clone, Copy)]
pub(super) struct Event(u16);

impl Event {
    #[inline]
    pub(super) fn gain(plane: Plane) -> Self {
        Self(2 * plane)
    }

    #[inline]
    pub(super) fn loss(plane: Plane) -> Self {
        Self(2 * plane + 1)
    }
}

#[derive(Clone, Copy)]
struct Watch {
    /// The next watch for the same event.
    next: u32,
    rule: u32,
}

pub(super) struct Agenda {
    /// A bit for each rule.
    awake: Vec<u64>,
    /// For each event, the first of a linked list of watches.
    lists: Vec<u32>,
    watches: Vec<Watch>,
}

impl Agenda {
    pub(super) fn new(rules: usize, planes: usize, watches: usize) -> Self {
        Self {
            awake: vec![u64::MAX; rules / 64 + 1],
            lists: vec![END; 2 * planes],
            watches: vec![Watch { next: UNLISTED, rule: 0 }; watches],
        }
    }

    /// The first of some rules that is awake.
    #[inline]
    pub(super) fn first_awake(&self, rules: Range<usize>) -> Option<usize> {
        let mut word = rules.start / 64;
        let mut bits = self.awake[word] & u64::MAX << (rules.start % 64);
        while bits == 0 {
            word += 1;
            if word * 64 >= rules.end {
                return None;
            }
            bits = self.awake[word];
        }
        Some(word * 64 + bits.trailing_zeros() as usize).filter(|&rule| rule < rules.end)
    }

    #[inline]
    pub(super) fn put_to_sleep(&mut self, rule: usize) {
        self.awake[rule / 64] &= !(1 << (rule % 64));
    }

    /// Has the next `event` wake a rule. Each `watch` is always for the same event.
    #[inline]
    pub(super) fn watch(&mut self, watch: u32, event: Event, rule: usize) {
        let entry = &mut self.watches[watch as usize];
        if entry.next == UNLISTED {
            let next = std::mem::replace(&mut self.lists[usize::from(event.0)], watch);
            *entry = Watch { next, rule: rule as u32 };
        }
    }

    #[inline]
    pub(super) fn announce(&mut self, event: Event) {
        let mut watch = std::mem::replace(&mut self.lists[usize::from(event.0)], END);
        while let Some(entry) = self.watches.get_mut(watch as usize) {
            self.awake[entry.rule as usize / 64] |= 1 << (entry.rule % 64);
            watch = std::mem::replace(&mut entry.next, UNLISTED);
        }
    }
}
