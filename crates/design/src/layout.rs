//! The generator for a board of walls, terrain and lettered pieces.

use std::ops::Deref;

use puzzle_core::generate::{Generator, Random, Size};
use puzzle_core::{Cell, Direction, Layout};

use crate::letter_board::LetterBoard;

/// Makes and changes boards in the letters of a [`Layout`].
#[derive(Clone, Copy, Debug)]
pub struct LayoutGenerator(pub &'static Layout);

impl Deref for LayoutGenerator {
    type Target = Layout;

    fn deref(&self) -> &Layout {
        self.0
    }
}

impl LayoutGenerator {
    /// Takes any wall off the cells that must be free.
    pub fn clear_ends(&self, board: &mut LetterBoard) {
        let last = Cell::new(board.size().rows - 1, board.size().cols - 1);
        for end in [Cell::new(0, 0), last] {
            if self.has_free_ends && board[end] == self.wall {
                board[end] = self.free;
            }
        }
    }

    /// The part of a board that is within its border.
    pub fn inner(&self, size: Size) -> Size {
        let within = |side: usize| side.saturating_sub(2 * self.border);
        Size { rows: within(size.rows), cols: within(size.cols) }
    }

    /// Whether a cell is within the border.
    pub fn is_inner(&self, size: Size, cell: Cell) -> bool {
        let within = |at: usize, side: usize| at >= self.border && at + self.border < side;
        within(cell.row(), size.rows) && within(cell.col(), size.cols)
    }

    fn inner_cell(&self, size: Size, random: &mut Random) -> Cell {
        let cell = random.cell(self.inner(size));
        Cell::new(cell.row() + self.border, cell.col() + self.border)
    }

    /// Whether a letter is neither floor, wall nor terrain.
    pub fn is_piece(&self, letter: u8) -> bool {
        letter != self.free && letter != self.wall && !self.terrain.as_bytes().contains(&letter)
    }

    fn is_spare(&self, letter: u8) -> bool {
        self.any_number.as_bytes().contains(&letter)
    }

    /// Whether every board has this piece, or has it with the rest of its set.
    pub fn is_needed(&self, letter: u8) -> bool {
        self.is_piece(letter)
            && (!self.is_spare(letter) || self.pieces.as_bytes().contains(&letter))
    }

    /// The walls that may be removed.
    pub fn inner_walls(&self, board: &LetterBoard) -> Vec<Cell> {
        let is_wanted =
            |&cell: &Cell| board[cell] == self.wall && self.is_inner(board.size(), cell);
        board.cells().filter(is_wanted).collect()
    }

    /// Whether a cell has something that a board may do without: a wall, terrain or a spare piece.
    pub fn is_optional(&self, board: &LetterBoard, cell: Cell) -> bool {
        let is_filler =
            |letter| letter != self.free && (!self.is_piece(letter) || self.is_spare(letter));
        self.is_inner(board.size(), cell) && is_filler(board[cell])
    }

    /// The pieces that every board has.
    pub fn least_pieces(&self) -> usize {
        self.pieces.len() + self.sets.first().map_or(0, |set| set.len())
    }

    /// The pieces of one board, which has room for them.
    fn some_pieces(&self, size: Size, random: &mut Random) -> Vec<u8> {
        let (mut pieces, room) = (Vec::from(self.pieces), self.inner(size).area());
        if !self.sets.is_empty() {
            for set in &self.sets[..random.between(1, self.sets.len())] {
                if pieces.len() + set.len() > room {
                    break;
                }
                pieces.extend(set.bytes());
            }
        }
        if !self.any_number.is_empty() {
            // None, a few, or a crowd.
            let most = [1, 3, 2 * self.any_number.len(), room.isqrt(), room / 4][random.below(5)];
            for _ in 0..random.between(0, most).min(room - pieces.len()) {
                pieces.extend(random.pick(self.any_number.as_bytes()));
            }
        }
        pieces
    }

    /// Spreads the terrain. Then puts the pieces anywhere, or now and then in the corners, which are
    /// far apart and which chance alone would seldom pick.
    pub(crate) fn furnished(&self, mut board: LetterBoard, random: &mut Random) -> LetterBoard {
        if !self.terrain.is_empty() {
            let density = [10, 30, 60, 90, 100][random.below(5)];
            for cell in board.cells() {
                if board[cell] == self.free && random.percent(density) {
                    board[cell] = *random.pick(self.terrain.as_bytes()).unwrap_or(&self.free);
                }
            }
        }
        let (size, likes_corners) = (board.size(), random.percent(25));
        for piece in self.some_pieces(size, random) {
            let mut end = |side: usize| [self.border, side - 1 - self.border][random.below(2)];
            let corner = Cell::new(end(size.rows), end(size.cols));
            let mut cell = if likes_corners { corner } else { self.inner_cell(size, random) };
            while self.is_piece(board[cell]) {
                cell = self.inner_cell(size, random);
            }
            board[cell] = piece;
        }
        self.clear_ends(&mut board);
        board
    }

    /// What a small change makes of a cell that holds `letter`.
    fn changed(&self, letter: u8, random: &mut Random) -> u8 {
        let others = [self.terrain, self.any_number].concat();
        if self.is_piece(letter) {
            if self.is_spare(letter) { self.free } else { letter }
        } else if !others.is_empty()
            && random.percent(if self.terrain.is_empty() { 10 } else { 60 })
        {
            *random.pick(others.as_bytes()).unwrap_or(&letter)
        } else if letter == self.wall {
            self.free
        } else {
            self.wall
        }
    }

    /// Swaps a piece, if there is one, with any other cell.
    pub fn move_piece(&self, board: &mut LetterBoard, random: &mut Random) {
        let pieces: Vec<Cell> = board.cells().filter(|&cell| self.is_piece(board[cell])).collect();
        if let Some(&piece) = random.pick(&pieces) {
            board.swap(piece, self.inner_cell(board.size(), random));
        }
    }
}

impl Generator for LayoutGenerator {
    type Draft = LetterBoard;

    fn default_size(&self) -> Size {
        Size::square(10)
    }

    fn check_size(&self, size: Size) -> Result<(), String> {
        let needed = self.least_pieces().max(1);
        if self.inner(size).area() >= needed {
            return Ok(());
        }
        let place = if self.border > 0 { " inside its border of walls" } else { "" };
        Err(format!("it needs at least {}{place}", puzzle_input::wording::counted(needed, "cell")))
    }

    fn draft(&self, size: Size, random: &mut Random) -> LetterBoard {
        // On a large board, small changes would take too long to build a maze.
        if size.area() > 400 && random.percent(50) {
            return self.maze(size, random);
        }
        let density = random.below(40);
        self.noise(size, density, random)
    }

    fn tweak(&self, board: &mut LetterBoard, random: &mut Random) {
        if !self.pieces.is_empty() && random.percent(15) {
            return self.move_piece(board, random);
        }
        let size = board.size();
        for _ in 0..random.between(1, 2 + size.area() / 400) {
            let cell = self.inner_cell(size, random);
            let neighbour = cell.step(Direction::ALL[random.below(4)]);
            if self.is_inner(size, neighbour)
                && board[neighbour] != board[cell]
                && random.percent(40)
            {
                board.swap(cell, neighbour);
            } else {
                board[cell] = self.changed(board[cell], random);
            }
        }
        self.clear_ends(board);
    }
}
