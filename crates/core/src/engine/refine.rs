//! Lets a graph improve its heuristic while it is searched.

use super::driver::{AnySearch, Step, Stepped, Stop, Tally};
use super::{Control, Graph, Limit, Reservation};

/// The graph of one board, its reverse if it has one, and the memory of their tables.
pub(crate) struct Graphs<G, B> {
    pub(crate) forward: G,
    pub(crate) backward: Option<B>,
    tables: Reservation,
}

impl<G: Graph, B: Graph> Graphs<G, B> {
    pub(crate) fn new(forward: G, backward: Option<B>, control: &Control) -> Self {
        Self { forward, backward, tables: Reservation::empty(control) }
    }

    /// Calls [`Graph::refine`] on both. Returns whether either has changed.
    pub(crate) fn refine(&mut self, expanded: u64) -> Result<bool, Limit> {
        let control = self.tables.control();
        let backward = self.backward.as_mut();
        Ok(self.forward.refine(expanded, control)?
            || backward.map_or(Ok(false), |backward| backward.refine(expanded, control))?)
    }

    pub(super) fn count_tables(&mut self) -> Result<(), Limit> {
        self.tables.resize(self.forward.bytes() + self.backward.as_ref().map_or(0, B::bytes))
    }
}

/// A search that starts again whenever a graph has a better heuristic.
pub(super) struct Refining<'a, G: Graph, B, F> {
    search: Option<AnySearch<'a, Graphs<G, B>, G::Key>>,
    start: F,
}

impl<'a, G: Graph, B, F> Refining<'a, G, B, F>
where
    F: Fn(&Graphs<G, B>, &mut Tally) -> Result<AnySearch<'a, Graphs<G, B>, G::Key>, Stop>,
{
    pub(super) fn new(start: F) -> Self {
        Self { search: None, start }
    }
}

impl<'a, G: Graph, B: Graph, F> Step<Graphs<G, B>, G::Key> for Refining<'a, G, B, F>
where
    F: Fn(&Graphs<G, B>, &mut Tally) -> Result<AnySearch<'a, Graphs<G, B>, G::Key>, Stop>,
{
    fn step(
        &mut self,
        both: &mut Graphs<G, B>,
        tally: &mut Tally,
    ) -> Result<Stepped<G::Key>, Stop> {
        if both.refine(tally.expanded)? {
            self.search = None;
        }
        both.count_tables()?;
        match &mut self.search {
            Some(search) => search.step(both, tally),
            None => self.search.insert((self.start)(both, tally)?).step(both, tally),
        }
    }
}
