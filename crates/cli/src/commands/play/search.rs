//! Searches in the background, so that keys are answered on any board.

use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use puzzle_core::input::Document;
use puzzle_core::{Cost, Options, Outcome, Solution};

use crate::status::Failure;

pub(super) type Found = Outcome<Solution<String>>;

pub(super) struct Searcher {
    document: Document,
    options: Options,
}

/// A search from the state that some moves lead to. Dropping it stops it.
pub(super) struct Search {
    pub(super) after: Vec<String>,
    pub(super) found: Option<Found>,
    thread: Option<JoinHandle<Result<Found, Failure>>>,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    lower_bound: AtomicU64,
    is_dropped: AtomicBool,
}

impl Searcher {
    pub(super) fn new(document: Document, mut options: Options) -> Self {
        options.timeout.get_or_insert(Duration::from_secs(60));
        // The optimum and a hint may be searched for at once.
        options.max_memory = options.max_memory.map(|bytes| bytes / 2);
        Self { document, options }
    }

    pub(super) fn start(&self, after: &[String]) -> Search {
        let shared = Arc::new(Shared::default());
        let (document, moves, news) = (self.document.clone(), after.to_vec(), shared.clone());
        let mut options = self.options.clone();
        options.on_progress = Some(Arc::new(move |progress| {
            news.lower_bound.store(progress.lower_bound, Ordering::Relaxed);
            // Unwinding ends the search and frees its memory. It does not call the panic hook.
            if cfg!(panic = "unwind") && news.is_dropped.load(Ordering::Relaxed) {
                resume_unwind(Box::new(()));
            }
        }));
        // A game cannot cross threads, so the search loads its own.
        let thread = thread::spawn(move || {
            let mut game = document.load().game?;
            moves.iter().for_each(|name| drop(game.play(name)));
            Ok(game.solve(&options)?.outcome)
        });
        Search { after: after.to_vec(), found: None, thread: Some(thread), shared }
    }
}

impl Search {
    /// Takes the result, if it has come. A search that panicked passes its panic on.
    pub(super) fn listen(&mut self) -> Result<(), Failure> {
        if let Some(thread) = self.thread.take_if(|thread| thread.is_finished()) {
            self.found = Some(thread.join().unwrap_or_else(|panic| resume_unwind(panic))?);
        }
        Ok(())
    }

    /// What is proved of the cost to go.
    pub(super) fn lower_bound(&self) -> Cost {
        match self.found {
            Some(Outcome::GaveUp { lower_bound, .. }) => lower_bound,
            _ => self.shared.lower_bound.load(Ordering::Relaxed),
        }
    }

    /// The next move of this search's solution, if `played` has followed it so far.
    pub(super) fn next_move(&self, played: &[String]) -> Option<&str> {
        let Some(Outcome::Solved(solution)) = &self.found else { return None };
        let followed = played.strip_prefix(&self.after[..])?;
        solution.moves.strip_prefix(followed)?.first().map(String::as_str)
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.shared.is_dropped.store(true, Ordering::Relaxed);
    }
}
