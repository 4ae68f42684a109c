//! The generator for a board of walls and a few lettered pieces.

use super::sketch::Sketch;
use super::{Generator, Random, Size};
use crate::grid::{Cell, Direction};

/// The letters of a plain grid puzzle, whose spec needs only a `board`. They are all that it takes
/// to make its boards.
///
/// ```
/// # use puzzle_core::Layout;
/// // Floor, walls, and one each of `S` and `G`.
/// const MAZE: Layout = Layout::new('.', '#').pieces("SG");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub(crate) free: u8,
    pub(crate) wall: u8,
    pub(crate) pieces: &'static str,
    /// The thickness of the wall around the board.
    border: usize,
}

impl Layout {
    /// A board of free cells and walls.
    ///
    /// # Panics
    ///
    /// If a letter is not ASCII. In a registration, that stops the build.
    pub const fn new(free: char, wall: char) -> Self {
        assert!(free.is_ascii() && wall.is_ascii(), "a board's letters are ASCII");
        Self { free: free as u8, wall: wall as u8, pieces: "", border: 0 }
    }

    /// Each of these letters goes on a cell of its own. Write a letter twice to have it twice.
    ///
    /// # Panics
    ///
    /// If a letter is not ASCII.
    #[must_use]
    pub const fn pieces(self, pieces: &'static str) -> Self {
        assert!(pieces.is_ascii(), "a board's letters are ASCII");
        Self { pieces, ..self }
    }

    /// The outermost cells are all walls.
    #[must_use]
    pub const fn bordered(self) -> Self {
        Self { border: 1, ..self }
    }

    /// The part of a board that is within its border.
    fn inner(&self, size: Size) -> Size {
        let within = |side: usize| side.saturating_sub(2 * self.border);
        Size { rows: within(size.rows), cols: within(size.cols) }
    }

    pub(crate) fn is_inner(&self, size: Size, cell: Cell) -> bool {
        let within = |at: usize, side: usize| at >= self.border && at + self.border < side;
        within(cell.row(), size.rows) && within(cell.col(), size.cols)
    }

    fn inner_cell(&self, size: Size, random: &mut Random) -> Cell {
        let cell = random.cell(self.inner(size));
        Cell::new(cell.row() + self.border, cell.col() + self.border)
    }

    pub(crate) fn is_piece(&self, letter: u8) -> bool {
        letter != self.free && letter != self.wall
    }

    /// The walls that may be removed.
    pub(crate) fn inner_walls(&self, sketch: &Sketch) -> Vec<Cell> {
        let is_wanted =
            |&cell: &Cell| sketch[cell] == self.wall && self.is_inner(sketch.size(), cell);
        sketch.cells().filter(is_wanted).collect()
    }

    /// A board with walls where `is_wall` says, which counts cells from within the border, and
    /// with no pieces yet.
    fn walled(&self, size: Size, mut is_wall: impl FnMut(usize, usize) -> bool) -> Sketch {
        Sketch::new(size, |cell| {
            let is_free = self.is_inner(size, cell)
                && !is_wall(cell.row() - self.border, cell.col() - self.border);
            if is_free { self.free } else { self.wall }
        })
    }

    /// Puts the pieces anywhere, or now and then in the corners, which are far apart and which
    /// chance alone would seldom pick.
    fn furnished(&self, mut sketch: Sketch, random: &mut Random) -> Sketch {
        let (size, likes_corners) = (sketch.size(), random.percent(25));
        for piece in self.pieces.bytes() {
            let mut end = |side: usize| [self.border, side - 1 - self.border][random.below(2)];
            let corner = Cell::new(end(size.rows), end(size.cols));
            let mut cell = if likes_corners { corner } else { self.inner_cell(size, random) };
            while self.is_piece(sketch[cell]) {
                cell = self.inner_cell(size, random);
            }
            sketch[cell] = piece;
        }
        sketch
    }

    /// Each cell is a wall this many times in a hundred.
    pub(crate) fn noise(&self, size: Size, density: usize, random: &mut Random) -> Sketch {
        let walls = self.walled(size, |_, _| random.percent(density));
        self.furnished(walls, random)
    }

