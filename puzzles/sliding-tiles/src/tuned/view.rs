//! One lower bound: the sum of the pattern databases for the board, or for its transpose. Until those
//! are built, it is the sum of the Manhattan distances.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use puzzle_core::Cell;
use puzzle_core::bits::ones;
use puzzle_core::tuned::{TokenDatabase, TokenEntry};

use super::groups::{Group, Layout, bits, border, partition, rank};
use crate::shape::Shape;

pub(super) type Table = Arc<TokenDatabase<Layout>>;

/// There are 2 to this power of recent distances.
const RECENT_BITS: u32 = 15;

pub(super) struct View<const N: usize> {
    shape: Shape,
    /// For each cell of the board, which it is in this view. That also renames the tiles.
    cells: [u8; N],
    /// Where the gap ends, on the board.
    gap: usize,
    groups: Vec<(Group, Table)>,
    /// For each tile, the table of its group and the number of that.
    pub(super) tables: [Option<(Table, usize)>; N],
    /// For [`guess`](Self::guess), by a hash: a group's number and its cells, above its distance.
    recent: OnceLock<Vec<AtomicU64>>,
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
        Self {
            shape,
            cells,
            gap,
            groups: Vec::new(),
            tables: [const { None }; N],
            recent: OnceLock::new(),
        }
    }

    fn cell(&self, on_board: usize) -> usize {
        self.cells[on_board].into()
    }

    /// The label of a move between two cells of the board.
    pub(super) fn label(&self, from: usize, to: usize) -> u8 {
        border(self.shape, self.cell(from), self.cell(to)) as u8
    }

    pub(super) fn has_tables(&self) -> bool {
        !self.groups.is_empty()
    }

    pub(super) fn partition(&self, size: usize) -> Vec<Group> {
        partition(self.shape, self.cell(self.gap), size)
    }

    pub(super) fn set_groups(&mut self, groups: Vec<(Group, Table)>) {
        for tile in 0..self.shape.area() {
            let number = groups.iter().position(|group| group.0.cells >> self.cell(tile) & 1 == 1);
            self.tables[tile] = number.map(|number| (Arc::clone(&groups[number].1), number));
        }
        (self.groups, self.recent) = (groups, OnceLock::new());
    }

    /// The bound of a state, unless a table shows that it is a dead end.
    pub(super) fn sum<const G: usize>(&self, key: &[u8; N]) -> Option<Sum<G>> {
        let mut sum = Sum { entries: [TokenEntry::default(); G], parts: [0; G], total: 0 };
        let cells = self.cells_of_tiles(key);
        let gap = self.cell(self.gap);
        if self.groups.is_empty() {
            let tiles = (0..self.shape.area()).filter(|&tile| tile != gap);
            sum.total =
                tiles.map(|tile| self.shape.distance(cells[tile].into(), tile) as u16).sum();
        }
        for (number, (_, table)) in self.groups.iter().enumerate() {
            sum.entries[number] = self.entry(number, &cells, cells[gap].into())?;
            sum.parts[number] = table.distance(sum.entries[number]);
            sum.total += u16::from(sum.parts[number]);
        }
        Some(sum)
    }

    /// About the sum of the tables, and several times as fast. It overlooks where the gap is, so the
    /// states of a beam, which are much alike, have most of their parts in common.
    pub(super) fn guess(&self, key: &[u8; N]) -> u64 {
        let cells = self.cells_of_tiles(key);
        let empty = || (0..1 << RECENT_BITS).map(|_| AtomicU64::new(0)).collect();
        let recent = self.recent.get_or_init(empty);
        let part = |(number, (group, table)): (usize, &(Group, Table))| {
            let places = || ones(group.cells.into()).map(|tile| cells[tile % N]);
            let name = places().fold(1, |name, cell| name << 5 | u64::from(cell));
            let name = name << 3 | number as u64;
            let slot =
                &recent[(name.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - RECENT_BITS)) as usize];
            if slot.load(Relaxed) >> 8 != name {
                let gap = group.open_cell(bits(places().map(usize::from)));
                let distance =
                    self.entry(number, &cells, gap).map_or(u8::MAX, |entry| table.distance(entry));
                slot.store(name << 8 | u64::from(distance), Relaxed);
            }
            slot.load(Relaxed) & 0xff
        };
        self.groups.iter().enumerate().map(part).sum()
    }

    /// The cell of each tile, both as this view names them.
    #[inline]
    fn cells_of_tiles(&self, key: &[u8; N]) -> [u8; N] {
        let mut cells = [0; N];
        for (&tile, &cell) in key[..self.shape.area()].iter().zip(&self.cells) {
            cells[usize::from(self.cells[usize::from(tile) % N]) % N] = cell;
        }
        cells
    }

    fn entry(&self, number: usize, cells: &[u8; N], gap: usize) -> Option<TokenEntry> {
        let (group, table) = &self.groups[number];
        let places = || ones(group.cells.into()).map(|tile| usize::from(cells[tile]));
        let (taken, mut order) = (bits(places()), [0; 8]);
        for (tile, cell) in (0..).zip(places()) {
            order[rank(taken, cell)] = tile;
        }
        table.entry(&group.layout(taken, gap), &order[..taken.count_ones() as usize])
    }
}
