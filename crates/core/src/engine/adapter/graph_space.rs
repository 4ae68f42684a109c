//! A [`Graph`] and its keys, as a [`StateSpace`].

use std::any::Any;
use std::marker::PhantomData;
use std::ops::Range;

use super::array::Array;
use super::dense::{Ending, LANES, ROOM};
use super::expand::{Expand, FULL_BATCH};
use super::groups::add_runs;
use super::offers::Offers;
use super::store::Store;
use super::wide::WideBatches;
use crate::engine::cost::{Bound, Cost, Costs, Estimate};
use crate::engine::findings::{Findings, Known, Path};
use crate::engine::graph::Graph;
use crate::engine::limits::{Control, Limit, heap_bytes};
use crate::engine::space::{
    Children, Expansion, Facts, NONE, Run, Shape, StateId, StateSpace, WIDE_BATCH, array_size,
};

/// The parents whose children are looked up together in a hash table.
const HASHED_BATCH: usize = 64;

type Wide<G> = Box<dyn WideBatches<G>>;

pub(crate) struct GraphSpace<'a, G: Graph> {
    pub(crate) graph: G,
    /// Each with what it costs more than the cheapest.
    pub(crate) roots: Vec<(G::Key, Cost)>,
    /// Whether the roots are the puzzle's goals, so that paths must be turned round.
    is_backward: bool,
    /// The key of one of the puzzle's states.
    key: &'a dyn Fn(&dyn Any) -> G::Key,
    pub(crate) shape: Shape,
    /// What gives it wide batches, if threads may share the graph.
    pub(crate) widener: Option<fn() -> Wide<G>>,
    now: Box<States<G>>,
    /// Those of the search that waits for its turn.
    aside: Box<States<G>>,
    control: &'a Control,
}

/// The states of one search.
struct States<G: Graph> {
    store: Store<G::Key>,
    wide: Option<Wide<G>>,
    array: Option<Array>,
    offers: Offers,
}

impl<G: Graph> States<G> {
    #[inline(never)]
    fn new(control: &Control) -> Box<Self> {
        Box::new(Self {
            store: Store::new(control),
            wide: None,
            array: None,
            offers: Offers::new(control),
        })
    }
}

impl<'a, G: Graph> GraphSpace<'a, G> {
    pub(crate) fn new(
        graph: G,
        roots: Vec<(G::Key, Cost)>,
        key: &'a dyn Fn(&dyn Any) -> G::Key,
        control: &'a Control,
    ) -> Self {
        let (now, aside, shape) = (States::new(control), States::new(control), Shape::Unknown);
        Self { graph, roots, is_backward: false, key, shape, widener: None, now, aside, control }
    }

    pub(crate) fn backward(self) -> Self {
        Self { is_backward: true, ..self }
    }

    /// As [`StateSpace::expand`], with no test for a goal. The parents are `others`, or else stored.
    fn make_children(
        &mut self,
        others: Option<&[G::Key]>,
        parents: &[StateId],
        children: &mut Children,
    ) -> Result<(), Limit> {
        children.ends.clear();
        children.reserve(self.now.store.children.len())?;
        loop {
            let Store { stored, children: nodes, .. } = &mut self.now.store;
            let (from, parents) = (others.unwrap_or(&stored.keys), &parents[children.ends.len()..]);
            let Children { costs, ends, .. } = children;
            let Some(needed) = self.graph.expand(from, parents, nodes, costs, ends, FULL_BATCH)
            else {
                break;
            };
            let sample = from[parents[0] as usize].clone();
            // A replay has limits of its own, since it may come after the search was stopped.
            if others.is_none() {
                self.control.check()?;
            }
            self.now.store.reserve_children(needed, &sample, children)?;
        }
        children.len = children.ends.last().map_or(0, |&end| end as usize);
        Ok(())
    }
}

