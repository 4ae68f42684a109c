//! A checked rectangle of letters.

use puzzle_input::{Origin, Rectangle};

use super::{Cell, Floor, cells_of};
use crate::spec_error::SpecError;

/// A rectangle of a puzzle's letters, from [`Board::read`](crate::Board::read). It remembers
/// where each cell was written, so that its errors point there.
#[derive(Clone, Debug)]
pub struct Grid {
    cols: usize,
    /// ASCII, in reading order; never empty.
    letters: Vec<u8>,
    origin: Origin,
}

impl Grid {
    pub(super) fn new(Rectangle { cols, cells: letters, origin }: Rectangle) -> Self {
        Self { cols, letters, origin }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.letters.len() / self.cols
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The bottom right cell.
    pub fn last_cell(&self) -> Cell {
        Cell::new(self.rows() - 1, self.cols - 1)
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        cells_of(self.rows(), self.cols)
    }

    /// The letter on `cell`, if that is on the board.
    pub fn get(&self, cell: Cell) -> Option<char> {
        let letter = self.letters.get(cell.row() * self.cols + cell.col());
        letter.filter(|_| cell.col() < self.cols).map(|&letter| char::from(letter))
    }

    /// Every cell that holds `letter`, in reading order.
    pub fn find_all(&self, letter: char) -> impl Iterator<Item = Cell> {
        memchr::memchr_iter(u8::try_from(letter).unwrap_or(u8::MAX), &self.letters)
            .map(|index| Cell::new(index / self.cols, index % self.cols))
    }

    /// The cells that hold `letter`, of which there must be exactly `N`.
    ///
    /// ```
    /// # let grid = puzzle_core::Board::from("R.G").read(".RG")?;
    /// let [robot] = grid.find('R')?;
    /// # assert_eq!(robot.col(), 0);
    /// # Ok::<(), puzzle_core::SpecError>(())
    /// ```
    pub fn find<const N: usize>(&self, letter: char) -> Result<[Cell; N], SpecError> {
        let found: Vec<Cell> = self.find_all(letter).take(N + 1).collect();
        found.as_slice().try_into().map_err(|_| {
            let error =
                match found[..] {
                    [] => self
                        .error_at(Cell::new(0, 0), format!("there is no `{letter}` on the board")),
                    [first, second] if N == 1 => self.error_at(
                        second,
                        format!("a second `{letter}` at {second}; the first is at {first}"),
                    ),
                    [.., last] if found.len() > N => {
                        self.error_at(last, format!("one `{letter}` too many, at {last}"))
                    }
                    [.., last] => self
                        .error_at(last, format!("the board has only {} `{letter}`", found.len())),
                };
            error.help(format!("a board has exactly {N} `{letter}`"))
        })
    }

    /// The floor on which every letter but those in `walls` is free.
    pub fn floor(&self, walls: &str) -> Floor {
        Floor::new(self.cols, &self.letters, walls.as_bytes())
    }

    /// Checks that each of `cells` is on the board and holds none of `walls`. `what` opens the
    /// message, as in "the robot starts". An error for a cell off the board can be narrowed with
    /// [`SpecError::key`].
    pub fn require_free(&self, cells: &[Cell], walls: &str, what: &str) -> Result<(), SpecError> {
        cells.iter().try_for_each(|&cell| match self.get(cell) {
            Some(letter) if !walls.contains(letter) => Ok(()),
            Some(_) => Err(self.error_at(cell, format!("{what} in a wall, at {cell}"))),
            None => Err(SpecError::new(format!("{what} off the board, at {cell}"))
                .help(format!("cells are `[row, col]`, from [0, 0] to {}", self.last_cell()))),
        })
    }

    /// An error that points at the place where `cell` was written.
    pub fn error_at(&self, cell: Cell, message: impl Into<String>) -> SpecError {
        SpecError(self.origin.error_at((cell.row(), cell.col()), message.into()))
    }
}
