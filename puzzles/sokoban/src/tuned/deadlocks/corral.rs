//! Corral deadlocks. A *corral* is floor that boxes fence off from the player.
//!
//! The test plays on with the boxes of one corral alone, and takes away each box that no longer
//! fences anything off. Fewer boxes never make a level harder. So if that game cannot be won, the
//! real one cannot either.

use std::collections::HashMap;

use foldhash::fast::FixedState;
use puzzle_core::tuned::{Exploration, Explored, Visited};
use puzzle_core::{Control, Cost, Limit, Reservation};

use super::table::DeadlockTable;
use crate::tuned::board::{Bits, Key, Map, Way};

/// A test that needs more positions than this gives up.
const MAX_POSITIONS: u64 = 100;

/// The corrals that were tested, for one way.
pub(super) struct Corrals<const W: usize> {
    is_dead: HashMap<Key<W>, bool, FixedState>,
    room: Reservation,
}

impl<const W: usize> Corrals<W> {
    pub(super) fn new(control: &Control) -> Self {
        Self { is_dead: HashMap::default(), room: control.reservation() }
    }

    pub(super) fn any_is_dead(
        &mut self,
        (map, way): (&Map<W>, Way),
        table: &mut DeadlockTable<W>,
        (boxes, region): (Bits<W>, Bits<W>),
        control: &Control,
    ) -> Result<bool, Limit> {
        let mut fenced = map.floor - region - boxes;
        while let Some(square) = fenced.first() {
            let corral = map.reach(boxes, Bits::only(square));
            let fence = boxes & map.around(corral);
            let fence = fence | boxes & map.around(fence);
            fenced = fenced - corral;
            let key = fences(map, fence, map.reach(fence, region));
            if (key.boxes - map.targets(way)).is_empty() {
                continue;
            }
            let is_dead = match self.is_dead.get(&key) {
                Some(&is_dead) => is_dead,
                None => self.search((map, way), table, key, control)?,
            };
            if is_dead {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn search(
        &mut self,
        (map, way): (&Map<W>, Way),
        table: &mut DeadlockTable<W>,
        root: Key<W>,
        control: &Control,
    ) -> Result<bool, Limit> {
        let mut game = Exploration::new(vec![root], control)?;
        let explored = game.advance(MAX_POSITIONS, &mut |key, _, edges| {
            match self.is_dead.get(key) {
                Some(true) => return Ok(Visited::Expand),
                Some(false) => return Ok(Visited::Goal),
                None if (key.boxes - map.targets(way)).is_empty() => return Ok(Visited::Goal),
                None => {}
            }
            let region = map.reach(key.boxes, Bits::only(key.player()));
            let mut part: Option<Key<W>> = None;
            table.safe_moves(map, way, [key.boxes, key.boxes, region], |box_move, boxes| {
                if part.is_none() {
                    let next = fences(map, boxes, map.reach_after(box_move, boxes, region));
                    part = Some(next).filter(|next| (next.boxes - key.boxes).is_empty());
                    edges.push((next, Cost::from(next.boxes.len() == boxes.len())));
                }
            });
            // A move that only takes boxes away is as good as any other.
            if let Some(part) = part {
                let region = map.reach(part.boxes, region);
                *edges = vec![(fences(map, part.boxes, region), 0)];
            }
            Ok(Visited::Expand)
        })?;
        let is_dead = explored == Explored::Exhausted;
        match explored {
            Explored::Exhausted => {
                self.is_dead.extend(game.visited().map(|&key| (key, true)));
                table.add_position(map, way, root);
            }
            Explored::Reached { path, .. } => {
                self.is_dead.extend(path.into_iter().map(|key| (key, false)));
            }
            Explored::Paused => _ = self.is_dead.insert(root, false),
        }
        let bytes = |known: &HashMap<_, _, _>| known.capacity() * 2 * size_of::<(Key<W>, bool)>();
        if bytes(&self.is_dead) > control.spare_bytes() / 8 {
            self.is_dead = HashMap::default();
        }
        self.room.resize(bytes(&self.is_dead))?;
        Ok(is_dead)
    }
}

/// The position with only those of `boxes` that touch a corral, or touch a box that does.
#[inline]
fn fences<const W: usize>(map: &Map<W>, boxes: Bits<W>, region: Bits<W>) -> Key<W> {
    let kept = boxes & map.reach(region, map.floor - region - boxes);
    Key::plain(kept, if kept == boxes { region } else { map.reach(kept, region) })
}
