//! The rules for a large board, on a key with a few bits for each car's offset.

use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;

use puzzle_core::tuned::{Estimate, Graph, Search, Searched};
use puzzle_core::{Bound, Control, Cost, Costs, Limit};

use super::blockers::{Blockers, Car};
use crate::rules::{Offsets, RushHour};
use crate::spec::{MAX_SIDE, Metric};

/// A state takes many times as long with the bound, so a board with no more than these does without.
const EASY_STATES: u64 = 1 << 14;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Key<const WORDS: usize>([u64; WORDS]);

/// The bits of a key that hold one car's offset.
#[derive(Clone, Copy)]
pub(super) struct Field {
    pub(super) word: usize,
    shift: u32,
    mask: u64,
}

/// The field of each car. The last is in the highest word.
pub(super) fn fields(ranges: &[RangeInclusive<usize>]) -> Vec<Field> {
    let (mut fields, mut word, mut used) = (Vec::new(), 0, 0);
    for range in ranges {
        let width = (*range.end()).max(1).ilog2() + 1;
        if used + width > u64::BITS {
            (word, used) = (word + 1, 0);
        }
        fields.push(Field { word, shift: used, mask: (1 << width) - 1 });
        used += width;
    }
    fields
}

impl<const WORDS: usize> Key<WORDS> {
    fn new(offsets: &Offsets, fields: &[Field]) -> Self {
        let cars = fields.iter().enumerate();
        cars.fold(Self([0; WORDS]), |key, (car, &field)| key.flipped(field, offsets.of(car)))
    }

    #[inline(always)]
    fn offset(&self, Field { word, shift, mask }: Field) -> usize {
        (self.0[word % WORDS] >> shift & mask) as usize % MAX_SIDE
    }

    #[inline(always)]
    fn flipped(self, field: Field, bits: usize) -> Self {
        let bits = (bits as u64) << field.shift;
        Self(std::array::from_fn(|word| {
            self.0[word] ^ if word == field.word % WORDS { bits } else { 0 }
        }))
    }
}

/// A word at a time is faster than an array's own way.
impl<const WORDS: usize> Hash for Key<WORDS> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.iter().for_each(|&word| hasher.write_u64(word));
    }
}

/// The taken cells of each row, and then those of each column.
type Taken = [u32; 2 * MAX_SIDE];

struct Lanes<const WORDS: usize> {
    cars: Vec<(Car, Field)>,
    /// The walls, and the cell past the end of each lane.
    fixed: Taken,
    target: Field,
    goal: usize,
    longest_slide: usize,
    blockers: Blockers,
    is_hard: bool,
}

pub(super) fn run<const WORDS: usize>(
    puzzle: &RushHour,
    ranges: &[RangeInclusive<usize>],
    fields: &[Field],
    search: Search<'_, RushHour>,
) -> Searched {
    let end = |lane: usize| 1 << if lane < MAX_SIDE { puzzle.cols } else { puzzle.rows };
    let mut fixed: Taken = std::array::from_fn(end);
    for wall in &puzzle.walls {
        fixed[wall.row()] |= 1 << wall.col();
        fixed[MAX_SIDE + wall.col()] |= 1 << wall.row();
    }
    let key = |offsets: &Offsets| Key::<WORDS>::new(offsets, fields);
    let graph = Lanes {
        cars: puzzle.pieces.iter().map(Car::of).zip(fields.iter().copied()).collect(),
        fixed,
        target: fields[puzzle.target],
        goal: puzzle.goal,
        longest_slide: if puzzle.metric == Metric::Steps { 1 } else { MAX_SIDE },
        blockers: Blockers::new(puzzle, ranges),
        is_hard: false,
    };
    search.run_on_all_cores(graph, key)
}

impl<const WORDS: usize> Graph for Lanes<WORDS> {
    type Key = Key<WORDS>;

    #[inline(always)]
    fn is_goal(&self, key: &Key<WORDS>) -> bool {
        key.offset(self.target) == self.goal
    }

    #[inline(always)]
    fn edges(&self, key: &Key<WORDS>, mut visit: impl FnMut(Key<WORDS>, Cost)) {
        let mut taken = self.fixed;
        for &(Car { lane, length }, field) in &self.cars {
            let (offset, across) = (key.offset(field), !lane & MAX_SIDE);
            taken[lane] |= ((1 << length) - 1) << offset;
            taken[across + offset..][..length]
                .iter_mut()
                .for_each(|cells| *cells |= 1 << (lane % MAX_SIDE));
        }
        for &(Car { lane, length }, field) in &self.cars {
            let from = key.offset(field);
            let ahead = (taken[lane] >> (from + length)).trailing_zeros() as usize;
            let behind =
                from + (taken[lane] % (1 << from)).leading_zeros() as usize - u32::BITS as usize;
            let [behind, ahead] = [behind, ahead].map(|room| room.min(self.longest_slide));
            for to in from - behind..from + ahead {
                visit(key.flipped(field, from ^ (to + usize::from(to >= from))), 1);
            }
        }
    }

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    fn lower_bound(&self, key: &Key<WORDS>) -> Bound {
        if !self.is_hard {
            return Bound::Unknown;
        }
        self.blockers
            .bound(|car| key.offset(self.cars[car].1))
            .map_or(Bound::DeadEnd, Bound::AtLeast)
    }

    fn estimate(&self, key: &Key<WORDS>) -> Option<Estimate> {
        self.blockers.bound(|car| key.offset(self.cars[car].1)).map(Estimate::new)
    }

    fn refine(&mut self, expanded: u64, _: &Control) -> Result<bool, Limit> {
        let was_hard = self.is_hard;
        self.is_hard |= expanded > EASY_STATES;
        Ok(self.is_hard != was_hard)
    }
}
