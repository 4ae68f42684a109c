//! A puzzle of any type, in play.

use std::any::Any;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use puzzle_grid::scene::{Gesture, Scene};

use crate::engine::{Control, Cost, Limit, Options, Report, SearchError};
use crate::puzzle::{
    AmbiguousNames, AnyMove, AnyPuzzle, AnyRules, AnyState, Conventions, MoveList, Puzzle, Request,
    Solution, answer,
};

/// A board of any puzzle, and the moves played on it so far. Moves go by their names. A clone shares
/// the board, and plays on by itself.
#[derive(Clone)]
pub struct Game {
    puzzle: Arc<dyn OwnedPuzzle>,
    starts: Arc<[(AnyState, Cost)]>,
    ambiguous: Arc<AmbiguousNames>,
    played: Vec<Played>,
}

trait OwnedPuzzle: AnyPuzzle + Any {}

impl<P: Puzzle + 'static> OwnedPuzzle for P {}

#[derive(Clone)]
struct Played {
    choice: Choice,
    r#move: AnyMove,
    /// The state after it, as a start with no cost of its own.
    after: (AnyState, Cost),
    /// The cost of all moves so far.
    total: Cost,
}

/// A move that is legal now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    /// Its name, for [`Game::play`].
    pub name: String,
    /// What it costs. A first move pays for its [start](Puzzle::starts) too.
    pub cost: Cost,
    /// How it is played and shown.
    pub gesture: Gesture,
    /// See [`Conventions::is_minor`].
    pub is_minor: bool,
}

