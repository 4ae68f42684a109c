//! Work that goes on beside a search.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{Scope, ScopedJoinHandle};

use super::limits::Control;

type Work<'scope, T> = Box<dyn FnOnce() -> T + Send + 'scope>;

/// Work that runs on a thread of its own if the [batch](crate::Batch) can spare one, and else when its
/// result is asked for. Let counts decide when to ask. The threads then change nothing but the time.
pub struct SideTask<'scope, T> {
    /// Until a thread has taken it.
    work: Arc<Mutex<Option<Work<'scope, T>>>>,
    thread: Option<ScopedJoinHandle<'scope, Option<T>>>,
    part: Control,
}

impl<'scope, T: Send + 'scope> SideTask<'scope, T> {
    /// Starts `work`, which must answer to `part`, a control that the search has [lent](Control::lend) it. That
    /// one is cancelled if the task is dropped while it runs.
    pub fn start(scope: &'scope Scope<'scope, '_>, part: &Control, work: Work<'scope, T>) -> Self {
        let work = Arc::new(Mutex::new(Some(work)));
        let shared = Arc::clone(&work);
        let thread = part.options().batch.spawn(scope, move || run(&shared));
        Self { work, thread, part: part.clone() }
    }

    /// Waits for the result.
    pub fn finish(mut self) -> T {
        let result = match self.thread.take() {
            Some(thread) => thread.join().unwrap_or_else(|cause| std::panic::resume_unwind(cause)),
            None => run(&self.work),
        };
        result.expect("only one thread takes the work")
    }
}

fn run<T>(work: &Mutex<Option<Work<'_, T>>>) -> Option<T> {
    let work = work.lock().unwrap_or_else(PoisonError::into_inner).take()?;
    Some(work())
}

impl<T> Drop for SideTask<'_, T> {
    fn drop(&mut self) {
        // It waits, so that the memory is back as soon as it would be with no thread.
        if let Some(thread) = self.thread.take() {
            self.part.cancel();
            drop(thread.join());
        }
    }
}
