//! The only part of a search that is compiled for each graph.
//!
//! `store` holds the keys, `expand` has the loops that call a graph's `edges`, and `graph_space` puts
//! them behind [`StateSpace`](super::space::StateSpace).

mod expand;
pub(crate) mod graph_space;
mod hashing;
mod nodes;
pub(crate) mod store;
