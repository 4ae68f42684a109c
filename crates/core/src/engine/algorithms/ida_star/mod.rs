//! IDA* (Korf, 1985): depth-first searches, each of which goes as far as `f`, the cost so far plus the
//! heuristic, stays within a threshold. The next threshold is the lowest `f` that was cut off.
//!
//! `probe` is one such search. `by_keys` runs it on any graph. `in_place` runs it on the positions of a
//! graph that is `depth_first`, and `parallel` shares that work among threads.

pub(crate) mod by_keys;
pub(crate) mod depth_first;
pub(crate) mod in_place;
mod parallel;
mod probe;
