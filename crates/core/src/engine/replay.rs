//! Turns a path of keys into moves, by playing it from the start through the puzzle's rules.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::meter::Stop;
use super::tree::Path;
use super::{HashMap, Solution};
use crate::{Cost, Puzzle};

pub(super) fn replay<P: Puzzle, K: Eq>(
    puzzle: &P,
    start: &P::State,
    path: &Path<K>,
    key: &impl Fn(&P::State) -> K,
) -> Result<Solution<P::Move>, Stop> {
    let mut solution = Solution { cost: 0, moves: Vec::with_capacity(path.keys.len()) };
    let mut state = start.clone();
    for wanted in path.keys.iter().skip(1) {
        let is_wanted = |next: &P::State| key(next) == *wanted;
        let mut cheapest: Option<(P::Move, P::State, Cost)> = None;
        let mut has_minor = false;
        puzzle.moves(&state, |r#move, next, cost| {
            if next == state {
                return;
            }
            has_minor |= puzzle.is_minor(&r#move);
            if cheapest.as_ref().is_none_or(|&(_, _, least)| cost < least) && is_wanted(&next) {
                cheapest = Some((r#move, next, cost));
            }
        });
        let lost = || {
            Stop::broken(format!(
                "the search took a step from {state:?} that `moves` does not offer"
            ))
        };
        let (next, cost) = if has_minor
            && cheapest.as_ref().is_none_or(|(r#move, ..)| !puzzle.is_minor(r#move))
        {
            let wanted_turns =
                turns(puzzle, &state).into_iter().filter(|turn| is_wanted(&turn.state));
            let turn =
                wanted_turns.min_by_key(|turn| (turn.cost, turn.moves.len())).ok_or_else(lost)?;
            solution.moves.extend(turn.moves);
            (turn.state, turn.cost)
        } else {
            let (r#move, next, cost) = cheapest.ok_or_else(lost)?;
            solution.moves.push(r#move);
            (next, cost)
        };
        solution.cost = cost.saturating_add(solution.cost);
        state = next;
    }
    if !puzzle.is_goal(&state) {
        return Err(Stop::broken(format!("the search ended at {state:?}, which is no goal")));
    }
    if solution.cost != path.cost {
        return Err(Stop::broken(format!(
            "a solution of cost {} replays at cost {}",
            path.cost, solution.cost
        )));
    }
    Ok(solution)
}

/// One real move, with the cheapest run of minor moves that leads up to it.
pub(super) struct Turn<P: Puzzle> {
    pub(super) moves: Vec<P::Move>,
    pub(super) state: P::State,
    pub(super) cost: Cost,
}

/// Every turn from `start`. A minor move that reaches a goal ends a turn too.
pub(super) fn turns<P: Puzzle>(puzzle: &P, start: &P::State) -> Vec<Turn<P>> {
    /// A state that minor moves reach, and the last of them with the index of where it began.
    type Waypoint<P> = (<P as Puzzle>::State, Option<(usize, <P as Puzzle>::Move)>);

    let mut waypoints: Vec<Waypoint<P>> = vec![(start.clone(), None)];
    let mut best: HashMap<P::State, (Cost, usize)> = HashMap::default();
    let mut queue: BinaryHeap<Reverse<((Cost, usize), usize)>> =
        BinaryHeap::from([Reverse(((0, 0), 0))]);
    let mut turns: Vec<Turn<P>> = Vec::new();
    while let Some(Reverse(((spent, length), index))) = queue.pop() {
        let state = waypoints[index].0.clone();
        if best.get(&state).is_some_and(|&known| known < (spent, length)) {
            continue;
        }
        puzzle.moves(&state, |r#move, next, cost| {
            let price = (spent.saturating_add(cost), length + 1);
            if next == state {
                return;
            }
            if !puzzle.is_minor(&r#move) || puzzle.is_goal(&next) {
                let before = std::iter::successors(waypoints[index].1.as_ref(), |(from, _)| {
                    waypoints[*from].1.as_ref()
                });
                let mut moves: Vec<P::Move> =
                    [r#move].into_iter().chain(before.map(|(_, minor)| minor.clone())).collect();
                moves.reverse();
                turns.push(Turn { moves, state: next, cost: price.0 });
            } else if next != *start && best.get(&next).is_none_or(|&known| price < known) {
                best.insert(next.clone(), price);
                queue.push(Reverse((price, waypoints.len())));
                waypoints.push((next, Some((index, r#move))));
            }
        });
    }
    turns
}
