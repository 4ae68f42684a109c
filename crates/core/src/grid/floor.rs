//! Where pieces may stand, and how far they slide.

use super::{Cell, Direction, cells_of};

/// The free cells of a board. Everything off the board counts as a wall.
#[derive(Clone, Debug)]
pub struct Floor {
    rows: usize,
    cols: usize,
    /// 1 for a free cell and 0 for a wall, in reading order.
    free: Vec<u8>,
    by_row: Lines,
    by_col: Lines,
}

impl Floor {
    pub(super) fn new(rows: usize, cols: usize, free: Vec<u8>) -> Self {
        let mut by_row = Lines::walled(rows, cols);
        for (row, cells) in free.chunks_exact(cols).enumerate() {
            let (eights, rest) = cells.as_chunks::<8>();
            let line = by_row.line_mut(row);
            for (bits, eight) in line.iter_mut().zip(eights) {
                // The product gathers the low bit of each of eight bytes into its top byte.
                *bits =
                    (u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
            }
            line[eights.len()] = rest.iter().rev().fold(0, |bits, &cell| bits << 1 | cell);
        }

        let mut by_col = Lines::walled(cols, rows);
        let mut band_bits = vec![0_u8; cols];
        for (band, cells) in free.chunks(8 * cols).enumerate() {
            band_bits.fill(0);
            for row in cells.chunks_exact(cols).rev() {
                band_bits.iter_mut().zip(row).for_each(|(bits, &cell)| *bits = *bits << 1 | cell);
            }
            for (col, &bits) in band_bits.iter().enumerate() {
                by_col.line_mut(col)[band] = bits;
            }
        }
        Self { rows, cols, free, by_row, by_col }
    }

    /// The number of rows.
    #[inline]
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    #[inline]
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The number of cells, walls included.
    #[inline]
    pub fn cell_count(&self) -> usize {
        self.free.len()
    }

    /// The position of a cell of the board in reading order: a number below
    /// [`cell_count`](Self::cell_count).
    #[inline]
    pub fn index(&self, cell: Cell) -> usize {
        cell.row() * self.cols + cell.col()
    }

    /// Every cell, walls included, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        cells_of(self.rows, self.cols)
    }

    /// Whether `cell` is on the board and is no wall.
    #[inline]
    pub fn is_free(&self, cell: Cell) -> bool {
        cell.col() < self.cols && self.free.get(self.index(cell)).is_some_and(|&free| free != 0)
    }

    /// Where a piece on `cell` stops if it slides until a wall or the edge. That is `cell` itself
    /// if the way is shut, or if `cell` is off the board.
    #[inline(always)]
    pub fn slide(&self, cell: Cell, direction: Direction) -> Cell {
        let (row, col) = (cell.row(), cell.col());
        if row >= self.rows || col >= self.cols {
            return cell;
        }
        let run = match direction {
            Direction::Up => self.by_col.free_before(col, row),
            Direction::Right => self.by_row.free_after(row, col),
            Direction::Down => self.by_col.free_after(col, row),
            Direction::Left => self.by_row.free_before(row, col),
        };
        cell.steps(direction, run)
    }

    /// Visits each step to a free cell for a piece that has a `heading` and cannot turn back: its
    /// direction, its end, and whether it is a turn. Without a heading, no step is a turn.
    #[inline(always)]
    pub fn drive(
        &self,
        cell: Cell,
        heading: Option<Direction>,
        mut visit: impl FnMut(Direction, Cell, bool),
    ) {
        for direction in Direction::ALL {
            let next = cell.step(direction);
            if (heading != Some(direction.opposite())) & self.is_free(next) {
                visit(direction, next, heading.is_some_and(|heading| heading != direction));
            }
        }
    }

    /// A [dense index](crate::Puzzle::dense_index) of a cell and a heading, as for
    /// [`drive`](Self::drive).
    #[inline]
    pub fn heading_index(&self) -> (usize, impl Fn(&(Cell, Option<Direction>)) -> usize) {
        let index = |&(cell, heading): &(Cell, Option<Direction>)| {
            5 * self.index(cell) + heading.map_or(4, |heading| heading as usize)
        };
        (5 * self.cell_count(), index)
    }
}

/// Rows or columns as runs of bits, set for a free cell, so that a slide is a bit scan.
/// Clear bits end each line, and pad the whole so that any scan can load eight bytes.
#[derive(Clone, Debug)]
struct Lines {
    bytes: Vec<u8>,
    stride: usize,
}

impl Lines {
    const PADDING: usize = 8;
    /// The bits of a loaded word that are sure to be left after it is aligned.
    const WINDOW: usize = 56;

    fn walled(lines: usize, length: usize) -> Self {
        let stride = length / 8 + 1;
        Self { bytes: vec![0; lines * stride + 2 * Self::PADDING], stride }
    }

    fn line_mut(&mut self, line: usize) -> &mut [u8] {
        &mut self.bytes[Self::PADDING + line * self.stride..][..self.stride]
    }

    #[inline]
    fn bit(&self, line: usize, at: usize) -> usize {
        (Self::PADDING + line * self.stride) * 8 + at
    }

    #[inline]
    fn word(&self, byte: usize) -> u64 {
        let bytes = self.bytes.get(byte..byte + 8).and_then(|bytes| bytes.first_chunk());
        bytes.map_or(0, |&bytes| u64::from_le_bytes(bytes))
    }

    #[inline]
    fn free_after(&self, line: usize, at: usize) -> usize {
        let first = self.bit(line, at) + 1;
        Self::run(|skip| (self.word((first + skip) / 8) >> (first % 8)).trailing_ones())
    }

    #[inline]
    fn free_before(&self, line: usize, at: usize) -> usize {
        let first = self.bit(line, at) - 1;
        Self::run(|skip| (self.word((first - skip) / 8 - 7) << (7 - first % 8)).leading_ones())
    }

    /// The length of a run of set bits, given its length within a window so many bits on.
    #[inline]
    fn run(in_window: impl Fn(usize) -> u32) -> usize {
        let mut skip = 0;
        loop {
            let ones = in_window(skip) as usize;
            if ones < Self::WINDOW {
                return skip + ones;
            }
            skip += Self::WINDOW;
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn a_slide_stops_where_stepping_does() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for round in 0..120 {
            let (rows, cols) = (rng.random_range(1..140), rng.random_range(1..140));
            let walls = [0.0, 0.01, 0.3][round % 3];
            let free = (0..rows * cols).map(|_| u8::from(!rng.random_bool(walls))).collect();
            let floor = Floor::new(rows, cols, free);
            for cell in floor.cells().step_by(3) {
                for direction in Direction::ALL {
                    let mut stop = cell;
                    while floor.is_free(stop.step(direction)) {
                        stop = stop.step(direction);
                    }
                    assert_eq!(floor.slide(cell, direction), stop);
                }
            }
        }
    }

    #[test]
    fn no_cell_off_the_board_is_free() {
        let floor = Floor::new(2, 3, vec![1; 6]);
        for down in -9..9 {
            for right in -9..9 {
                let inside = (0..2).contains(&down) && (0..3).contains(&right);
                assert_eq!(floor.is_free(Cell::new(0, 0).offset(down, right)), inside);
            }
        }
    }
}
