//! Reads moves as people write them: `b:ddr`, `b:d2r`, `bDDR` or `b down down right`.

use puzzle_core::notation::{self, shown, words};
use puzzle_core::{Cost, Direction};

use crate::rules::{Move, SlidingBlocks};
use crate::spec::Metric;

/// A piece, by its number, and its path.
type Written = (usize, Vec<Direction>);

pub(crate) fn read(puzzle: &SlidingBlocks, text: &str) -> Result<Vec<String>, String> {
    // A comma or a bracket may be the name of a piece.
    let exact = parse(puzzle, &text.split_whitespace().collect::<Vec<&str>>());
    let written = exact.or_else(|_| parse(puzzle, &words(text)))?;
    let (mut anchors, mut names) = (puzzle.start.clone(), Vec::new());
    for (piece, whole) in written {
        for path in whole.chunk_by(|last, next| puzzle.metric.allows_after(last, next)) {
            let (owners, from) = (puzzle.owners(&anchors), anchors.0[piece]);
            let step = |at: puzzle_core::Cell, &way: &Direction| {
                Some(at.step(way)).filter(|&to| puzzle.fits(piece, to, &owners))
            };
            // The rules name a move by one shortest path. One that is blocked keeps its own.
            let to = path.iter().try_fold(from, step).filter(|&to| to != from);
            let known = puzzle
                .reach(piece, from, &owners, puzzle.metric)
                .into_iter()
                .find(|reached| Some(reached.0) == to);
            let path = known.map_or_else(|| path.to_vec(), |(_, path)| path);
            names.push(Move { piece: puzzle.pieces[piece].name.clone(), path }.to_string());
            anchors.0[piece] = to.unwrap_or(from);
        }
    }
    Ok(names)
}

fn parse(puzzle: &SlidingBlocks, words: &[&str]) -> Result<Vec<Written>, String> {
    let named = |name: &str| {
        let find = |name: &str| puzzle.pieces.iter().position(|piece| *piece.name == *name);
        find(name).or_else(|| find(&name.to_uppercase())).or_else(|| find(&name.to_lowercase()))
    };
    let starts_move = |word: &str| {
        let mut cuts = (1..=word.len().min(64)).rev().filter_map(|at| word.split_at_checked(at));
        cuts.find_map(|(name, rest)| {
            Some((named(name)?, notation::path(rest.trim_start_matches([':', '-', '=']))?))
        })
    };
    let mut moves: Vec<Written> = Vec::new();
    for word in words {
        // `d` is a direction after the name of a piece, and else it may be a piece itself.
        let is_waiting = moves.last().is_some_and(|(_, path)| path.is_empty());
        let is_long_direction = word.chars().count() > 1 && notation::direction(word).is_some();
        let started = starts_move(word).filter(|_| !is_waiting && !is_long_direction);
        match (started, moves.last_mut().zip(notation::path(word))) {
            (Some(started), _) => moves.push(started),
            (None, Some(((_, path), more))) => path.extend(more),
            (None, None) => return Err(unreadable(word)),
        }
    }
    match moves.pop_if(|(_, path)| path.is_empty()) {
        Some((piece, _)) => Err(unreadable(&puzzle.pieces[piece].name)),
        None => Ok(moves),
    }
}

fn unreadable(word: &str) -> String {
    format!("`{}` is not a piece of this board and its path, as in `A:d` or `b:ddr`", shown(word))
}

/// What some moves come to in each metric. In any but their own, those that can be one move are.
pub(crate) fn counts(own: Metric, moves: &[Move]) -> Vec<(&'static str, Cost)> {
    let steps: Vec<(&str, Direction)> = moves
        .iter()
        .flat_map(|Move { piece, path }| path.iter().map(|&way| (&**piece, way)))
        .collect();
    let count = |metric: Metric| match metric == own {
        true => moves.len(),
        false => steps.chunk_by(|a, b| a.0 == b.0 && metric.allows_after(a.1, b.1)).count(),
    };
    [Metric::Moves, Metric::Steps, Metric::Slides]
        .map(|metric| (metric.name(), count(metric) as Cost))
        .into()
}
