//! A pattern database for any abstraction, in a hash table.

use std::hash::Hash;

use super::survey;
use crate::engine::{Bound, Buffer, Control, Cost, Distances, Graph, Guide, Limit, Visit};

/// The number of moves to the goal from each state of an abstraction. It counts its own memory,
/// against the control that it was built with.
pub struct PatternDatabase<K>(Distances<K>);

impl<K: Clone + Eq + Hash> PatternDatabase<K> {
    /// Builds the table for the states that can be reached from the roots of `abstraction`; or
    /// nothing, if there are more than `max_states`. Each edge counts as 1, and must have a reverse.
    ///
    /// The bound is admissible if each real move is one edge there or none, and each real goal is a
    /// goal there.
    pub fn build(
        abstraction: &impl Graph<Key = K>,
        max_states: usize,
        control: &Control,
    ) -> Result<Option<Self>, Limit> {
        let mut guide = Goals { found: Buffer::new(control), states_left: max_states };
        let mut graph = Rooted { graph: abstraction, roots: &abstraction.roots() };
        if survey(&mut graph, &mut guide, control)?.len() > max_states {
            return Ok(None);
        }
        let goals = std::mem::replace(&mut guide.found, Buffer::new(control));
        guide.states_left = usize::MAX;
        let _copy_of_roots = control.reserve(size_of_val(&*goals))?;
        let mut graph = Rooted { graph: abstraction, roots: &goals };
        Ok(Some(Self(survey(&mut graph, &mut guide, control)?)))
    }

    /// The distance from an abstract state to the goal.
    #[inline]
    pub fn bound(&self, key: &K) -> Bound {
        self.0.get(key).map_or(Bound::DeadEnd, |(_, distance)| Bound::AtLeast(distance))
    }

    /// How many states it holds.
    pub fn states(&self) -> usize {
        self.0.len()
    }
}

/// Collects the goals, and stops after some states.
struct Goals<K> {
    found: Buffer<K>,
    states_left: usize,
}

impl<G: Graph> Guide<G> for Goals<G::Key> {
    #[inline]
    fn visit(&mut self, graph: &G, key: &G::Key, _: Cost) -> Result<Visit, Limit> {
        if graph.is_goal(key) {
            self.found.push(key.clone())?;
        }
        let Some(left) = self.states_left.checked_sub(1) else { return Ok(Visit::Stop) };
        self.states_left = left;
        Ok(Visit::Expand)
    }
}

/// The edges of a graph, from other roots.
struct Rooted<'a, G: Graph> {
    graph: &'a G,
    roots: &'a [G::Key],
}

impl<G: Graph> Graph for Rooted<'_, G> {
    type Key = G::Key;

    fn roots(&self) -> Vec<G::Key> {
        self.roots.to_vec()
    }

    #[inline(always)]
    fn is_goal(&self, key: &G::Key) -> bool {
        self.graph.is_goal(key)
    }

    #[inline(always)]
    fn edges(&self, key: &G::Key, mut visit: impl FnMut(G::Key, Cost)) {
        self.graph.edges(key, |to, _| visit(to, 1));
    }
}
