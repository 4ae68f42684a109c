//! The search for a packing order. It runs the other way, from the targets, and a box vanishes when
//! it gets to an *exit*: a square on which a real one starts. Each exit is used once.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use puzzle_core::tuned::{FeatureSpace, RankedMove};
use puzzle_core::{Cost, Limit};

use super::macros::{Macro, connectivity, parts_around};
use super::rank;
use crate::tuned::board::{Bits, Key, Map, Routes, Stop, Way};
use crate::tuned::deadlocks::{Deadlocks, is_frozen};
use crate::tuned::heuristics::MatchingBound;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Unpacked<const W: usize> {
    pub(super) position: Key<W>,
    /// The exits that are left.
    pub(super) exits: Bits<W>,
}

pub(super) struct Unpacking<'s, 'a, const W: usize> {
    pub(super) map: &'a Map<W>,
    pub(super) way: Way,
    pub(super) deadlocks: &'s mut Deadlocks<'a, W>,
    pub(super) bound: MatchingBound<W>,
    pub(super) routes: Routes<W>,
    /// Any but 0 shuffles the order in which the boxes leave.
    pub(super) seed: u64,
    pub(super) work: u64,
}

impl<const W: usize> FeatureSpace for Unpacking<'_, '_, W> {
    type Key = Unpacked<W>;
    /// A macro move, and whether its box then vanishes.
    type Move = (Macro, bool);

    fn is_goal(&self, key: &Unpacked<W>) -> bool {
        key.position.boxes.is_empty()
    }

    fn play(&self, key: &Unpacked<W>, (played, vanishes): Self::Move) -> (Unpacked<W>, Cost) {
        let gone = if vanishes { Bits::only(played.to()) } else { Bits::NONE };
        let boxes = played.applied_to(key.position.boxes) - gone;
        let position = Key::plain(boxes, self.map.reach(boxes, Bits::only(played.player())));
        (Unpacked { position, exits: key.exits - gone }, played.length.into())
    }

    fn expand(
        &mut self,
        key: &Unpacked<W>,
        _: Cost,
        moves: &mut Vec<RankedMove<Self::Move>>,
    ) -> Result<Option<u64>, Limit> {
        self.work += 1;
        let Self { map, way, seed, ref mut deadlocks, ref bound, ref mut routes, .. } = *self;
        let (boxes, player) = (key.position.boxes, key.position.player());
        let region = map.reach(boxes, Bits::only(player));
        if is_frozen(map, way, boxes) || deadlocks.has_dead_corral(way, boxes, region)? {
            return Ok(None);
        }
        let exits: Vec<usize> = key.exits.squares().map(|at| map.targets(way).rank(at)).collect();
        let Some(prices) = bound.prices(boxes, player, &exits) else { return Ok(None) };
        let net_cost = |stop: &Stop<W>, exit: usize| {
            bound.distance(stop.square, stop.player, exits[exit]) - prices[exit]
        };
        let potential =
            |stop: &Stop<W>| (0..exits.len()).map(|exit| net_cost(stop, exit)).min().unwrap_or(0);
        let homes = map.targets(way.reversed());
        let (parts, at_home) = (connectivity(map, boxes), (boxes & homes).len());

        // Each move with its rank, and whether it takes a box away, joins two parts of the floor, or
        // clears a target. The best of each kind is advised.
        let mut listed: Vec<(u64, Self::Move, [bool; 3])> = Vec::new();
        for from in (boxes & map.around(region)).squares() {
            let others = boxes - Bits::only(from);
            let allows = |box_move, boxes, _: &_| !deadlocks.is_fatal(way, box_move, boxes);
            let stops = routes.find((map, way), (boxes, region), from, allows);
            let (other_parts, before) =
                (parts - parts_around(map, others, &stops[0]), potential(&stops[0]));
            let detour = |stop: &Stop<W>, after: i32| {
                (i32::from(stop.length) + after - before).max(0) as usize
            };
            let far_first = |stop: &Stop<W>| (1023_usize.saturating_sub(stop.length.into()), 10);
            for stop in &stops[1..] {
                let parts_after = other_parts + parts_around(map, others, stop);
                let at_home_after =
                    at_home + usize::from(homes.has(stop.square)) - usize::from(homes.has(from));
                let detour = detour(stop, potential(stop));
                let rank = rank([
                    (1, 1),
                    (parts_after, 6),
                    (at_home_after, 8),
                    (detour, 10),
                    far_first(stop),
                    (0, 12),
                ]);
                let advice =
                    [false, parts_after < parts, at_home_after < at_home && parts_after <= parts];
                listed.push((rank, (Macro::new(from, stop), false), advice));
            }
            let ways_out = stops.iter().filter(|stop| key.exits.has(stop.square)).map(|stop| {
                let detour = detour(stop, net_cost(stop, key.exits.rank(stop.square)));
                (usize::from(homes.has(stop.square)), detour, stop)
            });
            if let Some((is_home, detour, stop)) =
                ways_out.min_by_key(|&(is_home, detour, stop)| (is_home, detour, far_first(stop)))
            {
                let noise = if seed == 0 {
                    0
                } else {
                    FixedState::with_seed(seed).hash_one(from as u64) % 8
                };
                let near_first = usize::from(stop.length) + noise as usize;
                let rank = rank([
                    (is_home, 1),
                    (0, 14),
                    (detour, 10),
                    (near_first, 10),
                    (other_parts, 12),
                ]);
                listed.push((rank, (Macro::new(from, stop), true), [true, false, false]));
            }
        }
        sort_by_rank(&mut listed);
        let advised = [0, 1, 2].map(|advisor| listed.iter().position(|entry| entry.2[advisor]));
        for (index, (rank, played, _)) in listed.into_iter().enumerate() {
            moves.push(RankedMove::new(played, advised.contains(&Some(index)), rank));
        }
        Ok(Some(rank([(boxes.len(), 12), (at_home, 12), (parts, 8)])))
    }
}

/// It is apart from [`Unpacking`], so that it is not compiled for each width.
fn sort_by_rank<T>(listed: &mut [(u64, T, [bool; 3])]) {
    listed.sort_by_key(|&(rank, ..)| rank);
}
