//! IDA* on positions that carry their own heuristic.

use std::ops::Range;

use super::parallel::{Ended, iterate};
use super::probe::{Expand, Node, Threshold};
use crate::engine::{Algorithm, Buffer, Cost, Driver, Graph, Graphs, Path, Stop};

/// A graph that IDA* can search without keys, and on several threads. See
/// [`Search::run_depth_first`](crate::tuned::Search::run_depth_first).
///
/// That search remembers no state. So the graph should have few short cycles, none of them free,
/// and must itself tell an unsolvable board: by a dead end at its root, or by having no root.
pub trait DepthFirst: Graph + Sync {
    /// A key, with all that makes its lower bound quick to update, and the move that led to it.
    type Position: Copy + Send + Sync;
    /// A move, with whatever has been looked up for it.
    type Move: Copy;

    /// The position of a root.
    fn position(&self, key: &Self::Key) -> Self::Position;

    /// The key of a position.
    fn key(&self, position: &Self::Position) -> Self::Key;

    /// Calls `visit` with each edge and its cost, but for the one that leads straight back. It is
    /// called for many positions before any of their moves is used, so it is the place to prefetch.
    fn moves(&self, position: &Self::Position, visit: impl FnMut(Self::Move, Cost));

    /// The lower bound of the position that a move leads to.
    fn bound_after(&self, position: &Self::Position, r#move: &Self::Move) -> Cost;

    /// Plays a move in place. It is called only for moves that the bound did not cut off.
    fn apply(&self, position: &mut Self::Position, r#move: &Self::Move);
}

/// Runs one iteration after another. Between two, the graph may refine its bound.
pub(in crate::engine) fn deepen<G: DepthFirst, B: Graph>(
    graphs: &mut Graphs<G, B>,
    driver: &mut Driver<'_>,
) -> Result<Path<G::Key>, Stop> {
    driver.tally.algorithm = Algorithm::IdaStar;
    let (mut threshold, mut last_size) = (driver.lower_bound(), 0);
    let mut roots: Option<Vec<G::Position>> = None;
    let mut keys = Buffer::new(driver.control());
    loop {
        let before = driver.tally.expanded;
        if graphs.refine(before)? {
            roots = None;
        }
        graphs.count_tables()?;
        let graph = &graphs.forward;
        let roots = match &mut roots {
            Some(roots) => roots,
            None => {
                let mut all = graph.roots();
                if let Some(goal) = all.iter().find(|root| graph.is_goal(root)) {
                    keys.push(goal.clone())?;
                    return Ok(Path { keys, cost: 0 });
                }
                let bound = |root: &G::Key| graph.lower_bound(root).least();
                threshold =
                    threshold.max(all.iter().filter_map(bound).min().ok_or(Stop::Exhausted)?);
                all.retain(|root| bound(root).is_some());
                roots.insert(all.iter().map(|root| graph.position(root)).collect())
            }
        };
        match iterate(graph, roots, threshold, last_size, driver)? {
            Ended::Found(positions, cost) => {
                positions.iter().try_for_each(|position| keys.push(graph.key(position)))?;
                return Ok(Path { keys, cost });
            }
            Ended::CutOff(Threshold::NO_NEXT) => return Err(Stop::Exhausted),
            Ended::CutOff(next) => (threshold, last_size) = (next, driver.tally.expanded - before),
        }
    }
}

/// Expands a batch in three passes. No branch in one pass waits for a look-up of the same pass.
pub(super) struct Passes<'a, G: DepthFirst> {
    graph: &'a G,
    moves: Vec<Candidate<G::Move>>,
    /// The places in `moves` of those that are within the threshold, and whether their bound is 0.
    kept: Vec<(u32, bool)>,
}

struct Candidate<M> {
    r#move: M,
    parent: u32,
    spent: Cost,
}

impl<'a, G: DepthFirst> Passes<'a, G> {
    pub(super) fn new(graph: &'a G) -> Self {
        Self { graph, moves: Vec::new(), kept: Vec::new() }
    }
}

impl<G: DepthFirst> Expand<G::Position> for Passes<'_, G> {
    fn expand(
        &mut self,
        stack: &mut Vec<Node<G::Position>>,
        parents: Range<usize>,
        threshold: &mut Threshold,
    ) -> Result<bool, Stop> {
        let Self { graph, moves, kept } = self;
        moves.clear();
        for (parent, node) in (parents.start as u32..).zip(&stack[parents]) {
            graph.moves(
                &node.position,
                #[inline(always)]
                |r#move, cost| {
                    moves.push(Candidate {
                        r#move,
                        parent,
                        spent: node.spent.saturating_add(cost),
                    });
                },
            );
        }

        kept.resize(kept.len().max(moves.len()), (0, false));
        let (mut count, Threshold { now, mut next }) = (0, *threshold);
        for (at, Candidate { r#move, parent, spent }) in (0..).zip(&*moves) {
            let bound = graph.bound_after(&stack[*parent as usize].position, r#move);
            let total = spent.saturating_add(bound);
            kept[count] = (at, bound == 0);
            count += usize::from(total <= now);
            next = next.min(std::hint::select_unpredictable(total <= now, next, total));
        }
        threshold.next = next;

        for &(at, may_be_goal) in &kept[..count] {
            let Candidate { ref r#move, parent, spent } = moves[at as usize];
            let position = stack[parent as usize].position;
            let child = stack.push_mut(Node { position, spent, parent });
            graph.apply(&mut child.position, r#move);
            if may_be_goal && graph.is_goal(&graph.key(&child.position)) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
