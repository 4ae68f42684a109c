//! Turns a path of keys into moves, by playing it from the start through the puzzle's rules.

use std::any::Any;
use std::fmt::Debug;
use std::hash::Hash;
use std::ops::ControlFlow;

use super::any_puzzle::{AnyPuzzle, Request};
use super::solutions::Found;
use super::turns::{Turn, turns};
use super::values::{AnyState, Move, MoveList, typed};
use crate::engine::{Buffer, Control, Cost, Limit, Path, SearchError, StateSpace, Stop, Wanted};

/// How far a path has been played.
pub(super) struct Replay<'a> {
    step: usize,
    state: AnyState,
    /// It is nothing once it has overflowed.
    cost: Option<Cost>,
    moves: Box<dyn MoveList>,
    keeps_moves: bool,
    control: &'a Control,
}

/// Knows which of a puzzle's states the keys of a path stand for.
pub(super) trait Follower {
    /// See [`follow`].
    fn follow(&self, path: &Path, replay: &mut Replay<'_>) -> Result<(), Limit>;

    /// Whether a state has the key at this place on a path.
    fn is_on_path(&self, state: &AnyState, path: &Path, place: usize) -> bool;
}

/// Plays on for as long as `move_to` has one move for each step. A path can have a million steps, so
/// this part is compiled for the puzzle's own types.
pub(super) fn follow<K, S: Any + Clone + Debug + Eq + Hash + Send + Sync, M: Move>(
    keys: &[K],
    replay: &mut Replay<'_>,
    move_to: impl Fn(&S, &K) -> Option<(M, S, Cost)>,
) -> Result<(), Limit> {
    let mut state = typed::<S>(replay.state.as_any()).clone();
    let moves: &mut dyn Any = &mut *replay.moves;
    let mut moves = moves.downcast_mut::<Buffer<M>>().filter(|_| replay.keeps_moves);
    while let Some((r#move, next, cost)) =
        keys.get(replay.step + 1).and_then(|to| move_to(&state, to))
    {
        replay.control.check_at(replay.step)?;
        if let Some(moves) = &mut moves {
            moves.push_plain(r#move)?;
        }
        replay.cost = replay.cost.and_then(|sum| sum.checked_add(cost));
        (state, replay.step) = (next, replay.step + 1);
    }
    replay.state = AnyState::new(state);
    Ok(())
}

/// Plays a path of the keys of `space` or, without one, of the places of waves.
pub(super) fn replay(
    request: &Request<'_>,
    path: &Path,
    follower: &dyn Follower,
    mut space: Option<&mut dyn StateSpace>,
    control: &Control,
) -> Result<Found, Stop> {
    let Request { puzzle, starts, .. } = *request;
    let is_root = |state: &AnyState| starts.len() == 1 || follower.is_on_path(state, path, 0);
    let roots = starts.iter().cloned().enumerate().filter(|(_, (state, _))| is_root(state));
    let (start, (state, cost)) =
        roots.min_by_key(|&(_, (_, cost))| cost).ok_or_else(|| Stop::broken("no start fits"))?;
    let (moves, keeps_moves) = (puzzle.new_move_list(control), control.wanted() != Wanted::Cost);
    let mut replay = Replay { step: 0, state, cost: Some(cost), moves, keeps_moves, control };
    follower.follow(path, &mut replay)?;
    while replay.step < path.steps {
        let least = space.as_mut().map_or(Ok(0), |space| space.edge_cost(path, replay.step))?;
        let turn = turn_for_step(puzzle, follower, path, least, &replay)?;
        if keeps_moves {
            turn.moves.iter().try_for_each(|r#move| replay.moves.push(r#move))?;
        }
        replay.cost = replay.cost.and_then(|sum| sum.checked_add(turn.cost));
        (replay.state, replay.step) = (turn.state, replay.step + 1);
        follower.follow(path, &mut replay)?;
    }

    let Replay { state, cost, moves, .. } = replay;
    if !puzzle.is_goal(&state) {
        return Err(Stop::broken(format!("the search ended at {state:?}, which is no goal")));
    }
    let cost = cost.ok_or(Stop::Error(SearchError::Overflow))?;
    Ok(Found { cost, start, moves, lower_bound: None, all: None })
}

/// With minor moves, an edge may stand for several moves. Its cost, `least`, tells when they are found.
fn turn_for_step(
    puzzle: &dyn AnyPuzzle,
    follower: &dyn Follower,
    path: &Path,
    least: Cost,
    Replay { step, state, control, .. }: &Replay<'_>,
) -> Result<Turn, Stop> {
    control.check()?;
    let is_next = |next: &AnyState| follower.is_on_path(next, path, step + 1);
    let mut single: Option<Turn> = None;
    puzzle.moves(state, &mut |r#move, next, cost| {
        if single.as_ref().map_or(cost <= least, |single| cost < single.cost) && is_next(&next) {
            single = Some(Turn { moves: vec![r#move], state: next, cost });
        }
    });
    if let Some(single) = single {
        return Ok(single);
    }
    let mut pick = |next: &AnyState, cost: Cost| match is_next(next) {
        true if cost <= least => ControlFlow::Break(true),
        is_wanted => ControlFlow::Continue(is_wanted),
    };
    let cheapest =
        turns(puzzle, state, &mut pick, control)?.into_iter().min_by_key(|turn| turn.cost);
    cheapest.ok_or_else(|| {
        Stop::broken(format!("the search took a step from {state:?} that `moves` does not offer"))
    })
}
