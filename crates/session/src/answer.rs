//! The record of one board's search.

use puzzle_core::input::{Expect, InputError};
use puzzle_core::{Algorithm, Cost, Game, Limit, Solution};
use serde::{Serialize, Serializer};

use crate::{BoardInfo, Listing, amount};

/// The result of [`solve`](crate::solve) or [`check`](crate::check).
#[derive(Debug, Serialize)]
pub struct Answer {
    /// The board.
    #[serde(flatten)]
    pub board: BoardInfo,
    /// What the search found.
    #[serde(flatten)]
    pub ending: Ending,
    /// The number of optimal solutions in decimal, or `infinite`, if they were counted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<String>,
    /// The optimal solutions, if they are to be listed.
    #[serde(flatten)]
    pub listing: Option<Listing>,
    /// For a check, the answer that the spec expects.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expect: Option<Expect>,
    /// For a check, whether that was found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub passed: Option<bool>,
}

/// How the work on a board ended.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "status", rename_all = "kebab-case")]
pub enum Ending {
    /// An optimal solution was found.
    Solved {
        /// The optimum.
        cost: Cost,
        /// The limit that stopped the count of the solutions, if one did.
        #[serde(skip_serializing_if = "Option::is_none")]
        limit: Option<Limit>,
        /// What the cost counts.
        metric: &'static str,
        /// The names of its moves, unless only the cost was wanted.
        #[serde(skip_serializing_if = "Option::is_none")]
        moves: Option<Vec<String>>,
        /// The same moves, as one text in the puzzle's notation.
        #[serde(skip_serializing_if = "Option::is_none")]
        solution: Option<String>,
        /// Where the puzzle has two metrics, what these moves come to in each.
        #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_map")]
        counts: Vec<(&'static str, Cost)>,
        /// What the search took.
        stats: Effort,
    },
    /// A solution was found, and there may be a better one. Only [`Wanted::Any`](puzzle_core::Wanted::Any)
    /// ends so.
    Found {
        /// What it costs.
        cost: Cost,
        /// No solution costs less than this.
        lower_bound: Cost,
        /// What the cost counts.
        metric: &'static str,
        /// The names of its moves.
        moves: Vec<String>,
        /// The same moves, as one text in the puzzle's notation.
        solution: String,
        /// Where the puzzle has two metrics, what these moves come to in each.
        #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_map")]
        counts: Vec<(&'static str, Cost)>,
        /// What the search took.
        stats: Effort,
    },
    /// It is proved that there is no solution.
    Unsolvable {
        /// What the cost counts.
        metric: &'static str,
        /// What the search took.
        stats: Effort,
    },
    /// A limit was reached first.
    GaveUp {
        /// Which one.
        limit: Limit,
        /// No solution costs less than this.
        lower_bound: Cost,
        /// The best solution that was found, if there is one.
        #[serde(skip_serializing_if = "Option::is_none")]
        best: Option<Best>,
        /// What the cost counts.
        metric: &'static str,
        /// What the search took.
        stats: Effort,
    },
    /// The board cannot be read or searched.
    Invalid {
        /// Why, and where.
        error: InputError,
    },
}

/// A solution that is not proved optimal.
#[derive(Clone, Debug, Serialize)]
pub struct Best {
    /// What it costs.
    pub cost: Cost,
    /// The names of its moves. There are none if only the cost was wanted.
    pub moves: Vec<String>,
    /// The same moves, as one text in the puzzle's notation.
    pub solution: String,
    /// Where the puzzle has two metrics, what these moves come to in each.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_map")]
    pub counts: Vec<(&'static str, Cost)>,
}

impl Best {
    /// The record of a solution of `game`.
    pub fn new(Solution { cost, moves, counts, .. }: Solution<String>, game: &Game) -> Self {
        Self { cost, solution: game.join_moves(&moves), moves, counts }
    }
}

impl Ending {
    /// Its `status`, as it serializes.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Solved { .. } => "solved",
            Self::Found { .. } => "found",
            Self::Unsolvable { .. } => "unsolvable",
            Self::GaveUp { .. } => "gave-up",
            Self::Invalid { .. } => "invalid",
        }
    }

    /// The metric and the effort of the search, if there was one.
    pub fn search(&self) -> Option<(&'static str, Effort)> {
        match *self {
            Self::Solved { metric, stats, .. }
            | Self::Found { metric, stats, .. }
            | Self::Unsolvable { metric, stats }
            | Self::GaveUp { metric, stats, .. } => Some((metric, stats)),
            Self::Invalid { .. } => None,
        }
    }

    /// Whether it shows that this is not the answer.
    fn rules_out(&self, expect: Expect) -> bool {
        let (lower_bound, found) = match *self {
            Self::Solved { cost, .. } => (cost, Some(cost)),
            Self::Found { lower_bound, cost, .. } => (lower_bound, Some(cost)),
            Self::GaveUp { lower_bound, ref best, .. } => {
                (lower_bound, best.as_ref().map(|best| best.cost))
            }
            Self::Unsolvable { .. } => return expect != Expect::Unsolvable,
            Self::Invalid { .. } => return false,
        };
        match expect {
            Expect::Cost(optimum) => !(lower_bound..=found.unwrap_or(Cost::MAX)).contains(&optimum),
            Expect::Unsolvable => found.is_some(),
        }
    }
}

pub(crate) fn as_map<S: Serializer>(counts: &[(&str, Cost)], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(counts.iter().copied())
}

/// What a search took.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Effort {
    /// The states whose moves were generated.
    pub expanded: u64,
    /// The time, without that of reading the board.
    pub seconds: f64,
    /// The algorithm that finished.
    pub algorithm: Algorithm,
}

