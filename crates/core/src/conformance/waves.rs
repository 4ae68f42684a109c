//! The promise of a puzzle's table of [`Waves`](crate::tuned::Waves): that it has the same moves.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use puzzle_grid::Cell;

use super::fault::{Fault, require};
use super::survey::MAX_STATES;
use crate::engine::{Cost, Place};
use crate::puzzle::{AnyPuzzle, AnyState, WaveRequest};

const SAME: &str = "the waves have the moves and the goals of the rules";

/// Follows the rules from the starts, and compares them with the table in the first state of each place.
/// They may differ in a move to a place that was reached before, or straight back.
pub(super) fn check(puzzle: &dyn AnyPuzzle, request: &WaveRequest<'_>) -> Result<(), Fault> {
    let place_of = |state: &AnyState| (request.place)(state.as_any());
    let mut states: Vec<(AnyState, Option<Cell>)> =
        puzzle.starts().into_iter().map(|(start, _)| (start, None)).collect();
    let mut queue: BinaryHeap<_> = (0..states.len()).map(|at| Reverse((0, at))).collect();
    let mut reached: HashSet<Place> = HashSet::new();
    while let Some(Reverse((so_far, at))) = queue.pop().filter(|_| reached.len() < MAX_STATES) {
        let (state, came_from) = states[at].clone();
        let (place, is_goal) = (place_of(&state), puzzle.is_goal(&state));
        if !reached.insert(place) {
            continue;
        }
        let agree = request.waves.is_goal(place) == is_goal;
        require!(agree, SAME, "only one of them has a goal in state {state:?}");
        if is_goal {
            continue;
        }
        let is_new = |end: &Place| !reached.contains(end) && Some(end.cell) != came_from;
        let edges: Vec<(Place, Cost)> = request.waves.edges(place, so_far).collect();
        let mut moves: Vec<(Place, Cost)> = Vec::new();
        for (name, next, cost) in puzzle.named_moves(&state) {
            let end = place_of(&next);
            let agree = edges.contains(&(end, cost)) || !is_new(&end);
            require!(
                agree,
                SAME,
                "the table lacks `{name}`, at the cost {cost}, in state {state:?}"
            );
            moves.push((end, cost));
            queue.push(Reverse((so_far.saturating_add(cost), states.len())));
            states.push((next, Some(place.cell)));
        }
        for edge @ (Place { cell, plane }, cost) in edges {
            require!(
                moves.contains(&edge) || !is_new(&edge.0),
                SAME,
                "in state {state:?}, only the table has a move of cost {cost} to {cell} in plane {plane}"
            );
        }
    }
    Ok(())
}
