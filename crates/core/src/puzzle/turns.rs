//! Turns: one real move, with the cheapest run of [minor](Puzzle::is_minor) moves before it.

use std::ops::ControlFlow;

use super::Puzzle;
use crate::engine::{Control, Cost, Distances, Driver, Graph, Guide, Limit, Stop, Visit, explore};

pub(super) struct Turn<P: Puzzle> {
    pub(super) moves: Vec<P::Move>,
    /// Where it ends.
    pub(super) state: P::State,
    pub(super) cost: Cost,
}

/// Is shown where a turn ends and what it costs. It says whether it wants that turn, and whether to
/// look for more.
pub(super) type Picker<'a, S> = dyn FnMut(&S, Cost) -> ControlFlow<bool, bool> + 'a;

/// The turns from `start` that `pick` wants, the shortest runs of minor moves first. A minor move
/// that reaches a goal ends a turn too.
pub(super) fn turns<P: Puzzle>(
    puzzle: &P,
    start: &P::State,
    pick: &mut Picker<'_, P::State>,
    control: &Control,
) -> Result<Vec<Turn<P>>, Stop> {
    let mut has_minor = false;
    puzzle.moves(start, |r#move, _, _| has_minor |= puzzle.is_minor(&r#move));
    let mut walks = Walks { puzzle, start };
    let mut finder = Finder { pick, found: Vec::new(), visited: 0 };
    if !has_minor {
        finder.visit(&walks, start, 0)?;
        return Ok(finder.found.into_iter().map(|(_, turn)| turn).collect());
    }
    let walked = explore(&mut walks, &mut finder, &mut Driver::for_side_work(control))?;
    let with_walk = |(waypoint, mut turn): (usize, Turn<P>)| {
        control.check()?;
        turn.moves.extend(walks.moves_back(&walked, waypoint));
        turn.moves.reverse();
        Ok(turn)
    };
    finder.found.into_iter().map(with_walk).collect()
}

/// The graph of the minor moves from one state.
struct Walks<'a, P: Puzzle> {
    puzzle: &'a P,
    start: &'a P::State,
}

impl<P: Puzzle> Walks<'_, P> {
    fn ends_turn(&self, r#move: &P::Move, next: &P::State) -> bool {
        !self.puzzle.is_minor(r#move) || self.puzzle.is_goal(next)
    }

    /// The moves of the walk to the state with this number, the last first.
    fn moves_back(
        &self,
        walked: &Distances<P::State>,
        number: usize,
    ) -> impl Iterator<Item = P::Move> {
        let steps = walked.way_back(number).zip(walked.way_back(number).skip(1));
        steps.filter_map(|(to, from)| {
            let mut cheapest: Option<(P::Move, Cost)> = None;
            self.puzzle.moves(from, |r#move, next, cost| {
                let is_cheapest = cheapest.as_ref().is_none_or(|&(_, least)| cost < least);
                if is_cheapest && next == *to && self.puzzle.is_minor(&r#move) {
                    cheapest = Some((r#move, cost));
                }
            });
            cheapest.map(|(r#move, _)| r#move)
        })
    }
}

impl<P: Puzzle> Graph for Walks<'_, P> {
    type Key = P::State;

    fn roots(&self) -> Vec<P::State> {
        vec![self.start.clone()]
    }

    fn is_goal(&self, _: &P::State) -> bool {
        false
    }

    fn edges(&self, state: &P::State, mut visit: impl FnMut(P::State, Cost)) {
        self.puzzle.moves(state, |r#move, next, cost| {
            if !self.ends_turn(&r#move, &next) {
                visit(next, cost);
            }
        });
    }
}

/// Tries the moves that end a turn, in each state that a walk reaches.
struct Finder<'a, 'p, P: Puzzle> {
    pick: &'a mut Picker<'p, P::State>,
    /// Turns with their last move only, each with the number of the state in which that is played.
    found: Vec<(usize, Turn<P>)>,
    visited: usize,
}

impl<'w, P: Puzzle> Guide<Walks<'w, P>> for Finder<'_, '_, P> {
    fn visit(&mut self, walks: &Walks<'w, P>, at: &P::State, walked: Cost) -> Result<Visit, Limit> {
        let mut onward = Visit::Expand;
        walks.puzzle.moves(at, |r#move, state, cost| {
            if onward == Visit::Stop || state == *at || !walks.ends_turn(&r#move, &state) {
                return;
            }
            let cost = walked.saturating_add(cost);
            let picked = (self.pick)(&state, cost);
            if picked.is_break() {
                onward = Visit::Stop;
            }
            if let ControlFlow::Break(true) | ControlFlow::Continue(true) = picked {
                self.found.push((self.visited, Turn { moves: vec![r#move], state, cost }));
            }
        });
        self.visited += 1;
        Ok(onward)
    }
}
