//! The abstractions of the pattern databases: one group of tiles, among others that move for free.
//!
//! Each move slides a tile of one group, so the distances of disjoint groups add up (Korf and Felner,
//! 2002). A layout also says which region the gap is in (Clausecker and Reinefeld, 2019).

use puzzle_core::bits::ones;
use puzzle_core::sort;
use puzzle_core::tuned::{TokenMove, Tokens};

use crate::shape::Shape;

/// A set of cells, as bits.
type Cells = u32;

/// The cells of a group's tiles, above the region of the gap.
pub(super) type Layout = u64;

/// The tiles that end on some cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Group {
    shape: Shape,
    pub(super) cells: Cells,
    /// Where the gap ends.
    gap: usize,
    /// The cells that have a neighbour on the right.
    inner: Cells,
}

/// Splits the tiles into compact groups of up to `size`. The gap ends near the top left.
pub(super) fn partition(shape: Shape, gap: usize, size: usize) -> Vec<Group> {
    let Shape { rows, cols } = shape;
    let drawn: Option<&[u8]> = match (rows, cols, gap, size) {
        (4, 4, 0, 5) => Some(b"_aaabbaabbccbccc"),
        (4, 4, 0, 6) => Some(b"_caaccaabbaabbbb"),
        (5, 5, 0, 6) => Some(b"_aabbaaabbacdbbccdddcccdd"),
        _ => None,
    };
    let mut tiles: Vec<usize> = (0..shape.area()).filter(|&cell| cell != gap).collect();
    match drawn {
        Some(letters) => sort::by_key(&mut tiles, |&cell| letters[cell]),
        // Bands of two rows, from the bottom, in turn from the right and from the left.
        None => sort::by_key(&mut tiles, |&cell| {
            let (band, col) = ((rows - 1 - cell / cols) / 2, cell % cols);
            (band, if band % 2 == 0 { cols - col } else { col }, rows - cell / cols)
        }),
    }
    let inner = bits((0..shape.area()).filter(|cell| cell % cols < cols - 1));
    let group = |tiles: &[usize]| Group { shape, cells: bits(tiles.iter().copied()), gap, inner };
    tiles.chunks(size).map(group).collect()
}

pub(super) fn bits(cells: impl Iterator<Item = usize>) -> Cells {
    cells.fold(0, |bits, cell| bits | 1 << cell)
}

/// How many of `cells` come before `cell`.
pub(super) fn rank(cells: Cells, cell: usize) -> usize {
    (cells % (1 << cell)).count_ones() as usize
}

/// The number of the border between two neighbouring cells.
pub(super) fn border(shape: Shape, one: usize, other: usize) -> usize {
    let (first, Shape { rows, cols }) = (one.min(other), shape);
    if one.abs_diff(other) == 1 { first - first / cols } else { rows * (cols - 1) + first }
}

impl Group {
    /// Some cells and their neighbours. Bits past the last cell may be set.
    fn spread(&self, cells: Cells) -> Cells {
        let cols = self.shape.cols;
        cells
            | cells << cols
            | cells >> cols
            | (cells & self.inner) << 1
            | (cells >> 1) & self.inner
    }

    /// A cell that is not `taken`, and if possible not shut in.
    pub(super) fn open_cell(&self, taken: Cells) -> usize {
        let free = self.free(taken);
        let pairs = free & free >> 1 & self.inner;
        let squares = pairs & pairs >> self.shape.cols;
        [squares, pairs, free].into_iter().find_map(|cells| ones(cells.into()).next()).unwrap_or(0)
    }

    fn free(&self, taken: Cells) -> Cells {
        !taken & Cells::MAX >> (Cells::BITS as usize - self.shape.area())
    }

    pub(super) fn layout(&self, taken: Cells, gap: usize) -> Layout {
        let free = self.free(taken);
        let (mut region, mut before) = (1 << gap, 0);
        while region != before {
            (region, before) = (self.spread(region) & free, region);
        }
        Layout::from(taken) << Cells::BITS | Layout::from(region)
    }
}

impl Tokens for Group {
    type Layout = Layout;

    fn count(&self) -> usize {
        self.cells.count_ones() as usize
    }

    /// A set of cells leaves about one and a half regions.
    fn layouts(&self) -> usize {
        num_integer::binomial(self.shape.area(), self.count()) * 3 / 2
    }

    fn goal(&self) -> Layout {
        self.layout(self.cells, self.gap)
    }

    fn labels(&self) -> usize {
        2 * self.shape.area() - self.shape.rows - self.shape.cols
    }

    fn moves(&self, &layout: &Layout, mut visit: impl FnMut(TokenMove, Layout)) {
        let (taken, region) = ((layout >> Cells::BITS) as Cells, layout as Cells);
        for (place, from) in ones(taken.into()).enumerate() {
            for to in ones((self.spread(1 << from) & region).into()) {
                let (after, label) = (taken ^ 1 << from ^ 1 << to, border(self.shape, from, to));
                visit(
                    TokenMove { label, from: place, to: rank(after, to) },
                    self.layout(after, from),
                );
            }
        }
    }
}
