//! Works on several boards at once, within one memory limit.
//!
//! Each board has the limits that it would have alone, so its result does not depend on the jobs.
//! Their memory also comes from one pool. A board that finds the pool empty, or whose output is too
//! long to wait for its turn, is done again when that turn comes, alone.

use std::io::{self, Write};
use std::sync::{Mutex, RwLock, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use puzzle_core::input::Document;
use puzzle_core::{Control, MemoryPool, Options, Reservation};

use super::printer::{Printer, lock};
use super::{Done, MAX_JOBS, Work};
use crate::memory::{self, Memory};
use crate::source::Documents;

/// A search that took longer than this may have left many small blocks behind.
const LONG: Duration = Duration::from_millis(50);

enum Attempt {
    Done(Waiting, Done),
    /// It must be done again. This much of its time is used up.
    Again(Document, Duration),
}

pub(super) fn run(
    documents: Documents<'_>,
    options: &Options,
    memory: Memory,
    mut printer: &Printer,
    work: Work<'_>,
) {
    // Each worker, as it takes a document, queues the channel on which that result will come.
    let (queue, results) = mpsc::sync_channel(MAX_JOBS);
    let feed = Mutex::new((documents, Some(queue)));
    let take = || {
        let (documents, queue) = &mut *lock(&feed);
        let (sender, receiver) = mpsc::sync_channel(1);
        let document = documents
            .next()
            .filter(|_| queue.as_ref().is_some_and(|queue| queue.send(receiver).is_ok()));
        queue.take_if(|_| document.is_none());
        Some((document?, sender))
    };

    let (pool, machine) = (MemoryPool::new(memory.searches), RwLock::new(()));
    let mut for_output = Options::default();
    for_output.max_memory = Some(memory.waiting);
    let for_output = Control::new(&for_output);
    let attempt = |document: Document| {
        let _shared = machine.read();
        let (started, control) = (Instant::now(), Control::in_pool(options, &pool));
        let mut output = Waiting { bytes: Vec::new(), room: Reservation::empty(&for_output) };
        let done = work(&document, &control, &mut output);
        if started.elapsed() > LONG {
            memory::return_freed();
        }
        if control.was_crowded_out() || done.written.is_err() {
            return Attempt::Again(document, started.elapsed());
        }
        Attempt::Done(output, done)
    };

    thread::scope(|scope| {
        for _ in 0..memory.jobs {
            scope.spawn(|| {
                while let Some((document, sender)) = take() {
                    let _ = sender.send(attempt(document));
                }
            });
        }
        // A worker that sends nothing has panicked, and the scope will pass that on.
        for result in results.into_iter().map_while(|receiver| receiver.recv().ok()) {
            let done = match result {
                Attempt::Done(output, done) => {
                    Done { written: printer.write_all(&output.bytes), ..done }
                }
                Attempt::Again(document, spent) => {
                    let _alone = machine.write();
                    let mut options = options.clone();
                    options.timeout = options.timeout.map(|time| time.saturating_sub(spent));
                    let done = work(&document, &Control::new(&options), &mut printer);
                    memory::return_freed();
                    done
                }
            };
            printer.finish(done);
        }
    });
}

/// The output of a board, until its turn comes.
struct Waiting {
    bytes: Vec<u8>,
    room: Reservation,
}

impl Write for Waiting {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        // A vector's room is up to twice its contents.
        let needed = 2 * (self.bytes.len() + more.len());
        self.room.resize(needed).map_err(|_| io::ErrorKind::OutOfMemory)?;
        self.bytes.write(more)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
