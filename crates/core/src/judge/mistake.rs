//! The usual mistakes in solutions of a [`Judge`](crate::Judge)'s problem.

use std::any::Any;
use std::fmt::Display;
use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use crate::engine::Cost;
use crate::game::Game;
use crate::puzzle::Puzzle;

/// A wrong variant of a problem's rules or of their search, which solutions often have. `puzzle
/// stress` first tries boards on which it shows, and names it to a solution that gives its answers.
#[derive(Clone, Copy, Debug)]
pub struct Mistake {
    /// It completes "This looks like a known mistake: …".
    pub description: &'static str,
    make: fn(&mut Attempt<'_>),
}

impl Mistake {
    /// `make` calls one method of its [`Attempt`], as in
    /// `|attempt| attempt.visiting(|_: &Dungeon, &(cell, _keys)| cell)`.
    pub const fn new(description: &'static str, make: fn(&mut Attempt<'_>)) -> Self {
        Self { description, make }
    }

    /// Gives `search` the rules of a board, as this mistake has them. The game must have no clone.
    pub fn apply(&self, game: Game, search: &mut dyn FnMut(WrongRules<'_>)) {
        (self.make)(&mut Attempt { puzzle: game.into_puzzle(), search });
    }
}

/// A board that a [`Mistake`] is to solve wrongly. Each method panics if `P` is not the puzzle's type.
pub struct Attempt<'a> {
    puzzle: Arc<dyn Any>,
    search: &'a mut dyn FnMut(WrongRules<'_>),
}

type Visit<'a, S> = &'a mut dyn FnMut(&dyn Display, S, Cost);
type Moves<'a, P, S> = &'a dyn Fn(&P, &S, Visit<'_, S>);

impl Attempt<'_> {
    /// Solves the puzzle after this change to it.
    pub fn changing<P: Puzzle + 'static>(&mut self, change: impl FnOnce(&mut P)) {
        let puzzle = Arc::get_mut(&mut self.puzzle).expect("the game has no clone");
        change(puzzle.downcast_mut().expect(OWN_TYPE));
        self.solve::<P>(Visits::Right, &own_moves, &|_, state| hash(state));
    }

    /// Solves it with only those moves, from one state to another, that are allowed.
    pub fn allowing<P: Puzzle + 'static>(
        &mut self,
        is_allowed: impl Fn(&P, &P::State, &P::State) -> bool,
    ) {
        self.moving(|puzzle: &P, state, visit| {
            own_moves(puzzle, state, &mut |_, next, cost| {
                if is_allowed(puzzle, state, &next) {
                    visit(next, cost);
                }
            });
        });
    }

    /// Solves it with other moves. The function gives each next state, with the cost of the move.
    pub fn moving<P: Puzzle + 'static>(
        &mut self,
        moves: impl Fn(&P, &P::State, &mut dyn FnMut(P::State, Cost)),
    ) {
        let nameless: Moves<'_, P, _> =
            &|puzzle, state, visit| moves(puzzle, state, &mut |next, cost| visit(&"", next, cost));
        self.solve(Visits::Right, nameless, &|_, state| hash(state));
    }

    /// Solves it with one best cost, or one mark of a visit, for all the states that have one `key`.
    pub fn visiting<P: Puzzle + 'static, K: Hash>(&mut self, key: impl Fn(&P, &P::State) -> K) {
        self.solve(Visits::Merged, &own_moves, &|puzzle, state| hash(key(puzzle, state)));
    }

    /// Solves it by a breadth-first search that keeps the first way to each state, whatever it costs.
    pub fn keeping_first_visits<P: Puzzle + 'static>(&mut self) {
        self.solve::<P>(Visits::First, &own_moves, &|_, state| hash(state));
    }

    fn solve<P: Puzzle + 'static>(
        &mut self,
        visits: Visits,
        moves: Moves<'_, P, P::State>,
        key: &dyn Fn(&P, &P::State) -> u64,
    ) {
        let puzzle: &P = self.puzzle.downcast_ref().expect(OWN_TYPE);
        let mut states: Vec<P::State> = Vec::new();
        let expand = &mut |id: Option<usize>, visit: &mut dyn FnMut(&dyn Display, Successor)| {
            let from = id.map(|id| states[id].clone());
            let add: Visit<'_, _> = &mut |name, next, cost| {
                let (state, key, is_goal) =
                    (hash(&next), key(puzzle, &next), puzzle.is_goal(&next));
                visit(name, Successor { id: states.len(), state, key, cost, is_goal });
                states.push(next);
            };
            match from {
                Some(from) => moves(puzzle, &from, add),
                None => puzzle.starts().into_iter().for_each(|(start, cost)| add(&"", start, cost)),
            }
        };
        (self.search)(WrongRules { expand, visits, cost_cap: puzzle.cost_cap() });
    }
}

const OWN_TYPE: &str = "a mistake names the type of its own puzzle";

fn own_moves<P: Puzzle>(puzzle: &P, state: &P::State, visit: Visit<'_, P::State>) {
    puzzle.moves(state, |name, next, cost| visit(&name, next, cost));
}

fn hash(value: impl Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}

/// The rules under a mistake, without the puzzle's type, so that their search is compiled once.
pub struct WrongRules<'a> {
    /// Gives the name and the end of each move from the state with this id; or else each start.
    #[expect(clippy::type_complexity, reason = "a name would hide its parameters")]
    pub expand: &'a mut dyn FnMut(Option<usize>, &mut dyn FnMut(&dyn Display, Successor)),
    /// What the search does with `visited`.
    pub visits: Visits,
    /// The highest cost that the rules allow.
    pub cost_cap: Option<Cost>,
}

/// Where a move of some [`WrongRules`] leads.
#[derive(Clone, Copy, Debug)]
pub struct Successor {
    /// The number by which it is expanded.
    pub id: usize,
    /// A hash of the state.
    pub state: u64,
    /// A hash of what `visited` holds of the state.
    pub key: u64,
    /// The cost of the move.
    pub cost: Cost,
    /// Whether the state is a goal.
    pub is_goal: bool,
}

/// How a search keeps track of the states that it has visited.
#[derive(Clone, Copy, Debug)]
pub enum Visits {
    /// With no fault.
    Right,
    /// It takes different states for one.
    Merged,
    /// It never takes a cheaper way that comes later.
    First,
}
