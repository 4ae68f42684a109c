//! Says whether some moves solve a board, and whether they are optimal.

use puzzle_core::input::{Document, InputError};
use puzzle_core::{Control, Cost, Game, Limit, Outcome, SearchError};
use serde::Serialize;

use crate::solve::refusal;
use crate::{BoardId, Status};

/// The result of [`verify`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// The board.
    #[serde(flatten)]
    pub board: BoardId,
    /// What the moves are.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// What the cost counts, unless the board is invalid.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metric: Option<&'static str>,
}

/// What some moves are to a board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "verdict", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// A solution, and none is cheaper.
    #[non_exhaustive]
    Optimal {
        /// What the moves cost.
        cost: Cost,
        /// The same.
        optimum: Cost,
    },
    /// A solution, and a cheaper one exists.
    #[non_exhaustive]
    NotOptimal {
        /// What the moves cost.
        cost: Cost,
        /// What the best solution costs.
        optimum: Cost,
    },
    /// A solution, but the search for a cheaper one gave up.
    #[non_exhaustive]
    Unproved {
        /// What the moves cost.
        cost: Cost,
        /// The limit that the search reached.
        limit: Limit,
        /// No solution costs less than this.
        lower_bound: Cost,
    },
    /// A move cannot be played.
    #[non_exhaustive]
    Illegal {
        /// Its position, counted from 1.
        number: usize,
        /// Its name.
        #[serde(rename = "move")]
        name: String,
        /// The moves that can be played there.
        legal: Vec<String>,
    },
    /// The moves are legal, but do not end at a goal.
    #[non_exhaustive]
    Unfinished {
        /// What they cost.
        cost: Cost,
        /// After how many of them a goal was first reached, if one was.
        #[serde(skip)]
        passed_goal: Option<usize>,
    },
    /// The text is not a list of moves.
    #[non_exhaustive]
    Unreadable {
        /// Why not.
        message: String,
    },
    /// The board cannot be read or searched. It serializes as in an [`Answer`](crate::Answer).
    #[serde(untagged, serialize_with = "as_ending")]
    Invalid(InputError),
}

fn as_ending<S: serde::Serializer>(error: &InputError, serializer: S) -> Result<S::Ok, S::Error> {
    crate::Ending::Invalid { error: error.clone() }.serialize(serializer)
}

impl Verdict {
    /// The cost of the moves, if they are a solution.
    pub fn cost(&self) -> Option<Cost> {
        match *self {
            Self::Optimal { cost, .. }
            | Self::NotOptimal { cost, .. }
            | Self::Unproved { cost, .. } => Some(cost),
            _ => None,
        }
    }

    /// A solution is an answer, whether or not it is optimal.
    pub fn status(&self) -> Status {
        match self {
            Self::Invalid(_) => Status::BadInput,
            _ if self.cost().is_some() => Status::Answered,
            _ => Status::Fault,
        }
    }
}

/// Loads a document, and plays `moves` on its board. They are written as its puzzle writes them. If
/// they are no solution, the game comes back where the legal ones end.
pub fn verify(document: &Document, moves: &str, control: &Control) -> (Verification, Option<Game>) {
    let entry = document.load();
    let board = BoardId::of(document, &entry);
    let judged = entry.game.and_then(|mut game| {
        let verdict = match play(&mut game, moves) {
            Ok(cost) => compare(&mut game, cost, control).map_err(|it| refusal(document, &it))?,
            Err(verdict) => verdict,
        };
        Ok((verdict, Some(game)))
    });
    let (verdict, game) = judged.unwrap_or_else(|error| (Verdict::Invalid(error), None));
    (Verification { board, verdict, metric: game.as_ref().map(Game::metric) }, game)
}

/// The cost of the moves, or why they are no solution.
fn play(game: &mut Game, moves: &str) -> Result<Cost, Verdict> {
    let moves = game.split_moves(moves).map_err(|message| Verdict::Unreadable { message })?;
    let mut passed_goal = None;
    for (played, name) in moves.into_iter().enumerate() {
        passed_goal = passed_goal.or(game.is_solved().then_some(played));
        if game.play(&name).is_none() {
            let legal = game.choices().into_iter().map(|choice| choice.name).collect();
            return Err(Verdict::Illegal { number: played + 1, name, legal });
        }
    }
    let cost = game.cost();
    if game.is_solved() { Ok(cost) } else { Err(Verdict::Unfinished { cost, passed_goal }) }
}

/// Searches for a solution that costs less than `cost`.
fn compare(game: &mut Game, cost: Cost, control: &Control) -> Result<Verdict, SearchError> {
    while game.undo() {}
    let outcome = if cost == 0 { Outcome::Solved(0) } else { game.optimum_with(control)?.outcome };
    match outcome {
        Outcome::Solved(optimum) | Outcome::GaveUp { lower_bound: optimum, .. }
            if optimum == cost =>
        {
            Ok(Verdict::Optimal { cost, optimum })
        }
        Outcome::Solved(optimum) if optimum < cost => Ok(Verdict::NotOptimal { cost, optimum }),
        Outcome::GaveUp { limit, lower_bound } if lower_bound < cost => {
            Ok(Verdict::Unproved { cost, limit, lower_bound })
        }
        _ => Err(SearchError::BrokenPromise(format!(
            "its search rules out a solution of cost {cost}, and these moves are one"
        ))),
    }
}
