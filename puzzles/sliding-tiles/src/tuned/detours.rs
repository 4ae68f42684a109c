//! Sequences of moves that IDA* may skip, because another has the same effect (Taylor and Korf, 1993).
//!
//! That other one is shorter, or as long and earlier in the order of the moves; and it needs no more
//! room. So the first optimal solution has no such detour.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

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

/// Some slides, on a board with the gap in the middle.
#[derive(Clone)]
struct Walk {
    slides: Vec<u8>,
    tiles: [u8; SIDE * SIDE],
    /// How far the gap is in each direction, and the furthest that it has been.
    away: [i8; 4],
    room: [i8; 4],
}

impl Walk {
    fn gap(&self) -> usize {
        let [row, col] =
            [self.away[0], self.away[3]].map(|it| (ROOM - 1).wrapping_add_signed(it.into()));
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
            next.slides.push(slide);
            next
        })
    }
}

/// The detours of up to `length` slides that contain no other.
fn find(length: usize) -> HashSet<Vec<u8>> {
    let tiles = std::array::from_fn(|cell| cell as u8);
    let mut walks = vec![Walk { slides: Vec::new(), tiles, away: [0; 4], room: [0; 4] }];
    let (mut rooms, mut detours) = (HashMap::from([(tiles, vec![[0; 4]])]), HashSet::new());
    for _ in 0..length {
        let shorter: HashSet<&[u8]> = walks.iter().map(|walk| &walk.slides[..]).collect();
        let longer = walks.iter().flat_map(|walk| (0..4).filter_map(|slide| walk.then(slide)));
        let is_needed = |walk: &Walk| {
            let earlier = rooms.entry(walk.tiles).or_default();
            if earlier.iter().any(|room| room.iter().zip(walk.room).all(|(&its, own)| its <= own)) {
                detours.insert(walk.slides.clone());
                return false;
            }
            earlier.push(walk.room);
            true
        };
        walks =
            longer.filter(|walk| shorter.contains(&walk.slides[1..])).filter(is_needed).collect();
    }
    detours
}

impl Detours {
    /// A state stands for the longest start of a detour that the slides so far end in.
    fn up_to(length: usize) -> Self {
        let detours = find(length);
        let mut starts: Vec<&[u8]> =
            detours.iter().flat_map(|it| (0..it.len()).map(|end| &it[..end])).collect();
        starts.sort_unstable();
        starts.dedup();
        let state = |start: &&[u8]| {
            let mut state = State { next: [0; 4], allowed: 0 };
            for slide in 0..4 {
                let slides = [start, &[slide][..]].concat();
                let mut ends = (0..=slides.len()).map(|from| &slides[from..]);
                state.allowed |= u8::from(!ends.clone().any(|end| detours.contains(end))) << slide;
                state.next[usize::from(slide)] =
                    ends.find_map(|end| starts.binary_search(&end).ok()).unwrap_or(0) as u16;
            }
            state
        };
        Self(starts.iter().map(state).collect())
    }
}
