//! Sliding tiles and sliding blocks. The rivals are the textbook searches: IDA* with Manhattan
//! distances, and BFS on a hash set in which pieces of one shape are the same.

use std::collections::HashSet;

use foldhash::fast::FixedState;
use puzzle_core::{Cost, parse};
use puzzle_sliding_blocks::SlidingBlocks;
use puzzle_sliding_tiles::SlidingTiles;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::Bench;

/// A 15-puzzle on which tile `n` ends on cell `n`. The gap is 0.
#[derive(Clone)]
struct Fifteen([u8; 16]);

fn distance(one: usize, other: usize) -> usize {
    (one / 4).abs_diff(other / 4) + (one % 4).abs_diff(other % 4)
}

fn neighbours(cell: usize) -> impl Iterator<Item = usize> {
    let cells = [cell.wrapping_sub(4), cell.wrapping_sub(1), cell + 1, cell + 4];
    cells.into_iter().filter(move |&other| other < 16 && distance(cell, other) == 1)
}

impl Fifteen {
    fn scrambled(slides: usize, rng: &mut ChaCha8Rng) -> Self {
        let (mut tiles, mut gap) = (std::array::from_fn(|cell| cell as u8), 0);
        for _ in 0..slides {
            let next = *neighbours(gap)
                .collect::<Vec<usize>>()
                .choose(rng)
                .expect("a cell has neighbours");
            tiles.swap(std::mem::replace(&mut gap, next), next);
        }
        Self(tiles)
    }

    fn by_hand(mut self) -> Option<Cost> {
        let gap = self.0.iter().position(|&tile| tile == 0)?;
        let bound: usize =
            (0..16).filter(|&at| at != gap).map(|at| distance(at, self.0[at].into())).sum();
        (bound..).step_by(2).find(|&most| self.dive(gap, gap, bound, most)).map(|cost| cost as Cost)
    }

    fn dive(&mut self, gap: usize, last: usize, bound: usize, left: usize) -> bool {
        bound == 0
            || neighbours(gap).filter(|&from| from != last).any(|from| {
                let tile = self.0[from];
                let bound = bound + distance(gap, tile.into()) - distance(from, tile.into());
                (self.0[gap], self.0[from]) = (tile, 0);
                let is_solved = bound < left && self.dive(from, gap, bound, left - 1);
                (self.0[gap], self.0[from]) = (0, tile);
                is_solved
            })
    }
}

/// Klotski in steps. A piece is its cells, as bits of rows of 8; the large one is the first.
fn klotski_by_hand(rows: &str) -> Option<Cost> {
    const BOARD: u64 = 0x0F_0F0F_0F0F;
    const GOAL: u64 = 0x06_0600_0000;

    let cells = || {
        rows.bytes()
            .filter(|&letter| letter != b' ')
            .zip((0..20).map(|at| 1_u64 << (at / 4 * 8 + at % 4)))
    };
    let start: [u64; 10] =
        b"Xabcdefghi".map(|name| cells().filter(|cell| cell.0 == name).map(|cell| cell.1).sum());
    let (mut seen, mut layer) = (HashSet::with_hasher(FixedState::default()), vec![start]);
    for depth in 0.. {
        for pieces in std::mem::take(&mut layer) {
            if pieces[0] == GOAL {
                return Some(depth);
            }
            let free = BOARD - pieces.iter().sum::<u64>();
            for (number, &piece) in pieces.iter().enumerate() {
                for moved in [1, 8, 56, 63].map(|bits| piece.rotate_left(bits)) {
                    if moved & !(free | piece) == 0 {
                        let mut next = pieces;
                        next[number] = moved;
                        next[1..].sort_unstable();
                        layer.extend(seen.insert(next).then_some(next));
                    }
                }
            }
        }
        if layer.is_empty() {
            break;
        }
    }
    None
}

pub(crate) fn run(bench: &Bench) {
    for (name, slides, count) in [
        ("sliding-tiles 4×4, 100 random slides", 100, 200),
        ("sliding-tiles 4×4, any board", 10_000, 20),
    ] {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let all: Vec<Fifteen> = (0..count).map(|_| Fifteen::scrambled(slides, &mut rng)).collect();
        let load = |board: &Fifteen| {
            parse(&format!("goal: gap-first\nboard: {:?}", board.0)).expect("it is a board")
        };
        let boards: Vec<SlidingTiles> = all.iter().map(load).collect();
        let by_hand = || all.iter().cloned().map(Fifteen::by_hand).collect();
        bench.run(name, &boards, None, [Some(&by_hand), None]);
    }

    let all = ["aXXb aXXb ceed cfgd h..i", "aXXb aXXb feeg chid c..d"];
    let load = |rows: &&str| parse(&format!("metric: steps\nboard: [{}]", rows.replace(' ', ", ")));
    let boards: Vec<SlidingBlocks> =
        all.iter().map(|board| load(board).expect("it is a board")).collect();
    let by_hand = || all.iter().copied().map(klotski_by_hand).collect();
    bench.run("sliding-blocks 5×4, in steps", &boards, None, [Some(&by_hand), None]);
}
