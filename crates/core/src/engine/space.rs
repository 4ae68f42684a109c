//! A graph as the algorithms see it: ids and costs, a batch at a time.
//!
//! The keys stay behind [`StateSpace`], in three places:
//!
//! | Place | Holds | Named by |
//! | --- | --- | --- |
//! | The stored states | each state once, with its parent | a [`StateId`], in the order of storing |
//! | The children | what the last batch of parents led to | an index in [`Children`] |
//! | The waiting states | children that are kept for later, and may be duplicates | a slot that the algorithm picks |

use std::any::Any;
use std::ops::Range;

use super::cost::{Bound, Cost, Costs, Estimate};
use super::findings::{Known, Path};
use super::limits::{Buffer, Control, Limit, Reservation};

pub(crate) type StateId = u32;

/// A search that has stored so many states takes wide batches. Easier boards start no thread.
pub(crate) const WIDE_FROM: usize = 1 << 17;
/// The room for children in a wide batch.
pub(crate) const WIDE_BATCH: usize = 1 << 18;

/// The id of no state.
pub(crate) const NONE: StateId = StateId::MAX;

/// What an algorithm knows of the children.
pub(crate) struct Children {
    pub(crate) len: usize,
    /// The cost of the edge to each, and after those filler.
    pub(crate) costs: Vec<Cost>,
    /// For each parent, where its children end.
    pub(crate) ends: Vec<u32>,
    /// After a look-up: the id of each, or [`NONE`]; and its hash.
    pub(crate) ids: Vec<StateId>,
    pub(crate) hashes: Vec<u32>,
    /// What [`StateSpace::expand_and_store`] or a wide batch has left. Then `len` means nothing.
    pub(crate) groups: Vec<Group>,
    room: Reservation,
}

impl Children {
    /// What these lists, and those of an algorithm, hold for one child.
    pub(crate) const BYTES_OF_ONE: usize = 56;

    pub(crate) fn new(control: &Control) -> Self {
        let (costs, ends, ids, hashes, groups) = Default::default();
        Self { len: 0, costs, ends, ids, hashes, groups, room: control.reservation() }
    }

    /// Makes room for so many in all.
    pub(crate) fn reserve(&mut self, count: usize) -> Result<(), Limit> {
        if count > self.costs.len() {
            self.room.resize(count.saturating_mul(Self::BYTES_OF_ONE))?;
            self.costs.resize(count, 0);
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn costs(&self) -> &[Cost] {
        &self.costs[..self.len]
    }

    /// The children of each parent in turn.
    pub(crate) fn by_parent(&self) -> impl Iterator<Item = Range<usize>> {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        starts.zip(&self.ends).map(|(start, &end)| start as usize..end as usize)
    }
}

/// Some children in a row, whose edges cost the same, and which have the same heuristic.
#[derive(Clone)]
pub(crate) struct Group {
    pub(crate) children: Range<usize>,
    pub(crate) cost: Cost,
    /// A dead end has none.
    pub(crate) heuristic: Option<Cost>,
}

/// What became of a batch of parents.
#[derive(Clone, Copy)]
pub(crate) struct Expansion {
    /// How many of them, from the first, were expanded.
    pub(crate) count: usize,
    /// Whether the one after those is a goal.
    pub(crate) has_goal: bool,
    /// Whether they had so many children that it is time to look at the limits.
    pub(crate) is_full: bool,
}

/// Some children in a row, and the first of the slots in a row where they are to wait.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub(crate) child: u32,
    pub(crate) slot: u32,
    pub(crate) len: u32,
}

/// What a puzzle promises of its edges, so that breadth-first search can forget old states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Unknown,
    /// Each edge has one that leads back.
    Reversible,
    /// No way leads from a state back to it.
    Acyclic,
}

/// What a graph says of one stored state.
pub(crate) struct Facts {
    pub(crate) is_goal: bool,
    pub(crate) bound: Bound,
    /// With what it has [used](super::graph::Graph::used).
    pub(crate) dense_index: Option<(usize, Option<u8>)>,
}

/// The states of one graph. It serves one search at a time, from a [`restart`](Self::restart) on.
pub(crate) trait StateSpace {
    fn costs(&self) -> Costs;

    /// The count of its dense index, if it has one.
    fn dense_count(&self) -> Option<usize>;

    /// Whether a key takes so much room that a duplicate should not wait.
    fn has_large_keys(&self) -> bool;

    /// About the bytes that a key takes.
    fn key_bytes(&self) -> usize;

    /// What each root costs more than the cheapest, and its lower bound.
    fn roots(&self) -> Vec<(Cost, Bound)>;

    /// Forgets all states, and frees their memory.
    fn clear(&mut self);

    /// Sets all its states aside, and takes up those that it set aside before. So two searches can take
    /// turns.
    fn swap_states(&mut self);

    /// As [`clear`](Self::clear), and makes the roots the children, each with its cost.
    ///
    /// If it `may_use_array`, one may take the place of the hash table. States are then stored
    /// only by [`expand_and_store`](Self::expand_and_store) and
    /// [`store_waiting`](Self::store_waiting), and none has its id looked up.
    fn restart(&mut self, may_use_array: bool, children: &mut Children) -> Result<(), Limit>;

