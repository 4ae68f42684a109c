//! One lower bound: the sum of the pattern databases for the board, or for its transpose. Until those
//! are built, it is the sum of the Manhattan distances.

use std::sync::Arc;

use puzzle_core::Cell;
use puzzle_core::tuned::{TokenDatabase, TokenEntry};

use super::groups::{Group, Layout, border, partition, rank};
use crate::shape::Shape;

pub(super) type Table = Arc<TokenDatabase<Layout>>;

pub(super) struct View<const N: usize> {
    shape: Shape,
    /// For each cell of the board, which it is in this view. That also renames the tiles.
    cells: [u8; N],
    /// Where the gap ends, on the board.
    gap: usize,
    groups: Vec<(Group, Table)>,
    /// For each tile, the table of its group and the number of that.
    pub(super) tables: [Option<(Table, usize)>; N],
}

/// The bound of one state, and the parts that make it up.
#[derive(Clone, Copy)]
pub(super) struct Sum<const G: usize> {
    pub(super) entries: [TokenEntry; G],
    pub(super) parts: [u8; G],
    pub(super) total: u16,
}

impl<const N: usize> View<N> {
    pub(super) fn new(board: Shape, gap: usize, is_transposed: bool) -> Self {
        let shape =
            if is_transposed { Shape { rows: board.cols, cols: board.rows } } else { board };
        let cells = std::array::from_fn(|number| match board.cell(number) {
            cell if is_transposed => shape.number(Cell::new(cell.col(), cell.row())) as u8,
            _ => number as u8,
        });
        Self { shape, cells, gap, groups: Vec::new(), tables: [const { None }; N] }
    }

    fn cell(&self, on_board: usize) -> usize {
        self.cells[on_board].into()
    }

    /// The label of a move between two cells of the board.
    pub(super) fn label(&self, from: usize, to: usize) -> u8 {
        border(self.shape, self.cell(from), self.cell(to)) as u8
    }

    pub(super) fn partition(&self, size: usize) -> Vec<Group> {
        partition(self.shape, self.cell(self.gap), size)
    }

    pub(super) fn set_groups(&mut self, groups: Vec<(Group, Table)>) {
        for tile in 0..self.shape.area() {
            let number = groups.iter().position(|it| it.0.cells >> self.cell(tile) & 1 == 1);
            self.tables[tile] = number.map(|number| (Arc::clone(&groups[number].1), number));
        }
        self.groups = groups;
    }

    /// The bound of a state, unless a table shows that it is a dead end.
    pub(super) fn sum<const G: usize>(&self, key: &[u8; N]) -> Option<Sum<G>> {
        let mut sum = Sum { entries: [TokenEntry::default(); G], parts: [0; G], total: 0 };
        let (mut tiles, mut gap) = ([0; N], 0);
        for (cell, &tile) in key[..self.shape.area()].iter().enumerate() {
            let (cell, name) = (self.cell(cell), self.cell(tile.into()));
            tiles[cell] = name;
            if usize::from(tile) == self.gap {
                gap = cell;
            } else if self.groups.is_empty() {
                sum.total += self.shape.distance(cell, name) as u16;
            }
        }
        for (number, (group, table)) in self.groups.iter().enumerate() {
            let (mut taken, mut order, mut count) = (0, [0; 8], 0);
            for (cell, &tile) in tiles[..self.shape.area()].iter().enumerate() {
                if group.cells >> tile & 1 == 1 {
                    (taken, order[count]) = (taken | 1 << cell, rank(group.cells, tile) as u8);
                    count += 1;
                }
            }
            sum.entries[number] = table.entry(&group.layout(taken, gap), &order[..count])?;
            sum.parts[number] = table.distance(sum.entries[number]);
            sum.total += u16::from(sum.parts[number]);
        }
        Some(sum)
    }
}
