//! Baekjoon 1261 and 1194, as a new author would write them: with the four required functions, and
//! then with `costs` and `dense_index` too. The rival is the usual array and queue.

use std::collections::VecDeque;

use puzzle_core::dense::{self, Bits};
use puzzle_core::{Board, Cell, Cost, Costs, Direction, Grid, Puzzle, SpecError};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::Bench;

type Rows = Vec<Vec<u8>>;

/// From corner to corner, breaking the fewest walls.
struct Walls<const OFFERS_MORE: bool>(Grid);

impl<const OFFERS_MORE: bool> Puzzle for Walls<OFFERS_MORE> {
    type Spec = Board;
    type State = Cell;
    type Move = Direction;

    fn new(board: Board) -> Result<Self, SpecError> {
        board.read("01").map(Self)
    }

    fn start(&self) -> Cell {
        Cell::new(0, 0)
    }

    fn is_goal(&self, &cell: &Cell) -> bool {
        cell == self.0.last_cell()
    }

    fn moves(&self, &cell: &Cell, mut visit: impl FnMut(Direction, Cell, Cost)) {
        for direction in Direction::ALL {
            let next = cell.step(direction);
            if let Some(letter) = self.0.get(next) {
                visit(direction, next, Cost::from(letter == '1'));
            }
        }
    }

    fn costs(&self) -> Costs {
        if OFFERS_MORE { Costs::ZeroOne } else { Costs::Any }
    }

    fn dense_index(&self) -> Option<(usize, impl Fn(&Cell) -> usize)> {
        dense::index(&self.0).filter(|_| OFFERS_MORE)
    }
}

/// To any exit, with keys and doors.
struct Keys<const OFFERS_MORE: bool>(Grid, Cell);

impl<const OFFERS_MORE: bool> Puzzle for Keys<OFFERS_MORE> {
    type Spec = Board;
    type State = (Cell, u8);
    type Move = Direction;

    fn new(board: Board) -> Result<Self, SpecError> {
        let grid = board.read(".#01abcdefABCDEF")?;
        grid.find_one('0').map(|start| Self(grid, start))
    }

    fn start(&self) -> (Cell, u8) {
        (self.1, 0)
    }

    fn is_goal(&self, &(cell, _): &(Cell, u8)) -> bool {
        self.0.get(cell) == Some('1')
    }

    fn moves(
        &self,
        &(cell, keys): &(Cell, u8),
        mut visit: impl FnMut(Direction, (Cell, u8), Cost),
    ) {
        for direction in Direction::ALL {
            let next = cell.step(direction);
            match self.0.get(next) {
                None | Some('#') => {}
                Some(door @ 'A'..='F') if keys >> (door as u8 - b'A') & 1 == 0 => {}
                Some(key @ 'a'..='f') => {
                    visit(direction, (next, keys | 1 << (key as u8 - b'a')), 1)
                }
                Some(_) => visit(direction, (next, keys), 1),
            }
        }
    }

    fn costs(&self) -> Costs {
        if OFFERS_MORE { Costs::Unit } else { Costs::Any }
    }

    fn dense_index(&self) -> Option<(usize, impl Fn(&(Cell, u8)) -> usize)> {
        dense::index((&self.0, Bits(6))).filter(|_| OFFERS_MORE)
    }
}

fn neighbours(row: usize, col: usize) -> [(usize, usize); 4] {
    [(row.wrapping_sub(1), col), (row, col + 1), (row + 1, col), (row, col.wrapping_sub(1))]
}

fn walls_by_hand(board: &Rows) -> Option<Cost> {
    let (rows, cols, cells) = (board.len(), board[0].len(), board.concat());
    let (mut best, mut queue) = (vec![u32::MAX; rows * cols], VecDeque::from([(0_u16, 0_u16)]));
    best[0] = 0;
    while let Some((row, col)) = queue.pop_front() {
        let (row, col) = (usize::from(row), usize::from(col));
        let spent = best[row * cols + col];
        if (row, col) == (rows - 1, cols - 1) {
            return Some(spent.into());
        }
        for (row, col) in
            neighbours(row, col).into_iter().filter(|cell| cell.0 < rows && cell.1 < cols)
        {
            let (at, next) = (row * cols + col, (row as u16, col as u16));
            let cost = u32::from(cells[at] == b'1');
            if spent + cost < best[at] {
                best[at] = spent + cost;
                if cost == 0 { queue.push_front(next) } else { queue.push_back(next) }
            }
        }
    }
    None
}

fn keys_by_hand(board: &Rows) -> Option<Cost> {
    let (rows, cols, cells) = (board.len(), board[0].len(), board.concat());
    let start = cells.iter().position(|&letter| letter == b'0')?;
    let mut seen = vec![false; 64 * rows * cols];
    let mut queue = VecDeque::from([((start / cols) as u8, (start % cols) as u8, 0_u8, 0_u32)]);
    seen[start] = true;
    while let Some((row, col, keys, spent)) = queue.pop_front() {
        let near = neighbours(row.into(), col.into()).into_iter();
        for (row, col) in near.filter(|cell| cell.0 < rows && cell.1 < cols) {
            let keys = match cells[row * cols + col] {
                b'1' => return Some(Cost::from(spent) + 1),
                b'#' => continue,
                door @ b'A'..=b'F' if keys >> (door - b'A') & 1 == 0 => continue,
                key @ b'a'..=b'f' => keys | 1 << (key - b'a'),
                _ => keys,
            };
            let at = (usize::from(keys) * rows + row) * cols + col;
            if !seen[at] {
                seen[at] = true;
                queue.push_back((row as u8, col as u8, keys, spent + 1));
            }
        }
    }
    None
}

/// A square of which so many cells in a hundred are walls, with some pieces on cells of their own.
fn random(side: usize, letters: [u8; 2], walls: u32, pieces: &[u8], rng: &mut ChaCha8Rng) -> Rows {
    let mut cell = || letters[usize::from(rng.random_ratio(walls, 100))];
    let mut rows: Rows = (0..side).map(|_| (0..side).map(|_| cell()).collect()).collect();
    for (row, &piece) in (0..side).cycle().step_by(7).zip(pieces) {
        rows[row][rng.random_range(0..side)] = piece;
    }
    rows
}

fn compare<P: Puzzle<Spec = Board>>(
    bench: &Bench,
    name: &str,
    boards: &[Rows],
    by_hand: fn(&Rows) -> Option<Cost>,
) {
    let load = |rows: &Rows| P::new(String::from_utf8_lossy(&rows.join(&b'\n')).as_ref().into());
    let puzzles: Vec<P> = boards.iter().map(load).collect::<Result<_, _>>().expect("they load");
    bench.run(name, &puzzles, None, [Some(&|| boards.iter().map(by_hand).collect()), None]);
}

pub(crate) fn run(bench: &Bench) {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let boards =
        Vec::from_iter((0..1000).map(|at| random(100, *b"01", 30 + at % 41, b"", &mut rng)));
    compare::<Walls<false>>(bench, "maze 1261, four functions", &boards, walls_by_hand);
    compare::<Walls<true>>(bench, "maze 1261, costs and dense index", &boards, walls_by_hand);

    let pieces = b"0abcdefABCDEFABCDEF1";
    let boards =
        Vec::from_iter((0..200).map(|at| random(50, *b".#", 10 + at % 26, pieces, &mut rng)));
    compare::<Keys<false>>(bench, "maze 1194, four functions", &boards, keys_by_hand);
    compare::<Keys<true>>(bench, "maze 1194, costs and dense index", &boards, keys_by_hand);
}
