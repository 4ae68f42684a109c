//! Reads moves as people write them: `up left`, `UL`, `U2L3`, or the numbers of the tiles that slide.
//! Some write the way that the gap goes, which is the opposite one.

use puzzle_core::Direction;
use puzzle_core::notation::{path, shown, words};

use crate::rules::{GAP, SlidingTiles};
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
            let word = shown(word);
            format!("`{word}` is not a move; write directions, as in `up left` or `U2L`, or the tiles that slide")
        })?);
    }
    let opposites: Vec<Direction> = moves.iter().map(|way| way.opposite()).collect();
    let (of_tiles, of_gap) = (Attempt::of(puzzle, &moves), Attempt::of(puzzle, &opposites));
    if of_tiles.solves || !(of_gap.solves || of_gap.is_clearly_better_than(&of_tiles)) {
        return Ok(moves.iter().map(ToString::to_string).collect());
    }
    let mut names: Vec<String> = opposites.iter().map(ToString::to_string).collect();
    // An illegal move is blamed in the writer's own word.
    if let Some(illegal) = names.get_mut(of_gap.legal) {
        *illegal = format!("gap-{}", moves[of_gap.legal]);
    }
    Ok(names)
}

/// How far some moves get.
struct Attempt {
    /// How many can be played.
    legal: usize,
    /// The Manhattan distance of the tiles from the goal, after those.
    distance: usize,
    solves: bool,
}

impl Attempt {
    fn of(SlidingTiles { start, goal, shape, .. }: &SlidingTiles, moves: &[Direction]) -> Self {
        let (mut tiles, mut legal) = (*start, 0);
        while let Some(next) = moves.get(legal).and_then(|&way| tiles.slid(way, *shape)) {
            (tiles, legal) = (next, legal + 1);
        }
        let cells = (0..shape.area()).filter(|&cell| tiles.0[cell] != GAP);
        let distance =
            cells.filter_map(|cell| Some(shape.distance(cell, goal.find(tiles.0[cell])?))).sum();
        Self { legal, distance, solves: legal == moves.len() && distance == 0 }
    }

    /// One more legal move shows nothing: at an edge, the opposite of an illegal move is legal.
    fn is_clearly_better_than(&self, other: &Self) -> bool {
        self.legal > other.legal + 1 && self.distance <= other.distance
    }
}

/// A tile in line with the gap pushes those between. Any other keeps its number, which is no move.
fn by_tiles(puzzle: &SlidingTiles, numbers: &[u8]) -> Vec<String> {
    let (mut tiles, mut names) = (puzzle.start, Vec::new());
    for &number in numbers {
        let push = |way: Direction| {
            let states = std::iter::successors(Some(tiles), |state| state.slid(way, puzzle.shape));
            let mut pushes = states.enumerate().take(MAX_SIDE).skip(1);
            pushes
                .find(|(_, state)| Some(state.gap()) == tiles.find(number))
                .map(|state| (way, state))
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
