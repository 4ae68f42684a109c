//! Positions, packed so that those which are equally far from the goal are one.

use puzzle_core::Cost;

use super::bits::{Bits, Square};
use super::map::Map;
use crate::rules::Position;
use crate::spec::Metric;

/// A position; the least of its images, where the level is symmetric. When only pushes count, the
/// player stands on the first square of the region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Key<const W: usize> {
    pub(super) boxes: Bits<W>,
    player: u16,
}

impl<const W: usize> Key<W> {
    #[inline(always)]
    pub(super) fn player(&self) -> Square {
        self.player.into()
    }
}

/// Makes the keys of one level.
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
    #[inline(always)]
    pub(super) fn key(self, boxes: Bits<W>, players: Bits<W>) -> Key<W> {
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

    /// The keys with the boxes of `key` that a table keeps together: one key that names them all,
    /// and their players. It has every key of the graphs, but not those in the middle of a walk.
    #[inline(always)]
    pub(super) fn family(self, key: &Key<W>) -> (Key<W>, Bits<W>) {
        let Key { boxes, .. } = *key;
        match self.metric {
            Metric::Pushes => (*key, Bits::only(key.player())),
            Metric::Moves => {
                let beside_a_box = self.map.around(boxes) & (self.map.floor - boxes);
                (Key { boxes, player: 0 }, beside_a_box | self.first_players(boxes))
            }
        }
    }

    /// Those players of the family of `key` that the graphs have: the first, or one who has just
    /// pushed.
    #[inline(always)]
    pub(super) fn stops(self, key: &Key<W>) -> Bits<W> {
        match self.metric {
            Metric::Pushes => Bits::only(key.player()),
            Metric::Moves => self.map.pulling_spots(key.boxes) | self.first_players(key.boxes),
        }
    }

    #[inline(always)]
    fn first_players(self, boxes: Bits<W>) -> Bits<W> {
        if boxes == self.map.start_boxes { self.map.start_players } else { Bits::NONE }
    }

    /// Calls `visit` with the key and the cost of each walk from `key` to one of `players`, who are
    /// of its family.
    #[inline(always)]
    pub(super) fn walks(self, key: &Key<W>, players: Bits<W>, mut visit: impl FnMut(Key<W>, Cost)) {
        if self.metric == Metric::Pushes {
            return visit(*key, 0);
        }
        // The boxes are the least of their images already, so only their own symmetries matter.
        let Key { boxes, .. } = *key;
        let keeps_boxes =
            |images: &Vec<u16>| boxes.squares().all(|at| boxes.has(images[at].into()));
        let is_symmetric = self.map.symmetries.iter().any(keeps_boxes);
        self.map.walk(boxes, Bits::only(key.player()), players, |ring, steps| {
            for player in ring.squares() {
                let plain = Key { boxes, player: player as u16 };
                visit(
                    if is_symmetric { self.key(boxes, Bits::only(player)) } else { plain },
                    steps,
                );
            }
        });
    }
}
