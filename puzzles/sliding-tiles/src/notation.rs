//! Reads moves as people write them: `up left`, `UL`, `U2L3`, or the numbers of the tiles that slide.
//! Some write the way that the gap goes, which is the opposite one.

use puzzle_core::Direction;
use puzzle_core::input::printable;
use puzzle_core::notation::{path, words};

use crate::rules::{SlidingTiles, Tiles};
use crate::shape::MAX_SIDE;

pub(crate) fn read(puzzle: &SlidingTiles, text: &str) -> Result<Vec<String>, String> {
    let words: Vec<&str> = words(text).iter().flat_map(|word| word.split(',')).collect();
    if let Ok(tiles) = words.iter().map(|word| word.parse()).collect::<Result<Vec<u8>, _>>() {
        return Ok(by_tiles(puzzle, &tiles));
    }
    let has_letters = text.contains(char::is_alphabetic);
    let mut moves: Vec<Direction> = Vec::new();
    // Among words, an arrow only stands between two moves.
    for word in words.iter().flat_map(|word| word.split(|c| c == '→' && has_letters)) {
        moves.extend(path(word).ok_or_else(|| {
            let shown: String = word.chars().take(40).collect();
            let shown = printable(&shown);
            format!("`{shown}` is not a move; write directions, as in `up left` or `U2L`, or the tiles that slide")
        })?);
    }
    let opposites: Vec<Direction> = moves.iter().map(|it| it.opposite()).collect();
    let solves = |moves: &[Direction]| {
        let play = |tiles: Tiles, &direction: &Direction| tiles.slid(direction, puzzle.shape);
        moves.iter().try_fold(puzzle.start, play) == Some(puzzle.goal)
    };
    let meant = if !solves(&moves) && solves(&opposites) { opposites } else { moves };
    Ok(meant.iter().map(ToString::to_string).collect())
}

/// A tile in line with the gap pushes those between. Any other keeps its number, which is no move.
fn by_tiles(puzzle: &SlidingTiles, numbers: &[u8]) -> Vec<String> {
    let (mut tiles, mut names) = (puzzle.start, Vec::new());
    for &number in numbers {
        let push = |way: Direction| {
            let states = std::iter::successors(Some(tiles), |it| it.slid(way, puzzle.shape));
            let mut pushes = states.enumerate().take(MAX_SIDE).skip(1);
            pushes.find(|(_, it)| Some(it.gap()) == tiles.find(number)).map(|it| (way, it))
        };
        match Direction::ALL.into_iter().find_map(push) {
            Some((way, (count, after))) => {
                names.extend(std::iter::repeat_n(way.to_string(), count));
                tiles = after;
            }
            None => names.push(number.to_string()),
        }
    }
    names
}