impl<G: Graph> StateSpace for GraphSpace<'_, G> {
    fn costs(&self) -> Costs {
        self.graph.costs()
    }

    fn dense_count(&self) -> Option<usize> {
        self.graph.dense_index().map(|(count, _)| count)
    }

    fn has_large_keys(&self) -> bool {
        size_of::<G::Key>() > 8 || std::mem::needs_drop::<G::Key>()
    }

    fn key_bytes(&self) -> usize {
        size_of::<G::Key>() + self.roots.first().map_or(0, |(root, _)| heap_bytes(root))
    }

    fn roots(&self) -> Vec<(Cost, Bound)> {
        self.roots.iter().map(|(root, cost)| (*cost, self.graph.lower_bound(root))).collect()
    }

    #[inline(never)]
    fn clear(&mut self) {
        self.now = States::new(self.control);
    }

    fn swap_states(&mut self) {
        std::mem::swap(&mut self.now, &mut self.aside);
    }

    fn restart(&mut self, may_use_array: bool, children: &mut Children) -> Result<(), Limit> {
        self.clear();
        self.now.store.stored.is_breadth_first = may_use_array;
        if may_use_array
            && self.dense_count().is_some()
            && let (Some(count), [(root, _), ..]) = (array_size(self, self.control), &*self.roots)
        {
            self.now.array = Some(Array::new(count, &mut self.now.store, self.control)?);
            if self.costs() != Costs::Unit {
                self.now.store.reserve_children(LANES * ROOM, root, children)?;
            }
        }
        self.now.store.set_children(NONE, &mut self.roots.clone(), children)
    }

    fn expand(&mut self, parents: &[StateId], children: &mut Children) -> Result<Expansion, Limit> {
        let goal = parents.iter().position(|&id| self.graph.is_goal(self.now.store.key(id)));
        self.make_children(None, &parents[..goal.unwrap_or(parents.len())], children)?;
        let count = children.ends.len();
        Ok(Expansion { count, has_goal: goal == Some(count), is_full: children.len >= FULL_BATCH })
    }

    fn expand_and_store(
        &mut self,
        parents: Range<usize>,
        [distance, step]: [Cost; 2],
        children: &mut Children,
    ) -> Result<(Expansion, usize), Limit> {
        let (first, mut count) =
            (parents.start, parents.end.min(self.now.store.len()) - parents.start);
        children.groups.clear();
        // The first test is a constant for a graph that has no dense index.
        if self.dense_count().is_some()
            && let States { store, array: Some(array), offers, .. } = &mut *self.now
        {
            let (next, ending) =
                array.expand(&self.graph, store, offers, parents, [distance, step], children)?;
            if next > first || ending != Ending::Unusual {
                let (count, has_goal) = (next - first, ending == Ending::Goal);
                return Ok((Expansion { count, has_goal, is_full: false }, self.now.store.len()));
            }
            children.groups.clear();
            count = 1;
        }
        let ids: [_; HASHED_BATCH] = std::array::from_fn(|at| first as StateId + at as StateId);
        let expansion = self.expand(&ids[..count.min(HASHED_BATCH)], children)?;
        if self.now.array.is_none() {
            self.now.store.store_steps(step, children)?;
        }
        add_runs(&children.costs[..children.len], 0, &mut children.groups);
        Ok((expansion, self.now.store.len()))
    }

    fn widen(&mut self, children: &mut Children) -> Result<bool, Limit> {
        /// So many times the bytes of a batch must be spare.
        const SPARE: usize = 4;

        let key_bytes = size_of::<G::Key>() + heap_bytes(self.now.store.key(0));
        let bytes = WIDE_BATCH.saturating_mul(key_bytes + Children::BYTES_OF_ONE);
        let may_widen = self.now.array.is_none() && self.control.spare_bytes() / SPARE >= bytes;
        let Some(widener) = self.widener.filter(|_| may_widen) else { return Ok(false) };
        self.now.store.reserve_children(WIDE_BATCH, &self.now.store.key(0).clone(), children)?;
        self.now.wide = Some(widener());
        Ok(true)
    }

    fn expand_wide(
        &mut self,
        parents: &[StateId],
        is_informed: bool,
        children: &mut Children,
    ) -> Result<Expansion, Limit> {
        let wide = self.now.wide.as_mut().ok_or(Limit::Memory)?;
        wide.expand(&self.graph, &mut self.now.store, parents, is_informed, children)
    }

    fn store_wide(
        &mut self,
        slots: &[Range<usize>],
        children: &mut Children,
    ) -> Result<usize, Limit> {
        let wide = self.now.wide.as_mut().ok_or(Limit::Memory)?;
        wide.store(&mut self.now.store, slots, &children.groups)?;
        Ok(self.now.store.len())
    }

    fn shape(&self) -> Shape {
        if self.now.array.is_some() { Shape::Unknown } else { self.shape }
    }

    fn forget(&mut self, kept: usize, open: usize) -> Result<usize, Limit> {
        self.now.store.stored.forget(kept, open)
    }

    fn drop_repeats(&mut self, distance: Cost, children: &mut Children) -> Result<(), Limit> {
        let States { store, offers, .. } = &mut *self.now;
        let nodes = &mut store.children[..children.len];
        children.len = offers.drop_dearer(&self.graph, nodes, &mut children.costs, distance)?;
        Ok(())
    }

    fn look_up(&mut self, stores: bool, children: &mut Children) -> Result<(), Limit> {
        self.now.store.look_up(stores, children)
    }

    fn lower_bounds(&self, children: &[u32], bounds: &mut Vec<Option<Cost>>) {
        let mut first = bounds.len();
        bounds.resize(first + children.len(), None);
        let is_one_run = children
            .last()
            .is_some_and(|&last| (last - children[0]) as usize + 1 == children.len());
        for run in children.chunks(if is_one_run { children.len() } else { 1 }) {
            let nodes = &self.now.store.children[run[0] as usize..][..run.len()];
            self.graph.lower_bounds(nodes, &mut bounds[first..]);
            first += run.len();
        }
    }

    fn estimate(&self, child: usize) -> (Option<Estimate>, bool) {
        let key = &self.now.store.children[child].key;
        (self.graph.estimate(key), self.graph.is_goal(key))
    }

    fn wait(&mut self, runs: &[Run], slots: usize) -> Result<(), Limit> {
        self.now.store.wait(runs, slots)
    }

    fn store_waiting(
        &mut self,
        slots: Range<usize>,
        children: &mut Children,
    ) -> Result<usize, Limit> {
        let store = &mut self.now.store;
        match &mut self.now.array {
            Some(array) => {
                array.store(&self.graph, &mut store.stored, &mut store.waiting[slots])?
            }
            None => store.store_waiting(slots, children)?,
        }
        Ok(store.len())
    }

    fn is_index_sound(&self) -> bool {
        self.now.array.as_ref().is_none_or(|array| !array.has_stray)
    }

    fn drop_dominated(&mut self, first: usize) -> Option<usize> {
        self.now.array.as_ref()?.drop_dominated(&self.graph, &mut self.now.store.stored, first)
    }

    fn change_parent(&mut self, id: StateId, slot: usize) {
        self.now.store.stored.parents.recent[id as usize] = self.now.store.waiting[slot].parent;
    }

    fn parent(&self, id: StateId) -> StateId {
        self.now.store.parent(id)
    }

    fn truncate(&mut self, count: usize) {
        self.now.store.truncate(count);
    }

    fn facts(&self, id: StateId) -> Facts {
        let (graph, key) = (&self.graph, self.now.store.key(id));
        let dense_index = graph.dense_index().map(|(_, index)| (index(key), graph.used(key)));
        Facts { is_goal: graph.is_goal(key), bound: graph.lower_bound(key), dense_index }
    }

    fn id_of(&mut self, state: &dyn Any, stores: bool) -> Result<StateId, Limit> {
        let key = (self.key)(state);
        if stores { self.now.store.add(key, NONE) } else { Ok(self.now.store.find(&key)) }
    }

    fn path(&self, ids: &[StateId], cost: Cost) -> Result<Path, Limit> {
        let bytes = size_of::<G::Key>() + heap_bytes(self.now.store.key(ids[0]));
        let room = self.control.reserve(ids.len().saturating_mul(bytes))?;
        let mut keys = Vec::from_iter(ids.iter().map(|&id| self.now.store.key(id).clone()));
        if !self.is_backward {
            keys.reverse();
        }
        Ok(Path::new(keys, cost, Some(room)))
    }

    fn edge_cost(&mut self, path: &Path, step: usize) -> Result<Cost, Limit> {
        let (keys, mut children) = (path.keys::<G::Key>(), Children::new(self.control));
        self.make_children(Some(&keys[step..]), &[0], &mut children)?;
        let edges = self.now.store.children.iter().zip(children.costs());
        Ok(edges
            .filter(|(to, _)| to.key == keys[step + 1])
            .map(|(_, &cost)| cost)
            .min()
            .unwrap_or(0))
    }

    fn refine(&mut self, expanded: u64) -> Result<bool, Limit> {
        self.graph.refine(expanded, self.control)
    }

    fn assist(&mut self, known: &mut Known) -> Result<(), Limit> {
        self.graph.assist(&mut Findings(known, PhantomData), self.control)
    }

    fn shorten(&mut self, path: &Path) -> Option<Path> {
        let (keys, cost) = self.graph.shorten(path.keys(), self.control)?;
        Some(Path::new(keys, cost, None))
    }
}
