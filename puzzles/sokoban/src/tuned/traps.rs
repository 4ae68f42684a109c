//! Shoves that are known to lead to a dead end when certain other boxes stand by.

use super::bits::{Bits, Square};
use super::map::Shove;

/// For each shove, the sets of other boxes that make it fatal.
pub(super) struct Traps<const W: usize> {
    /// By square and direction. It is empty until the first trap is added.
    by_shove: Vec<Sets<W>>,
    squares: usize,
    nodes: usize,
}

/// A trie of sets of squares, each spelt from its lowest square up. A look-up visits only the
/// branches that the boxes match.
#[derive(Clone)]
struct Sets<const W: usize> {
    /// The squares that complete a set.
    ends: Bits<W>,
    /// The squares that have a branch.
    forks: Bits<W>,
    branches: Vec<Self>,
}

impl<const W: usize> Sets<W> {
    const NONE: Self = Self { ends: Bits::NONE, forks: Bits::NONE, branches: Vec::new() };

    fn has_subset_of(&self, boxes: Bits<W>) -> bool {
        self.ends.meets(boxes)
            || (self.forks & boxes).squares().any(|square| {
                let branch = &self.branches[self.forks.rank(square)];
                branch.ends.meets(boxes) || branch.forks.meets(boxes) && branch.has_subset_of(boxes)
            })
    }
}

impl<const W: usize> Traps<W> {
    pub(super) fn new(squares: usize) -> Self {
        Self { by_shove: Vec::new(), squares, nodes: 0 }
    }

    #[inline]
    fn index(shove: Shove) -> usize {
        4 * shove.from + shove.direction as usize
    }

    /// Whether `shove` is known to be fatal among `boxes`.
    #[inline]
    pub(super) fn catch(&self, shove: Shove, boxes: Bits<W>) -> bool {
        self.by_shove.get(Self::index(shove)).is_some_and(|sets| sets.has_subset_of(boxes))
    }

    /// Records that `shove` is fatal among `boxes`: the one that it moves, and one or more others.
    pub(super) fn add(&mut self, shove: Shove, boxes: Bits<W>) {
        let others: Vec<Square> = (boxes - Bits::only(shove.from)).squares().collect();
        let Some((&end, forks)) = others.split_last() else { return };
        self.by_shove.resize(4 * self.squares, Sets::NONE);
        let mut sets = &mut self.by_shove[Self::index(shove)];
        for &square in forks {
            let rank = sets.forks.rank(square);
            if !sets.forks.has(square) {
                sets.forks = sets.forks | Bits::only(square);
                sets.branches.insert(rank, Sets::NONE);
                self.nodes += 1;
            }
            sets = &mut sets.branches[rank];
        }
        sets.ends = sets.ends | Bits::only(end);
    }

    /// The bytes that it holds, with the spare room in its vectors.
    pub(super) fn bytes(&self) -> usize {
        (self.by_shove.len() + 3 * self.nodes) * size_of::<Sets<W>>()
    }
}
