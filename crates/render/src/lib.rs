//! Draws a puzzle's [scenes](puzzle_core::scene) as terminal text and as animated SVG. It knows no
//! puzzle.
//!
//! Start a [`Replay`] from the first scene, give it each move with the scene that follows, and
//! draw it at any point:
//!
//! ```
//! use puzzle_core::scene::{Colour, Gesture, Piece, Scene, Tile};
//! use puzzle_core::{Cell, Direction};
//! use puzzle_render::{Replay, View};
//!
//! let scene = |col| {
//!     let robot = Piece::disc("R", Cell::new(0, col), Colour::Red);
//!     Scene::new(1, 3, |_| Tile::Free).goal(Cell::new(0, 2), Colour::Red).piece(robot)
//! };
//! let mut replay = Replay::new(scene(0));
//! replay.push("right", &Gesture::toward(Direction::Right), scene(2));
//!
//! assert!(replay.text(&View::default()).contains("•────(R)"));
//! assert!(replay.svg("One slide", "right").starts_with("<svg"));
//! ```

mod data;
mod items;
mod pixels;
mod replay;
mod svg;
mod tags;
mod text;

#[doc(hidden)]
pub use data::Film;
pub use replay::Replay;
pub use svg::sheet;
pub use text::View;
