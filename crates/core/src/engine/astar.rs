//! A* (Hart, Nilsson and Raphael, 1968), for a graph with an admissible heuristic.
//!
//! A state is looked up when it leaves the open list, and not when it enters. Most states that A*
//! generates never leave it, and those that do are looked up a batch at a time.

use super::closed_list::ClosedList;
use super::driver::{Step, Stepped, Stop, Tally};
use super::nodes::Node;
use super::open_list::{OpenList, Priority};
use super::{Algorithm, Control, Cost, Costs, Graph, Limit};

/// The most nodes to take from the open list at once.
const MAX_BATCH: usize = 256;
/// A step ends once it has taken this many nodes. A heuristic can make each of them slow.
const STEP: usize = 16;

pub(super) struct AStar<G: Graph, C> {
    open: OpenList<G::Key>,
    closed: C,
    costs: Costs,
    /// It is unfit once it has expanded this many states.
    patience: usize,
    /// Whether no edge so far has lowered the heuristic by more than its cost.
    pub(super) is_consistent: bool,
    /// Whether a way was dropped because its cost does not fit. Any solution found is cheaper.
    has_overflowed: bool,
    /// The highest total taken so far, and the size of the tree when that was first taken.
    layer: (Cost, usize),
    control: Control,
    batch: Vec<Node<G::Key>>,
    children: Vec<(Node<G::Key>, Cost)>,
    heuristics: Vec<Option<Cost>>,
}

impl<G: Graph, C: ClosedList<G>> AStar<G, C> {
    pub(super) fn new(
        graph: &G,
        closed: C,
        patience: Option<usize>,
        control: &Control,
    ) -> Result<Self, Limit> {
        let mut search = Self {
            open: OpenList::new(control),
            closed,
            costs: graph.costs(),
            patience: patience.unwrap_or(usize::MAX),
            is_consistent: true,
            has_overflowed: false,
            layer: (0, 0),
            control: control.clone(),
            batch: Vec::new(),
            children: graph.roots().into_iter().map(|root| (Node::root(root), 0)).collect(),
            heuristics: Vec::new(),
        };
        search.open_children(graph, Priority::new(0, 0))?;
        Ok(search)
    }

    /// A* should dive for the goal, so its batches stay a small part of the work already done.
    fn batch_size(&self) -> usize {
        (self.layer.1 / 64).max(self.closed.tree().len / 4096).clamp(1, MAX_BATCH)
    }

    /// Gathers the children of the tree's nodes from `first` on, which cost `spent` to reach.
    fn expand(&mut self, graph: &G, first: usize, spent: Cost) -> Result<(), Stop> {
        let mut has_wrong_cost = false;
        for (parent, node) in (first as u32..).zip(&self.closed.tree().as_slice()[first..]) {
            graph.edges(
                &node.key,
                #[inline(always)]
                |key, cost| {
                    has_wrong_cost |= !self.costs.allows(cost) && key != node.key;
                    if key != node.key {
                        self.closed.prefetch(&key);
                        self.children.push((Node { key, parent }, cost));
                    }
                },
            );
        }
        // Without reopening, an edge to an old state must still be tested for consistency.
        if C::REOPENS {
            self.children.retain(|(node, cost)| {
                !self.closed.dominates(graph, &node.key, spent.saturating_add(*cost))
            });
        }
        if has_wrong_cost { Err(Stop::wrong_cost(self.costs)) } else { Ok(()) }
    }

    /// Moves the children of nodes of priority `parent` to the open list.
    fn open_children(&mut self, graph: &G, parent: Priority) -> Result<(), Limit> {
        // The heuristics get a loop of their own, so that their table look-ups overlap.
        self.heuristics.clear();
        for (index, children) in self.children.chunks(64).enumerate() {
            if index > 0 {
                self.control.check()?;
            }
            let heuristic = |(node, _): &(Node<G::Key>, Cost)| graph.lower_bound(&node.key).least();
            self.heuristics.extend(children.iter().map(heuristic));
        }
        for ((node, cost), &heuristic) in self.children.drain(..).zip(&self.heuristics) {
            let Some(heuristic) = heuristic else {
                continue;
            };
            let spent = parent.spent().checked_add(cost);
            let sums = spent.and_then(|spent| Some((spent, spent.checked_add(heuristic)?)));
            let Some((spent, total)) = sums else {
                self.has_overflowed = true;
                continue;
            };
            self.is_consistent &= total >= parent.total();
            if C::REOPENS || !self.closed.dominates(graph, &node.key, spent) {
                self.open.push(Priority::new(spent, total), node)?;
            }
        }
        Ok(())
    }
}

impl<G: Graph, C: ClosedList<G>> Step<G, G::Key> for AStar<G, C> {
    fn step(&mut self, graph: &mut G, tally: &mut Tally) -> Result<Stepped<G::Key>, Stop> {
        tally.algorithm = Algorithm::AStar;
        let mut taken = 0;
        while taken < STEP && tally.quota > 0 {
            let first = self.closed.tree().len;
            if first >= self.patience || !(self.is_consistent || C::REOPENS) {
                return Ok(Stepped::Unfit);
            }
            let priority = self.open.pop(self.batch_size().min(tally.quota), &mut self.batch);
            let priority = priority.ok_or_else(|| Stop::emptied(self.has_overflowed))?;
            taken += self.batch.len();
            if priority.total() > self.layer.0 {
                self.layer = (priority.total(), first);
            }
            self.closed.admit(graph, &mut self.batch, priority.spent())?;
            let tree = self.closed.tree();
            let admitted = &tree.as_slice()[first..];
            if admitted.is_empty() {
                continue;
            } else if !tally.prove(priority.total()) {
                break;
            } else if let Some(at) = admitted.iter().position(|node| graph.is_goal(&node.key)) {
                return Ok(Stepped::Found(tree.path_to(first + at, priority.spent())?));
            }
            tally.count(admitted.len());
            self.expand(graph, first, priority.spent())?;
            self.open_children(graph, priority)?;
        }
        Ok(Stepped::Searching)
    }
}
