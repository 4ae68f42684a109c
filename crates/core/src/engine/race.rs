//! Searches from the start and from the goals in turns. The first search to finish wins.
//!
//! The two do not meet in the middle, as in a bidirectional search. The gain is that many boards are
//! far easier in one direction than in the other.

use super::driver::{AnySearch, Step, Stepped, Stop, Tally};
use super::{Graph, Graphs};

/// Most boards are solved within this many states, and never start a backward search.
const HEAD_START: u64 = 2000;

pub(super) struct Race<'a, G: Graph, B, F> {
    forward: AnySearch<'a, G, G::Key>,
    backward: Option<AnySearch<'a, B, G::Key>>,
    start_backward: F,
    /// The states that each has expanded.
    expanded: [u64; 2],
}

impl<'a, G: Graph, B, F> Race<'a, G, B, F>
where
    F: Fn(&B) -> Result<AnySearch<'a, B, G::Key>, Stop>,
{
    pub(super) fn new(forward: AnySearch<'a, G, G::Key>, start_backward: F) -> Self {
        Self { forward, backward: None, start_backward, expanded: [0; 2] }
    }
}

impl<'a, G: Graph, B, F> Step<Graphs<G, B>, G::Key> for Race<'a, G, B, F>
where
    F: Fn(&B) -> Result<AnySearch<'a, B, G::Key>, Stop>,
{
    fn step(
        &mut self,
        both: &mut Graphs<G, B>,
        tally: &mut Tally,
    ) -> Result<Stepped<G::Key>, Stop> {
        let (before, [ahead, behind]) = (tally.expanded, &mut self.expanded);
        let Some(graph) = both.backward.as_mut().filter(|_| *behind + HEAD_START < *ahead) else {
            let status = self.forward.step(&mut both.forward, tally);
            *ahead += tally.expanded - before;
            return status;
        };
        let backward = match &mut self.backward {
            Some(backward) => backward,
            None => self.backward.insert((self.start_backward)(graph)?),
        };
        let mut status = backward.step(graph, tally)?;
        *behind += tally.expanded - before;
        if let Stepped::Found(path) = &mut status {
            path.keys.reverse();
        }
        Ok(status)
    }
}

/// A search from the start that has no rival.
pub(super) struct Alone<'a, G: Graph>(pub(super) AnySearch<'a, G, G::Key>);

impl<G: Graph, B> Step<Graphs<G, B>, G::Key> for Alone<'_, G> {
    fn step(
        &mut self,
        both: &mut Graphs<G, B>,
        tally: &mut Tally,
    ) -> Result<Stepped<G::Key>, Stop> {
        self.0.step(&mut both.forward, tally)
    }
}
