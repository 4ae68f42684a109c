//! Boards that chance would seldom make: regular walls, and pieces far apart.

use puzzle_core::Cell;
use puzzle_core::generate::{Random, Size};
use puzzle_design::LetterBoard;
use puzzle_input::form::Kind;
use serde_json::json;

use super::problem::Problem;
use crate::generator::within_area;

/// Where the walls are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pattern {
    Open,
    Solid,
    /// A few, anywhere.
    Sparse,
    Serpent,
    /// Around the edge, with one gap at the bottom right.
    Fence,
    /// A thick wall that cuts off the bottom right corner, so that a search sees all the rest.
    Barrier,
    /// A winding chain of single walls, each with two equal ways round it.
    Beads,
    /// Such a chain along the diagonal. Its two ways arrive from different sides.
    Rings,
}

/// How many of the pieces that a board may do without are on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Crowd {
    Least,
    OneOfEach,
    Many,
}

impl Problem {
    /// A board with no pieces yet.
    pub(super) fn patterned(
        &self,
        size: Size,
        pattern: Pattern,
        random: &mut Random,
    ) -> LetterBoard {
        let Size { rows, cols } = self.layout.inner(size);
        self.layout.walled(size, |row, col| {
            let (up, left) = (rows - 1 - row, cols - 1 - col);
            match pattern {
                Pattern::Open => false,
                Pattern::Solid => true,
                Pattern::Sparse => random.percent(15),
                Pattern::Serpent => row % 2 == 1 && [left, col][row / 2 % 2] > 0,
                Pattern::Fence => row.min(col).min(up).min(left) == 0 && up + left > 1,
                Pattern::Barrier => (2..2 + (rows / 3).min(12)).contains(&(up + left)),
                Pattern::Beads => {
                    // The chain runs in bands of three rows, which are joined at their ends.
                    let is_chain = col > 0 && left > 1 && row / 4 * 4 + 3 <= rows;
                    match row % 4 {
                        3 => [left, col][row / 4 % 2] > 0,
                        1 => is_chain && col % 4 == 2,
                        _ => is_chain && col % 4 == 0,
                    }
                }
                Pattern::Rings => {
                    let is_in_ring = row.max(col) <= row.min(col) / 2 * 2 + 2;
                    !is_in_ring || row == col && row % 2 == 1
                }
            }
        })
    }

    /// Puts the first piece on the first free cell, the second on the last, and the others anywhere.
    /// A piece that every board has alone goes in the middle, since its goal may be the edge.
    pub(super) fn far_apart(
        &self,
        mut board: LetterBoard,
        crowd: Crowd,
        random: &mut Random,
    ) -> LetterBoard {
        let size = board.size();
        let mut cells: Vec<Cell> =
            board.cells().filter(|&cell| self.layout.is_inner(size, cell)).collect();
        let mut pieces = self.pieces_for(crowd, cells.len());
        if cells.iter().filter(|&&cell| board[cell] == self.layout.free).count() >= pieces.len() {
            cells.retain(|&cell| board[cell] == self.layout.free);
        }
        let middle = Cell::new(size.rows / 2, size.cols / 2);
        let central = (0..cells.len()).min_by_key(|&at| cells[at].distance(middle));
        if let Some(central) = central.filter(|_| self.layout.least_pieces() == 1) {
            cells.swap(0, central);
        }
        if let [_, others @ ..] = &mut cells[..] {
            others.reverse();
            random.shuffle(others.get_mut(1..).unwrap_or_default());
        }
        if crowd != Crowd::Least && !self.layout.terrain.is_empty() {
            let terrain = self.layout.terrain.bytes().cycle();
            pieces.extend(terrain.take(cells.len()));
        }
        cells.into_iter().zip(pieces).for_each(|(cell, piece)| board[cell] = piece);
        self.layout.clear_ends(&mut board);
        board
    }

    /// Gives a board the least numbers and one cell for all; or the most, and cells that are far apart.
    pub(super) fn set_extreme_arguments(&self, board: &mut LetterBoard, is_most: bool) {
        let mut is_far = false;
        self.generator().set_arguments(board, |size, argument| match argument.kind {
            Kind::Number(least, most) if is_most => within_area(least, most, size).into(),
            Kind::Number(least, _) => least.into(),
            Kind::Cell if is_far => json!([size.rows - 1, size.cols - 1]),
            Kind::Cell => {
                is_far = is_most;
                json!([0, 0])
            }
        });
    }

    /// The pieces for a board with `room` cells, of which those that it needs come first.
    fn pieces_for(&self, crowd: Crowd, room: usize) -> Vec<u8> {
        let mut pieces = Vec::from(self.layout.pieces);
        for (number, set) in self.layout.sets.iter().enumerate() {
            if number == 0 || crowd != Crowd::Least && pieces.len() + set.len() <= room / 2 {
                pieces.extend(set.bytes());
            }
        }
        // More of a piece that the board has anyway would be a nearer goal.
        let spares = self
            .layout
            .any_number
            .bytes()
            .filter(|spare| !self.layout.pieces.as_bytes().contains(spare));
        let count = match crowd {
            Crowd::Least => 0,
            Crowd::OneOfEach => spares.clone().count(),
            Crowd::Many => room / 20,
        };
        pieces.extend(spares.cycle().take(count.min(room / 2)));
        pieces
    }
}
