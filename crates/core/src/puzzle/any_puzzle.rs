//! A puzzle of any type. The code that works on this is compiled once.

use std::any::Any;

use puzzle_grid::scene::{Gesture, Scene};
use puzzle_grid::spelling::read_moves;

use super::conventions::Conventions;
use super::positions::Positions;
use super::solutions::Found;
use super::values::{AnyMove, AnyState, MoveList};
use crate::engine::{Algorithm, Control, Cost, Costs, Graphs, Place, Report, SearchError, Waves};

/// The methods of a [`Puzzle`](crate::Puzzle) that state its rules, on states and moves of any type.
#[expect(missing_docs, reason = "`Puzzle` describes them")]
pub trait AnyRules: Send + Sync {
    fn start(&self) -> AnyState;
    fn starts(&self) -> Vec<(AnyState, Cost)>;
    fn is_goal(&self, state: &AnyState) -> bool;
    /// It leaves out the moves that lead back to `state`.
    fn moves(&self, state: &AnyState, visit: &mut dyn FnMut(AnyMove, AnyState, Cost));
    fn costs(&self) -> Costs;
    fn metric(&self) -> &'static str;
    fn cost_cap(&self) -> Option<Cost>;
    fn canonical(&self, state: &AnyState) -> AnyState;
    fn scene(&self, state: &AnyState) -> Option<Scene>;
    fn gesture(&self, state: &AnyState, r#move: &AnyMove) -> Gesture;
    fn conventions(&self) -> Box<dyn Conventions<AnyMove> + '_>;
    fn positions(&self, control: &Control) -> Option<Box<dyn Positions + '_>>;
}

/// The others.
pub(crate) trait AnyPuzzle: AnyRules {
    fn search<'a>(&'a self, request: Request<'a>) -> Searched;
    fn new_move_list(&self, control: &Control) -> Box<dyn MoveList>;
}

/// A legal move: its name, the state that it leads to, and its cost.
pub(crate) type NamedMove = (String, AnyState, Cost);

impl dyn AnyPuzzle + '_ {
    pub(crate) fn named_moves(&self, state: &AnyState) -> Vec<NamedMove> {
        let mut moves = Vec::new();
        self.moves(state, &mut |r#move, next, cost| moves.push((r#move.to_string(), next, cost)));
        moves
    }

    /// Plays the move with this name, if there is one. Gives the state that it leads to, and its cost.
    pub(crate) fn play(&self, state: &AnyState, name: &str) -> Option<(AnyState, Cost)> {
        let (_, next, cost) = self.named_moves(state).into_iter().find(|(own, ..)| own == name)?;
        Some((next, cost))
    }

    /// Reads a text as the names of moves from the start, in the puzzle's own notation if it has one.
    pub(crate) fn read_moves(&self, text: &str) -> Result<Vec<String>, String> {
        self.conventions().split_moves(text).unwrap_or_else(|| {
            let starts = Vec::from_iter(self.starts().into_iter().map(|(start, _)| start));
            read_moves(text, &starts, &|state| {
                self.named_moves(state).into_iter().map(|(name, next, _)| (name, next)).collect()
            })
        })
    }
}

/// What to search from, and how.
pub(crate) struct Request<'a> {
    pub(crate) puzzle: &'a dyn AnyPuzzle,
    /// Each state comes with a cost, which results include.
    pub(crate) starts: &'a [(AnyState, Cost)],
    /// The cost of the moves before these states, which results leave out.
    pub(crate) cost_before: Cost,
    pub(crate) control: &'a Control,
    /// The algorithm for a graph with a heuristic.
    pub(super) informed: Algorithm,
    pub(super) table_bytes: usize,
    /// If there is one, it is shown the graphs, and nothing is searched.
    pub(crate) inspector: Option<Inspector<'a>>,
    /// It is shown each solution that is better than those before, while the search goes on.
    pub(crate) on_best: Option<&'a dyn Fn(Found)>,
}

type Inspector<'a> = &'a dyn Fn(&mut dyn Graphs, Option<&WaveRequest<'_>>);

impl<'a> Request<'a> {
    pub(crate) fn new(
        puzzle: &'a dyn AnyPuzzle,
        starts: &'a [(AnyState, Cost)],
        control: &'a Control,
    ) -> Self {
        let (informed, inspector, on_best) = (Algorithm::AStar, None, None);
        Self {
            puzzle,
            starts,
            cost_before: 0,
            control,
            informed,
            table_bytes: 0,
            inspector,
            on_best,
        }
    }

    /// What the cheapest start costs. The engine leaves that out.
    pub(super) fn base(&self) -> Cost {
        self.starts.iter().map(|&(_, cost)| cost).min().unwrap_or(0)
    }
}

/// A table of waves, and what ties it to a puzzle's states.
pub(crate) struct WaveRequest<'a> {
    pub(crate) waves: Waves<'a>,
    pub(crate) place: Box<Locator<'a>>,
}

type Locator<'a> = dyn Fn(&dyn Any) -> Place + 'a;

/// The result of a [`Search`](crate::tuned::Search).
pub struct Searched(pub(super) Result<Report<Found>, SearchError>);
