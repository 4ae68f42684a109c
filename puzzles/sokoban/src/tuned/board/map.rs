//! A level as bit sets, and how the player and the boxes move on it.

use puzzle_core::Direction;

use super::bits::{Bits, Square};
use super::frame::Frame;
use crate::rules::Position;
use crate::warehouse::Warehouse;

/// Which way a search runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    /// From the start to the goals.
    Push,
    /// From the goals to the start.
    Pull,
}

impl Way {
    pub(crate) fn reversed(self) -> Self {
        if self == Self::Push { Self::Pull } else { Self::Push }
    }
}

/// A push or a pull of one box by one square.
#[derive(Clone, Copy)]
pub(crate) struct BoxMove {
    pub(crate) direction: Direction,
    pub(crate) from: Square,
    pub(crate) to: Square,
    /// Where the player ends.
    pub(crate) player: Square,
}

impl BoxMove {
    /// Where the player stands before it, if it is a push.
    #[inline(always)]
    pub(crate) fn behind(self) -> Square {
        (2 * self.from).wrapping_sub(self.to)
    }

    /// The move that takes this one back. This one is made in `way`.
    pub(crate) fn undone(self, way: Way) -> Self {
        let Self { from, to, direction, .. } = self;
        let player = if way == Way::Push { self.behind() } else { to };
        Self { direction: direction.opposite(), from: to, to: from, player }
    }

    #[inline(always)]
    pub(crate) fn applied_to<const W: usize>(self, boxes: Bits<W>) -> Bits<W> {
        (boxes - Bits::only(self.from)) | Bits::only(self.to)
    }
}

pub(crate) struct Map<const W: usize> {
    pub(crate) frame: Frame,
    /// These squares are all connected.
    pub(crate) floor: Bits<W>,
    /// The squares that a box can use on its way from the start to a goal.
    pub(crate) live: Bits<W>,
    pub(crate) goals: Bits<W>,
    pub(crate) start_boxes: Bits<W>,
    pub(crate) start_player: Square,
    /// The player's first square, and its image under each symmetry.
    pub(crate) start_players: Bits<W>,
    /// Each symmetry that the floor, the goals and the first boxes share, as the image of each
    /// square.
    pub(crate) symmetries: Vec<Vec<u16>>,
}

impl<const W: usize> Map<W> {
    /// A map on which every square is still live.
    pub(crate) fn new(frame: Frame, warehouse: &Warehouse, start: &Position) -> Self {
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
        let (live, start_player, start_players) = (floor, frame.square(start.player), Bits::NONE);
        let map = Self {
            frame,
            floor,
            live,
            goals,
            start_boxes,
            start_player,
            start_players,
            symmetries,
        };
        Self { start_players: map.images(start_player), ..map }
    }

    /// The level with only this `floor`, which is connected, and with no symmetry.
    pub(crate) fn part(&self, floor: Bits<W>) -> Self {
        let [live, goals, start_boxes, start_players] =
            [self.live, self.goals, self.start_boxes, self.start_players].map(|set| set & floor);
        let symmetries = Vec::new();
        Self { floor, live, goals, start_boxes, start_players, symmetries, ..*self }
    }

    /// `square`, and those that are symmetric to it.
    pub(crate) fn images(&self, square: Square) -> Bits<W> {
        self.symmetries.iter().map(|images| usize::from(images[square])).chain([square]).collect()
    }

    /// Where the boxes are when a search this way ends.
    #[inline(always)]
    pub(crate) fn targets(&self, way: Way) -> Bits<W> {
        if way == Way::Push { self.goals } else { self.start_boxes }
    }

    /// Where the player may be when a search this way ends.
    pub(crate) fn last_players(&self, way: Way) -> Bits<W> {
        if way == Way::Push { self.floor } else { self.start_players }
    }

    #[inline(always)]
    pub(crate) fn shift(&self, squares: Bits<W>, direction: Direction) -> Bits<W> {
        match direction {
            Direction::Up => squares >> self.frame.stride(),
            Direction::Right => squares << 1,
            Direction::Down => squares << self.frame.stride(),
            Direction::Left => squares >> 1,
        }
    }

    /// The squares next to any of `squares`, walls included.
    #[inline(always)]
    pub(crate) fn around(&self, squares: Bits<W>) -> Bits<W> {
        let stride = self.frame.stride();
        squares << 1 | squares >> 1 | squares << stride | squares >> stride
    }

    /// All that a player can reach among `boxes` from the free squares `region`.
    #[inline(always)]
    pub(crate) fn reach(&self, boxes: Bits<W>, mut region: Bits<W>) -> Bits<W> {
        let free = self.floor - boxes;
        loop {
            let wider = (region | self.around(region) & free).run_through(free);
            if wider == region {
                return region;
            }
            region = wider;
        }
    }

    /// The player's region after `box_move`, which led from `region` to `boxes`.
    #[inline(never)]
    pub(crate) fn reach_after(
        &self,
        box_move: BoxMove,
        boxes: Bits<W>,
        region: Bits<W>,
    ) -> Bits<W> {
        let may_split = region.has(box_move.to) && self.may_divide(box_move.to, self.floor - boxes);
        let kept = if may_split { Bits::NONE } else { region - boxes };
        self.reach(boxes, kept | Bits::only(box_move.player))
    }

