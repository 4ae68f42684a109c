//! Works through a batch on several threads, and prints the results in input order.

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError, RwLock, mpsc};
use std::thread;
use std::time::Duration;

use indicatif::HumanCount;
use puzzle_core::input::{Document, InputError};
use puzzle_core::{Limit, Options, Outcome, Report, SearchError};

use crate::limits::Limits;
use crate::source::Documents;
use crate::status::{Failure, Status};
use crate::terminal::{self, Progress, Stdout};

/// How many finished boards may wait behind a slow one.
const WINDOW: usize = 256;
/// The longest that a result waits to be printed.
const PACE: Duration = Duration::from_millis(25);

#[derive(clap::Args)]
pub(crate) struct Jobs {
    /// Solve this many boards at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl Jobs {
    pub(crate) fn count(&self) -> usize {
        self.jobs
            .or_else(|| thread::available_parallelism().ok())
            .map_or(1, NonZeroUsize::get)
            .min(WINDOW)
    }
}

/// Runs searches within the limits, so that their results do not depend on the number of jobs.
pub(crate) struct Solver {
    alone: Options,
    /// The options with a share of the default memory, where there are several jobs.
    shared: Option<Options>,
    memory: RwLock<()>,
}

impl Solver {
    pub(crate) fn new(limits: &Limits, jobs: usize) -> Self {
        let alone = limits.options();
        let shared = (jobs > 1 && !limits.has_max_memory()).then(|| {
            let mut shared = alone.clone();
            shared.max_memory = alone.max_memory.map(|bytes| bytes / jobs);
            shared
        });
        Self { alone, shared, memory: RwLock::new(()) }
    }

    /// A board that its share of the memory is not enough for is searched again, alone.
    pub(crate) fn run<T>(
        &self,
        search: impl Fn(&Options) -> Result<Report<T>, SearchError>,
    ) -> Result<Report<T>, SearchError> {
        let Some(shared) = &self.shared else {
            return search(&self.alone);
        };
        let together = self.memory.read();
        let report = search(shared)?;
        drop(together);
        if !matches!(report.outcome, Outcome::GaveUp { limit: Limit::Memory, .. }) {
            return Ok(report);
        }
        let _alone = self.memory.write();
        search(&self.alone)
    }
}

/// How a board ended, and its error if it has one.
pub(crate) type Verdict = (Status, Option<InputError>);

/// Standard output, flushed by a clock. A write to a pipe can cost as much as a small board, so
/// results that come in quick succession share one.
#[derive(Clone, Copy)]
struct Paced<'a>(&'a Mutex<BufWriter<Stdout>>);

impl Write for Paced<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).flush()
    }
}

/// Ends the process. Other threads may be deep in a search, or waiting for input that never comes.
fn abandon(failure: Failure) -> ! {
    terminal::without_progress(|| ());
    std::process::exit(failure.report().code().into())
}

/// Calls `work` on each document, with a place for its output. In input order, it prints that
/// output and any error, and calls `done`.
pub(crate) fn run(
    documents: Documents<'_>,
    jobs: usize,
    work: impl Fn(&Document, &mut dyn Write) -> Result<Verdict, Failure> + Sync,
    mut done: impl FnMut(Status),
) -> Result<(), Failure> {
    let _progress = Progress::start();
    let buffer = Mutex::new(BufWriter::new(Stdout));
    let (mut out, mut finished) = (Paced(&buffer), 0);
    let mut finish = move |(status, error): Verdict| -> io::Result<()> {
        if let Some(error) = error {
            out.flush()?;
            terminal::point_at(&error);
        }
        done(status);
        finished += 1;
        terminal::progress(|| format!("{} boards done", HumanCount(finished)));
        Ok(())
    };
    thread::scope(|scope| -> Result<(), Failure> {
        let (_running, clock) = mpsc::channel::<()>();
        scope.spawn(move || {
            while clock.recv_timeout(PACE) == Err(mpsc::RecvTimeoutError::Timeout) {
                out.flush().unwrap_or_else(|error| abandon(error.into()));
            }
        });
        if jobs > 1 {
            in_parallel(documents, jobs, &work, |output, verdict| {
                out.write_all(output)?;
                finish(verdict)
            });
            return Ok(());
        }
        for document in documents {
            finish(work(&document, &mut out)?)?;
        }
        Ok(())
    })?;
    Ok(out.flush()?)
}

fn in_parallel(
    documents: Documents<'_>,
    jobs: usize,
    work: &(impl Fn(&Document, &mut dyn Write) -> Result<Verdict, Failure> + Sync),
    mut print: impl FnMut(&[u8], Verdict) -> io::Result<()>,
) {
    // Each worker, as it takes a document, queues the channel on which that result will come.
    let (queue, results) = mpsc::sync_channel(WINDOW);
    let feed = Mutex::new((documents, Some(queue)));
    let take = || {
        let (documents, queue) = &mut *feed.lock().unwrap_or_else(PoisonError::into_inner);
        let (sender, receiver) = mpsc::sync_channel(1);
        let document = documents
            .next()
            .filter(|_| queue.as_ref().is_some_and(|queue| queue.send(receiver).is_ok()));
        queue.take_if(|_| document.is_none());
        Some((document?, sender))
    };
    thread::scope(|scope| {
        for _ in 0..jobs {
            scope.spawn(|| {
                while let Some((document, sender)) = take() {
                    let mut output: Vec<u8> = Vec::new();
                    let _ =
                        sender.send(work(&document, &mut output).map(|result| (output, result)));
                }
            });
        }
        for receiver in results {
            // A worker that sends nothing has panicked, and the scope will pass that on.
            let Ok(result) = receiver.recv() else { break };
            let printed = result.and_then(|(output, verdict)| Ok(print(&output, verdict)?));
            printed.unwrap_or_else(|failure| abandon(failure));
        }
    });
}
