//! Games of our own. Each expected board and optimum has been checked in PuzzleScript's own engine.

mod errors;
mod limits;
mod ricochet;
mod semantics;

use puzzle_core::input::{Entry, Reader};
use puzzle_core::{Game, Options, Outcome, Plugin};
use puzzle_puzzlescript::PuzzleScript;

puzzle_core::conformance!(PuzzleScript);

/// A game with a few objects: `P`, `#`, `a`, `b` and `c` on one layer, and `g` and `m` each on its own.
/// The rows of a level are parted by `/`.
fn source(prelude: &str, rules: &str, win: &str, level: &str) -> String {
    let objects = ["Background .", "Goal g", "Mark m", "Player P", "Wall #", "A", "B", "C"];
    let objects = objects.map(|names| format!("{names}\nblue\n\n")).concat();
    let level = level.replace('/', "\n");
    format!(
        "{prelude}\nOBJECTS\n{objects}LEGEND\nThing = A or B or C\nAnything = Thing or Goal or Mark\n\
         Q = Player and Goal\nSOUNDS\nCOLLISIONLAYERS\nBackground\nGoal\nMark\nPlayer, Wall, Thing\n\
         RULES\n{rules}\nWINCONDITIONS\n{win}\nLEVELS\n{level}\n"
    )
}

fn plugin() -> &'static Plugin {
    Plugin::find("puzzlescript").unwrap()
}

fn entries(text: &str) -> Vec<Entry> {
    Reader::new(text.as_bytes(), "game.txt", Some(plugin())).map(|level| level.load()).collect()
}

fn optimum(game: &Game) -> Option<u64> {
    match game.solve(&Options::default()).unwrap().outcome {
        Outcome::GaveUp { limit, .. } => panic!("gave up at {limit}"),
        outcome => outcome.solved().map(|solution| solution.cost),
    }
}

/// The top object of each cell, by the letter that a level has for it.
fn board(game: &Game) -> String {
    let scene = game.scene().unwrap();
    let mut rows = vec![vec!['.'; scene.cols]; scene.rows];
    for &(cell, sprite) in &scene.stamps {
        rows[cell.row()][cell.col()] = match scene.sprites[sprite].name.as_str() {
            "" | "background" => continue,
            "player" => 'P',
            "wall" => '#',
            name => name.chars().next().unwrap(),
        };
    }
    Vec::from_iter(rows.into_iter().map(String::from_iter)).join("/")
}
