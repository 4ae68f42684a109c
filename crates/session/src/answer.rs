//! The record of one board's search.

use puzzle_core::input::{Document, Entry, Expect, InputError, printable};
use puzzle_core::{Algorithm, Cost, Limit};
use serde::Serialize;

use crate::Listing;

/// Which board a record is about.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BoardId {
    /// The name of its puzzle, if that is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub puzzle: Option<&'static str>,
    /// Its own name, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip)]
    file: String,
    #[serde(skip)]
    line: usize,
}

impl BoardId {
    pub(crate) fn of(document: &Document, entry: &Entry) -> Self {
        let (puzzle, name) = (entry.plugin.map(|plugin| plugin.name()), entry.name.clone());
        Self { puzzle, name, file: document.file().to_owned(), line: document.line() }
    }

    /// Its name, or else where it is. It is safe to print.
    pub fn title(&self) -> String {
        let place = || format!("{}:{}", self.file, self.line);
        printable(&self.name.clone().unwrap_or_else(place)).into_owned()
    }
}

/// The result of [`solve`](crate::solve) or [`check`](crate::check).
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// The board.
    #[serde(flatten)]
    pub board: BoardId,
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
#[non_exhaustive]
pub enum Ending {
    /// An optimal solution was found.
    #[non_exhaustive]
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
        /// What the search took.
        stats: Effort,
    },
    /// It is proved that there is no solution.
    #[non_exhaustive]
    Unsolvable {
        /// What the cost counts.
        metric: &'static str,
        /// What the search took.
        stats: Effort,
    },
    /// A limit was reached first.
    #[non_exhaustive]
    GaveUp {
        /// Which one.
        limit: Limit,
        /// No solution costs less than this.
        lower_bound: Cost,
        /// What the cost counts.
        metric: &'static str,
        /// What the search took.
        stats: Effort,
    },
    /// The board cannot be read or searched.
    #[non_exhaustive]
    Invalid {
        /// Why, and where.
        error: InputError,
    },
}

/// What a search took.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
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
        let was_cut_short = self.listing.as_ref().is_some_and(|listing| listing.limit().is_some());
        match (&self.ending, self.expect) {
            (Ending::Invalid { .. }, _) => Status::BadInput,
            (Ending::GaveUp { lower_bound, .. }, Some(Expect::Cost(cost)))
                if *lower_bound > cost =>
            {
                Status::Fault
            }
            (Ending::GaveUp { .. }, _) => Status::GaveUp,
            (Ending::Solved { cost, .. }, Some(expect)) if expect != Expect::Cost(*cost) => {
                Status::Fault
            }
            (Ending::Unsolvable { .. }, Some(expect)) if expect != Expect::Unsolvable => {
                Status::Fault
            }
            (Ending::Solved { limit, .. }, _) if limit.is_some() || was_cut_short => Status::GaveUp,
            (Ending::Solved { .. } | Ending::Unsolvable { .. }, _) => Status::Answered,
        }
    }

    /// The moves of the solution, if there is one and they were wanted.
    pub fn moves(&self) -> Option<&[String]> {
        match &self.ending {
            Ending::Solved { moves, .. } => moves.as_deref(),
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