    /// Makes the children of `parents`, up to the first that is a goal or fills the batch. An edge
    /// that leads back to its parent is left out.
    fn expand(&mut self, parents: &[StateId], children: &mut Children) -> Result<Expansion, Limit>;

    /// As [`expand`](Self::expand), but the children whose edges cost `step` are stored at once. Those
    /// that remain include the new ones among the others, and any whose edge is cheaper than `step`.
    ///
    /// `parents` may go on into the states that it stores. It also returns how many are then stored.
    fn expand_and_store(
        &mut self,
        parents: Range<usize>,
        distance_and_step: [Cost; 2],
        children: &mut Children,
    ) -> Result<(Expansion, usize), Limit>;

    /// Makes room for wide batches, which threads share. Returns whether it has. That does not depend on
    /// the threads, and nor does the result of a batch.
    fn widen(&mut self, children: &mut Children) -> Result<bool, Limit>;

    /// As [`expand`](Self::expand), for a wide batch. Unless it `is_informed`, each heuristic is 0.
    /// The first parent may have too many children for this.
    fn expand_wide(
        &mut self,
        parents: &[StateId],
        is_informed: bool,
        children: &mut Children,
    ) -> Result<Expansion, Limit>;

    /// Stores the new states among those that wait in `slots` or, with none of those, among the
    /// children of a wide batch. Returns how many are then stored.
    fn store_wide(
        &mut self,
        slots: &[Range<usize>],
        children: &mut Children,
    ) -> Result<usize, Limit>;

    /// What is promised of the edges, if this search can [forget](Self::forget) states.
    fn shape(&self) -> Shape;

    /// Forgets the stored states before `kept`. The ancestors of those from `open` on stay, but only for
    /// paths. Returns by how much the ids from `kept` on have gone down.
    fn forget(&mut self, kept: usize, open: usize) -> Result<usize, Limit>;

    /// With a dense index, drops most children that it was shown before at no greater distance. Their
    /// parents are at `distance`.
    fn drop_repeats(&mut self, distance: Cost, children: &mut Children) -> Result<(), Limit>;

    /// Looks the children up. If it `stores`, it stores those that are new, and so uses them up.
    fn look_up(&mut self, stores: bool, children: &mut Children) -> Result<(), Limit>;

    /// The lower bounds of some children. A dead end has none.
    fn lower_bounds(&self, children: &[u32], bounds: &mut Vec<Option<Cost>>);

    /// The estimate of a child, and whether it is a goal.
    fn estimate(&self, child: usize) -> (Option<Estimate>, bool);

    /// Moves children to slots, all of which are below `slots`.
    fn wait(&mut self, runs: &[Run], slots: usize) -> Result<(), Limit>;

    /// Stores the new states among some that wait, and leaves the id of each in `children`. Returns
    /// how many are then stored.
    fn store_waiting(
        &mut self,
        slots: Range<usize>,
        children: &mut Children,
    ) -> Result<usize, Limit>;

    /// Whether the dense index of every state so far was below its count. If not, states were dropped.
    fn is_index_sound(&self) -> bool;

    /// Of the stored states from `first` on, which are equally far and not yet expanded, forgets each
    /// that has [used](super::graph::Graph::used) more than another. Returns how many are then stored;
    /// or nothing, if this search compares no states.
    fn drop_dominated(&mut self, first: usize) -> Option<usize>;

    /// Gives a stored state the parent of its duplicate in a slot.
    fn change_parent(&mut self, id: StateId, slot: usize);

    /// The state that a stored one was reached from; or [`NONE`], for a root.
    fn parent(&self, id: StateId) -> StateId;

    /// Forgets all stored states but the first so many.
    fn truncate(&mut self, count: usize);

    fn facts(&self, id: StateId) -> Facts;

    /// The id of one of the puzzle's states, which is stored first if it `stores`; or [`NONE`].
    fn id_of(&mut self, state: &dyn Any, stores: bool) -> Result<StateId, Limit>;

    /// The path through some stored states, which are given from the last back to a root.
    fn path(&self, ids: &[StateId], cost: Cost) -> Result<Path, Limit>;

    /// The least cost of an edge for this step of a path; or 0, if only the backward graph has one.
    fn edge_cost(&mut self, path: &Path, step: usize) -> Result<Cost, Limit>;

    /// See [`Graph::refine`](super::graph::Graph::refine), and likewise for the next two.
    fn refine(&mut self, expanded: u64) -> Result<bool, Limit>;

    fn assist(&mut self, known: &mut Known) -> Result<(), Limit>;

    fn shorten(&mut self, path: &Path) -> Option<Path>;
}

/// The count of a graph's dense index, if an array for it is worth having and leaves room for the rest.
pub(crate) fn array_size(space: &dyn StateSpace, control: &Control) -> Option<usize> {
    /// Beyond this, clearing the array takes longer than most searches.
    const MAX_STATES: usize = 1 << 27;

    space.dense_count().filter(|&count| count <= MAX_STATES.min(control.spare_bytes() / 2))
}

/// The path from a root to a stored state, by way of its parents.
pub(crate) fn path_to(
    space: &dyn StateSpace,
    last: StateId,
    cost: Cost,
    control: &Control,
) -> Result<Path, Limit> {
    let (mut ids, mut id) = (Buffer::new(control), last);
    while id != NONE {
        control.check_at(ids.len())?;
        ids.push(id)?;
        id = space.parent(id);
    }
    space.path(&ids, cost)
}
