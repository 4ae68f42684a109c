//! Pattern databases (Culberson and Schaeffer, 1998): the distances to the goal in a simpler puzzle,
//! the *abstraction*, as a heuristic for the real one.
//!
//! `tokens` is the table, `bit_search` fills it, and `orders` numbers the permutations.

mod bit_search;
mod orders;
pub(crate) mod tokens;