    /// One corridor that winds to and fro over the whole board: about the longest way there is.
    pub(crate) fn serpent(&self, size: Size, random: &mut Random) -> Sketch {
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
    pub(crate) fn stairs(&self, size: Size, random: &mut Random) -> Sketch {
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
    pub(crate) fn maze(&self, size: Size, random: &mut Random) -> Sketch {
        let (inner, pitch) = (self.inner(size), random.between(2, 3));
        // The plan has rooms on even rows and columns, and the walls between them on odd ones.
        let planned = |side: usize| 2 * ((side + 1) / pitch).max(1) - 1;
        let plan = dig(Size { rows: planned(inner.rows), cols: planned(inner.cols) }, random);
        let in_plan = |at: usize, side: usize| {
            (2 * (at / pitch) + usize::from(at % pitch == pitch - 1)).min(side - 1)
        };
        let walls = self.walled(size, |row, col| {
            let Size { rows, cols } = plan.size();
            plan[Cell::new(in_plan(row, rows), in_plan(col, cols))] == SOLID
        });
        self.furnished(walls, random)
    }

    /// Swaps a piece, if there is one, with any other cell.
    pub(crate) fn move_piece(&self, sketch: &mut Sketch, random: &mut Random) {
        let pieces: Vec<Cell> =
            sketch.cells().filter(|&cell| self.is_piece(sketch[cell])).collect();
        if let Some(&piece) = random.pick(&pieces) {
            sketch.swap(piece, self.inner_cell(sketch.size(), random));
        }
    }
}

const SOLID: u8 = 1;
const DUG: u8 = 0;

/// Digs depth first from room to room.
fn dig(size: Size, random: &mut Random) -> Sketch {
    let loops = [0, 0, 5, 20][random.below(4)];
    let mut plan = Sketch::new(size, |_| SOLID);
    let mut trail = vec![Cell::new(0, 0)];
    while let Some(&room) = trail.last() {
        plan[room] = DUG;
        let mut directions = Direction::ALL;
        random.shuffle(&mut directions);
        let onward = directions.into_iter().find(|&direction| {
            let next = room.steps(direction, 2);
            next.row() < size.rows && next.col() < size.cols && plan[next] == SOLID
        });
        match onward {
            Some(direction) => {
                plan[room.step(direction)] = DUG;
                trail.push(room.steps(direction, 2));
            }
            None => drop(trail.pop()),
        }
    }
    for door in plan.cells().filter(|cell| (cell.row() + cell.col()) % 2 == 1) {
        if random.percent(loops) {
            plan[door] = DUG;
        }
    }
    plan
}

impl Generator for Layout {
    type Draft = Sketch;

    fn default_size(&self) -> Size {
        Size::square(10)
    }

    fn check_size(&self, size: Size) -> Result<(), String> {
        let needed = self.pieces.len().max(1);
        if self.inner(size).area() >= needed {
            return Ok(());
        }
        let place = if self.border > 0 { " inside its border of walls" } else { "" };
        Err(format!("it needs at least {}{place}", puzzle_input::wording::counted(needed, "cell")))
    }

    fn draft(&self, size: Size, random: &mut Random) -> Sketch {
        // On a large board, small changes would take too long to build a maze.
        if size.area() > 400 && random.percent(50) {
            return self.maze(size, random);
        }
        let density = random.below(40);
        self.noise(size, density, random)
    }

    fn tweak(&self, sketch: &mut Sketch, random: &mut Random) {
        if !self.pieces.is_empty() && random.percent(15) {
            return self.move_piece(sketch, random);
        }
        let size = sketch.size();
        for _ in 0..random.between(1, 2 + size.area() / 400) {
            let cell = self.inner_cell(size, random);
            let neighbour = cell.step(Direction::ALL[random.below(4)]);
            if self.is_inner(size, neighbour)
                && sketch[neighbour] != sketch[cell]
                && random.percent(40)
            {
                sketch.swap(cell, neighbour);
            } else if !self.is_piece(sketch[cell]) {
                sketch[cell] = if sketch[cell] == self.wall { self.free } else { self.wall };
            }
        }
    }
}
