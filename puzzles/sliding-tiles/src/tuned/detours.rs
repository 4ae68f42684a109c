//! Sequences of moves that IDA* may skip, because another has the same effect (Taylor and Korf, 1993).
//!
//! That other one is shorter, or as long and earlier in the order of the moves; and it needs no more
//! room. So the first optimal solution has no such detour.

use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};
use puzzle_core::Direction;

/// Only a move straight back. It costs nothing to find.
pub(super) static SHORT: LazyLock<Detours> = LazyLock::new(|| Detours::up_to(2));
pub(super) static LONG: LazyLock<Detours> = LazyLock::new(|| Detours::up_to(10));

/// A finite-state machine that follows the moves. Its first state is for the start.
pub(super) struct Detours(pub(super) Vec<State>);

pub(super) struct State {
    /// The state after a slide in each direction.
    pub(super) next: [u16; 4],
    /// A bit for each direction that ends no detour.
    pub(super) allowed: u8,
}

/// A detour's gap stays within a square of this side. It may start anywhere in that.
const ROOM: usize = 4;
const SIDE: usize = 2 * ROOM - 1;

/// Some slides: a 1, and then two bits for each.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Slides(u32);

impl Slides {
    const NONE: Self = Self(1);

    fn then(self, slide: u8) -> Self {
        Self(self.0 << 2 | u32::from(slide))
    }

    /// These without the first, then without the first two, and so on.
    fn ends(self) -> impl Iterator<Item = Self> {
        (0..self.0.ilog2() / 2)
            .rev()
            .map(move |count| Self(self.0 % (1 << (2 * count)) + (1 << (2 * count))))
    }

    /// These without the last, then without the last two, and so on.
    fn starts(self) -> impl Iterator<Item = Self> {
        (1..=self.0.ilog2() / 2).map(move |count| Self(self.0 >> (2 * count)))
    }
}

/// Some slides, on a board with the gap in the middle.
#[derive(Clone)]
struct Walk {
    slides: Slides,
    tiles: [u8; SIDE * SIDE],
    /// How far the gap is in each direction, and the furthest that it has been.
    away: [i8; 4],
    room: [i8; 4],
}

impl Walk {
    fn gap(&self) -> usize {
        let [row, col] =
            [self.away[0], self.away[3]].map(|away| (ROOM - 1).wrapping_add_signed(away.into()));
        row * SIDE + col
    }

    fn then(&self, slide: u8) -> Option<Self> {
        let (mut next, way) = (self.clone(), Direction::ALL[usize::from(slide)]);
        let (on, back) = (way as usize, way.opposite() as usize);
        (next.away[on], next.away[back]) = (self.away[on] + 1, self.away[back] - 1);
        next.room[on] = next.room[on].max(next.away[on]);
        (next.room[on] + next.room[back] < ROOM as i8).then(|| {
            let gap = next.gap();
            next.tiles.swap(self.gap(), gap);
            next.slides = self.slides.then(slide);
            next
        })
    }
}

/// The detours of up to `length` slides that contain no other.
fn find(length: usize) -> HashSet<Slides> {
    let tiles = std::array::from_fn(|cell| cell as u8);
    let mut walks = vec![Walk { slides: Slides::NONE, tiles, away: [0; 4], room: [0; 4] }];
    let (mut rooms, mut detours) =
        (HashMap::from_iter([(tiles, vec![[0; 4]])]), HashSet::default());
    for _ in 0..length {
        let shorter: HashSet<Slides> = walks.iter().map(|walk| walk.slides).collect();
        let longer = walks.iter().flat_map(|walk| (0..4).filter_map(|slide| walk.then(slide)));
        let is_needed = |walk: &Walk| {
            let earlier = rooms.entry(walk.tiles).or_default();
            if earlier.iter().any(|room| room.iter().zip(walk.room).all(|(&its, own)| its <= own)) {
                detours.insert(walk.slides);
                return false;
            }
            earlier.push(walk.room);
            true
        };
        let has_no_detour =
            |walk: &Walk| walk.slides.ends().next().is_some_and(|end| shorter.contains(&end));
        walks = longer.filter(has_no_detour).filter(is_needed).collect();
    }
    detours
}

impl Detours {
    /// A state stands for the longest start of a detour that the slides so far end in.
    fn up_to(length: usize) -> Self {
        let detours = find(length);
        let mut starts: Vec<Slides> = detours.iter().flat_map(|detour| detour.starts()).collect();
        starts.sort_unstable();
        starts.dedup();
        let numbers: HashMap<Slides, u16> = starts.iter().copied().zip(0..).collect();
        let state = |start: &Slides| {
            let mut state = State { next: [0; 4], allowed: 0 };
            for slide in 0..4 {
                let slides = start.then(slide);
                let ends = || std::iter::once(slides).chain(slides.ends());
                state.allowed |= u8::from(!ends().any(|end| detours.contains(&end))) << slide;
                state.next[usize::from(slide)] =
                    ends().find_map(|end| numbers.get(&end).copied()).unwrap_or(0);
            }
            state
        };
        Self(starts.iter().map(state).collect())
    }
}
