//! Boards that a judge could set, for `puzzle stress`.
//!
//! A [`Problem`] makes [`Case`]s within its judge's limits: first its `probes`, with the boards that
//! tell its `mistakes` from the right rules, and then the random `families`. `text` reads and writes
//! them in the judge's form.

mod carve;
mod case;
mod extremes;
mod families;
mod mistakes;
mod probes;
mod problem;
mod text;
mod wrong_search;

pub use self::case::Case;
pub use self::problem::Problem;
