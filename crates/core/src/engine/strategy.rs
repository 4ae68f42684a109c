//! Picks the algorithm and the store for a graph, and runs them.

use super::array::Array;
use super::best_first::{Advance, BestFirst, Mode};
use super::key_set::KeySet;
use super::meter::{Meter, Stop};
use super::store::{Store, is_large};
use super::table::Table;
use super::tree::Path;
use super::{Algorithm, Graph, SearchError, bfs};
use crate::{Bound, Costs};

/// Searches with the `chosen` algorithm, or else the best. Returns the one that finished.
pub(super) fn find_path<G: Graph>(
    graph: &mut G,
    mut backward: Option<&mut impl Graph<Key = G::Key>>,
    chosen: Option<Algorithm>,
    meter: &mut Meter<'_>,
) -> (Algorithm, Result<Path<G::Key>, Stop>) {
    let mut plan = Plan::new(graph, chosen);
    if !plan.algorithm.suits(graph.costs()) {
        return (plan.algorithm, Err(Stop::Error(SearchError::Refused(plan.algorithm))));
    }
    loop {
        let attempt = meter.scoped(|meter| {
            meter.hold(graph.bytes() + backward.as_ref().map_or(0, |backward| backward.bytes()))?;
            let array =
                if plan.mode == Mode::Reopening { None } else { Array::fitting(graph, meter) };
            if array.is_none() && plan.mode == Mode::Consistent && is_large::<G::Key>() {
                // Beside a large key its cost takes little room, and spares old states their bounds.
                plan.mode = Mode::Reopening;
            }
            let backward = backward.as_deref_mut().filter(|_| plan.mode != Mode::Blind);
            match (plan.algorithm, array) {
                (Algorithm::Bfs, Some(array)) => bfs::search(graph, array, meter).map(Some),
                (_, Some(array)) => plan.best_first(graph, array, backward, meter),
                // The constant conditions spare each puzzle the code of a store that it cannot use.
                (Algorithm::Bfs, None) => {
                    if const { is_large::<G::Key>() } {
                        bfs::search(graph, Table::default(), meter).map(Some)
                    } else {
                        bfs::search(graph, KeySet::new(), meter).map(Some)
                    }
                }
                (_, None) => {
                    if const { is_large::<G::Key>() } || plan.mode == Mode::Reopening {
                        plan.best_first(graph, Table::default(), backward, meter)
                    } else {
                        plan.best_first(graph, KeySet::new(), backward, meter)
                    }
                }
            }
        });
        if let Some(end) = attempt.transpose() {
            return (plan.algorithm, end);
        }
    }
}

struct Plan {
    algorithm: Algorithm,
    mode: Mode,
    /// Whether A* may hand over to breadth-first search.
    may_use_bfs: bool,
}

impl Plan {
    /// Most boards are solved within this many states, and never pay for a backward search.
    const HEAD_START: usize = 2000;
    /// On an array, breadth-first search takes a fraction of A*'s time for each state. So A* gets
    /// to visit one state in this many; if it needs more, its bound is not pruning enough.
    const ARRAY_SHARE: usize = 32;

    fn new<G: Graph>(graph: &G, chosen: Option<Algorithm>) -> Self {
        let algorithm = chosen.unwrap_or_else(|| {
            if graph.roots().iter().any(|root| graph.lower_bound(root) != Bound::Unknown) {
                return Algorithm::AStar;
            }
            let mut algorithms = Algorithm::ALL.iter().copied();
            algorithms
                .find(|algorithm| algorithm.suits(graph.costs()))
                .unwrap_or(Algorithm::Dijkstra)
        });
        let mode = if algorithm == Algorithm::AStar { Mode::Consistent } else { Mode::Blind };
        Self { algorithm, mode, may_use_bfs: chosen.is_none() && graph.costs() == Costs::Unit }
    }

    /// Runs a best-first search to its end; or returns nothing, if it must start again.
    fn best_first<G: Graph, B: Graph<Key = G::Key>>(
        &mut self,
        graph: &mut G,
        store: impl Store<G>,
        mut backward: Option<&mut B>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Path<G::Key>>, Stop> {
        let patience = store
            .most_keys()
            .filter(|_| self.may_use_bfs)
            .map(|keys| keys / Self::ARRAY_SHARE + 256);
        let mut ahead = BestFirst::new(graph, store, self.mode, meter)?;
        let mut behind: Option<BestFirst<B, Table>> = None;
        while patience.is_none_or(|most| ahead.visited() < most) {
            let behind_visited = behind.as_ref().map_or(0, BestFirst::visited);
            let advance = match backward.as_deref_mut() {
                Some(backward) if behind_visited + Self::HEAD_START < ahead.visited() => {
                    if backward.sharpen(meter.expanded, meter.spare_bytes()) {
                        return Ok(None);
                    }
                    let behind = match &mut behind {
                        Some(behind) => behind,
                        None => behind.insert(BestFirst::new(
                            backward,
                            Table::default(),
                            self.mode,
                            meter,
                        )?),
                    };
                    let mut advance = behind.advance(backward, meter)?;
                    if let Advance::Found(path) = &mut advance {
                        path.keys.reverse();
                    }
                    advance
                }
                _ if self.mode != Mode::Blind
                    && graph.sharpen(meter.expanded, meter.spare_bytes()) =>
                {
                    return Ok(None);
                }
                _ => ahead.advance(graph, meter)?,
            };
            match advance {
                Advance::Searching => {}
                Advance::Found(path) => return Ok(Some(path)),
                Advance::Inconsistent => {
                    self.mode = Mode::Reopening;
                    return Ok(None);
                }
            }
        }
        (self.algorithm, self.mode) = (Algorithm::Bfs, Mode::Blind);
        Ok(None)
    }
}
