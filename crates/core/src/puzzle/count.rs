//! Finds every optimal solution, once the optimum is known.
//!
//! Keys merge symmetric states, and so would merge solutions. They serve only to find out, fast,
//! which states lie on an optimal path. The solutions are then traced over the real states.

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::any_puzzle::Request;
use super::links::Links;
use super::solutions::All;
use super::starts::AmbiguousNames;
use super::traced::Traced;
use super::turns::{Turn, turns};
use super::values::AnyState;
use crate::engine::{
    AStar, Buffer, Children, Control, Cost, Driver, Limit, NONE, SearchError, StateId, StateSpace,
    Stop, Store,
};

pub(super) fn find_all(
    request: &Request<'_>,
    space: &mut dyn StateSpace,
    optimum: Cost,
    driver: &mut Driver<'_>,
) -> Result<All, Stop> {
    let (control, base) = (request.control, request.base());
    // A* that goes on to the end stores each key of each optimal path, with its true distance.
    let mut search = AStar::new(space, optimum - base, control)?;
    match driver.run(&mut |statistics| search.advance(space, statistics).map(|_| None::<()>)) {
        Ok(()) | Err(Stop::Exhausted | Stop::Error(SearchError::Overflow)) => {}
        Err(stop) => return Err(stop),
    }
    let distances = search.into_distances();
    let steps_left = steps_to_goals(space, &distances, control)?;
    let mut optimal_cost = |state: &AnyState| {
        let id = space.id_of(state.as_any(), false).ok()? as usize;
        (*steps_left.get(id)? != NONE).then(|| base + distances[id])
    };
    let mut traced = trace(request, &mut optimal_cost)?;
    if request.puzzle.conventions().second_metric().is_some() {
        traced = traced.break_ties(control)?;
    }
    traced.count(control)
}

/// For each stored state, the fewest edges from it to a goal on an optimal path, or [`NONE`].
fn steps_to_goals(
    space: &mut dyn StateSpace,
    distances: &[Cost],
    control: &Control,
) -> Result<Buffer<u32>, Limit> {
    let (mut links, mut goals) = (Links::new(distances.len(), control)?, Buffer::new(control));
    let (mut children, mut first) = (Children::new(control), 0);
    while first < distances.len() {
        control.check()?;
        let parents = Vec::from_iter(first as StateId..distances.len().min(first + 64) as StateId);
        let expansion = space.expand(&parents, &mut children)?;
        space.look_up(false, &mut children)?;
        for (from, onward) in (first..).zip(children.by_parent()) {
            for child in onward {
                let (to, cost) = (children.ids[child] as usize, children.costs[child]);
                if distances.get(to).is_some_and(|&g| distances[from].checked_add(cost) == Some(g))
                {
                    links.add(from, to)?;
                }
            }
        }
        first += expansion.count;
        if expansion.has_goal {
            goals.push(first as u32)?;
            first += 1;
        }
    }
    // The last batch may have been cut short.
    control.check()?;
    links.steps_to(&goals)
}

/// Follows every turn that stays on an optimal path. `optimal_cost` gives the cost of the way to a
/// state, if it lies on one.
fn trace(
    request: &Request<'_>,
    optimal_cost: &mut dyn FnMut(&AnyState) -> Option<Cost>,
) -> Result<Traced, Limit> {
    let Request { puzzle, starts, control, .. } = *request;
    let conventions = puzzle.conventions();
    let second_cost = |turn: &Turn| {
        let metric = conventions.second_metric()?;
        let count = conventions.counts(&turn.moves).into_iter().find(|&(name, _)| name == metric);
        Some(count.map_or(0, |(_, cost)| cost))
    };
    let is_optimal =
        Vec::from_iter(starts.iter().map(|(state, cost)| optimal_cost(state) == Some(*cost)));
    let mut turns_from = |state: &AnyState| {
        let before = optimal_cost(state).unwrap_or(0);
        let mut pick = |next: &AnyState, cost: Cost| {
            ControlFlow::Continue(optimal_cost(next) == Some(before.saturating_add(cost)))
        };
        turns(puzzle, state, &mut pick, control)
    };

    // State 0 stands for all the starts, so the others are numbered from 1. Two solutions are the
    // same if they read the same.
    let (mut states, mut traced) =
        (Store::new(control), Traced::new(puzzle.new_move_list(control), control));
    let (ambiguous, mut written) =
        (AmbiguousNames::of(puzzle, starts), HashSet::<Vec<String>>::new());
    for (start, (state, _)) in starts.iter().enumerate() {
        control.check_at(start)?;
        let firsts = match puzzle.is_goal(state) {
            _ if starts.len() > 1 && !is_optimal[start] => continue,
            true => vec![Turn { moves: Vec::new(), state: state.clone(), cost: 0 }],
            false => turns_from(state)?,
        };
        for turn in firsts {
            let mut names: Vec<String> = turn.moves.iter().map(ToString::to_string).collect();
            ambiguous.name_start(start, &mut names);
            if written.insert(names) {
                let to = states.add(turn.state.clone(), NONE)? + 1;
                traced.add_edge(start, to, &turn, second_cost(&turn))?;
            }
        }
    }
    traced.end_state(false)?;

    let mut id = 0;
    while (id as usize) < states.len() {
        control.check()?;
        let state = states.key(id).clone();
        let is_goal = puzzle.is_goal(&state);
        if !is_goal {
            for turn in turns_from(&state)? {
                let to = states.add(turn.state.clone(), NONE)? + 1;
                traced.add_edge(0, to, &turn, second_cost(&turn))?;
            }
        }
        traced.end_state(is_goal)?;
        id += 1;
    }
    Ok(traced)
}