impl Game {
    /// A game at the puzzle's start.
    pub fn new<P: Puzzle + 'static>(puzzle: P) -> Self {
        Self::of(Arc::new(puzzle))
    }

    fn of(puzzle: Arc<dyn OwnedPuzzle>) -> Self {
        let starts: Arc<[_]> = puzzle.starts().into();
        let ambiguous = Arc::new(AmbiguousNames::of(&*puzzle, &starts));
        Self { puzzle, starts, ambiguous, played: Vec::new() }
    }

    pub(crate) fn puzzle(&self) -> &dyn AnyPuzzle {
        &*self.puzzle
    }

    /// The rules of its board, for a tool that looks at many states.
    pub fn rules(&self) -> &dyn AnyRules {
        &*self.puzzle
    }

    /// The puzzle that it was made of.
    pub(crate) fn into_puzzle(self) -> Arc<dyn Any> {
        self.puzzle
    }

    /// See [`Puzzle::metric`].
    pub fn metric(&self) -> &'static str {
        self.puzzle.metric()
    }

    /// See [`Puzzle::conventions`].
    pub fn conventions(&self) -> Box<dyn Conventions<AnyMove> + '_> {
        self.puzzle.conventions()
    }

    /// Finds an optimal way on from the present state, or what else the options
    /// [want](Options::wanted). Its cost leaves out the moves played.
    pub fn solve(&self, options: &Options) -> Result<Report<Solution<String>>, SearchError> {
        self.solve_with(&Control::new(options))
    }

    /// As [`solve`](Self::solve), under a control by which another thread can watch or cancel the
    /// search.
    pub fn solve_with(&self, control: &Control) -> Result<Report<Solution<String>>, SearchError> {
        self.solve_watching(control, None)
    }

    /// As [`solve_with`](Self::solve_with). On a hard board, `on_best` is shown each solution that is
    /// better than those before. It is for a caller that can stop a search only by ending its thread.
    pub fn solve_watching(
        &self,
        control: &Control,
        on_best: Option<&dyn Fn(Solution<String>)>,
    ) -> Result<Report<Solution<String>>, SearchError> {
        let mut request = Request::new(self.puzzle(), self.now(), control);
        request.cost_before = self.paid();
        let open = |start, names: &mut [String]| self.name_start(start, names);
        answer(request, &|moves| names(&*moves, control), &open, on_best)
    }

    /// The moves that are legal now, within the puzzle's [cap](Puzzle::cost_cap) on the cost.
    pub fn choices(&self) -> Vec<Choice> {
        self.legal(None).into_iter().map(|played| played.choice).collect()
    }

    /// Plays the move with this name, and returns it; or nothing, if it is not legal now.
    pub fn play(&mut self, name: &str) -> Option<Choice> {
        let played = self.legal(Some(name)).into_iter().next()?;
        Some(self.played.push_mut(played).choice.clone())
    }

    /// The moves played, in order.
    pub fn played(&self) -> impl DoubleEndedIterator<Item = &Choice> + ExactSizeIterator {
        self.played.iter().map(|played| &played.choice)
    }

    /// Their names.
    pub fn moves(&self) -> Vec<String> {
        self.played().map(|choice| choice.name.clone()).collect()
    }

    /// Takes back the last move. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        self.played.pop().is_some()
    }

    /// The cost of the moves played.
    pub fn cost(&self) -> Cost {
        self.paid() + self.goal_cost().unwrap_or(0)
    }

    /// What they come to in each metric, where the puzzle has [several](Conventions::counts).
    pub fn counts(&self) -> Vec<(&'static str, Cost)> {
        let moves = self.played.iter().map(|played| Arc::clone(&played.r#move));
        self.conventions().counts(&Vec::from_iter(moves))
    }

    /// Whether the present state is a goal.
    pub fn is_solved(&self) -> bool {
        self.goal_cost().is_some()
    }

    /// A picture of the present state, if the puzzle has pictures. Before the first move, it has the
    /// pieces of all the starts.
    pub fn scene(&self) -> Option<Scene> {
        let [(first, _), others @ ..] = self.now() else {
            return self.puzzle.scene(&self.puzzle.start());
        };
        let mut scene = self.puzzle.scene(first)?;
        if !others.is_empty() {
            let others = others.iter().filter_map(|(state, _)| self.puzzle.scene(state));
            scene.pieces.extend(others.flat_map(|other| other.pieces));
            let mut seen = HashSet::new();
            scene.pieces.retain(|piece| seen.insert((piece.label.clone(), piece.cells.clone())));
        }
        Some(scene)
    }

    /// Writes the names of some moves as one text, in the puzzle's notation.
    pub fn join_moves(&self, names: &[String]) -> String {
        self.conventions().join_moves(names)
    }

    /// Reads a text as the names of moves from the start, which need not be legal; or says why it cannot.
    pub fn split_moves(&self, text: &str) -> Result<Vec<String>, String> {
        let (start, text) = self.ambiguous.split(text);
        let mut names = self.puzzle().read_moves(text)?;
        if self.starts.len() > 1 {
            let start = start.unwrap_or_else(|| self.likeliest_start(&names));
            self.ambiguous.name_start(start, &mut names);
        }
        Ok(names)
    }

    /// The present state; or, before the first move, all the starts.
    fn now(&self) -> &[(AnyState, Cost)] {
        self.played.last().map_or(&self.starts, |played| std::slice::from_ref(&played.after))
    }

    fn paid(&self) -> Cost {
        self.played.last().map_or(0, |played| played.total)
    }

    fn name_start(&self, start: usize, names: &mut [String]) {
        if self.played.is_empty() {
            self.ambiguous.name_start(start, names);
        }
    }

    /// The legal moves, or those with one name.
    fn legal(&self, wanted: Option<&str>) -> Vec<Played> {
        let (conventions, paid) = (self.conventions(), self.paid());
        let allowance = self.puzzle.cost_cap().unwrap_or(Cost::MAX) - paid;
        let mut legal: Vec<Played> = Vec::new();
        for (start, (state, entry)) in self.now().iter().enumerate() {
            self.puzzle.moves(state, &mut |r#move, next, cost| {
                let mut name = r#move.to_string();
                let length = name.len();
                self.name_start(start, std::slice::from_mut(&mut name));
                let cost = cost.checked_add(*entry).filter(|&cost| cost <= allowance);
                if let Some(cost) = cost.filter(|_| wanted.is_none_or(|wanted| wanted == name)) {
                    let mut gesture = self.puzzle.gesture(state, &r#move);
                    if name.len() > length {
                        // An arrow key cannot say which start is meant.
                        gesture.direction = None;
                    }
                    let choice =
                        Choice { name, cost, gesture, is_minor: conventions.is_minor(&r#move) };
                    legal.push(Played { choice, r#move, after: (next, 0), total: paid + cost });
                }
            });
        }
        if self.now().len() > 1 {
            // Moves of one name lead to one state, so only the cheapest matters.
            let mut least: HashMap<String, Cost> = HashMap::new();
            for Played { choice: Choice { name, cost, .. }, .. } in &legal {
                let known = least.entry(name.clone()).or_insert(*cost);
                *known = *cost.min(known);
            }
            legal.retain(|Played { choice: Choice { name, cost, .. }, .. }| {
                least.get(name) == Some(cost) && least.remove(name).is_some()
            });
        }
        legal
    }

    /// The start from which some moves do best: they solve the board at the least cost, or else the
    /// most of them can be played.
    fn likeliest_start(&self, names: &[String]) -> usize {
        let shortfall = |(state, cost): &(AnyState, Cost)| {
            let (mut state, mut cost, mut left) = (state.clone(), *cost, names.len());
            for name in names {
                let Some((next, more)) = self.puzzle().play(&state, name) else { break };
                (state, cost, left) = (next, cost.saturating_add(more), left - 1);
            }
            (left, !self.puzzle.is_goal(&state), cost)
        };
        (0..self.starts.len()).min_by_key(|&start| shortfall(&self.starts[start])).unwrap_or(0)
    }

    /// The least cost of the present states that are goals.
    fn goal_cost(&self) -> Option<Cost> {
        let goals = self.now().iter().filter(|(state, _)| self.puzzle.is_goal(state));
        let cap = self.puzzle.cost_cap().unwrap_or(Cost::MAX);
        goals.map(|&(_, cost)| cost).min().filter(|&cost| cost <= cap)
    }
}

impl std::fmt::Debug for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Game").field("cost", &self.cost()).finish_non_exhaustive()
    }
}

/// The names of some moves. In a long solution, they take more memory than the search did.
fn names(moves: &dyn MoveList, control: &Control) -> Result<Vec<String>, Limit> {
    let mut reservation = control.reserve(moves.len().saturating_mul(size_of::<String>()))?;
    let mut names: Vec<String> = Vec::with_capacity(moves.len());
    for (index, first) in (0..moves.len()).step_by(256).enumerate() {
        control.check_at(index)?;
        names.extend((first..moves.len().min(first + 256)).map(|index| moves.name(index)));
        // A name has a block of the allocator's, and a place in the text that joins them all.
        let bytes = |name: &String| (name.capacity() + 8).next_multiple_of(16).max(32) + name.len();
        reservation.grow(names[first..].iter().map(bytes).sum())?;
    }
    reservation.keep();
    Ok(names)
}
