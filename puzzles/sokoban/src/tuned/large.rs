//! The graph for a level that is too large for bit sets. An edge is one step, so that no floor is too
//! large to be searched in short spells. Each set of boxes is stored once, and a key has its number.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use foldhash::fast::FixedState;
use puzzle_core::tuned::{Exploration, Explored, Graph, Search, Searched, Visited};
use puzzle_core::{Bound, Cell, Control, Cost, Costs, Limit, Puzzle, Reservation};

use crate::rules::{Position, Sokoban};
use crate::spec::Metric;

pub(super) fn search(puzzle: &Sokoban, search: Search<'_, Sokoban>) -> Searched {
    let room = search.control().reservation();
    let sets = &RefCell::new(BoxSets { numbers: HashMap::default(), all: Vec::new(), room });
    let steps = Steps { puzzle, sets };
    search.run(steps, |position| steps.key(position))
}

/// The number of a set of boxes, and the player.
type Key = (u32, Cell);

#[derive(Clone, Copy)]
struct Steps<'a> {
    puzzle: &'a Sokoban,
    sets: &'a RefCell<BoxSets>,
}

struct BoxSets {
    numbers: HashMap<Arc<[Cell]>, u32, FixedState>,
    /// By number, each with its lower bound.
    all: Vec<(Arc<[Cell]>, Bound)>,
    room: Reservation,
}

impl Steps<'_> {
    fn key(&self, position: &Position) -> Key {
        let BoxSets { numbers, all, .. } = &mut *self.sets.borrow_mut();
        let number = numbers.entry(Arc::clone(&position.boxes)).or_insert_with(|| {
            all.push((Arc::clone(&position.boxes), self.puzzle.lower_bound(position)));
            all.len() as u32 - 1
        });
        (*number, position.player)
    }

    fn position(&self, &(set, player): &Key) -> Position {
        Position { player, boxes: Arc::clone(&self.sets.borrow().all[set as usize].0) }
    }

    /// The keys of a shortest walk between two with the same boxes.
    fn walk(&self, from: Key, to: Key, control: &Control) -> Result<Vec<Key>, Limit> {
        let explored =
            Exploration::new(vec![from], control)?.advance(u64::MAX, &mut |key, _, edges| {
                self.puzzle.moves(&self.position(key), |step, next, _| {
                    edges.extend((!step.pushes).then_some(((key.0, next.player), 1)));
                });
                Ok(if *key == to { Visited::Goal } else { Visited::Expand })
            })?;
        Ok(if let Explored::Reached { path, .. } = explored { path } else { Vec::new() })
    }
}

impl Graph for Steps<'_> {
    type Key = Key;

    fn is_goal(&self, key: &Key) -> bool {
        self.lower_bound(key) == Bound::AtLeast(0)
    }

    fn edges(&self, key: &Key, mut visit: impl FnMut(Key, Cost)) {
        self.puzzle.moves(&self.position(key), |step, next, cost| {
            visit(if step.pushes { self.key(&next) } else { (key.0, next.player) }, cost);
        });
    }

    fn costs(&self) -> Costs {
        self.puzzle.costs()
    }

    fn lower_bound(&self, &(set, _): &Key) -> Bound {
        self.sets.borrow().all[set as usize].1
    }

    /// Where steps are free, the search wanders between the pushes.
    fn shorten(&mut self, path: &[Key], control: &Control) -> Option<(Vec<Key>, Cost)> {
        if self.puzzle.metric == Metric::Moves {
            return None;
        }
        let (mut keys, mut walks) = (Vec::new(), 0);
        for walk in path.chunk_by(|a, b| a.0 == b.0) {
            let shortest = self.walk(walk[0], walk[walk.len() - 1], control);
            keys.extend(shortest.as_deref().unwrap_or(walk));
            walks += 1;
        }
        Some((keys, walks - 1))
    }

    /// The sets of boxes grow with the search.
    fn refine(&mut self, _: u64, _: &Control) -> Result<bool, Limit> {
        let BoxSets { numbers, all, room } = &mut *self.sets.borrow_mut();
        let lists = 24 * numbers.capacity() + size_of::<(Arc<[Cell]>, Bound)>() * all.capacity();
        room.resize(lists + all.len() * (32 + size_of_val(&*self.puzzle.warehouse.boxes)))?;
        Ok(false)
    }
}
