//! What the front ends share. It names no puzzle and knows no terminal, and only `batch` starts
//! threads.
//!
//! - [`solve`] and [`check`] give an [`Answer`], and a [`Verifier`] gives a [`Verification`].
//!   These records serialize as the command line's JSON.
//! - `batch::in_order` works on many boards at once. WebAssembly does not have it.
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

mod answer;
#[cfg(not(target_family = "wasm"))]
pub mod batch;
mod board;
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

pub use answer::{Answer, Effort, Ending, Status};
pub use board::{BoardInfo, load};
pub use levels::{Pick, PickError, Ranges};
pub use listing::Listing;
pub use position::Position;
pub use schema::schema;
pub use score::Excess;
pub use solve::{check, solve};
pub use verify::{Verdict, Verification, Verifier};
pub use wording::amount;
