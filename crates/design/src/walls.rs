//! The patterns in which a layout sets its walls.

use puzzle_core::edit::CellMap;
use puzzle_core::generate::{Random, Size};
use puzzle_core::{Cell, Direction};

use crate::layout::LayoutGenerator;
use crate::letter_board::LetterBoard;

impl LayoutGenerator {
    /// A board with walls where `is_wall` says, which counts cells from within the border, and
    /// with no pieces yet.
    pub fn walled(&self, size: Size, mut is_wall: impl FnMut(usize, usize) -> bool) -> LetterBoard {
        LetterBoard::new(CellMap::new(size, |cell| {
            let is_free = self.is_inner(size, cell)
                && !is_wall(cell.row() - self.border, cell.col() - self.border);
            if is_free { self.free } else { self.wall }
        }))
    }

    /// Each cell is a wall this many times in a hundred.
    pub fn noise(&self, size: Size, density: usize, random: &mut Random) -> LetterBoard {
        let walls = self.walled(size, |_, _| random.percent(density));
        self.furnished(walls, random)
    }

    /// One corridor that winds to and fro over the whole board: about the longest way there is.
    pub fn serpent(&self, size: Size, random: &mut Random) -> LetterBoard {
        let (inner, width, is_upright) =
            (self.inner(size), random.between(1, 2), random.percent(50));
        let walls = self.walled(size, |row, col| {
            let (across, along, length) =
                if is_upright { (col, row, inner.rows) } else { (row, col, inner.cols) };
            let to_gap = if across / (width + 1) % 2 == 0 { length - 1 - along } else { along };
            across % (width + 1) == width && to_gap >= width
        });
        self.furnished(walls, random)
    }

    /// The same along the diagonals, where the way also has about the most bends.
    pub fn stairs(&self, size: Size, random: &mut Random) -> LetterBoard {
        let (inner, width) = (self.inner(size), [2, 2, 2, 3, 4][random.below(5)]);
        let walls = self.walled(size, |row, col| {
            let to_gap = match (row + col) / (width + 1) % 2 {
                0 => row.min(inner.cols - 1 - col),
                _ => col.min(inner.rows - 1 - row),
            };
            (row + col) % (width + 1) == width && to_gap >= width / 2
        });
        self.furnished(walls, random)
    }

    /// A maze whose corridors are one or two cells wide, and which may have loops.
    pub fn maze(&self, size: Size, random: &mut Random) -> LetterBoard {
        let (inner, pitch) = (self.inner(size), random.between(2, 3));
        // The plan has rooms on even rows and columns, and the walls between them on odd ones.
        let planned = |side: usize| 2 * ((side + 1) / pitch).max(1) - 1;
        let plan = dig(Size { rows: planned(inner.rows), cols: planned(inner.cols) }, random);
        let in_plan = |at: usize, side: usize| {
            (2 * (at / pitch) + usize::from(at % pitch == pitch - 1)).min(side - 1)
        };
        let walls = self.walled(size, |row, col| {
            let Size { rows, cols } = plan.size();
            !plan[Cell::new(in_plan(row, rows), in_plan(col, cols))]
        });
        self.furnished(walls, random)
    }
}

/// Digs depth first from room to room. It returns whether each cell is dug.
fn dig(size: Size, random: &mut Random) -> CellMap<bool> {
    let loops = [0, 0, 5, 20][random.below(4)];
    let mut plan = CellMap::new(size, |_| false);
    let mut trail = vec![Cell::new(0, 0)];
    while let Some(&room) = trail.last() {
        plan[room] = true;
        let mut directions = Direction::ALL;
        random.shuffle(&mut directions);
        let onward = directions.into_iter().find(|&direction| {
            let next = room.steps(direction, 2);
            plan.contains(next) && !plan[next]
        });
        match onward {
            Some(direction) => {
                plan[room.step(direction)] = true;
                trail.push(room.steps(direction, 2));
            }
            None => drop(trail.pop()),
        }
    }
    for door in plan.cells().filter(|cell| (cell.row() + cell.col()) % 2 == 1) {
        if random.percent(loops) {
            plan[door] = true;
        }
    }
    plan
}
