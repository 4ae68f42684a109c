//! A set of small numbers, which numbers its members in order.

use crate::bits::ones;

/// For 32 numbers: which are members, and how many members are below them all.
pub(super) type Word = (u32, u32);

/// It is kept in words that the caller provides.
pub(super) struct Ranks<'a>(pub(super) &'a mut [Word]);

impl Ranks<'_> {
    /// How many words hold the numbers below `end`.
    pub(super) fn words(end: usize) -> usize {
        end.div_ceil(32)
    }

    pub(super) fn insert(&mut self, number: usize) {
        self.0[number / 32].0 |= 1 << (number % 32);
    }

    pub(super) fn contains(&self, number: usize) -> bool {
        self.0[number / 32].0 >> (number % 32) & 1 == 1
    }

    /// Counts the members. Call it after the last `insert`, and before the first `rank`.
    pub(super) fn count(&mut self) -> usize {
        let mut total = 0;
        for (bits, below) in &mut *self.0 {
            (*below, total) = (total, total + bits.count_ones());
        }
        total as usize
    }

    /// How many members are below a number.
    pub(super) fn rank(&self, number: usize) -> u32 {
        let (bits, below) = self.0[number / 32];
        below + (bits & !(u32::MAX << (number % 32))).count_ones()
    }

    /// The members, from the lowest.
    pub(super) fn members(&self) -> impl Iterator<Item = usize> {
        let words = self.0.iter().enumerate();
        words.flat_map(|(word, &(bits, _))| ones(bits.into()).map(move |bit| 32 * word + bit))
    }
}
