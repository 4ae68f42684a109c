//! What must hold of every bundled puzzle.

use std::collections::HashMap;

use puzzle_core::{Cost, Game, Options, Plugin, Wanted};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

#[test]
fn every_folder_under_puzzles_is_linked() {
    for folder in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../puzzles")).unwrap()
    {
        let name = folder.unwrap().file_name().into_string().unwrap();
        assert!(
            name.starts_with('.') || Plugin::find(&name).is_ok(),
            "name `{name}` in crates/all, in Cargo.toml and src/lib.rs"
        );
    }
}

#[test]
fn every_puzzle_describes_itself_and_draws_its_example() {
    for plugin in Plugin::all() {
        assert!(!plugin.rules().is_empty() && !plugin.notation().is_empty(), "{}", plugin.name());
        assert!(plugin.load(plugin.example()).unwrap().scene().is_some(), "{}", plugin.name());
        for (key, property) in puzzle_session::schema(plugin)["properties"].as_object().unwrap() {
            assert!(property["description"].is_string(), "{}: {key}", plugin.name());
        }
    }
}

/// A grid of up to 4 by 4, of `filler` and one each of `pieces`.
fn grid(rng: &mut ChaCha8Rng, filler: &[u8], pieces: &[u8]) -> String {
    let (rows, cols) = (rng.random_range(2..=4), rng.random_range(2..=4));
    let mut cells: Vec<u8> = (pieces.len()..rows * cols)
        .map(|_| *filler.choose(rng).unwrap())
        .chain(pieces.iter().copied())
        .collect();
    cells.shuffle(rng);
    format!("board: {:?}", cells.chunks(cols).map(String::from_utf8_lossy).collect::<Vec<_>>())
}

fn robots(rng: &mut ChaCha8Rng) -> String {
    let mut cells: Vec<[usize; 2]> = (0..12).map(|index| [index / 4, index % 4]).collect();
    cells.shuffle(rng);
    let robots: Vec<String> =
        (0..rng.random_range(2..=4)).map(|robot| format!("r{robot}: {:?}", cells[robot])).collect();
    let (runner, rule) = (["r0", "any"].choose(rng).unwrap(), rng.random_bool(0.2));
    format!(
        "size: [3, 4]\nrobots: {{{}}}\ntarget: {{robot: {runner}, at: {:?}}}\nmust_ricochet: {rule}",
        robots.join(", "),
        cells[5]
    )
}

fn rush_hour(rng: &mut ChaCha8Rng) -> String {
    let mut cells = *b"....AA..........";
    for letter in b'B'..b'F' {
        let (at, step) = (rng.random_range(0..12), *[1, 4].choose(rng).unwrap());
        if (step == 4 || at % 4 < 3) && cells[at] == b'.' && cells[at + step] == b'.' {
            (cells[at], cells[at + step]) = (letter, letter);
        }
    }
    let rows: Vec<_> = cells.chunks(4).map(String::from_utf8_lossy).collect();
    format!("board: {rows:?}\nmetric: {}", ["moves", "steps"].choose(rng).unwrap())
}

/// Adds every way on from here that costs exactly `budget`, trying each legal move in turn.
fn enumerate(
    game: &mut Game,
    budget: Cost,
    way: &mut Vec<String>,
    found: &mut HashMap<Vec<String>, Cost>,
) {
    if game.is_solved() {
        found.insert(way.clone(), game.cost());
        return;
    }
    for choice in game.choices().into_iter().filter(|choice| choice.cost <= budget) {
        game.play(&choice.name).unwrap();
        way.push(choice.name);
        enumerate(game, budget - choice.cost, way, found);
        way.pop();
        game.undo();
    }
}

#[test]
fn counts_agree_with_plain_enumeration() {
    type Maker = fn(&mut ChaCha8Rng) -> String;
    let makers: [(&str, Cost, Maker); 7] = [
        ("block-move", 5, |rng| grid(rng, b"000001", b"")),
        ("ricochet", 5, |rng| grid(rng, b"....D", b"RG")),
        ("laser", 3, |rng| grid(rng, b"....*", b"CC")),
        ("race-track", 2200, |rng| grid(rng, b"000001", b"")),
        ("marbles", 5, |rng| grid(rng, b".....#", b"RBO")),
        ("ricochet-robots", 3, robots),
        ("rush-hour", 5, rush_hour),
    ];
    let mut rng = ChaCha8Rng::seed_from_u64(8);
    for (name, most, make) in makers {
        let mut with_several = 0;
        for spec in std::iter::repeat_with(|| make(&mut rng)).take(120) {
            let Ok(mut game) = Plugin::find(name).unwrap().load(&spec) else { continue };
            let mut options = Options::default();
            options.wanted = Wanted::List(None);
            let found = game.solve(&options).unwrap().outcome.solved();
            let Some(found) = found.filter(|found| found.cost <= most) else { continue };
            let all = found.all.unwrap().unwrap();
            let mut plain = HashMap::new();
            enumerate(&mut game, found.cost, &mut Vec::new(), &mut plain);
            let listed: HashMap<Vec<String>, Cost> = all
                .iter()
                .map(|moves| (moves.into_iter().cloned().collect(), found.cost))
                .collect();
            assert_eq!(listed, plain, "{name}\n{spec}");
            assert_eq!(all.count().unwrap(), plain.len().to_string(), "{name}\n{spec}");
            with_several += usize::from(plain.len() > 1);
        }
        assert!(with_several > 3, "{name}");
    }
}
