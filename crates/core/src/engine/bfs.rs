//! Breadth-first search. The tree is its queue.

use super::Graph;
use super::meter::{Meter, Stop};
use super::store::Store;
use super::tree::{Node, Path, Tree};

pub(super) fn search<G: Graph, S: Store<G>>(
    graph: &G,
    mut store: S,
    meter: &mut Meter<'_>,
) -> Result<Path<G::Key>, Stop> {
    let mut batch: Vec<Node<G::Key>> = graph.roots().into_iter().map(Node::root).collect();
    let mut tree = Tree::new(batch.first().ok_or(Stop::Exhausted)?.clone(), store.most_keys());
    store.admit(graph, &mut tree, &mut batch, |_| false, meter)?;

    let (mut next, mut depth) = (0, 0);
    while next < tree.len {
        meter.prove(depth)?;
        let layer_end = tree.len;
        while next < layer_end {
            if graph.is_goal(&tree.slots[next].key) {
                return Ok(tree.path_to(next, depth));
            }
            meter.tick()?;
            meter.count(1)?;
            let end = layer_end.min(next + 1 + meter.states_left().min(S::SPELL - 1));
            let goal = store.grow(graph, &mut tree, next..end, &mut batch, meter)?;
            let stop = goal.unwrap_or(end);
            meter.count(stop - next - 1)?;
            next = stop;
        }
        depth += 1;
    }
    Err(Stop::Exhausted)
}
