//! Gives each position of a board a number.

use super::values::AnyState;
use crate::engine::{Children, Control, Cost, Costs, Graph, Limit, NONE, Progress, Store};

/// A batch ends at so many edges.
const BATCH: usize = 256;

/// The positions of one board that have been met, numbered from 0 in that order.
pub trait Positions {
    /// The number of a state's position, which may be a new one.
    fn number(&mut self, state: &AnyState) -> Result<u32, Limit>;

    /// One of the states of a position.
    fn state(&self, position: u32) -> AnyState;

    /// Follows the edges of the next few positions, in order. Once all are done, the batch is empty.
    fn expand(&mut self) -> Result<Expanded<'_>, Limit>;
}

/// A batch of positions, with their edges.
pub struct Expanded<'a> {
    /// For each position, whether it is a goal and where its edges end.
    pub positions: &'a [(bool, usize)],
    /// For each edge, the position that it leads to.
    pub targets: &'a [u32],
    /// What each costs, unless they all cost 1.
    pub costs: Option<&'a [Cost]>,
}

/// The positions of a graph that has a key for each, and an edge for each move. So it prunes nothing,
/// keeps mirror images apart, and goes on past a goal.
pub fn positions_of<'a, G: Graph + 'a>(
    graph: G,
    key: impl Fn(&AnyState) -> G::Key + 'a,
    state: impl Fn(&G::Key) -> AnyState + 'a,
    control: &Control,
) -> Box<dyn Positions + 'a> {
    let (store, children, control) = (Store::new(control), Children::new(control), control.clone());
    let (expanded, keys, positions, costs) = Default::default();
    Box::new(Numbered {
        graph,
        key,
        state,
        store,
        expanded,
        keys,
        positions,
        costs,
        children,
        control,
    })
}

struct Numbered<G: Graph, K, S> {
    graph: G,
    key: K,
    state: S,
    store: Store<G::Key>,
    expanded: usize,
    keys: Vec<(G::Key, Cost)>,
    positions: Vec<(bool, usize)>,
    costs: Vec<Cost>,
    children: Children,
    control: Control,
}

impl<G: Graph, K: Fn(&AnyState) -> G::Key, S: Fn(&G::Key) -> AnyState> Positions
    for Numbered<G, K, S>
{
    fn number(&mut self, state: &AnyState) -> Result<u32, Limit> {
        self.store.add((self.key)(state), NONE)
    }

    fn state(&self, position: u32) -> AnyState {
        (self.state)(self.store.key(position))
    }

    fn expand(&mut self) -> Result<Expanded<'_>, Limit> {
        let Self { graph, store, keys, positions, costs, children, expanded, control, .. } = self;
        positions.clear();
        costs.clear();
        while *expanded < store.len() && keys.len() < BATCH && positions.len() < BATCH {
            let key = store.key(*expanded as u32);
            graph.edges(key, |key, cost| {
                keys.push((key, 1));
                if graph.costs() != Costs::Unit {
                    costs.push(cost);
                }
            });
            positions.push((graph.is_goal(key), keys.len()));
            *expanded += 1;
        }
        admit(*expanded, positions.len(), control)?;
        store.set_children(NONE, keys, children)?;
        store.look_up(true, children)?;
        let costs = (Costs::of(costs) != Costs::Unit).then_some(&**costs);
        Ok(Expanded { positions, targets: &children.ids, costs })
    }
}

/// Keeps the limits, and now and then tells of the progress.
fn admit(expanded: usize, of_batch: usize, control: &Control) -> Result<(), Limit> {
    let (options, is_due) = (control.options(), expanded % 4096 < of_batch);
    if let Some(report) = options.on_progress.as_ref().filter(|_| is_due) {
        report(Progress { expanded: expanded as u64, ..control.progress() });
    }
    if options.max_states.is_some_and(|most| expanded as u64 > most) {
        return Err(Limit::States);
    }
    control.check()
}
