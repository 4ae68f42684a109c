//! What a tap on a cell means.

use puzzle_core::scene::Piece;
use puzzle_core::{Cell, Choice, Direction};

use super::merge::pieces;
use super::{Play, Remark};

impl Play {
    pub(super) fn pieces(&self) -> Vec<Piece> {
        pieces(&self.table.game)
    }

    pub(super) fn choose_at(&mut self, cell: Cell) {
        let piece = self.pieces().into_iter().find(|piece| piece.cells.contains(&cell));
        // Where pieces are chosen, one that cannot move now must still not leave the tap to another.
        let is_choice = self.chosen.is_some();
        self.chosen = piece.filter(|_| is_choice).map(|piece| piece.label).or(self.chosen.take());
    }

    pub(super) fn go_to(&mut self, cell: Cell) -> Option<Remark> {
        let before = self.pieces();
        let there = before.iter().find(|piece| piece.cells.contains(&cell));
        if there.is_some_and(|piece| self.chosen() == Some(&piece.label)) {
            return None;
        }
        let choices = Vec::from_iter(self.moves_at_hand());
        let outcomes: Vec<(Choice, Vec<Piece>)> =
            choices.iter().map(|choice| (choice.clone(), self.table.after(&choice.name))).collect();
        let mover = match (self.chosen(), &before[..]) {
            (Some(label), _) => before.iter().find(|piece| piece.label == label),
            (None, [only]) => Some(only),
            (None, _) => before.iter().find(|piece| piece.is_disc),
        };

        let walk = mover.filter(|piece| there.is_none() && piece.cells.len() == 1);
        let walk = walk.and_then(|piece| self.route(piece, piece.cells[0], cell, &|_| false));
        if let Some(walk) = walk {
            return self.play_all(walk);
        }

        let is_new = |piece: &&Piece| {
            piece.cells.contains(&cell) && there.is_none_or(|old| old.label != piece.label)
        };
        let bringing = outcomes.iter().filter_map(|(choice, after)| {
            let first = after.iter().find(is_new)?.cells[0];
            Some((mover.map(|piece| piece.cells[0].distance(first)), choice))
        });
        let taking =
            outcomes.iter().filter(|(_, after)| there.is_some_and(|piece| !after.contains(piece)));
        let choice =
            match (bringing.min_by_key(|outcome| outcome.0), &Vec::from_iter(taking)[..], mover) {
                (_, [(only, _)], None) if there.is_some() => Some(only),
                (Some((_, choice)), ..) if there.is_none() || mover.is_some() => Some(choice),
                (_, _, Some(piece)) if !piece.cells.contains(&cell) => {
                    let nearest = piece.cells.iter().min_by_key(|own| own.distance(cell));
                    let way = nearest.map(|&from| toward(from, cell));
                    outcomes
                        .iter()
                        .map(|outcome| &outcome.0)
                        .find(|choice| choice.gesture.direction == way)
                }
                _ => None,
            };
        self.play(choice.cloned())
    }
}

/// The main direction from one cell to another.
pub(super) fn toward(from: Cell, cell: Cell) -> Direction {
    match (
        cell.row().abs_diff(from.row()) > cell.col().abs_diff(from.col()),
        cell.row() > from.row(),
    ) {
        (true, true) => Direction::Down,
        (true, false) => Direction::Up,
        _ if cell.col() > from.col() => Direction::Right,
        _ => Direction::Left,
    }
}
