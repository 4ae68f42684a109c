//! Makes up boards, for `puzzle gen`: Klotski's pieces, with its goal at the bottom centre.

use puzzle_core::edit::CellMap;
use puzzle_core::generate::{AnyGenerator, Generator, Random, Size};
use puzzle_core::{Cell, sort};
use serde::ser::{Serialize, Serializer};

/// The large piece's letter, then the others'.
const LETTERS: &[u8] = b"XabcdefghijklmnopqrstuvwyzABCDEFGHIJKLMNOPQRSTUVWYZ0123456789";
const MAX_SIDE: usize = 8;

pub(crate) struct Boards {
    /// How many each has, with the large one.
    pub(crate) blocks: Option<usize>,
}

#[derive(Clone)]
pub(crate) struct Draft {
    size: Size,
    /// The large one is the first. None overlap.
    blocks: Vec<Block>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Block {
    corner: Cell,
    rows: i32,
    cols: i32,
}

impl Block {
    fn large(row: usize, col: usize) -> Self {
        Self { corner: Cell::new(row, col), rows: 2, cols: 2 }
    }

    /// The large block, anywhere but in the lowest row.
    fn any_large(size: Size, random: &mut Random) -> Self {
        Self::large(random.below(size.rows - 2), random.below(size.cols - 1))
    }

    fn covers(self, cell: Cell) -> bool {
        self.cells().any(|own| own == cell)
    }

    fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows * self.cols).map(move |at| self.corner.offset(at / self.cols, at % self.cols))
    }
}

impl Draft {
    /// Adds small blocks at random, until two cells are left or it has this `count`.
    fn fill(&mut self, count: Option<usize>, random: &mut Random) {
        let mut free = Vec::from_iter(Cell::all(self.size.rows, self.size.cols));
        free.retain(|&cell| !self.blocks.iter().any(|block| block.covers(cell)));
        while free.len() > 2 && count != Some(self.blocks.len()) {
            let later = count.map_or(0, |count| count - self.blocks.len() - 1);
            let (rows, cols) = [(1, 1), (1, 2), (1, 2), (2, 1), (2, 1)][random.below(5)];
            let block = Block { corner: free[random.below(free.len())], rows, cols };
            if block.cells().all(|cell| free.contains(&cell))
                && free.len() >= block.cells().count() + later + 2
            {
                free.retain(|&cell| !block.covers(cell));
                self.blocks.push(block);
            }
        }
    }

    fn rows(&self, blocks: &[Block]) -> Vec<String> {
        let mut board = CellMap::new(self.size, |_| '.');
        for (block, &letter) in blocks.iter().zip(LETTERS) {
            block.cells().for_each(|cell| board[cell] = char::from(letter));
        }
        board.lines()
    }
}

impl Generator for Boards {
    type Draft = Draft;

    fn default_size(&self) -> Size {
        Size { rows: 5, cols: 4 }
    }

    fn check_size(&self, size: Size) -> Result<(), String> {
        let fits = size.rows.min(size.cols) >= 3 && size.longer_side() <= MAX_SIDE;
        fits.then_some(()).ok_or_else(|| format!("a side has 3 to {MAX_SIDE} cells"))
    }

    fn draft(&self, size: Size, random: &mut Random) -> Draft {
        let mut draft = Draft { size, blocks: vec![Block::any_large(size, random)] };
        draft.fill(self.blocks, random);
        draft
    }

    fn with_pieces(&self, size: Size, count: usize) -> Result<Box<dyn AnyGenerator>, String> {
        let most = size.area() - 5;
        if !(1..=most).contains(&count) {
            return Err(format!("it has room for 1 to {most} blocks, with the large one"));
        }
        Ok(Box::new(Self { blocks: Some(count) }))
    }

    fn tweak(&self, draft: &mut Draft, random: &mut Random) {
        if random.percent(20) {
            let large = Block::any_large(draft.size, random);
            draft.blocks.remove(0);
            draft.blocks.retain(|block| !block.cells().any(|cell| large.covers(cell)));
            draft.blocks.insert(0, large);
        }
        for _ in 0..random.between(1, 3).min(draft.blocks.len() - 1) {
            draft.blocks.remove(random.between(1, draft.blocks.len() - 1));
        }
        draft.fill(self.blocks, random);
    }
}

impl Serialize for Draft {
    /// Letters go in reading order, so that one position is always written one way.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut blocks = self.blocks.clone();
        sort::ascending(&mut blocks[1..]);
        let goal = Block::large(self.size.rows - 2, self.size.cols / 2 - 1);
        serializer.collect_map([("board", self.rows(&blocks)), ("goal", self.rows(&[goal]))])
    }
}