    /// Whether a box on `square` keeps the player from walking round it to all its free neighbours.
    #[inline(always)]
    pub(crate) fn may_divide(&self, square: Square, free: Bits<W>) -> bool {
        let is_free = |offset: isize| free.has(square.wrapping_add_signed(offset));
        let stride = self.frame.stride() as isize;
        // Going clockwise, count the free neighbours that do not lead on to the next.
        let ends_arc = |side: isize, next: isize| {
            u8::from(is_free(side) & !(is_free(side + next) & is_free(next)))
        };
        ends_arc(-stride, 1) + ends_arc(1, stride) + ends_arc(stride, -1) + ends_arc(-1, -stride)
            > 1
    }

    /// The regions among `boxes` that hold any of `players`.
    pub(crate) fn regions(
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

    /// Calls `visit` with the squares of `wanted` at each distance from `players`, and that
    /// distance.
    #[inline(always)]
    pub(crate) fn walk(
        &self,
        boxes: Bits<W>,
        players: Bits<W>,
        wanted: Bits<W>,
        mut visit: impl FnMut(Bits<W>, u64),
    ) {
        let (mut ring, mut unseen, mut distance) = (players, self.floor - boxes, 0);
        while !ring.is_empty() && unseen.meets(wanted) {
            visit(ring & wanted, distance);
            unseen = unseen - ring;
            ring = self.around(ring) & unseen;
            distance += 1;
        }
    }

    /// The steps of the shortest walk among `boxes`, if there is one.
    #[inline(never)]
    pub(crate) fn steps(&self, boxes: Bits<W>, from: Square, to: Square) -> Option<u64> {
        let mut found = None;
        self.walk(boxes, Bits::only(from), Bits::only(to), |ring, steps| {
            found = (!ring.is_empty()).then_some(steps);
        });
        found
    }

    /// Calls `visit` with each push of one of `movers` onto a live square, and with the steps that a
    /// player on `player` walks before it; the nearest first.
    #[inline]
    pub(crate) fn walks_to_pushes(
        &self,
        [boxes, movers]: [Bits<W>; 2],
        player: Square,
        mut visit: impl FnMut(BoxMove, u64),
    ) {
        let spots = self.pushing_spots(boxes) & self.around(movers);
        self.walk(boxes, Bits::only(player), spots, |ring, steps| {
            if !ring.is_empty() {
                self.box_moves(Way::Push, [boxes, movers, ring], |push| visit(push, steps));
            }
        });
    }

    /// The squares on which a box could be moved in `direction`, to a live square, by a player on
    /// one of `players`.
    #[inline(always)]
    pub(crate) fn movable(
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

    /// [`movable`](Self::movable) for each direction. Spelt out, so that each folds to two shifts.
    #[inline(always)]
    pub(crate) fn all_movable(&self, way: Way, free: Bits<W>, players: Bits<W>) -> [Bits<W>; 4] {
        [
            self.movable(way, free, players, Direction::Up),
            self.movable(way, free, players, Direction::Right),
            self.movable(way, free, players, Direction::Down),
            self.movable(way, free, players, Direction::Left),
        ]
    }

    /// The squares from which the player could push one of `boxes` onto a live square.
    #[inline(never)]
    pub(crate) fn pushing_spots(&self, boxes: Bits<W>) -> Bits<W> {
        let (free, stride) = (self.floor - boxes, self.frame.stride());
        let [up, right, down, left] = self.all_movable(Way::Push, free, free);
        (boxes & up) << stride
            | (boxes & right) >> 1
            | (boxes & down) >> stride
            | (boxes & left) << 1
    }

    /// The squares from which the player could pull one of `boxes`: all where a push can end.
    #[inline(never)]
    pub(crate) fn pulling_spots(&self, boxes: Bits<W>) -> Bits<W> {
        let (free, stride) = (self.floor - boxes, self.frame.stride());
        let along = boxes << 1 & free >> 1 | boxes >> 1 & free << 1;
        let across = boxes << stride & free >> stride | boxes >> stride & free << stride;
        free & self.live & (along | across)
    }

    /// Calls `visit` with each move of one of `movers` onto a live square, among `boxes`, by a player
    /// on one of `players`.
    #[inline(always)]
    pub(crate) fn box_moves(
        &self,
        way: Way,
        [boxes, movers, players]: [Bits<W>; 3],
        mut visit: impl FnMut(BoxMove),
    ) {
        let free = self.floor - boxes;
        let movable = self.all_movable(way, free, players);
        let stride = self.frame.stride();
        let offsets = [stride.wrapping_neg(), 1, stride, 1_usize.wrapping_neg()];
        for direction in Direction::ALL {
            let (movable, offset) = (movable[direction as usize], offsets[direction as usize]);
            for from in (movers & movable).squares() {
                let to = from.wrapping_add(offset);
                let player = if way == Way::Push { from } else { to.wrapping_add(offset) };
                visit(BoxMove { direction, from, to, player });
            }
        }
    }
}
