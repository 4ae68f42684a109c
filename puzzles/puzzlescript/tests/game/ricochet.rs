//! The rules of `ricochet` as a game, against that plugin.

use puzzle_core::{Game, Options, Plugin, Wanted};
use puzzle_ricochet as _;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};

use crate::entries;

const GAME: &str = include_str!("../../games/ricochet.txt");

/// The optimum, and how many solutions have it.
fn answer(game: &Game) -> Option<(u64, Option<String>)> {
    let mut options = Options::default();
    options.wanted = Wanted::Count;
    let solution = game.solve(&options).unwrap().outcome.solved()?;
    Some((solution.cost, solution.all.unwrap().unwrap().count().map(str::to_owned)))
}

#[test]
fn both_plugins_agree_on_random_boards() {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(28);
    let board = |round: usize| {
        let most = [4, 9, 14, 40][round % 4];
        let (rows, cols) = (rng.random_range(2..=most), rng.random_range(2..=most));
        let mut cells =
            Vec::from_iter((2..rows * cols).map(|_| if rng.random_bool(0.2) { 'D' } else { '.' }));
        cells.extend(['R', 'G']);
        cells.shuffle(&mut rng);
        Vec::from_iter(cells.chunks(cols).map(String::from_iter)).join("\n")
    };
    let boards = Vec::from_iter((0..200).map(board));
    let (rules, _) = GAME.split_once("LEVELS").unwrap();
    let levels = entries(&format!("{rules}LEVELS\n{}", boards.join("\n\n")));
    assert_eq!(levels.len(), boards.len());

    let mut solved = 0;
    for (board, level) in boards.iter().zip(levels) {
        let expected = answer(&Plugin::find("ricochet").unwrap().load(board).unwrap());
        assert_eq!(answer(&level.game.unwrap()), expected, "{board}");
        solved += usize::from(expected.is_some());
    }
    assert!((50..180).contains(&solved), "{solved}");
}
