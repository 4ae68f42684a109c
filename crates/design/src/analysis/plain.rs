//! The positions of a puzzle that says nothing about them: its states, with like pieces merged.

use std::hash::{Hash, Hasher};

use puzzle_core::explore::{AnyRules, AnyState, Positions, positions_of};
use puzzle_core::tuned::Graph;
use puzzle_core::{Control, Cost};

use super::fingerprint::{hash, sum};

#[derive(Clone, Copy)]
struct Plain<'a>(&'a dyn AnyRules);

/// A canonical state may stand for mirror images too. Those have their pieces on other cells, where like
/// pieces only change places.
#[derive(Clone)]
struct Key {
    /// The state in which it was first met.
    state: AnyState,
    canonical: AnyState,
    /// How the covered cells of the two differ. Without a picture, only equal states are merged.
    difference: u64,
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        self.difference == other.difference && self.canonical == other.canonical
    }
}

impl Eq for Key {}

/// Memory is estimated from what is hashed. The padding stands for the two blocks of the allocator.
impl Hash for Key {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.canonical, self.difference, 0_u128).hash(hasher);
    }
}

pub(super) fn positions<'a>(rules: &'a dyn AnyRules, control: &Control) -> Box<dyn Positions + 'a> {
    let graph = Plain(rules);
    positions_of(graph, move |state| graph.key(state.clone()), |key| key.state.clone(), control)
}

impl Plain<'_> {
    fn key(self, state: AnyState) -> Key {
        let canonical = self.0.canonical(&state);
        if canonical != state
            && let Some((own, other)) = self.cover(&state).zip(self.cover(&canonical))
        {
            return Key { state, canonical, difference: own ^ other };
        }
        Key { canonical: state.clone(), state, difference: 0 }
    }

    /// A hash of the cells of each piece, whatever their names and their order.
    fn cover(self, state: &AnyState) -> Option<u64> {
        let pieces = self.0.scene(state)?.pieces;
        Some(sum(pieces.iter().map(|piece| hash(sum(piece.cells.iter().map(hash))))))
    }
}

impl Graph for Plain<'_> {
    type Key = Key;

    fn is_goal(&self, key: &Key) -> bool {
        self.0.is_goal(&key.state)
    }

    fn edges(&self, key: &Key, mut visit: impl FnMut(Key, Cost)) {
        self.0.moves(&key.state, &mut |_, next, cost| visit(self.key(next), cost));
    }
}
