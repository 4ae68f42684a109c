//! IDA* on any graph.
//!
//! Most puzzles reach a state in a great many ways, so it keeps a transposition table (Reinefeld and
//! Marsland, 1994). That also lets it prove a board unsolvable. When the table has taken half of the
//! spare memory, the search goes on without adding to it.

use std::hash::Hash;
use std::ops::Range;

use super::probe::{BATCH, Expand, Node, Probe, Threshold, way_back};
use crate::engine::driver::{Step, Stepped, Tally};
use crate::engine::{Algorithm, Buffer, Control, Cost, Costs, Graph, Limit, Numbering, Path, Stop};

pub(in crate::engine) struct IdaStar<K> {
    probe: Probe<K>,
    seen: Transpositions<K>,
    control: Control,
}

impl<K: Clone + Eq + Hash> IdaStar<K> {
    pub(in crate::engine) fn new(control: &Control) -> Self {
        let seen = Transpositions {
            numbers: Numbering::new(control),
            visits: Buffer::new(control),
            iteration: 0,
            least_spare: control.spare_bytes() / 2,
            is_full: false,
            has_overflowed: false,
        };
        Self { probe: Probe::new(control), seen, control: control.clone() }
    }

    /// Begins the next iteration. Returns a root, if that is a goal.
    fn deepen(&mut self, graph: &impl Graph<Key = K>, tally: &Tally) -> Result<Option<K>, Stop> {
        let mut roots: Vec<(K, Cost)> = Vec::new();
        for root in graph.roots() {
            if graph.is_goal(&root) {
                return Ok(Some(root));
            }
            roots.extend(graph.lower_bound(&root).least().map(|bound| (root, bound)));
        }
        let threshold = match self.seen.iteration {
            0 => roots.iter().map(|it| it.1.max(tally.lower_bound)).min(),
            _ => Some(self.probe.threshold.next).filter(|&next| next != Threshold::NO_NEXT),
        };
        let threshold = threshold.ok_or_else(|| Stop::emptied(self.seen.has_overflowed))?;
        self.seen.iteration += 1;
        roots.iter().try_for_each(|(root, _)| self.seen.visit(root, 0, &self.control).map(drop))?;
        self.probe.start(roots.into_iter().map(|(root, _)| (root, 0)), threshold);
        Ok(None)
    }

    fn path(&self, keys_back: impl Iterator<Item = K>, cost: Cost) -> Result<Stepped<K>, Stop> {
        let mut keys = Buffer::new(&self.control);
        for key in keys_back {
            keys.push(key)?;
        }
        keys.reverse();
        Ok(Stepped::Found(Path { keys, cost }))
    }
}

impl<G: Graph> Step<G, G::Key> for IdaStar<G::Key> {
    fn step(&mut self, graph: &mut G, tally: &mut Tally) -> Result<Stepped<G::Key>, Stop> {
        tally.algorithm = Algorithm::IdaStar;
        if self.probe.is_over()
            && let Some(goal) = self.deepen(graph, tally)?
        {
            return self.path([goal].into_iter(), 0);
        } else if !tally.prove(self.probe.threshold.now) {
            return Ok(Stepped::Searching);
        }
        let before = self.probe.expanded;
        let mut rules =
            Rules { graph, costs: graph.costs(), seen: &mut self.seen, control: &self.control };
        while !self.probe.is_over() && self.probe.expanded - before < BATCH as u64 / 4 {
            self.probe.advance(BATCH, &mut rules)?;
        }
        tally.expanded += self.probe.expanded - before;
        let stack = self.probe.stack();
        match stack.last().filter(|_| self.probe.has_goal) {
            Some(goal) => {
                let places = self.probe.way_back(stack.len() - 1);
                self.path(places.map(|place| stack[place].position.clone()), goal.spent)
            }
            None => Ok(Stepped::Searching),
        }
    }
}

struct Transpositions<K> {
    numbers: Numbering<K>,
    /// For each key, the least cost of a way to it, and the last iteration that came that way.
    visits: Buffer<(Cost, u64)>,
    iteration: u64,
    /// The table stops growing when no more than this many bytes are spare.
    least_spare: usize,
    is_full: bool,
    has_overflowed: bool,
}

impl<K: Clone + Eq + Hash> Transpositions<K> {
    fn knows_cheaper(&self, key: &K, spent: Cost) -> bool {
        self.numbers.find(key).is_some_and(|number| self.visits[number].0 < spent)
    }

    /// Notes a way to `key`. Returns whether the search must go on from there.
    fn visit(&mut self, key: &K, spent: Cost, control: &Control) -> Result<bool, Limit> {
        let visit = (spent, self.iteration);
        if let Some(number) = self.numbers.find(key) {
            let known = &mut self.visits[number];
            let is_new = spent <= known.0 && visit != *known;
            *known = if is_new { visit } else { *known };
            return Ok(is_new);
        }
        self.is_full |= control.spare_bytes() <= self.least_spare;
        if !self.is_full {
            match self.visits.push(visit).and_then(|()| self.numbers.number(key.clone())) {
                Err(Limit::Memory) if !control.was_crowded_out() => self.is_full = true,
                added => drop(added?),
            }
        }
        Ok(true)
    }
}

struct Rules<'a, G: Graph> {
    graph: &'a G,
    costs: Costs,
    seen: &'a mut Transpositions<G::Key>,
    control: &'a Control,
}

impl<G: Graph> Expand<G::Key> for Rules<'_, G> {
    fn expand(
        &mut self,
        stack: &mut Vec<Node<G::Key>>,
        parents: Range<usize>,
        threshold: &mut Threshold,
    ) -> Result<bool, Stop> {
        let Self { graph, costs, seen, control } = self;
        let (mut edges, mut bounds) = (Vec::new(), Vec::new());
        for parent in parents {
            let Node { position: from, spent: before, .. } = &stack[parent];
            let before = *before;
            if seen.knows_cheaper(from, before) {
                continue;
            }
            control.check_at(parent * 16 + 15)?;
            graph.edges(from, |to, cost| edges.extend((to != *from).then_some((to, cost))));
            // The heuristics get a loop of their own, so that their table look-ups overlap.
            bounds.extend(edges.iter().map(|(to, _)| graph.lower_bound(to).least()));
            for ((to, cost), bound) in edges.drain(..).zip(bounds.drain(..)) {
                if !costs.allows(cost) {
                    return Err(Stop::wrong_cost(*costs));
                }
                let Some(bound) = bound else { continue };
                let spent = before.saturating_add(cost);
                let total = spent.saturating_add(bound);
                if total == Threshold::NO_NEXT {
                    seen.has_overflowed = true;
                } else if total > threshold.now {
                    if total < threshold.next && !seen.knows_cheaper(&to, spent) {
                        threshold.next = total;
                    }
                } else if seen.visit(&to, spent, control)?
                    && !(seen.is_full && way_back(stack, parent).any(|it| stack[it].position == to))
                {
                    let is_goal = graph.is_goal(&to);
                    stack.push(Node { position: to, spent, parent: parent as u32 });
                    if is_goal {
                        return Ok(true);
                    }
                }
            }
        }
        Ok(false)
    }
}
