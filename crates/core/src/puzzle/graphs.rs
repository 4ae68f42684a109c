//! The graphs that a puzzle can give a search.

use crate::engine::{
    DepthFirst, Driver, Graph, GraphSpace, Graphs, Path, StateSpace, Stop, search_in_place,
};

impl<G: Graph> Graphs for GraphSpace<'_, G> {
    fn forward(&mut self) -> &mut dyn StateSpace {
        self
    }
}

pub(super) struct WithBackward<F, B>(pub(super) F, pub(super) Option<B>);

impl<F: StateSpace, B: StateSpace> Graphs for WithBackward<F, B> {
    fn forward(&mut self) -> &mut dyn StateSpace {
        &mut self.0
    }

    fn backward(&mut self) -> Option<&mut dyn StateSpace> {
        Some(self.1.as_mut()?)
    }
}

pub(super) struct InPlace<'a, G: Graph>(pub(super) GraphSpace<'a, G>);

impl<G: DepthFirst> Graphs for InPlace<'_, G> {
    fn forward(&mut self) -> &mut dyn StateSpace {
        &mut self.0
    }

    fn search_in_place(&mut self, driver: &mut Driver<'_>) -> Option<Result<Path, Stop>> {
        let roots = Vec::from_iter(self.0.roots.iter().map(|(root, _)| root.clone()));
        Some(search_in_place(&mut self.0.graph, &roots, driver))
    }
}
