//! A search that the front end runs in the background, so that any board can be played meanwhile.

use std::sync::{Arc, OnceLock};

use puzzle_core::input::Document;
use puzzle_core::{Control, Cost, Options, Outcome, SearchError, Solution};

use super::portable;

type Found = Outcome<Solution<String>>;

/// A search that a [`Play`](super::Play) wants done. Run it on any thread. It is cancelled once it is
/// no longer wanted.
#[derive(Debug)]
pub struct Job {
    document: Document,
    after: Vec<String>,
    control: Control,
    result: Arc<OnceLock<Result<Found, SearchError>>>,
}

impl Job {
    /// Searches, and leaves the result for the game to find.
    pub fn run(self) {
        let game = portable::load(&self.document, self.after.iter().map(String::as_str));
        self.result.get_or_init(|| Ok(game.solve_with(&self.control)?.outcome));
    }
}

/// The game's end of a job.
#[derive(Debug)]
pub(super) struct Search {
    /// The moves that lead to where it starts.
    pub(super) after: Vec<String>,
    /// The job, until the front end takes it.
    pub(super) job: Option<Job>,
    control: Control,
    result: Arc<OnceLock<Result<Found, SearchError>>>,
}

impl Search {
    pub(super) fn new(document: &Document, after: Vec<String>, options: &Options) -> Self {
        let (control, result) = (Control::new(options), Arc::new(OnceLock::new()));
        let job = Job {
            document: document.clone(),
            after: after.clone(),
            control: control.clone(),
            result: Arc::clone(&result),
        };
        Self { after, job: Some(job), control, result }
    }

    pub(super) fn found(&self) -> Option<&Found> {
        self.result.get()?.as_ref().ok()
    }

    pub(super) fn error(&self) -> Option<&SearchError> {
        self.result.get()?.as_ref().err()
    }

    /// What is proved so far of the cost to go.
    pub(super) fn lower_bound(&self) -> Cost {
        self.control.progress().lower_bound
    }

    /// The next move of this search's solution, if `played` has followed it so far; and what that
    /// whole solution costs.
    pub(super) fn next_move(&self, played: &[String]) -> Option<(&str, Cost)> {
        let Some(Outcome::Solved(solution)) = self.found() else { return None };
        let followed = played.strip_prefix(&self.after[..])?;
        Some((solution.moves.strip_prefix(followed)?.first()?, solution.cost))
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.control.cancel();
    }
}
