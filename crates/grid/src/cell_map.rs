//! A board that is being made or edited.

use std::ops::{Index, IndexMut};

use crate::Cell;
use crate::size::Size;

/// A rectangle with a value, such as a letter or a word, on each cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellMap<T> {
    size: Size,
    values: Vec<T>,
}

impl<T> CellMap<T> {
    /// A rectangle whose cells hold what `value` says.
    pub fn new(size: Size, value: impl FnMut(Cell) -> T) -> Self {
        Self { size, values: Cell::all(size.rows, size.cols).map(value).collect() }
    }

    /// Its rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether it has this cell.
    pub fn contains(&self, cell: Cell) -> bool {
        cell.row() < self.size.rows && cell.col() < self.size.cols
    }

    /// Its cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<T> {
        Cell::all(self.size.rows, self.size.cols)
    }

    /// The values in each row.
    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.values.chunks(self.size.cols.max(1))
    }
}

impl CellMap<char> {
    /// Its rows as a spec has them.
    pub fn lines(&self) -> Vec<String> {
        self.rows().map(String::from_iter).collect()
    }
}

impl CellMap<String> {
    /// The cells that have this word.
    pub fn find(&self, word: &str) -> Vec<Cell> {
        self.cells().filter(|&cell| self[cell] == word).collect()
    }

    /// Writes a word on some cells.
    pub fn fill(&mut self, cells: &[Cell], word: &str) {
        cells.iter().for_each(|&cell| word.clone_into(&mut self[cell]));
    }

    /// Its rows as a spec has them. They get spaces between their cells if asked, or if a word is long.
    pub fn written(&self, is_spaced: bool) -> Vec<String> {
        let longest = self.values.iter().map(|word| word.chars().count()).max().unwrap_or(0);
        let width = longest + usize::from(longest > 1 || is_spaced);
        let padded =
            |row: &[String]| String::from_iter(row.iter().map(|word| format!("{word:width$}")));
        self.rows().map(|row| padded(row).trim_end().to_owned()).collect()
    }
}

impl<T> Index<Cell> for CellMap<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.values[cell.row() * self.size.cols + cell.col()]
    }
}

impl<T> IndexMut<Cell> for CellMap<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.values[cell.row() * self.size.cols + cell.col()]
    }
}
