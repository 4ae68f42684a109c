//! The searches. Each file has one, but for the `open_list` that several share.
//!
//! `dijkstra`, `astar`, `beam` and `ida_star` take steps on a
//! [`StateSpace`](super::space::StateSpace). A puzzle runs `exploration` and `fess` itself.

pub(crate) mod astar;
pub(crate) mod beam;
pub(crate) mod dijkstra;
pub(crate) mod exploration;
pub(crate) mod fess;
pub(crate) mod ida_star;
mod open_list;
