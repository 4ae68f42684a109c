//! The rules, against a simulation that goes minute by minute.

use std::collections::HashMap;

use puzzle_core::{Options, Plugin, Wanted};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

puzzle_core::conformance!(puzzle_escape::Escape);

type At = (usize, usize);

fn around((row, col): At) -> [At; 4] {
    [(row.wrapping_sub(1), col), (row, col + 1), (row + 1, col), (row, col.wrapping_sub(1))]
}

/// The minutes, and the number of ways. The runner has first taken the steps of `detour`.
fn simulate(mut board: Vec<Vec<u8>>, start: At, detour: &[usize]) -> Option<(u64, u64)> {
    let has_den = board.concat().contains(&b'D');
    let letter = |board: &[Vec<u8>], (row, col): At| board.get(row)?.get(col).copied();
    let mut runners = HashMap::from([(start, 1)]);
    for minute in 0..60 {
        let before = board.clone();
        for (row, cells) in board.iter_mut().enumerate() {
            for (col, cell) in cells.iter_mut().enumerate().filter(|it| b".S".contains(it.1)) {
                let is_reached =
                    around((row, col)).iter().any(|&at| letter(&before, at) == Some(b'*'));
                *cell = if is_reached { b'*' } else { *cell };
            }
        }
        let mut saved = 0_u64;
        for (at, ways) in std::mem::take(&mut runners) {
            let steps = around(at).into_iter().enumerate();
            for (_, next) in steps.filter(|it| detour.get(minute).is_none_or(|&way| way == it.0)) {
                match letter(&board, next) {
                    Some(b'D') => saved += ways,
                    None if !has_den => saved += ways,
                    Some(b'.' | b'S') => {
                        let sum = runners.entry(next).or_insert(0_u64);
                        *sum = sum.saturating_add(ways);
                    }
                    _ => {}
                }
            }
        }
        if saved > 0 {
            return Some(((minute + 1 - detour.len()) as u64, saved));
        }
    }
    None
}

#[test]
fn the_optimum_and_the_count_are_those_of_a_simulation_even_after_lost_time() {
    let (mut rng, mut solved) = (ChaCha8Rng::seed_from_u64(1), 0);
    for round in 0..2000 {
        let (rows, cols) = (rng.random_range(1..8), rng.random_range(1..8));
        let letters = [&b"..............####*"[..], b"..............####*D", b"..#"][round % 3];
        let mut board: Vec<Vec<u8>> = (0..rows)
            .map(|_| (0..cols).map(|_| *letters.choose(&mut rng).unwrap()).collect())
            .collect();
        let start = (rng.random_range(rows / 3..=rows / 2), rng.random_range(cols / 3..=cols / 2));
        board[start.0][start.1] = b'S';
        let spec = format!(
            "board: {:?}",
            Vec::from_iter(board.iter().map(|it| String::from_utf8_lossy(it)))
        );
        let (mut game, mut detour) = (Plugin::find("escape").unwrap().load(&spec).unwrap(), vec![]);
        while !game.is_solved() && detour.len() < 3 {
            let mut options = Options::default();
            options.wanted = Wanted::Count;
            let all = game.solve(&options).unwrap().outcome.solved();
            let found = all
                .map(|all| (all.cost, all.all.unwrap().unwrap().count().unwrap().parse().unwrap()));
            assert_eq!(found, simulate(board.clone(), start, &detour), "{spec} after {detour:?}");
            solved += usize::from(found.is_some());
            let Some(choice) = game.choices().choose(&mut rng).cloned() else { break };
            game.play(&choice.name);
            detour.push(choice.gesture.direction.unwrap() as usize);
        }
    }
    assert!(solved > 1500);
}
