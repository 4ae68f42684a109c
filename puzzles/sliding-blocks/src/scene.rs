//! How a board and its moves look.

use puzzle_core::Cell;
use puzzle_core::scene::{Colour, Gesture, Piece, Scene, Tile};

use crate::rules::{self, Anchors, Ground, Move, SlidingBlocks};

/// Pieces that are alike have the same colour, and a goal has that of its piece.
pub(crate) fn draw(puzzle: &SlidingBlocks, anchors: &Anchors) -> Scene {
    use Colour::{Blue, Brown, Green, Orange, Purple, Red, Teal, Yellow};
    const COLOURS: [Colour; 8] = [Red, Blue, Green, Yellow, Purple, Teal, Orange, Brown];

    let mut gates: Vec<Cell> = Vec::new();
    let mut scene = Scene::new(puzzle.rows, puzzle.cols, |cell| {
        let ground = puzzle.ground[cell.row() * puzzle.cols + cell.col()];
        gates.extend((ground == Ground::Gate).then_some(cell));
        if ground == Ground::Wall { Tile::Solid } else { Tile::Free }
    });
    scene = gates.into_iter().fold(scene, |scene, gate| scene.label(gate, "-", Colour::Grey));
    let kinds = puzzle.pieces.chunk_by(rules::Piece::is_like).enumerate();
    let pieces = kinds.flat_map(|(kind, alike)| alike.iter().map(move |piece| (kind, piece)));
    for ((kind, piece), &anchor) in pieces.zip(&anchors.0) {
        // Only the first piece, which has a goal, is red.
        let colour =
            COLOURS[kind.checked_sub(1).map_or(0, |other| 1 + other % (COLOURS.len() - 1))];
        let goal = piece.goal.into_iter().flat_map(|goal| piece.cells(goal));
        scene = goal.fold(scene, |scene, cell| scene.goal(cell, colour));
        scene = scene.piece(Piece::block(&*piece.name, piece.cells(anchor), colour));
    }
    scene
}

pub(crate) fn gesture(puzzle: &SlidingBlocks, anchors: &Anchors, r#move: &Move) -> Option<Gesture> {
    let mut anchor =
        anchors.0[puzzle.pieces.iter().position(|piece| piece.name == r#move.piece)?];
    let mut corners: Vec<Cell> = Vec::new();
    for straight in r#move.path.chunk_by(PartialEq::eq) {
        anchor = anchor.steps(straight[0], straight.len());
        corners.push(anchor);
    }
    corners.pop();
    Some(Gesture::toward(*r#move.path.first()?).of(&*r#move.piece).via(corners))
}