/// How well a board went. Of several, the greatest stands for the whole batch. There will be no
/// fifth, since each is an exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// It was answered. Unsolvable is an answer.
    Answered,
    /// Some of the work reached a limit.
    GaveUp,
    /// An expected answer or a given solution is wrong.
    Fault,
    /// It cannot be read or searched.
    BadInput,
}

impl Answer {
    /// How well it went. Ask after the listing has been read, since that may reach a limit.
    pub fn status(&self) -> Status {
        let is_cut_short = self.listing.as_ref().is_some_and(|listing| listing.limit().is_some());
        match self.ending {
            Ending::Invalid { .. } => Status::BadInput,
            _ if self.expect.is_some_and(|expect| self.ending.rules_out(expect)) => Status::Fault,
            Ending::GaveUp { .. } | Ending::Solved { limit: Some(_), .. } => Status::GaveUp,
            Ending::Found { .. } if self.expect.is_some() => Status::GaveUp,
            _ if is_cut_short => Status::GaveUp,
            _ => Status::Answered,
        }
    }

    /// The result in a few words. `name_of` says what the front end's users call a limit.
    pub fn summary(&self, name_of: impl FnOnce(Limit) -> String) -> String {
        match self.ending {
            Ending::Solved { cost, metric, ref counts, .. } => {
                format!("solved in {}", self.board.amounts(cost, metric, counts))
            }
            Ending::Found { cost, lower_bound, metric, ref counts, .. } => {
                let (own, least) =
                    (self.board.amounts(cost, metric, counts), amount(lower_bound, metric));
                format!("found a solution in {own}; the best needs at least {least}")
            }
            Ending::GaveUp { limit, lower_bound, metric, ref best, .. } => {
                let least = amount(lower_bound, metric);
                let text =
                    format!("gave up at {}; a solution needs at least {least}", name_of(limit));
                let Some(Best { cost, counts, .. }) = best else { return text };
                let own = self.board.amounts(*cost, metric, counts);
                format!("{text}; the best found, not proved optimal, takes {own}")
            }
            _ => self.ending.name().to_owned(),
        }
    }

    /// The line that a judge expects: the cost, or -1, or what a problem has for those. It is `<=`
    /// and the cost for a solution that is only found, and else `?`.
    pub fn for_judge(&self) -> String {
        match (&self.ending, self.board.plugin) {
            (&Ending::Solved { cost, .. }, Some(problem)) => {
                problem.answer(self.board.level, Some(cost))
            }
            (Ending::Unsolvable { .. }, Some(problem)) => problem.answer(self.board.level, None),
            (Ending::Found { cost, .. }, _) => format!("<={cost}"),
            _ => "?".to_owned(),
        }
    }

    /// The moves of the solution or of the best one found, if there is one and they were wanted.
    pub fn moves(&self) -> Option<&[String]> {
        match &self.ending {
            Ending::Solved { moves, .. } => moves.as_deref(),
            Ending::Found { moves, .. } => Some(moves),
            Ending::GaveUp { best, .. } => Some(&best.as_ref()?.moves),
            _ => None,
        }
    }

    /// The same moves, as one text.
    pub fn solution(&self) -> Option<&str> {
        match &self.ending {
            Ending::Solved { solution, .. } => solution.as_deref(),
            Ending::Found { solution, .. } => Some(solution),
            Ending::GaveUp { best, .. } => Some(&best.as_ref()?.solution),
            _ => None,
        }
    }

    /// What is wrong with the board, if it is invalid.
    pub fn error(&self) -> Option<&InputError> {
        match &self.ending {
            Ending::Invalid { error } => Some(error),
            _ => None,
        }
    }
}
