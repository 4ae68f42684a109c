//! The only part of a search that is compiled for each graph.
//!
//! `store` holds the keys, `expand` and `dense` have the loops that call a graph's `edges`, `wide` shares both jobs
//! among threads, and `graph_space` puts it all behind [`StateSpace`](super::space::StateSpace).

mod array;
mod dense;
mod expand;
pub(crate) mod graph_space;
mod groups;
mod hashing;
mod nodes;
mod offers;
mod parents;
mod ranks;
pub(crate) mod store;
mod stored;
pub(crate) mod wide;
