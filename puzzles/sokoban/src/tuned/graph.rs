//! The graph whose edges are pushes, and its reverse, whose edges are pulls.

use std::cell::RefCell;

use puzzle_core::tuned::Graph;
use puzzle_core::{Bound, Control, Cost, Costs, Limit};

use super::bits::Bits;
use super::bound::Estimator;
use super::keys::{Key, Keys};
use super::map::{Shove, Way};
use super::slope::Slope;
use super::study::Study;
use crate::spec::Metric;

/// One of the two graphs. Its bound is the matching alone.
#[derive(Clone, Copy)]
pub(super) struct Shoves<'a, const W: usize> {
    pub(super) way: Way,
    pub(super) keys: Keys<'a, W>,
    pub(super) start: Key<W>,
    pub(super) estimator: &'a RefCell<Estimator<'a, W>>,
    /// The two ways share it.
    pub(super) study: &'a RefCell<Study<'a, W>>,
}

impl<const W: usize> Shoves<'_, W> {
    /// Calls `visit` with each shove by a player on one of `players` that is not known to be
    /// fatal, and with the boxes after it.
    #[inline(always)]
    fn safe_shoves(&self, boxes: Bits<W>, players: Bits<W>, mut visit: impl FnMut(Shove, Bits<W>)) {
        let study = self.study.borrow();
        let traps = study.traps(self.way);
        self.keys.map.shoves(self.way, boxes, players, |shove| {
            let next = shove.applied_to(boxes);
            if !traps.catch(shove, boxes) && !self.keys.map.is_frozen(self.way, next) {
                visit(shove, next);
            }
        });
    }

    /// Calls `visit` with the key right after each shove that takes no walk, or a free one.
    #[inline(always)]
    pub(super) fn landings(&self, key: &Key<W>, mut visit: impl FnMut(Key<W>)) {
        let Keys { map, metric } = self.keys;
        let player = Bits::only(key.player());
        let players = if metric == Metric::Pushes { map.reach(key.boxes, player) } else { player };
        self.safe_shoves(key.boxes, players, |shove, next| {
            let after = match metric {
                Metric::Pushes => map.reach_after(shove, next, players),
                Metric::Moves => Bits::only(shove.player),
            };
            visit(self.keys.key(next, after));
        });
    }

    /// Calls `visit` with the key and the moves of each walk that ends in a push.
    #[inline(always)]
    fn walks_and_pushes(&self, key: &Key<W>, mut visit: impl FnMut(Key<W>, Cost)) {
        let map = self.keys.map;
        let mut steps_to = [[0_u16; 64]; W];
        let steps_to = steps_to.as_flattened_mut();
        let mut reached = Bits::NONE;
        let spots = map.pushing_spots(key.boxes);
        map.walk(key.boxes, Bits::only(key.player()), spots, |ring, steps| {
            reached = reached | ring;
            ring.squares().for_each(|square| steps_to[square] = steps as u16);
        });
        self.safe_shoves(key.boxes, reached, |shove, next| {
            let behind = 2 * shove.from - shove.to;
            visit(self.keys.key(next, Bits::only(shove.player)), Cost::from(steps_to[behind]) + 1);
        });
    }

    /// The least cost that is left by the matching, or nothing at a dead end.
    #[inline(always)]
    pub(super) fn matched_cost(&self, key: &Key<W>) -> Option<Cost> {
        self.estimator.borrow_mut().matched_cost(key.boxes, key.player())
    }

    /// The slope that gives the start the highest bound, if that beats its present one.
    pub(super) fn best_slope(&self, control: &Control) -> Result<Option<Slope>, Limit> {
        let Keys { map, metric } = self.keys;
        let Some(flat) = self.matched_cost(&self.start).filter(|_| metric == Metric::Moves) else {
            return Ok(None);
        };
        let (mut best, mut to_match) = (None, flat + 1);
        for slope in Slope::candidates(map) {
            control.check()?;
            let mut estimator = self.estimator.borrow().on(map, &slope, self.way);
            let bound = estimator.matched_cost(self.start.boxes, self.start.player());
            if let Some(bound) = bound.filter(|&bound| bound >= to_match) {
                (best, to_match) = (Some(slope), bound);
            }
        }
        Ok(best)
    }

    pub(super) fn tilt(&self, slope: &Slope) {
        self.estimator.replace_with(|old| old.on(self.keys.map, slope, self.way));
    }
}

impl<const W: usize> Graph for Shoves<'_, W> {
    type Key = Key<W>;

    fn roots(&self) -> Vec<Key<W>> {
        let Keys { map, metric } = self.keys;
        let key = |players| self.keys.key(map.goals, players);
        match (self.way, metric) {
            (Way::Push, _) => vec![self.start],
            (Way::Pull, Metric::Pushes) => map.regions(map.goals, map.floor).map(key).collect(),
            (Way::Pull, Metric::Moves) => {
                map.pulling_spots(map.goals).squares().map(Bits::only).map(key).collect()
            }
        }
    }

    #[inline(always)]
    fn is_goal(&self, key: &Key<W>) -> bool {
        match self.way {
            Way::Push => key.boxes == self.keys.map.goals,
            Way::Pull => *key == self.start,
        }
    }

    fn edges(&self, key: &Key<W>, mut visit: impl FnMut(Key<W>, Cost)) {
        if (self.way, self.keys.metric) == (Way::Push, Metric::Moves) {
            return self.walks_and_pushes(key, visit);
        }
        // The reverse of a walk and a push is a pull and a walk. A free walk changes no key.
        self.landings(key, |landing| {
            let stops = self.keys.stops(&landing);
            self.keys.walks(&landing, stops, |stop, steps| visit(stop, steps + 1));
        });
    }

    fn costs(&self) -> Costs {
        if self.keys.metric == Metric::Pushes { Costs::Unit } else { Costs::Any }
    }

    #[inline(always)]
    fn lower_bound(&self, key: &Key<W>) -> Bound {
        self.matched_cost(key).map_or(Bound::DeadEnd, Bound::AtLeast)
    }
}
