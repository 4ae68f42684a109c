//! Works through a batch, and prints the results in input order.

mod parallel;
mod printer;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use puzzle_core::Control;
use puzzle_core::input::{Document, InputError};
use puzzle_session::Answer;

use self::printer::Printer;
pub(crate) use self::printer::{Counts, Needed};
use crate::limits::Limits;
use crate::source::Documents;
use crate::status::Status;
use crate::terminal::Progress;

const MAX_JOBS: usize = 256;
/// The longest that a result waits to be printed.
const PACE: Duration = Duration::from_millis(25);

#[derive(clap::Args)]
pub(crate) struct Jobs {
    /// Use this many threads, for as many boards at once or for one hard board [default: one for
    /// each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl Jobs {
    pub(crate) fn count(&self) -> usize {
        let jobs = self.jobs.or_else(|| thread::available_parallelism().ok());
        jobs.map_or(1, NonZeroUsize::get).min(MAX_JOBS)
    }
}

/// How the work on one board ended.
pub(crate) struct Done {
    pub(crate) status: Status,
    pub(crate) error: Option<InputError>,
    pub(crate) warnings: Vec<InputError>,
    /// What came of writing its output.
    pub(crate) written: io::Result<()>,
}

impl Done {
    pub(crate) fn of(answer: Answer, written: io::Result<()>) -> Self {
        let (status, error) = (answer.status(), answer.error().cloned());
        Self { status, error, warnings: answer.board.warnings, written }
    }
}

/// Does all the work on one board, and writes its output. It may be called again for the same board.
pub(crate) type Work<'a> = &'a (dyn Fn(&Document, &Control, &mut dyn Write) -> Done + Sync);

/// Calls `work` on each document, and prints its output and any messages. If the output cannot be
/// written, it ends the process.
pub(crate) fn run(
    documents: Documents<'_>,
    jobs: usize,
    limits: &Limits,
    needed: Needed,
    work: Work<'_>,
) -> Counts {
    let (options, memory) = limits.plan(jobs);
    let (_progress, printer) = (Progress::start(), &Printer::new(needed));
    thread::scope(|scope| {
        // A write to a pipe can cost as much as a small board, so results that come in quick
        // succession share one.
        let (_running, clock) = mpsc::channel::<()>();
        scope.spawn(move || {
            while clock.recv_timeout(PACE) == Err(mpsc::RecvTimeoutError::Timeout) {
                printer.send();
            }
        });
        if memory.jobs > 1 && needed != Needed::OutputAtOnce {
            return parallel::run(documents, &options, memory, printer, work);
        }
        for document in documents {
            printer.finish(work(&document, &Control::new(&options), &mut { printer }));
        }
    });
    printer.send();
    printer.counts()
}
