//! What the front ends share. It names no puzzle and knows no terminal, and only `batch` starts
//! threads.
//!
//! - [`solve`] gives an [`Answer`], [`check`] a [`Check`], [`analyze`] an [`Analysis`], and a [`Verifier`]
//!   a [`Verification`]. These records serialize as the command line's JSON.
//! - [`label`] gives every position of a board, or those of its optimal solutions.
//! - `batch::in_order` works on many boards at once, and `generate` makes many. WebAssembly has neither.
//! - [`play::Play`] is a game for a person, with undo, redo and hints. A [`Position`] is one for a
//!   program.
//! - A [`Pick`] takes some boards from a collection.
//!
//! ```
//! # use puzzle_ricochet as _;
//! use puzzle_core::input::Reader;
//! use puzzle_core::{Control, Options};
//! use puzzle_session::solve;
//!
//! let spec = "puzzle: ricochet\nboard: R.G";
//! for document in Reader::new(spec.as_bytes(), "example", None) {
//!     let (answer, _) = solve(&document, &Control::new(&Options::default()));
//!     assert_eq!(serde_json::to_value(&answer)?["moves"][0], "right");
//! }
//! # Ok::<(), serde_json::Error>(())
//! ```

mod analyze;
mod answer;
#[cfg(not(target_family = "wasm"))]
pub mod batch;
mod board;
mod check;
#[cfg(not(target_family = "wasm"))]
mod generate;
mod levels;
mod listing;
pub mod pictures;
pub mod play;
mod position;
mod schema;
mod score;
mod solve;
mod verify;
mod wording;

pub use analyze::{Analysis, Duplicates, Labelled, analyze, label};
pub use answer::{Answer, Best, Effort, Ending, Status};
pub use board::{BoardInfo, can_read, load};
pub use check::{Check, check};
#[cfg(not(target_family = "wasm"))]
pub use generate::generate;
pub use levels::{Pick, PickError, Ranges};
pub use listing::Listing;
pub use position::Position;
pub use schema::schema;
pub use score::Excess;
pub use solve::{solve, solve_watching};
pub use verify::{Verdict, Verification, Verifier};
pub use wording::amount;
