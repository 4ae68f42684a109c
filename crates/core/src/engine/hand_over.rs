//! Replaces a search that turns out not to suit its graph.

use super::driver::{AnySearch, Step, Stepped, Stop, Tally};

/// Runs one search until it is [unfit](Stepped::Unfit), and then the search that is made from it.
pub(super) struct HandOver<'a, G, K, A, F> {
    first: Option<(A, F)>,
    second: Option<AnySearch<'a, G, K>>,
}

impl<'a, G, K, A, F> HandOver<'a, G, K, A, F>
where
    F: FnOnce(A, &G) -> Result<AnySearch<'a, G, K>, Stop>,
{
    pub(super) fn new(first: A, make_second: F) -> Self {
        Self { first: Some((first, make_second)), second: None }
    }
}

impl<'a, G, K, A: Step<G, K>, F> Step<G, K> for HandOver<'a, G, K, A, F>
where
    F: FnOnce(A, &G) -> Result<AnySearch<'a, G, K>, Stop>,
{
    fn step(&mut self, graph: &mut G, tally: &mut Tally) -> Result<Stepped<K>, Stop> {
        if let Some((first, _)) = &mut self.first {
            match first.step(graph, tally)? {
                Stepped::Unfit => {}
                status => return Ok(status),
            }
        }
        if let Some((first, make_second)) = self.first.take() {
            self.second = Some(make_second(first, graph)?);
        }
        self.second.as_mut().map_or(Ok(Stepped::Unfit), |second| second.step(graph, tally))
    }
}
