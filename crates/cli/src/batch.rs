//! Works through a batch on several threads, and prints the results in input order.

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError, RwLock, mpsc};
use std::thread;

use indicatif::HumanCount;
use puzzle_core::input::Document;
use puzzle_core::{Limit, Options, Outcome, Report, SearchError};

use crate::limits::Limits;
use crate::source::Documents;
use crate::status::Failure;
use crate::terminal::{self, Progress, Stdout};

/// How many finished boards may wait behind a slow one.
const WINDOW: usize = 256;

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

/// Calls `work` on each document, with a place for its output, and `done` on each result in order.
pub(crate) fn run<T: Send>(
    documents: Documents<'_>,
    jobs: usize,
    work: impl Fn(&Document, &mut dyn Write) -> Result<T, Failure> + Sync,
    mut done: impl FnMut(T),
) -> Result<(), Failure> {
    let _progress = Progress::start();
    let mut out = BufWriter::new(Stdout);
    let mut finished = 0;
    let mut finish = |result: T, out: &mut BufWriter<Stdout>| -> io::Result<()> {
        out.flush()?;
        done(result);
        finished += 1;
        terminal::progress(|| format!("{} boards done", HumanCount(finished)));
        Ok(())
    };
    if jobs == 1 {
        for document in documents {
            finish(work(&document, &mut out)?, &mut out)?;
        }
        return Ok(());
    }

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
            let printed = result.and_then(|(output, result)| {
                out.write_all(&output)?;
                Ok(finish(result, &mut out)?)
            });
            if let Err(failure) = printed {
                // The workers may be deep in a search, or waiting for input that never comes.
                terminal::without_progress(|| ());
                std::process::exit(failure.report().code().into());
            }
        }
    });
    Ok(())
}
