//! What a puzzle declares of an online judge's problem, for `puzzle-judge`.

pub(crate) mod declaration;
mod mistake;
pub(crate) mod translation;

pub use self::mistake::{Attempt, Mistake, Successor, Visits, WrongRules};
