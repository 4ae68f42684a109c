//! The graph whose edges are pushes, and its reverse, whose edges are pulls.

use std::cell::RefCell;

use puzzle_core::tuned::Graph;
use puzzle_core::{Bound, Cost, Costs, Direction};

use super::bits::{Bits, Square};
use super::bound::Estimator;
use super::map::{Map, Shove, Way};
use super::study::Study;
use super::traps::Traps;
use crate::rules::Position;
use crate::spec::Metric;

/// The start, or a position right after a push; the least of its images, where the level is
/// symmetric. When only pushes count, the player stands on the first square of the region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Key<const W: usize> {
    boxes: Bits<W>,
    player: u16,
}

/// Makes keys.
#[derive(Clone, Copy)]
pub(super) struct Keys<'a, const W: usize> {
    pub(super) map: &'a Map<W>,
    pub(super) metric: Metric,
}

impl<const W: usize> Keys<'_, W> {
    pub(super) fn of(self, position: &Position) -> Key<W> {
        let frame = &self.map.frame;
        let boxes = position.boxes.iter().map(|&cell| frame.square(cell)).collect();
        let player = Bits::only(frame.square(position.player));
        match self.metric {
            Metric::Pushes => self.key(boxes, self.map.reach(boxes, player)),
            Metric::Moves => self.key(boxes, player),
        }
    }

    /// The key for `boxes`, with the player on any of `players` at no cost.
    #[inline]
    fn key(self, boxes: Bits<W>, players: Bits<W>) -> Key<W> {
        let mut least = Key { boxes, player: players.first().unwrap_or_default() as u16 };
        for images in &self.map.symmetries {
            let boxes = boxes.squares().map(|square| usize::from(images[square])).collect();
            if boxes <= least.boxes {
                let player = players.squares().map(|square| images[square]).min();
                least = least.min(Key { boxes, player: player.unwrap_or_default() });
            }
        }
        least
    }
}

pub(super) struct Shoves<'a, const W: usize> {
    pub(super) way: Way,
    pub(super) keys: Keys<'a, W>,
    pub(super) start: Key<W>,
    pub(super) estimator: RefCell<Estimator<'a, W>>,
    /// The two ways share it.
    pub(super) study: &'a RefCell<Study<'a, W>>,
}

impl<const W: usize> Shoves<'_, W> {
    /// Calls `visit` with each shove by a player on one of `players` that is not known to be
    /// fatal, and with the boxes after it.
    #[inline]
    fn safe_shoves(
        &self,
        traps: &Traps<W>,
        boxes: Bits<W>,
        players: Bits<W>,
        mut visit: impl FnMut(Shove, Bits<W>),
    ) {
        self.keys.map.shoves(self.way, boxes, players, |shove| {
            let next = shove.applied_to(boxes);
            if !traps.catch(shove, boxes) && !self.keys.map.is_frozen(self.way, next) {
                visit(shove, next);
            }
        });
    }

    /// Where the player can be in a key with these boxes, when moves count.
    fn stops(&self, boxes: Bits<W>) -> Bits<W> {
        let map = self.keys.map;
        let free = map.floor - boxes;
        let at_start = if boxes == map.start_boxes { map.start_players } else { Bits::NONE };
        Direction::ALL.into_iter().fold(at_start, |stops, direction| {
            stops | map.shift(boxes & map.movable(Way::Pull, free, free, direction), direction)
        })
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
                self.stops(map.goals).squares().map(Bits::only).map(key).collect()
            }
        }
    }

    #[inline]
    fn is_goal(&self, key: &Key<W>) -> bool {
        match self.way {
            Way::Push => key.boxes == self.keys.map.goals,
            Way::Pull => *key == self.start,
        }
    }

    fn edges(&self, &Key { boxes, player }: &Key<W>, mut visit: impl FnMut(Key<W>, Cost)) {
        let (keys, map, player) = (self.keys, self.keys.map, Square::from(player));
        let study = self.study.borrow();
        let traps = study.traps(self.way);
        match (keys.metric, self.way) {
            (Metric::Pushes, _) => {
                let region = map.reach(boxes, Bits::only(player));
                self.safe_shoves(traps, boxes, region, |shove, next| {
                    visit(keys.key(next, map.reach_after(shove, next, region)), 1);
                });
            }
            (Metric::Moves, Way::Push) => {
                let beside_a_box = map.around(boxes);
                map.walk(boxes, player, |ring, steps| {
                    if ring.meets(beside_a_box) {
                        self.safe_shoves(traps, boxes, ring, |shove, next| {
                            visit(keys.key(next, Bits::only(shove.player)), steps + 1);
                        });
                    }
                });
            }
            // The reverse of a walk and a push is a pull and a walk.
            (Metric::Moves, Way::Pull) => {
                self.safe_shoves(traps, boxes, Bits::only(player), |shove, next| {
                    let stops = self.stops(next);
                    map.walk(next, shove.player, |ring, steps| {
                        for stop in (ring & stops).squares() {
                            visit(keys.key(next, Bits::only(stop)), steps + 1);
                        }
                    });
                });
            }
        }
    }

    fn costs(&self) -> Costs {
        if self.keys.metric == Metric::Pushes { Costs::Unit } else { Costs::Any }
    }

    #[inline]
    fn lower_bound(&self, key: &Key<W>) -> Bound {
        let shoves = self.estimator.borrow_mut().shoves_left(key.boxes, key.player.into());
        shoves.map_or(Bound::DeadEnd, Bound::AtLeast)
    }

    fn sharpen(&mut self, expanded: u64, spare_bytes: usize) -> bool {
        let wish = expanded.saturating_mul(64).min(1 << 20) as usize;
        self.estimator.get_mut().grow_cache(wish.min(spare_bytes / 64));
        self.study.borrow_mut().advance(expanded.saturating_sub(200), spare_bytes)
    }

    fn bytes(&self) -> usize {
        let study = self.study.borrow();
        let traps = study.traps(self.way);
        self.estimator.borrow().bytes() + if traps.is_empty() { 0 } else { traps.bytes() }
    }
}
