//! [`Exploration`]: Dijkstra's algorithm, for a puzzle's own tables and small searches.

use std::hash::Hash;

use super::open_list::{OpenList, Priority};
use crate::engine::adapter::store::Store;
use crate::engine::cost::Cost;
use crate::engine::limits::{Buffer, Control, Limit};
use crate::engine::space::{Children, NONE, StateId};

/// Visits states in order of their distance from some roots, as Dijkstra's algorithm does. It works
/// a little at a time, and its memory counts against the limit.
///
/// ```
/// use puzzle_core::tuned::{Exploration, Explored, Visited};
/// use puzzle_core::{Control, Options};
///
/// let mut sums = Exploration::new(vec![1_u32], &Control::new(&Options::default()))?;
/// let explored = sums.advance(1000, &mut |&number, _, edges| {
///     edges.extend([(number + 1, 1), (number * 2, 1)]);
///     Ok(if number == 10 { Visited::Goal } else { Visited::Expand })
/// })?;
/// assert_eq!(explored, Explored::Reached { path: vec![1, 2, 4, 5, 10], cost: 4 });
/// assert_eq!(sums.distance(&3), Some(2));
/// # Ok::<(), puzzle_core::Limit>(())
/// ```
pub struct Exploration<K> {
    store: Store<K>,
    open: OpenList,
    children: Children,
    edges: Vec<(K, Cost)>,
    /// The distance of each state that was visited. The other stored states are at the `radius`.
    distances: Buffer<Cost>,
    radius: Cost,
    is_over: bool,
    control: Control,
}

/// What a visited state is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visited {
    /// The exploration ends here.
    Goal,
    /// Its edges are followed.
    Expand,
}

/// Why [`Exploration::advance`] returned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Explored<K> {
    /// It visited as many states as it was asked to.
    Paused,
    /// No state is left to visit.
    Exhausted,
    /// It visited a [goal](Visited::Goal), and is over.
    Reached {
        /// The states of a cheapest way from a root to that goal.
        path: Vec<K>,
        /// The cost of that way.
        cost: Cost,
    },
}

type Visitor<'a, K> = dyn FnMut(&K, Cost, &mut Vec<(K, Cost)>) -> Result<Visited, Limit> + 'a;

impl<K: Clone + Eq + Hash> Exploration<K> {
    /// An exploration that has visited nothing yet.
    pub fn new(roots: Vec<K>, control: &Control) -> Result<Self, Limit> {
        let mut store = Store::new(control);
        for root in roots {
            store.add(root, NONE)?;
        }
        Ok(Self {
            store,
            open: OpenList::new(control),
            children: Children::new(control),
            edges: Vec::new(),
            distances: Buffer::new(control),
            radius: 0,
            is_over: false,
            control: control.clone(),
        })
    }

    /// Shows this many more states to `visitor`, each with its distance. The visitor adds the far end
    /// and the cost of each edge to a list. Ways that cost more than fits in a [`Cost`] are left out.
    /// After an error, this must not be called again.
    pub fn advance(
        &mut self,
        states: u64,
        visitor: &mut Visitor<'_, K>,
    ) -> Result<Explored<K>, Limit> {
        self.control.check()?;
        let Self { store, open, children, edges, distances, radius, .. } = self;
        for _ in 0..states {
            if self.is_over {
                return Ok(Explored::Exhausted);
            }
            while distances.len() == store.len() {
                let Some((priority, slots)) = open.pop(64) else { return Ok(Explored::Exhausted) };
                *radius = priority.g;
                store.store_waiting(slots, children)?;
            }
            let id = distances.len() as StateId;
            self.control.check_at(id as usize)?;
            distances.push_plain(*radius)?;
            if visitor(store.key(id), *radius, edges)? == Visited::Goal {
                self.is_over = true;
                return Ok(Explored::Reached { path: store.keys_to(id), cost: *radius });
            }
            store.set_children(id, edges, children)?;
            store.store_steps(0, children)?;
            push_all(open, children.costs(), *radius)?;
            open.flush(|runs, slots| store.wait(runs, slots))?;
        }
        Ok(Explored::Paused)
    }

    /// The distance of `key` from the roots, if it was visited.
    #[inline]
    pub fn distance(&self, key: &K) -> Option<Cost> {
        self.distances.get(self.store.find(key) as usize).copied()
    }

    /// The states of a cheapest way from a root to one that was visited.
    pub fn path_to(&self, key: &K) -> Vec<K> {
        self.store.keys_to(self.store.find(key))
    }

    /// Every state that is nearer than this was visited.
    pub fn radius(&self) -> Cost {
        self.radius
    }

    /// How many states were visited.
    pub fn count(&self) -> u64 {
        self.distances.len() as u64
    }

    /// The states that were visited, nearest first.
    pub fn visited(&self) -> impl Iterator<Item = &K> {
        (0..self.distances.len() as StateId).map(|id| self.store.key(id))
    }
}

fn push_all(open: &mut OpenList, costs: &[Cost], radius: Cost) -> Result<(), Limit> {
    for (child, &cost) in costs.iter().enumerate() {
        if let Some(distance) = radius.checked_add(cost) {
            open.push(Priority::at(distance), child..child + 1)?;
        }
    }
    Ok(())
}
