//! 0-1 BFS, Dijkstra and A*: one loop over a queue of stacks. With costs of 0 and 1 the queue
//! never has more than two stacks, which is 0-1 BFS; with a lower bound it is A*.
//!
//! A state is looked up when it leaves the queue, and not when it enters. Most states that A*
//! generates never leave it, and those that do are looked up a batch at a time.

use super::frontier::{Frontier, Priority};
use super::memory;
use super::meter::{Meter, Stop};
use super::store::{Seen, Store};
use super::tree::{Node, Path, Tree};
use super::{Graph, SearchError};
use crate::{Cost, Costs};

/// The most nodes to take from the queue at once.
const MAX_BATCH: usize = 256;
const MAX_PARKED: usize = 4096;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// Ignore the lower bound.
    Blind,
    /// Trust that the first visit to a state is its cheapest. That holds for as long as no edge
    /// lowers the bound by more than its cost.
    Consistent,
    /// Visit a state again when a cheaper way to it turns up.
    Reopening,
}

pub(super) enum Advance<K> {
    Searching,
    Found(Path<K>),
    /// The bound is not consistent, so the search must start again in [`Mode::Reopening`].
    Inconsistent,
}

pub(super) struct BestFirst<G: Graph, S> {
    mode: Mode,
    costs: Costs,
    store: S,
    tree: Tree<G::Key>,
    /// When reopening, the cost of the way to each node of the tree.
    spent: Vec<Cost>,
    frontier: Frontier<G::Key>,
    /// The highest total taken from the queue, and the size of the tree when that was first taken.
    layer: (Cost, usize),
    /// While the search is still on its first total, nodes with higher ones wait here unsorted. A
    /// dive that goes straight to the goal then never pays for their stacks.
    parked: Option<Vec<(Priority, Node<G::Key>)>>,
    batch: Vec<Node<G::Key>>,
    children: Vec<(Node<G::Key>, Cost)>,
    bounds: Vec<Option<Cost>>,
    /// Whether a way was dropped because its cost does not fit. Any solution found is cheaper.
    overflowed: bool,
}

impl<G: Graph, S: Store<G>> BestFirst<G, S> {
    pub(super) fn new(
        graph: &G,
        store: S,
        mode: Mode,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let roots: Vec<Node<G::Key>> = graph.roots().into_iter().map(Node::root).collect();
        let filler = roots.first().ok_or(Stop::Exhausted)?.clone();
        let mut search = Self {
            mode,
            costs: graph.costs(),
            tree: Tree::new(filler.clone(), store.most_keys()),
            store,
            spent: Vec::new(),
            frontier: Frontier::new(filler),
            layer: (0, 0),
            parked: None,
            batch: Vec::new(),
            children: roots.into_iter().map(|root| (root, 0)).collect(),
            bounds: Vec::new(),
            overflowed: false,
        };
        let has_one_root = search.children.len() == 1;
        search.enqueue_children(graph, Priority::new(0, 0), meter)?;
        search.parked = (has_one_root && mode == Mode::Consistent).then(Vec::new);
        Ok(search)
    }

    pub(super) fn visited(&self) -> usize {
        self.tree.len
    }

    /// Expands one batch of states.
    pub(super) fn advance(
        &mut self,
        graph: &G,
        meter: &mut Meter<'_>,
    ) -> Result<Advance<G::Key>, Stop> {
        let is_over = |parked: &mut Vec<_>| parked.len() > MAX_PARKED || self.frontier.is_empty();
        for (priority, node) in self.parked.take_if(is_over).into_iter().flatten() {
            self.frontier.push(priority, node, meter)?;
        }
        // A* should dive for the goal, so its batches stay a small part of the work already done.
        let most = match self.mode {
            Mode::Blind => MAX_BATCH,
            _ => (self.layer.1 / 64).max(self.tree.len / 4096).min(MAX_BATCH),
        };
        let Some(priority) =
            self.frontier.take(most.min(meter.states_left()).max(1), &mut self.batch)
        else {
            return Err(if self.overflowed {
                Stop::Error(SearchError::Overflow)
            } else {
                Stop::Exhausted
            });
        };
        let first = self.tree.len;
        if priority.total > self.layer.0 {
            self.layer = (priority.total, first);
        }
        let is_better =
            |index: usize| self.spent.get(index).is_some_and(|&old| priority.spent() < old);
        self.store.admit(graph, &mut self.tree, &mut self.batch, is_better, meter)?;
        let admitted = &self.tree.slots[first..self.tree.len];
        if admitted.is_empty() {
            return Ok(Advance::Searching);
        }
        if self.mode == Mode::Reopening {
            memory::extend(
                &mut self.spent,
                admitted.len(),
                &priority.spent(),
                size_of::<Cost>(),
                meter,
            )?;
        }

        meter.prove(priority.total)?;
        if let Some(offset) = admitted.iter().position(|node| graph.is_goal(&node.key)) {
            return Ok(Advance::Found(self.tree.path_to(first + offset, priority.spent())));
        }
        meter.tick()?;
        meter.count(admitted.len())?;

        let mut wrong_cost = false;
        for (parent, node) in (first as u32..).zip(admitted) {
            graph.edges(
                &node.key,
                #[inline(always)]
                |key, cost| {
                    wrong_cost |= !self.costs.allows(cost);
                    let is_old = match (self.mode, self.store.seen(graph, &self.tree, &key)) {
                        // An edge to an old state may be the one that shows the bound inconsistent.
                        (Mode::Consistent, _) => key == node.key,
                        (_, Seen::No) => false,
                        (Mode::Reopening, Seen::At(old)) => {
                            self.spent[old] <= priority.spent().saturating_add(cost)
                        }
                        _ => true,
                    };
                    if !is_old {
                        self.children.push((Node { key, parent }, cost));
                    }
                },
            );
        }
        if wrong_cost {
            return Err(Stop::wrong_cost(self.costs));
        }
        let is_consistent = self.enqueue_children(graph, priority, meter)?;
        Ok(if is_consistent || self.mode != Mode::Consistent {
            Advance::Searching
        } else {
            Advance::Inconsistent
        })
    }

    /// Moves the children of nodes of priority `parent` to the queue. Returns whether none of them
    /// has a lower total.
    fn enqueue_children(
        &mut self,
        graph: &G,
        parent: Priority,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Stop> {
        // The bounds get a loop of their own, so that their table look-ups overlap.
        self.bounds.clear();
        if self.mode == Mode::Blind {
            self.bounds.resize(self.children.len(), Some(0));
        } else {
            self.bounds
                .extend(self.children.iter().map(|(node, _)| graph.lower_bound(&node.key).least()));
        }
        let mut is_consistent = true;
        for ((node, cost), &bound) in self.children.drain(..).zip(&self.bounds) {
            let Some(bound) = bound else {
                continue;
            };
            let sums = parent
                .spent()
                .checked_add(cost)
                .and_then(|spent| Some((spent, spent.checked_add(bound)?)));
            let Some((spent, total)) = sums else {
                self.overflowed = true;
                continue;
            };
            is_consistent &= total >= parent.total;
            if self.mode == Mode::Consistent
                && self.store.seen(graph, &self.tree, &node.key) != Seen::No
            {
                continue;
            }
            let priority = Priority::new(spent, total);
            match &mut self.parked {
                Some(parked) if total > parent.total => parked.push((priority, node)),
                _ => self.frontier.push(priority, node, meter)?,
            }
        }
        Ok(is_consistent)
    }
}
