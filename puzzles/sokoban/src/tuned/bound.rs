//! The lower bound: the shoves that the boxes would need if each were alone on the floor, and no
//! two took the same target.
//!
//! It never overestimates, since other boxes only get in the way. It is consistent, since a shove
//! is one step for its own box, and for every other box a walk that stays on the same side.

use std::collections::VecDeque;
use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use puzzle_core::Direction;

use super::bits::{Bits, Square};
use super::map::{Map, Way};
use super::matching::{FAR, MAX_BOXES, Matching};
use super::sides::Sides;
use super::slope::Slope;

/// The shoves that a lone box needs from each placing to each target, as a slope charges them.
pub(super) struct Distances {
    /// A row for each placing. Where there are too many boxes to match, a row has one column, for
    /// the nearest target.
    table: Vec<i32>,
    columns: usize,
    /// By the player's square: see [`Slope::corrections`].
    corrections: Vec<i32>,
}

impl Distances {
    pub(super) fn new<const W: usize>(
        map: &Map<W>,
        sides: &Sides<W>,
        slope: &Slope,
        way: Way,
    ) -> Self {
        let earlier = earlier_placings(map, sides, slope, way);
        let targets: Vec<Square> = map.targets(way).squares().collect();
        let groups = targets.chunks(if targets.len() > MAX_BOXES { targets.len() } else { 1 });
        let columns = groups.len().max(1);
        let mut table = vec![FAR; sides.placings * columns];
        let mut queue: VecDeque<usize> = VecDeque::with_capacity(sides.placings);
        for (column, group) in groups.enumerate() {
            for &target in group {
                match way {
                    Way::Push => queue.extend(sides.placings_on(target)),
                    Way::Pull => queue
                        .extend(map.start_players.squares().map(|at| sides.placing(target, at))),
                }
            }
            queue.iter().for_each(|placing| table[placing * columns + column] = 0);
            while let Some(placing) = queue.pop_front() {
                for (before, charge) in earlier[placing].into_iter().flatten() {
                    let distance = table[placing * columns + column] + i32::from(charge);
                    let known = &mut table[usize::from(before) * columns + column];
                    if distance < *known {
                        *known = distance;
                        queue.insert(if charge == 0 { 0 } else { queue.len() }, before.into());
                    }
                }
            }
        }
        Self { table, columns, corrections: slope.corrections(map, way) }
    }

    /// The squares from which a box can reach some target. The others are dead.
    pub(super) fn live<const W: usize>(&self, map: &Map<W>, sides: &Sides<W>) -> Bits<W> {
        let is_live =
            |placing| self.table[placing * self.columns..][..self.columns].iter().any(|&d| d < FAR);
        map.floor.squares().filter(|&square| sides.placings_on(square).any(is_live)).collect()
    }
}

/// For each placing, those from which one shove leads to it, each with its charge.
fn earlier_placings<const W: usize>(
    map: &Map<W>,
    sides: &Sides<W>,
    slope: &Slope,
    way: Way,
) -> Vec<[Option<(u16, u8)>; 4]> {
    let mut earlier = vec![[None; 4]; sides.placings];
    for direction in Direction::ALL {
        for from in (map.floor & map.movable(Way::Push, map.floor, map.floor, direction)).squares()
        {
            let pushed = sides.placing(map.frame.step(from, direction), from);
            let behind = map.frame.step(from, direction.opposite());
            let unpushed = sides.placing(from, behind);
            let (before, after) =
                if way == Way::Push { (unpushed, pushed) } else { (pushed, unpushed) };
            earlier[after][direction as usize] =
                Some((before as u16, slope.charge(behind, from) as u8));
        }
    }
    earlier
}

/// Works out the bound, and remembers what it can for the next time.
pub(super) struct Estimator<'a, const W: usize> {
    sides: &'a Sides<W>,
    distances: Distances,
    /// The square of each placing.
    squares: Vec<u16>,
    matching: Matching,
    /// Recent bounds, by a hash. Its length is 0 or a power of two.
    cache: Vec<Known<W>>,
}

#[derive(Clone, Copy)]
struct Known<const W: usize> {
    boxes: Bits<W>,
    /// The player's side of each box in the narrows, two bits for each.
    sides: u32,
    bound: i32,
}

impl<'a, const W: usize> Estimator<'a, W> {
    pub(super) fn new(map: &Map<W>, sides: &'a Sides<W>, distances: Distances) -> Self {
        let squares =
            map.floor.squares().flat_map(|square| sides.placings_on(square).map(move |_| square));
        let squares = squares.map(|square| square as u16).collect();
        let matching = Matching::new(distances.columns);
        Self { sides, distances, squares, matching, cache: Vec::new() }
    }

    /// An estimator for the same level on another slope.
    pub(super) fn on(&self, map: &Map<W>, slope: &Slope, way: Way) -> Self {
        Self::new(map, self.sides, Distances::new(map, self.sides, slope, way))
    }

    /// The least cost that is left, or nothing at a dead end.
    #[inline]
    pub(super) fn matched_cost(&mut self, boxes: Bits<W>, player: Square) -> Option<u64> {
        let mut sides = 1_u32;
        let fits = (boxes & self.sides.narrows).squares().all(|square| {
            sides = sides << 2 | self.sides.side(square, player) as u32;
            sides < 1 << 30
        });
        let bound = if fits && !self.cache.is_empty() {
            let hash = FixedState::default().hash_one((boxes, sides));
            let slot = hash as usize & (self.cache.len() - 1);
            if self.cache[slot].boxes != boxes || self.cache[slot].sides != sides {
                self.cache[slot] = Known { boxes, sides, bound: self.work_out(boxes, player) };
            }
            self.cache[slot].bound
        } else {
            self.work_out(boxes, player)
        };
        (bound < FAR).then(|| (bound + self.distances.corrections[player]).max(0) as u64)
    }

    fn work_out(&mut self, boxes: Bits<W>, player: Square) -> i32 {
        let Distances { table, columns, .. } = &self.distances;
        let placing = |square: Square| self.sides.placing(square, player);
        if *columns == 1 {
            let sum = boxes.squares().map(|square| i64::from(table[placing(square)])).sum::<i64>();
            let is_dead =
                sum >= i64::from(FAR) && boxes.squares().any(|s| table[placing(s)] == FAR);
            return if is_dead { FAR } else { sum.min(i64::from(FAR - 1)) as i32 };
        }
        let mut unmatched = boxes;
        self.matching.retain(|old| {
            let square = usize::from(self.squares[old]);
            let stays =
                boxes.has(square) && (!self.sides.narrows.has(square) || placing(square) == old);
            if stays {
                unmatched = unmatched - Bits::only(square);
            }
            stays
        });
        unmatched.squares().for_each(|square| self.matching.add(placing(square), table));
        self.matching.cost(table)
    }

    /// Lets the cache grow to about `bytes`.
    pub(super) fn grow_cache(&mut self, bytes: usize) {
        let length = (bytes / size_of::<Known<W>>()).checked_ilog2().map_or(0, |log| 1 << log);
        if length > self.cache.len() {
            self.cache = vec![Known { boxes: Bits::NONE, sides: 0, bound: 0 }; length];
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(self.distances.table.as_slice()) + size_of_val(self.cache.as_slice())
    }
}
