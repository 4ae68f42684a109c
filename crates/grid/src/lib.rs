//! Boards: their cells, how they are read, made up or edited, how pieces move on them, and what they
//! look like. It knows no puzzle and no search. Use it through `puzzle-core`.

mod alike;
pub mod bits;
mod board;
mod cell;
mod cell_map;
pub mod dense;
mod domino;
pub mod edit;
mod flood;
mod floor;
pub mod generate;
mod layout;
mod letters;
mod lines;
pub mod notation;
mod random;
pub mod scene;
mod size;
pub mod sort;
pub mod spelling;
pub mod tiling;
mod words;

pub use alike::Alike;
pub use board::{Board, BoardSpec};
pub use cell::{Cell, Direction};
pub use domino::{Domino, Dominoes};
pub use floor::Floor;
pub use layout::Layout;
pub use letters::Grid;
#[doc(inline)]
pub use puzzle_input::Error as SpecError;
pub use words::{WordGrid, Words};
