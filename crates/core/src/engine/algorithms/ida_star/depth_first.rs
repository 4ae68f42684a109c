//! Positions that carry their own heuristic, and how IDA* expands them.

use std::ops::Range;

use super::probe::{Expand, Node, Threshold};
use crate::engine::cost::Cost;
use crate::engine::driver::Stop;
use crate::engine::graph::Graph;

/// A graph that IDA* can search without keys, and on several threads. See
/// [`Search::run_depth_first`](crate::tuned::Search::run_depth_first).
///
/// That search remembers no state. So the graph should have few short cycles, none of them free,
/// and the puzzle must itself tell an unsolvable board.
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
    g: Cost,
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
                    moves.push(Candidate { r#move, parent, g: node.g.saturating_add(cost) });
                },
            );
        }

        kept.resize(kept.len().max(moves.len()), (0, false));
        let (mut count, Threshold { now, mut next }) = (0, *threshold);
        for (at, Candidate { r#move, parent, g }) in (0..).zip(&*moves) {
            let bound = graph.bound_after(&stack[*parent as usize].position, r#move);
            let f = g.saturating_add(bound);
            kept[count] = (at, bound == 0);
            count += usize::from(f <= now);
            next = next.min(std::hint::select_unpredictable(f <= now, next, f));
        }
        threshold.next = next;

        for &(at, may_be_goal) in &kept[..count] {
            let Candidate { ref r#move, parent, g } = moves[at as usize];
            let position = stack[parent as usize].position;
            let child = stack.push_mut(Node { position, g, parent });
            graph.apply(&mut child.position, r#move);
            if may_be_goal && graph.is_goal(&graph.key(&child.position)) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
