//! Levels to test on.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::Sokoban;

pub(super) fn level(rows: &[String], metric: &str) -> Sokoban {
    puzzle_core::parse(&format!(r#"{{"board": {rows:?}, "metric": "{metric}"}}"#)).unwrap()
}

/// A room with `boxes` boxes, which were mostly pulled off their goals so that it can be solved.
/// A mirrored one is symmetric but for the player.
pub(super) fn random_rows(
    rng: &mut ChaCha8Rng,
    (rows, cols, boxes): (usize, usize, usize),
    wall_percent: RangeInclusive<usize>,
) -> Vec<String> {
    let (stride, is_mirrored) = (cols + 2, rng.random_bool(0.2));
    let twin = |at: usize| if is_mirrored { at - at % stride + cols + 1 - at % stride } else { at };
    let mut cells: Vec<usize> =
        (1..=rows).flat_map(|row| (1..=cols).map(move |col| row * stride + col)).collect();
    cells.shuffle(rng);
    let with_twins = |cells: &[usize]| -> HashSet<usize> {
        cells.iter().flat_map(|&at| [at, twin(at)]).collect()
    };
    let share = if is_mirrored { 2 } else { 1 };
    let walls = with_twins(&cells[..cells.len() * rng.random_range(wall_percent) / 100 / share]);
    cells.retain(|at| !walls.contains(at));
    let goals = with_twins(&cells[..boxes.div_ceil(share)]);
    let mut crates = goals.clone();
    if is_mirrored || rng.random_bool(0.15) {
        let mut tries = (0..50).map(|_| {
            let chosen = cells.choose_multiple(rng, boxes.div_ceil(share));
            with_twins(&chosen.copied().collect::<Vec<usize>>())
        });
        let is_central = |at: &usize| (2..rows).contains(&(at / stride));
        crates = tries
            .find(|set| {
                set.len() == goals.len() && set.iter().filter(|at| is_central(at)).count() > 1
            })
            .unwrap_or(crates);
    }
    let mut player = *cells.iter().find(|at| !crates.contains(at)).unwrap();
    for _ in 0..if is_mirrored { 0 } else { 300 } {
        let step = *[1, stride, 1_usize.wrapping_neg(), stride.wrapping_neg()].choose(rng).unwrap();
        let next = player.wrapping_add(step);
        if cells.contains(&next) && !crates.contains(&next) {
            if rng.random_bool(0.7) && crates.remove(&player.wrapping_sub(step)) {
                crates.insert(player);
            }
            player = next;
        }
    }
    let letter = |at: usize| {
        let letters = match () {
            () if !cells.contains(&at) => ['#', '#'],
            () if at == player => ['@', '+'],
            () if crates.contains(&at) => ['$', '*'],
            () => [' ', '.'],
        };
        letters[usize::from(goals.contains(&at))]
    };
    (0..rows + 2).map(|row| (0..stride).map(|col| letter(row * stride + col)).collect()).collect()
}

/// Calls `check` with each of `count` random levels in each metric, and a text that shows it.
pub(super) fn for_levels(seed: u64, count: usize, mut check: impl FnMut(&Sokoban, &str)) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    for round in 0..count {
        let shapes = [(4, 4, 3), (4, 5, 3), (5, 4, 4), (3, 7, 2), (5, 5, 2), (4, 4, 5), (8, 9, 1)];
        let rows = random_rows(&mut rng, shapes[round % shapes.len()], 0..=25);
        for metric in ["pushes", "moves"] {
            check(&level(&rows, metric), &format!("{metric}\n{}", rows.join("\n")));
        }
    }
}
