//! Works on several boards at once, within one memory limit.
//!
//! Each board has the limits that it would have alone, so its result does not depend on the jobs.
//! Their memory also comes from one pool. A board that finds the pool empty is done again when its
//! turn comes, alone.

mod budget;
mod machine;

use std::sync::{Mutex, PoisonError, RwLock, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use puzzle_core::{Control, MemoryPool, Options};

pub use self::budget::Budget;
use self::budget::MAX_JOBS;

enum Attempt<B, T> {
    Done(T),
    /// It must be done again. This much of its time is used up.
    Again(B, Duration),
}

/// Works on each board, and gives the results to `finish` in the order of the boards.
///
/// `early` runs on the jobs' threads, before a board's turn. It may give nothing, say for a result that
/// is too large to wait. `alone` does a board in its turn, on this thread, while no other is worked on.
/// Once the batch of `options` is cancelled, no more boards are taken.
pub fn in_order<B: Send, T: Send>(
    boards: impl Iterator<Item = B> + Send,
    options: &Options,
    budget: &Budget,
    early: impl Fn(&B, &Control) -> Option<T> + Sync,
    mut alone: impl FnMut(&B, &Control) -> T,
    mut finish: impl FnMut(T),
) {
    let boards = boards.take_while(|_| !options.batch.is_cancelled());
    if budget.jobs == 1 {
        return boards.for_each(|board| finish(alone(&board, &Control::new(options))));
    }

    // Each worker, as it takes a board, queues its own number. That is the order of the results.
    let (queue, turns) = mpsc::sync_channel(MAX_JOBS);
    let feed = Mutex::new((boards, Some(queue)));
    let take = |worker: usize| {
        let (boards, queue) = &mut *feed.lock().unwrap_or_else(PoisonError::into_inner);
        let is_queued = |_: &B| queue.as_ref().is_some_and(|queue| queue.send(worker).is_ok());
        let board = boards.next().filter(is_queued);
        if board.is_none() {
            *queue = None;
        }
        board
    };

    let (pool, machine) = (MemoryPool::new(budget.searches), RwLock::new(()));
    let attempt = |board: B| {
        let _shared = machine.read();
        let (started, control) = (Instant::now(), Control::in_pool(options, &pool));
        match early(&board, &control).filter(|_| !control.was_crowded_out()) {
            Some(result) => Attempt::Done(result),
            None => Attempt::Again(board, started.elapsed()),
        }
    };

    thread::scope(|scope| {
        let (take, attempt, mut results) = (&take, &attempt, Vec::new());
        for worker in 0..budget.jobs {
            let (sender, receiver) = mpsc::channel();
            results.push(receiver);
            scope.spawn(move || {
                while let Some(board) = take(worker) {
                    let _ = sender.send(attempt(board));
                }
            });
        }
        // A worker that sends nothing has panicked, and the scope will pass that on.
        for result in turns.into_iter().map_while(|worker| results[worker].recv().ok()) {
            finish(match result {
                Attempt::Done(result) => result,
                Attempt::Again(board, spent) => {
                    let _alone = machine.write();
                    let mut options = options.clone();
                    options.timeout = options.timeout.map(|time| time.saturating_sub(spent));
                    alone(&board, &Control::new(&options))
                }
            });
        }
    });
}
