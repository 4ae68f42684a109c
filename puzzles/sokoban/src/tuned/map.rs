//! A level as bit sets, and how the player and the boxes move on it.

use puzzle_core::Direction;

use super::bits::{Bits, Square};
use super::frame::Frame;
use crate::rules::Position;
use crate::warehouse::Warehouse;

/// Which way a search runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Way {
    /// From the start to the goals.
    Push,
    /// From the goals to the start.
    Pull,
}

impl Way {
    pub(super) fn reversed(self) -> Self {
        if self == Self::Push { Self::Pull } else { Self::Push }
    }
}

/// A push or a pull of one box by one square.
#[derive(Clone, Copy)]
pub(super) struct Shove {
    pub(super) direction: Direction,
    pub(super) from: Square,
    pub(super) to: Square,
    /// Where the player ends.
    pub(super) player: Square,
}

impl Shove {
    #[inline]
    pub(super) fn applied_to<const W: usize>(self, boxes: Bits<W>) -> Bits<W> {
        (boxes - Bits::only(self.from)) | Bits::only(self.to)
    }
}

pub(super) struct Map<const W: usize> {
    pub(super) frame: Frame,
    /// These squares are all connected.
    pub(super) floor: Bits<W>,
    /// The squares that a box can use on its way from the start to a goal.
    pub(super) live: Bits<W>,
    pub(super) goals: Bits<W>,
    pub(super) start_boxes: Bits<W>,
    /// The player's first square, and its image under each symmetry.
    pub(super) start_players: Bits<W>,
    /// Each symmetry that the floor, the goals and the first boxes share, as the image of each
    /// square.
    pub(super) symmetries: Vec<Vec<u16>>,
}

impl<const W: usize> Map<W> {
    /// A map on which every square is still live.
    pub(super) fn new(frame: Frame, warehouse: &Warehouse, start: &Position) -> Self {
        let floor: Bits<W> = warehouse.inside_cells().map(|cell| frame.square(cell)).collect();
        let [goals, start_boxes]: [Bits<W>; 2] = [&warehouse.goals[..], &start.boxes]
            .map(|cells| cells.iter().map(|&cell| frame.square(cell)).collect());
        let symmetries = frame.symmetries().filter(|image| {
            let keeps = |set: &Bits<W>| set.squares().all(|square| set.has(image(square)));
            [goals, start_boxes, floor].iter().all(keeps)
        });
        let symmetries: Vec<Vec<u16>> = symmetries
            .map(|image| {
                let image = |square| if floor.has(square) { image(square) as u16 } else { 0 };
                (0..frame.size()).map(image).collect()
            })
            .collect();
        let player = frame.square(start.player);
        let images = symmetries.iter().map(|images| usize::from(images[player]));
        let start_players = images.chain([player]).collect();
        Self { frame, floor, live: floor, goals, start_boxes, start_players, symmetries }
    }

    /// Where the boxes are when a search this way ends.
    #[inline]
    pub(super) fn targets(&self, way: Way) -> Bits<W> {
        if way == Way::Push { self.goals } else { self.start_boxes }
    }

    /// Where the player may be when a search this way ends.
    pub(super) fn last_players(&self, way: Way) -> Bits<W> {
        if way == Way::Push { self.floor } else { self.start_players }
    }

    #[inline]
    pub(super) fn shift(&self, squares: Bits<W>, direction: Direction) -> Bits<W> {
        match direction {
            Direction::Up => squares >> self.frame.stride(),
            Direction::Right => squares << 1,
            Direction::Down => squares << self.frame.stride(),
            Direction::Left => squares >> 1,
        }
    }

    /// The squares next to any of `squares`, walls included.
    #[inline]
    pub(super) fn around(&self, squares: Bits<W>) -> Bits<W> {
        let stride = self.frame.stride();
        squares << 1 | squares >> 1 | squares << stride | squares >> stride
    }

    /// All that a player can reach among `boxes` from the free squares `region`.
    #[inline]
    pub(super) fn reach(&self, boxes: Bits<W>, mut region: Bits<W>) -> Bits<W> {
        let free = self.floor - boxes;
        loop {
            let wider = (region | self.around(region) & free).run_through(free);
            if wider == region {
                return region;
            }
            region = wider;
        }
    }

    /// The player's region after `shove`, which led from `region` to `boxes`.
    #[inline]
    pub(super) fn reach_after(&self, shove: Shove, boxes: Bits<W>, region: Bits<W>) -> Bits<W> {
        // A box that lands outside the region cannot split it.
        let kept = if region.has(shove.to) { Bits::NONE } else { region };
        self.reach(boxes, kept | Bits::only(shove.player))
    }

    /// The regions among `boxes` that hold any of `players`.
    pub(super) fn regions(
        &self,
        boxes: Bits<W>,
        players: Bits<W>,
    ) -> impl Iterator<Item = Bits<W>> {
        let mut rest = players - boxes;
        std::iter::from_fn(move || {
            let region = self.reach(boxes, Bits::only(rest.first()?));
            rest = rest - region;
            Some(region)
        })
    }

    /// Calls `visit` with the free squares at each distance from `player`, and that distance.
    #[inline]
    pub(super) fn walk(&self, boxes: Bits<W>, player: Square, mut visit: impl FnMut(Bits<W>, u64)) {
        let (mut ring, mut unseen, mut distance) = (Bits::only(player), self.floor - boxes, 0);
        while !ring.is_empty() {
            visit(ring, distance);
            unseen = unseen - ring;
            ring = self.around(ring) & unseen;
            distance += 1;
        }
    }

    /// The squares from which a player on one of `players` could move a box to a live square in
    /// `direction`.
    #[inline]
    pub(super) fn movable(
        &self,
        way: Way,
        free: Bits<W>,
        players: Bits<W>,
        direction: Direction,
    ) -> Bits<W> {
        let back = direction.opposite();
        match way {
            Way::Push => self.shift(players, direction) & self.shift(free & self.live, back),
            Way::Pull => self.shift(players & self.live & self.shift(free, back), back),
        }
    }

    /// Calls `visit` with each shove onto a live square by a player on one of `players`.
    #[inline]
    pub(super) fn shoves(
        &self,
        way: Way,
        boxes: Bits<W>,
        players: Bits<W>,
        mut visit: impl FnMut(Shove),
    ) {
        let free = self.floor - boxes;
        let movable = Direction::ALL.map(|direction| self.movable(way, free, players, direction));
        for (direction, movable) in Direction::ALL.into_iter().zip(movable) {
            let offset = self.frame.step(0, direction);
            for from in (boxes & movable).squares() {
                let to = from.wrapping_add(offset);
                let player = if way == Way::Push { from } else { to.wrapping_add(offset) };
                visit(Shove { direction, from, to, player });
            }
        }
    }

    /// Whether some boxes hold each other in place for good, and one of them is off its target.
    #[inline]
    pub(super) fn is_frozen(&self, way: Way, boxes: Bits<W>) -> bool {
        // Lift off every box that could move, until none is left that can.
        let mut stuck = boxes;
        while !(stuck - self.targets(way)).is_empty() {
            let free = self.floor - stuck;
            let [up, right, down, left] =
                Direction::ALL.map(|direction| self.movable(way, free, free, direction));
            let loose = stuck & (up | right | down | left);
            if loose.is_empty() {
                return true;
            }
            stuck = stuck - loose;
        }
        false
    }
}
