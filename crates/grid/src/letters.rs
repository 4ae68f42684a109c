//! A checked rectangle of letters.

use std::collections::BTreeMap;
use std::ops::Index;

use puzzle_input::{Origin, Rectangle};

use crate::{Cell, Floor, SpecError};

/// A rectangle of a puzzle's letters, from [`Board::read`](crate::Board::read). It remembers
/// where each cell was written, so that its errors point there.
#[derive(Clone, Debug)]
pub struct Grid {
    last_cell: Cell,
    cols: usize,
    /// ASCII, in reading order; never empty.
    letters: Vec<u8>,
    origin: Origin,
}

impl Grid {
    pub(crate) fn new(Rectangle { cols, cells: letters, origin }: Rectangle) -> Self {
        Self { last_cell: Cell::new(letters.len() / cols - 1, cols - 1), cols, letters, origin }
    }

    /// The number of rows.
    #[inline]
    pub fn rows(&self) -> usize {
        self.last_cell.row() + 1
    }

    /// The number of columns.
    #[inline]
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The bottom right cell.
    #[inline]
    pub fn last_cell(&self) -> Cell {
        self.last_cell
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        Cell::all(self.rows(), self.cols)
    }

    /// The letter on every cell, in reading order.
    #[inline]
    pub fn letters(&self) -> impl ExactSizeIterator<Item = char> {
        self.letters.iter().map(|&letter| char::from(letter))
    }

    /// The letter on `cell`, if that is on the board.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<char> {
        if cell.col() >= self.cols {
            std::hint::cold_path();
            return None;
        }
        self.letters.get(cell.row() * self.cols + cell.col()).map(|&letter| char::from(letter))
    }

    /// Every cell that holds `letter`, in reading order.
    pub fn find_all(&self, letter: char) -> impl Iterator<Item = Cell> {
        memchr::memchr_iter(u8::try_from(letter).unwrap_or(u8::MAX), &self.letters)
            .map(|index| Cell::new(index / self.cols, index % self.cols))
    }

    /// The cells of each letter but those in `except`, such as the floor's. Letters and cells are
    /// in order.
    ///
    /// ```
    /// # use puzzle_grid as puzzle_core;
    /// let blocks = puzzle_core::Board::from("AA.B").read(".AB")?.cells_by_letter(".");
    /// assert_eq!((blocks[&'A'].len(), blocks[&'B'].len(), blocks.len()), (2, 1, 2));
    /// # Ok::<(), puzzle_core::SpecError>(())
    /// ```
    pub fn cells_by_letter(&self, except: &str) -> BTreeMap<char, Vec<Cell>> {
        let mut cells: BTreeMap<char, Vec<Cell>> = BTreeMap::new();
        for cell in self.cells().filter(|&cell| !except.contains(self[cell])) {
            cells.entry(self[cell]).or_default().push(cell);
        }
        cells
    }

    /// The cell that holds `letter`, of which there must be exactly one.
    pub fn find_one(&self, letter: char) -> Result<Cell, SpecError> {
        self.find(letter).map(|[cell]| cell)
    }

    /// The cells that hold `letter`, of which there must be exactly `N`.
    ///
    /// ```
    /// # use puzzle_grid as puzzle_core;
    /// # let grid = puzzle_core::Board::from("R.G").read(".RG")?;
    /// let [robot] = grid.find('R')?;
    /// # assert_eq!(robot.col(), 0);
    /// # Ok::<(), puzzle_core::SpecError>(())
    /// ```
    pub fn find<const N: usize>(&self, letter: char) -> Result<[Cell; N], SpecError> {
        self.find_exactly(letter, N).map(|found| std::array::from_fn(|at| found[at]))
    }

    /// As [`find`](Self::find), for a count that is not a constant.
    pub fn find_exactly(&self, letter: char, count: usize) -> Result<Vec<Cell>, SpecError> {
        let found: Vec<Cell> = self.find_all(letter).take(count + 1).collect();
        let (cell, message) = match found[..] {
            _ if found.len() == count => return Ok(found),
            [] => (Cell::new(0, 0), format!("there is no `{letter}` on the board")),
            [first, second] if count == 1 => {
                (second, format!("a second `{letter}` at {second}; the first is at {first}"))
            }
            [.., last] if found.len() > count => {
                (last, format!("one `{letter}` too many, at {last}"))
            }
            [.., last] => (last, format!("the board has only {} `{letter}`", found.len())),
        };
        Err(self.error_at(cell, message).help(format!("a board has exactly {count} `{letter}`")))
    }

    /// Its rows, with each letter of `from` changed to the one at the same place in `to`.
    pub fn respelled(&self, from: &str, to: &str) -> Vec<String> {
        let mut table: [u8; 256] = std::array::from_fn(|letter| letter as u8);
        from.bytes().zip(to.bytes()).for_each(|(old, new)| table[usize::from(old)] = new);
        let respell = |row: &[u8]| row.iter().map(|&letter| table[usize::from(letter)]).collect();
        let rows = self.letters.chunks(self.cols).map(respell);
        rows.map(|row| String::from_utf8(row).unwrap_or_default()).collect()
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
        self.origin.error_at((cell.row(), cell.col()), message.into())
    }
}

/// `grid[cell]` is the letter on a cell.
///
/// # Panics
///
/// If the cell is off the board. Where it may be, use [`Grid::get`].
impl Index<Cell> for Grid {
    type Output = char;

    #[inline]
    fn index(&self, cell: Cell) -> &char {
        static LETTERS: [char; 256] = {
            let (mut letters, mut code) = (['\0'; 256], 0);
            while code < 256 {
                letters[code] = code as u8 as char;
                code += 1;
            }
            letters
        };
        &LETTERS[self.get(cell).expect("the cell is on the board") as usize]
    }
}
