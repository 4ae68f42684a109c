//! The picture of a position.

use puzzle_core::scene::{Colour, Piece, Scene, Tile};

use crate::rules::Position;
use crate::warehouse::Warehouse;

pub(crate) fn of(warehouse: &Warehouse, position: &Position) -> Scene {
    let Warehouse { floor, boxes, goals, fixtures, .. } = warehouse;
    let mut scene = Scene::new(floor.rows(), floor.cols(), |cell| {
        let holds_something =
            || [boxes, goals, fixtures].iter().any(|cells| cells.binary_search(&cell).is_ok());
        if !floor.is_free(cell) {
            Tile::Solid
        } else if warehouse.is_inside(cell) || holds_something() {
            Tile::Free
        } else {
            Tile::Outside
        }
    });
    for &goal in goals.iter().chain(fixtures) {
        scene = scene.goal(goal, Colour::Orange);
    }
    for &cell in position.boxes.iter().chain(fixtures) {
        scene = scene.piece(Piece::block("$", [cell], Colour::Orange));
    }
    scene.piece(Piece::disc("@", position.player, Colour::Blue))
}
