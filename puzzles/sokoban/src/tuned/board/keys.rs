//! Positions, packed so that those which are equally far from the goal are one.

use puzzle_core::Cost;

use super::bits::{Bits, Square};
use super::map::{Map, Way};
use crate::rules::Position;
use crate::spec::Metric;

/// A position; the least of its images, where the level is symmetric. When only pushes count, the
/// player stands on the first square of the region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key<const W: usize> {
    pub(crate) boxes: Bits<W>,
    player: u16,
}

impl<const W: usize> Key<W> {
    /// The key for `boxes`, with the player on the first of `players`, and no regard for symmetry.
    #[inline(always)]
    pub(crate) fn plain(boxes: Bits<W>, players: Bits<W>) -> Self {
        Self { boxes, player: players.first().unwrap_or_default() as u16 }
    }

    /// The plain keys with which a search this way begins.
    pub(crate) fn roots(map: &Map<W>, way: Way) -> Vec<Self> {
        let boxes = map.targets(way.reversed());
        let players = if way == Way::Push { Bits::only(map.start_player) } else { map.floor };
        map.regions(boxes, players).map(|region| Self::plain(boxes, region)).collect()
    }

    #[inline(always)]
    pub(crate) fn player(&self) -> Square {
        self.player.into()
    }
}

/// Makes the keys of one level.
#[derive(Clone, Copy)]
pub(crate) struct Keys<'a, const W: usize> {
    pub(crate) map: &'a Map<W>,
    pub(crate) metric: Metric,
}

impl<const W: usize> Keys<'_, W> {
    pub(crate) fn of(self, position: &Position) -> Key<W> {
        let frame = &self.map.frame;
        let boxes = position.boxes.iter().map(|&cell| frame.square(cell)).collect();
        self.at(boxes, frame.square(position.player))
    }

    pub(crate) fn at(self, boxes: Bits<W>, player: Square) -> Key<W> {
        let player = Bits::only(player);
        match self.metric {
            Metric::Pushes => self.key(boxes, self.map.reach(boxes, player)),
            Metric::Moves => self.key(boxes, player),
        }
    }

    /// The key for `boxes`, with the player on any of `players` at no cost.
    #[inline(always)]
    pub(crate) fn key(self, boxes: Bits<W>, players: Bits<W>) -> Key<W> {
        match self.map.symmetries.is_empty() {
            true => Key::plain(boxes, players),
            false => self.least_image(boxes, players),
        }
    }

    #[inline(never)]
    fn least_image(self, boxes: Bits<W>, players: Bits<W>) -> Key<W> {
        let mut least = Key::plain(boxes, players);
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
    /// and their players. It has every key of the graphs, and every key right after a pull.
    #[inline(always)]
    pub(crate) fn family(self, key: &Key<W>) -> (Key<W>, Bits<W>) {
        let Key { boxes, .. } = *key;
        match self.metric {
            Metric::Pushes => (*key, Bits::only(key.player())),
            Metric::Moves => {
                let beside_a_box = self.map.around(boxes) & (self.map.floor - boxes);
                (Key { boxes, player: 0 }, beside_a_box | self.first_players(boxes))
            }
        }
    }

    #[inline(always)]
    fn first_players(self, boxes: Bits<W>) -> Bits<W> {
        if boxes == self.map.start_boxes { self.map.start_players } else { Bits::NONE }
    }

    /// The players that the graphs have with the boxes of `key`: the first, or one who has just
    /// pushed. When only pushes count, that is the player of `key` alone.
    #[inline(always)]
    pub(crate) fn stops(self, key: &Key<W>) -> Bits<W> {
        match self.metric {
            Metric::Pushes => Bits::only(key.player()),
            Metric::Moves => self.map.pulling_spots(key.boxes) | self.first_players(key.boxes),
        }
    }

    /// Calls `visit` with the key and the cost of each walk from `key` to one of `players`, who are
    /// of its family.
    #[inline(always)]
    pub(crate) fn walks(self, key: &Key<W>, players: Bits<W>, mut visit: impl FnMut(Key<W>, Cost)) {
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
