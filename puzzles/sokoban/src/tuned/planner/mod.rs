//! Finds solutions of levels that are too hard for the exact search, with FESS (Shoham and
//! Schaeffer, "The FESS algorithm", 2020).
//!
//! An attempt has two parts. `unpacking` finds an `order` in which the goals can be filled, and
//! `packing` follows it. Both move a box many squares at a time, by `macros`. An attempt may also run
//! backward, from the goals to the start.

mod features;
mod hotspots;
mod macros;
mod order;
mod packing;
mod unpacking;

use puzzle_core::tuned::{Explored, Fess};
use puzzle_core::{Control, Cost, Limit};

pub(crate) use self::features::Focus;
use self::hotspots::Hotspots;
use self::macros::pushes_along;
pub(crate) use self::order::Outlook;
use self::order::PackingOrder;
use self::packing::Packing;
use self::unpacking::{Unpacked, Unpacking};
use super::board::{Bits, BoxMove, Key, Map, Routes, Way};
use super::deadlocks::Deadlocks;
use super::heuristics::{MatchingBound, WalledBounds};

/// How an attempt goes about its work.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub(crate) way: Way,
    pub(crate) focus: Focus,
    pub(crate) outlook: Outlook,
    /// Each gives another packing order.
    pub(crate) seed: u64,
}

impl Style {
    pub(crate) const fn new(way: Way, focus: Focus, outlook: Outlook) -> Self {
        Self { way, focus, outlook, seed: 0 }
    }
}

pub(crate) struct Planner<'a, const W: usize> {
    map: &'a Map<W>,
    /// By [`Way`].
    sides: [Option<Side<'a, W>>; 2],
    /// The positions that all attempts have expanded.
    pub(crate) work: u64,
}

/// What the attempts in one way share.
struct Side<'a, const W: usize> {
    way: Way,
    bounds: WalledBounds<'a, W>,
    hotspots: Hotspots<W>,
    /// The squares on which a lone box keeps the player from walking round it.
    doorways: Bits<W>,
}

impl<'a, const W: usize> Planner<'a, W> {
    pub(crate) fn new(map: &'a Map<W>) -> Self {
        Self { map, sides: [None, None], work: 0 }
    }

    /// Looks for a solution of at most `max_cost` pushes. Each part tries `budget` moves.
    pub(crate) fn attempt(
        &mut self,
        style: Style,
        (budget, max_cost): (u64, Cost),
        deadlocks: &mut Deadlocks<'a, W>,
        control: &Control,
    ) -> Result<Option<Vec<BoxMove>>, Limit> {
        let (map, way) = (self.map, style.way);
        let Some(order) = self.packing_order(style, budget, deadlocks, control)? else {
            return Ok(None);
        };
        let side = match &mut self.sides[way as usize] {
            Some(side) => side,
            none => none.insert(Side {
                way,
                bounds: WalledBounds::new(map, way),
                hotspots: Hotspots::new(map, way, control)?,
                doorways: map.floor.squares().filter(|&at| map.may_divide(at, map.floor)).collect(),
            }),
        };
        let routes = Routes::default();
        let mut packing =
            Packing { map, side, deadlocks, order, focus: style.focus, max_cost, routes, work: 0 };
        let mut search = Fess::new(Key::roots(map, way), max_cost < Cost::MAX, control);
        let explored = search.advance(budget, &mut packing);
        self.work += packing.work;
        let Explored::Reached { mut path, .. } = explored? else { return Ok(None) };
        if way == Way::Pull {
            path.reverse();
        }
        Ok(pushes_along(map, &path))
    }

    fn packing_order(
        &mut self,
        style: Style,
        budget: u64,
        deadlocks: &mut Deadlocks<'a, W>,
        control: &Control,
    ) -> Result<Option<PackingOrder<W>>, Limit> {
        let (map, way, seed) = (self.map, style.way.reversed(), style.seed);
        let (bound, routes) = (MatchingBound::flat(map, way), Routes::default());
        let mut unpacking = Unpacking { map, way, deadlocks, bound, routes, seed, work: 0 };
        let roots = Key::roots(map, way).into_iter();
        let roots = roots.map(|position| Unpacked { position, exits: map.targets(way) }).collect();
        let explored = Fess::new(roots, false, control).advance(budget, &mut unpacking);
        self.work += unpacking.work;
        let Explored::Reached { path, .. } = explored? else { return Ok(None) };
        let path: Vec<Key<W>> = path.into_iter().map(|state| state.position).collect();
        Ok(Some(PackingOrder::new(map, style.way, &path, style.outlook)))
    }

    pub(crate) fn bytes(&self) -> usize {
        self.sides.iter().flatten().map(|side| side.bounds.bytes() + side.hotspots.bytes()).sum()
    }
}

/// Some numbers, each in so many bits, as one that compares as they do in turn.
#[inline(always)]
fn rank<const N: usize>(fields: [(usize, u32); N]) -> u64 {
    fields
        .into_iter()
        .fold(0, |rank, (value, bits)| rank << bits | (value as u64).min((1 << bits) - 1))
}
