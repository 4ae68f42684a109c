//! The flood fill behind [`Floor::distances`].

use crate::{Cell, Floor};

impl Floor {
    /// For each cell, by its [index](Self::index), the fewest steps over free cells from the nearest
    /// of `sources`; or `u32::MAX`, if there is no way. It suits a lower bound, or a spreading fire.
    pub fn distances(&self, sources: impl IntoIterator<Item = Cell>) -> Vec<u32> {
        flood(self, sources.into_iter().filter(|&cell| self.is_free(cell)).collect())
    }
}

fn flood(floor: &Floor, sources: Vec<Cell>) -> Vec<u32> {
    // A wall after each row, and a row of walls above and below, spare the tests for the edge.
    let (cols, stride) = (floor.cols(), floor.cols() + 1);
    let mut is_dry = vec![0_u8; (floor.rows() + 2) * stride];
    for (padded, row) in is_dry[stride..].chunks_mut(stride).zip(floor.free.chunks(cols)) {
        padded[..cols].copy_from_slice(row);
    }
    let mut distances = vec![u32::MAX; floor.cell_count()];
    let mut layer: Vec<Cell> = sources;
    let place = |cell: Cell| (cell.row() + 1) * stride + cell.col();
    layer.retain(|&cell| std::mem::take(&mut is_dry[place(cell)]) != 0);

    let (mut next, mut count, mut distance) = (Vec::new(), layer.len(), 0);
    while count > 0 {
        if next.len() <= 4 * count {
            next.resize(4 * count + 1, Cell::new(0, 0));
        }
        let mut next_count = 0;
        for &cell in &layer[..count] {
            distances[floor.index(cell)] = distance;
            let at = place(cell);
            for (near, down, right) in
                [(at - stride, -1, 0), (at + 1, 0, 1), (at + stride, 1, 0), (at - 1, 0, -1)]
            {
                // The cell is written in any case, since a branch here could not be predicted.
                next[next_count] = cell.offset(down, right);
                next_count += usize::from(std::mem::take(&mut is_dry[near]));
            }
        }
        std::mem::swap(&mut layer, &mut next);
        (count, distance) = (next_count, distance + 1);
    }
    distances
}
