//! IDA* (Korf, 1985): depth-first searches, each of which goes as far as the cost so far plus the
//! heuristic stays within a threshold. The next threshold is the lowest sum that was cut off.
//!
//! `probe` is one such search. `keys` runs it on any graph. `positions` runs it on a graph that is
//! [`DepthFirst`], and `parallel` shares that work among threads.

mod keys;
mod parallel;
mod positions;
mod probe;

pub(super) use self::keys::IdaStar;
pub use self::positions::DepthFirst;
pub(super) use self::positions::deepen;
