//! The graph whose edges are pushes, and its reverse, whose edges are pulls.

use std::cell::RefCell;

use puzzle_core::tuned::Graph;
use puzzle_core::{Bound, Control, Cost, Costs, Limit};

use super::board::{Bits, BoxMove, Key, Keys, Square, Way};
use super::deadlocks::Deadlocks;
use super::heuristics::{Heights, MatchingBound};
use super::pruning::boxes_to_push;
use crate::spec::Metric;

/// One of the two graphs. Its bound is the matching alone.
#[derive(Clone, Copy)]
pub(crate) struct PushGraph<'a, const W: usize> {
    pub(crate) way: Way,
    pub(crate) keys: Keys<'a, W>,
    pub(crate) start: Key<W>,
    pub(crate) bound: &'a RefCell<MatchingBound<W>>,
    /// The two ways share it.
    pub(crate) deadlocks: &'a RefCell<Deadlocks<'a, W>>,
    /// Whether it leaves out the pushes that PI-corral pruning does.
    pub(crate) prunes: bool,
}

impl<const W: usize> PushGraph<'_, W> {
    /// Where a search of it begins.
    pub(crate) fn roots(&self) -> Vec<Key<W>> {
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

    /// [`Graph::edges`], in one copy for all its callers.
    #[inline(never)]
    fn all_edges(&self, key: &Key<W>, visit: &mut dyn FnMut(Key<W>, Cost)) {
        if (self.way, self.keys.metric) == (Way::Push, Metric::Moves) {
            return self.walks_and_pushes(key, visit);
        }
        // The reverse of a walk and a push is a pull and a walk. A free walk changes no key.
        self.landings(key, |landing| {
            self.keys
                .walks(&landing, self.keys.stops(&landing), |stop, steps| visit(stop, steps + 1))
        });
    }

    /// Calls `visit` with the key right after each box move that takes no walk, or a free one.
    #[inline(always)]
    pub(crate) fn landings(&self, key: &Key<W>, mut visit: impl FnMut(Key<W>)) {
        let Keys { map, metric } = self.keys;
        let player = Bits::only(key.player());
        let players = if metric == Metric::Pushes { map.reach(key.boxes, player) } else { player };
        let movers = if self.prunes {
            boxes_to_push(map, (key.boxes, players), map.goals)
        } else {
            key.boxes
        };
        self.deadlocks.borrow().safe_moves(
            self.way,
            [key.boxes, movers, players],
            |box_move, next| {
                let after = match metric {
                    Metric::Pushes => map.reach_after(box_move, next, players),
                    Metric::Moves => Bits::only(box_move.player),
                };
                visit(self.keys.key(next, after));
            },
        );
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
        self.deadlocks.borrow().safe_moves(
            Way::Push,
            [key.boxes, key.boxes, reached],
            |box_move, next| {
                visit(
                    self.keys.key(next, Bits::only(box_move.player)),
                    Cost::from(steps_to[box_move.behind()]) + 1,
                );
            },
        );
    }

    /// The keys that `pushes` lead through from the start, and the cost of the edges between them.
    pub(crate) fn path_of(&self, pushes: &[BoxMove]) -> (Vec<Key<W>>, Cost) {
        let (mut boxes, mut path) = (self.keys.map.start_boxes, vec![self.start]);
        for push in pushes {
            boxes = push.applied_to(boxes);
            path.push(self.keys.at(boxes, push.player));
        }
        // On a symmetric level, the image of a push may take a shorter walk than the push itself.
        let cost = |[from, to]: &[Key<W>; 2]| match self.keys.metric {
            Metric::Pushes => 1,
            Metric::Moves => {
                self.nearest_push(from.boxes, from.player(), to).map_or(0, |push| push.1 + 1)
            }
        };
        let cost = path.array_windows().map(cost).sum();
        (path, cost)
    }

    /// The pushes that lead through `path` from the start.
    pub(crate) fn pushes_along(&self, path: &[Key<W>]) -> Option<Vec<BoxMove>> {
        let (mut boxes, mut player) = (self.keys.map.start_boxes, self.keys.map.start_player);
        let push = |key: &Key<W>| {
            let (push, _) = self.nearest_push(boxes, player, key)?;
            (boxes, player) = (push.applied_to(boxes), push.player);
            Some(push)
        };
        path.iter().skip(1).map(push).collect()
    }

    /// The push that leads to `key` after the shortest walk, and the steps of that walk.
    fn nearest_push(
        &self,
        boxes: Bits<W>,
        player: Square,
        key: &Key<W>,
    ) -> Option<(BoxMove, Cost)> {
        let (map, mut nearest) = (self.keys.map, None);
        let movers = if map.symmetries.is_empty() { boxes - key.boxes } else { boxes };
        map.walks_to_pushes([boxes, movers], player, |push, steps| {
            if nearest.is_none() && self.keys.at(push.applied_to(boxes), push.player) == *key {
                nearest = Some((push, steps));
            }
        });
        nearest
    }

    /// The least cost that is left by the matching, or nothing at a dead end.
    #[inline(always)]
    pub(crate) fn matched_cost(&self, key: &Key<W>) -> Option<Cost> {
        self.bound.borrow_mut().matched_cost(key.boxes, key.player())
    }

    /// The heights that give the start the highest bound, if that beats its present one.
    pub(crate) fn best_heights(&self, control: &Control) -> Result<Option<Heights>, Limit> {
        let Keys { map, metric } = self.keys;
        let Some(flat) = self.matched_cost(&self.start).filter(|_| metric == Metric::Moves) else {
            return Ok(None);
        };
        let (mut best, mut to_match) = (None, flat + 1);
        for heights in Heights::candidates(map) {
            control.check()?;
            let mut bound = self.bound.borrow().on(map, &heights, self.way);
            let bound = bound.matched_cost(self.start.boxes, self.start.player());
            if let Some(bound) = bound.filter(|&bound| bound >= to_match) {
                (best, to_match) = (Some(heights), bound);
            }
        }
        Ok(best)
    }

    pub(crate) fn use_heights(&self, heights: &Heights) {
        self.bound.replace_with(|old| old.on(self.keys.map, heights, self.way));
    }
}

impl<const W: usize> Graph for PushGraph<'_, W> {
    type Key = Key<W>;

    #[inline(always)]
    fn is_goal(&self, key: &Key<W>) -> bool {
        match self.way {
            Way::Push => key.boxes == self.keys.map.goals,
            Way::Pull => *key == self.start,
        }
    }

    #[inline]
    fn edges(&self, key: &Key<W>, mut visit: impl FnMut(Key<W>, Cost)) {
        self.all_edges(key, &mut visit);
    }

    fn costs(&self) -> Costs {
        if self.keys.metric == Metric::Pushes { Costs::Unit } else { Costs::Any }
    }

    #[inline(always)]
    fn lower_bound(&self, key: &Key<W>) -> Bound {
        self.matched_cost(key).map_or(Bound::DeadEnd, Bound::AtLeast)
    }
}
