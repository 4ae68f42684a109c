//! Pattern databases (Culberson and Schaeffer, 1998): the distances to the goal in a simpler puzzle,
//! the *abstraction*, as a heuristic for the real one.
//!
//! `hashed` takes any abstraction. `tokens` takes those of one kind, is many times as fast, and
//! keeps its tables between boards.

mod bit_search;
mod hashed;
mod orders;
mod tokens;

pub use self::hashed::PatternDatabase;
pub use self::tokens::{TokenDatabase, TokenEntry, TokenMove, Tokens};

use super::{Control, Distances, Driver, Graph, Guide, Limit, Stop};

/// Visits the states of a graph whose edges all cost 1.
fn survey<G: Graph>(
    graph: &mut G,
    guide: &mut impl Guide<G>,
    control: &Control,
) -> Result<Distances<G::Key>, Limit> {
    let mut driver = Driver::for_side_work(control);
    super::distances::explore_steps(graph, guide, &mut driver).map_err(|stop| match stop {
        Stop::Limit(limit) => limit,
        _ => unreachable!("an exploration ends only at a limit"),
    })
}
