//! Sets of cells as bits, with 8×8 cells in a word.

use crate::{Cell, Floor};

/// The cells of a tile's first column. A cell's bit is eight times its row in the tile, plus its column.
pub const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// A rectangle cut into tiles, which are numbered in reading order. A ring of empty tiles lies round it,
/// so that each of the others has eight neighbours.
#[derive(Clone, Copy, Debug)]
pub struct Tiling {
    /// The tiles of the board that lie above the rectangle, and to its left.
    skipped: (usize, usize),
    rows: usize,
    cols: usize,
}

impl Tiling {
    /// The tiles that cover a rectangle with these opposite corners.
    pub fn between(a: Cell, b: Cell) -> Self {
        let (top, left) = (a.row().min(b.row()) / 8, a.col().min(b.col()) / 8);
        let (bottom, right) = (a.row().max(b.row()) / 8, a.col().max(b.col()) / 8);
        Self { skipped: (top, left), rows: bottom - top + 3, cols: right - left + 3 }
    }

    /// The number of tiles, with the ring.
    #[inline]
    pub fn count(&self) -> usize {
        self.rows * self.cols
    }

    /// What the number of a tile is less than that of the one below it.
    #[inline]
    pub fn stride(&self) -> usize {
        self.cols
    }

    /// The tile and the bit of a cell, unless that lies in the ring or beyond.
    #[inline(always)]
    pub fn locate(&self, cell: Cell) -> Option<(usize, u64)> {
        let row = (cell.row() / 8).wrapping_sub(self.skipped.0);
        let col = (cell.col() / 8).wrapping_sub(self.skipped.1);
        let bit = 1 << (cell.row() % 8 * 8 + cell.col() % 8);
        (row < self.rows - 2 && col < self.cols - 2).then(|| ((row + 1) * self.cols + col + 1, bit))
    }

    /// The cell of a bit, by its number, in a tile that is not in the ring.
    #[inline]
    pub fn cell(&self, tile: usize, bit: u32) -> Cell {
        let (row, col) = (tile / self.cols + self.skipped.0, tile % self.cols + self.skipped.1);
        Cell::new(8 * (row - 1) + bit as usize / 8, 8 * (col - 1) + bit as usize % 8)
    }

    /// The set of all cells but those of the ring.
    pub fn all(&self) -> Vec<u64> {
        let mut set = vec![0; self.count()];
        for band in set.chunks_exact_mut(self.cols).skip(1).take(self.rows - 2) {
            band[1..self.cols - 1].fill(u64::MAX);
        }
        set
    }

    /// The set of the free cells of a floor.
    pub fn free(&self, floor: &Floor) -> Vec<u64> {
        let (mut set, walls) = (vec![0; self.count()], vec![0; self.cols - 2]);
        let bands = set.chunks_exact_mut(self.cols).skip(1).take(self.rows - 2);
        for (band, top) in bands.zip((8 * self.skipped.0..).step_by(8)) {
            let rows: [&[u8]; 8] = std::array::from_fn(|row| {
                floor
                    .row_bits(top + row)
                    .and_then(|bits| bits.get(self.skipped.1..))
                    .unwrap_or(&walls)
            });
            let width = rows.iter().fold(walls.len(), |width, row| width.min(row.len()));
            let rows = rows.map(|row| &row[..width]);
            for (col, tile) in band[1..][..width].iter_mut().enumerate() {
                *tile = rows.iter().rev().fold(0, |tile, row| tile << 8 | u64::from(row[col]));
            }
        }
        set
    }

    /// Keeps a cell in `set` only if the one so many rows down and columns to the right is in `other`.
    /// Both numbers are from -7 to 7.
    pub fn keep_where(&self, set: &mut [u64], other: &[u64], (down, right): (i32, i32)) {
        let first = usize::from(down >= 0) * self.cols + usize::from(right >= 0);
        let corner = (down.rem_euclid(8) * 8 + right.rem_euclid(8)) as u32;
        let (upper, lower) = (&other[first..], &other[first + self.cols..]);
        let squares = upper.iter().zip(&upper[1..]).zip(lower.iter().zip(&lower[1..]));
        for (tile, ((&a, &b), (&c, &d))) in set[self.cols + 1..].iter_mut().zip(squares) {
            *tile &= window([a, b, c, d], corner);
        }
    }
}

/// The 8×8 cells that begin at the bit `corner` of the first of 2×2 tiles, as one tile.
#[inline(always)]
fn window([top_left, top_right, bottom_left, bottom_right]: [u64; 4], corner: u32) -> u64 {
    let (above, col) = (corner & 56, corner % 8);
    let rows = |top: u64, bottom: u64| top >> above | bottom << 8 << (56 - above);
    let from_left = FIRST_COLUMN * (0xff >> col);
    rows(top_left, bottom_left) >> col & from_left
        | rows(top_right, bottom_right) << (8 - col) & !from_left
}
