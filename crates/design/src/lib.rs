//! Makes, edits and analyses the boards of any puzzle, from what its plugin declares.
//!
//! - A [`Level`] has its [`Figures`], and a [`Label`] for each position of its [`Cluster`].
//! - [`Boards`] makes hard boards by local search, and the engine rates each step. Its drafts come
//!   from the puzzle's own generator, or else from a [`LayoutGenerator`]. Each is a [`Spec`] to write.
//! - With the feature `edit`, a `BoardEditor` edits a board in a picture, and a `LevelInText` writes the
//!   change back into the file that the board came from.

mod analysis;
mod boards;
mod climb;
#[cfg(feature = "edit")]
mod edit;
mod layout;
mod letter_board;
mod open;
mod search;
mod spec;
mod walls;

pub use analysis::{Cluster, Figures, Hardest, Label, Level, MOST_IDEAS, Part, PartKind};
pub use boards::{Attempt, Boards, GenerateError, Request, generator_of, parse_size};
pub use climb::{Pace, climb};
#[cfg(feature = "edit")]
pub use edit::{BoardEditor, LevelInText};
pub use layout::LayoutGenerator;
pub use letter_board::LetterBoard;
pub use open::has_cells;
pub use search::SEARCH_MEMORY;
pub use spec::Spec;
