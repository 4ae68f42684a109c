//! [`explore`]: the distances from a graph's roots, for work other than finding one solution.

use std::hash::Hash;

use super::dijkstra::RadixHeap;
use super::explore::Explorer;
use super::nodes::Nodes;
use super::queue::Queue;
use super::store::Table;
use super::two_costs::Delay;
use super::{Buffer, Cost, Driver, Graph, Guide, Limit, SearchError, Stop, Visit};

/// The states that [`explore`] visited, numbered in the order of their distances.
pub(crate) struct Distances<K> {
    table: Table<K>,
    tree: Nodes<K>,
    distances: Buffer<Cost>,
}

/// Visits the states of `graph`, nearest first, for as long as `guide` wishes. Goals mean nothing
/// to it. Ways that cost more than fits in a [`Cost`] are left out.
pub(crate) fn explore<G: Graph>(
    graph: &mut G,
    guide: &mut impl Guide<G>,
    driver: &mut Driver<'_>,
) -> Result<Distances<G::Key>, Stop> {
    explore_on(RadixHeap::new(0, driver.control()), graph, guide, driver)
}

/// As [`explore`], and faster, for a graph whose edges all cost 1.
pub(super) fn explore_steps<G: Graph>(
    graph: &mut G,
    guide: &mut impl Guide<G>,
    driver: &mut Driver<'_>,
) -> Result<Distances<G::Key>, Stop> {
    explore_on(Delay::new(1, driver.control()), graph, guide, driver)
}

fn explore_on<G: Graph>(
    queue: impl Queue<G::Key>,
    graph: &mut G,
    guide: &mut impl Guide<G>,
    driver: &mut Driver<'_>,
) -> Result<Distances<G::Key>, Stop> {
    let control = driver.control();
    let (table, recorder) =
        (Table::new(control), Recorder { guide, distances: Buffer::new(control) });
    let mut explorer = Explorer::new(graph, table, queue, recorder, control)?;
    match driver.run(&mut explorer, graph) {
        Ok(_) | Err(Stop::Exhausted | Stop::Error(SearchError::Overflow)) => {
            let Explorer { store, tree, guide, .. } = explorer;
            Ok(Distances { table: store, tree, distances: guide.distances })
        }
        Err(stop) => Err(stop),
    }
}

impl<K: Clone + Eq + Hash> Distances<K> {
    pub(crate) fn len(&self) -> usize {
        self.distances.len()
    }

    /// Each key with its distance, by number.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&K, Cost)> {
        self.tree.slots.iter().map(|node| &node.key).zip(self.distances.iter().copied())
    }

    /// The number and the distance of `key`, if it was visited.
    #[inline]
    pub(crate) fn get(&self, key: &K) -> Option<(usize, Cost)> {
        let number = self.table.index_of(&self.tree, key)?;
        Some((number, *self.distances.get(number)?))
    }

    /// The keys of a cheapest way to the state with this number, from that state back to a root.
    pub(crate) fn way_back(&self, number: usize) -> impl Iterator<Item = &K> {
        let slots = &self.tree.slots;
        let nodes = std::iter::successors(slots.get(number), |it| slots.get(it.parent as usize));
        nodes.map(|node| &node.key)
    }
}

/// Notes each distance, and leaves the choices to another guide.
struct Recorder<'a, V> {
    guide: &'a mut V,
    distances: Buffer<Cost>,
}

impl<G: Graph, V: Guide<G>> Guide<G> for Recorder<'_, V> {
    #[inline]
    fn visit(&mut self, graph: &G, key: &G::Key, distance: Cost) -> Result<Visit, Limit> {
        self.distances.push(distance)?;
        self.guide.visit(graph, key, distance)
    }

    #[inline]
    fn follows(&self, graph: &G, key: &G::Key, distance: Cost) -> bool {
        self.guide.follows(graph, key, distance)
    }
}
