//! A puzzle of any type, in play. This is the one `dyn` boundary.

use crate::engine::{solve_all_from, solve_from};
use crate::scene::{Gesture, Scene};
use crate::{Cost, Options, Puzzle, Report, SearchError, Solution, Solutions};

/// A board of any puzzle, and the moves played on it so far. Moves go by their names.
pub struct Game(Box<dyn Session>);

/// A move that is legal now.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// Its name, for [`Game::play`].
    pub name: String,
    /// What it costs.
    pub cost: Cost,
    /// How it is played and shown.
    pub gesture: Gesture,
}

impl Game {
    /// A game at the puzzle's start.
    pub fn new<P: Puzzle + 'static>(puzzle: P) -> Self {
        Self(Box::new(Typed { now: (puzzle.start(), 0), before: Vec::new(), puzzle }))
    }

    /// See [`Puzzle::metric`].
    pub fn metric(&self) -> &'static str {
        self.0.metric()
    }

    /// Finds an optimal way on from the present state. Its cost leaves out the moves played.
    pub fn solve(&self, options: &Options) -> Result<Report<Solution<String>>, SearchError> {
        self.0.solve(options)
    }

    /// Finds every optimal way on from the present state.
    pub fn solve_all(&self, options: &Options) -> Result<Report<Solutions<String>>, SearchError> {
        self.0.solve_all(options)
    }

    /// The moves that are legal now, within the puzzle's [cap](Puzzle::cost_cap) on the cost.
    pub fn choices(&self) -> Vec<Choice> {
        self.0.choices()
    }

    /// Plays the move with this name, and returns it; or nothing, if it is not legal now.
    pub fn play(&mut self, name: &str) -> Option<Choice> {
        self.0.play(name)
    }

    /// Takes back the last move. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        self.0.undo()
    }

    /// The cost of the moves played.
    pub fn cost(&self) -> Cost {
        self.0.cost()
    }

    /// Whether the present state is a goal.
    pub fn is_solved(&self) -> bool {
        self.0.is_solved()
    }

    /// A picture of the present state, if the puzzle has pictures.
    pub fn scene(&self) -> Option<Scene> {
        self.0.scene()
    }

    /// See [`Puzzle::join_moves`].
    pub fn join_moves(&self, names: &[String]) -> String {
        self.0.join_moves(names)
    }

    /// See [`Puzzle::split_moves`].
    pub fn split_moves(&self, text: &str) -> Result<Vec<String>, String> {
        self.0.split_moves(text)
    }
}

impl std::fmt::Debug for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Game").field("cost", &self.cost()).finish_non_exhaustive()
    }
}

trait Session {
    fn metric(&self) -> &'static str;
    fn solve(&self, options: &Options) -> Result<Report<Solution<String>>, SearchError>;
    fn solve_all(&self, options: &Options) -> Result<Report<Solutions<String>>, SearchError>;
    fn choices(&self) -> Vec<Choice>;
    fn play(&mut self, name: &str) -> Option<Choice>;
    fn undo(&mut self) -> bool;
    fn cost(&self) -> Cost;
    fn is_solved(&self) -> bool;
    fn scene(&self) -> Option<Scene>;
    fn join_moves(&self, names: &[String]) -> String;
    fn split_moves(&self, text: &str) -> Result<Vec<String>, String>;
}

struct Typed<P: Puzzle> {
    puzzle: P,
    /// The present state, and the cost of the way to it.
    now: (P::State, Cost),
    before: Vec<(P::State, Cost)>,
}

impl<P: Puzzle> Typed<P> {
    /// The legal moves whose names are `wanted`, each with the state that it leads to.
    fn legal(&self, wanted: impl Fn(&str) -> bool) -> Vec<(Choice, P::State)> {
        let (state, spent) = &self.now;
        let allowance = self.puzzle.cost_cap().unwrap_or(Cost::MAX) - spent;
        let mut legal: Vec<(Choice, P::State)> = Vec::new();
        self.puzzle.moves(state, |r#move, next, cost| {
            let name = r#move.to_string();
            if cost <= allowance && next != *state && wanted(&name) {
                legal.push((
                    Choice { name, cost, gesture: self.puzzle.gesture(state, &r#move) },
                    next,
                ));
            }
        });
        legal
    }
}

impl<P: Puzzle> Session for Typed<P> {
    fn metric(&self) -> &'static str {
        self.puzzle.metric()
    }

    fn solve(&self, options: &Options) -> Result<Report<Solution<String>>, SearchError> {
        let report = solve_from(&self.puzzle, &self.now.0, self.now.1, options)?;
        Ok(report.map(|Solution { cost, moves }| Solution {
            cost,
            moves: moves.iter().map(P::Move::to_string).collect(),
        }))
    }

    fn solve_all(&self, options: &Options) -> Result<Report<Solutions<String>>, SearchError> {
        let report = solve_all_from(&self.puzzle, &self.now.0, self.now.1, options)?;
        Ok(report.map(|solutions| solutions.map(P::Move::to_string)))
    }

    fn choices(&self) -> Vec<Choice> {
        self.legal(|_| true).into_iter().map(|(choice, _)| choice).collect()
    }

    fn play(&mut self, name: &str) -> Option<Choice> {
        let (choice, next) = self.legal(|other| other == name).into_iter().next()?;
        let spent = self.now.1 + choice.cost;
        self.before.push(std::mem::replace(&mut self.now, (next, spent)));
        Some(choice)
    }

    fn undo(&mut self) -> bool {
        self.before.pop().map(|earlier| self.now = earlier).is_some()
    }

    fn cost(&self) -> Cost {
        self.now.1
    }

    fn is_solved(&self) -> bool {
        self.puzzle.is_goal(&self.now.0)
    }

    fn scene(&self) -> Option<Scene> {
        self.puzzle.scene(&self.now.0)
    }

    fn join_moves(&self, names: &[String]) -> String {
        self.puzzle.join_moves(names)
    }

    fn split_moves(&self, text: &str) -> Result<Vec<String>, String> {
        self.puzzle.split_moves(text)
    }
}
