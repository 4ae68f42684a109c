//! Works through a batch, and prints the results in input order.

mod in_hand;
mod printer;
mod waiting;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use puzzle_core::Control;
use puzzle_core::input::{Document, InputError};
use puzzle_session::{Answer, batch};

use self::in_hand::InHand;
use self::printer::Printer;
pub(crate) use self::printer::{Counts, Needed};
use self::waiting::Waiting;
use crate::limits::Limits;
use crate::progress::{self, Progress};
use crate::status::Status;
use crate::{allocator, interrupt};

/// A search that took longer than this may have left many small blocks behind.
const LONG: Duration = Duration::from_millis(50);
/// The longest that a result waits to be printed.
const PACE: Duration = Duration::from_millis(25);

#[derive(clap::Args)]
pub(crate) struct Jobs {
    /// Use N threads, which solve several boards at once or share one hard board [default: one for
    /// each core]
    #[arg(long, short, value_name = "N")]
    pub(crate) jobs: Option<NonZeroUsize>,
}

/// How the work on one board ended.
pub(crate) struct Done {
    pub(crate) status: Status,
    pub(crate) error: Option<InputError>,
    pub(crate) warnings: Vec<InputError>,
    /// The kinds of result that it adds to its command's summary.
    pub(crate) kinds: Vec<&'static str>,
    /// What came of writing its output.
    pub(crate) written: io::Result<()>,
}

impl Done {
    pub(crate) fn of(answer: Answer, written: io::Result<()>) -> Self {
        let (status, error) = (answer.status(), answer.error().cloned());
        Self { status, error, warnings: answer.board.warnings, kinds: Vec::new(), written }
    }
}

/// A document, perhaps with what a command has found out of it beforehand.
pub(crate) trait Board: Send {
    fn document(&self) -> &Document;
}

impl Board for Document {
    fn document(&self) -> &Document {
        self
    }
}

impl<T: Send> Board for (T, Document) {
    fn document(&self) -> &Document {
        &self.1
    }
}

/// Does all the work on one board, and writes its output. It may be called again for the same board.
pub(crate) type Work<'a, B> = &'a (dyn Fn(&B, &Control, &mut dyn Write) -> Done + Sync);

/// Calls `work` on each document, and prints its output and any messages. If the output cannot be
/// written, it ends the process. After Ctrl-C, it reports the boards in hand and takes no more.
pub(crate) fn run<B: Board>(
    documents: Box<dyn Iterator<Item = B> + Send + '_>,
    jobs: &Jobs,
    limits: &Limits,
    needed: Needed,
    work: Work<'_, B>,
) -> Counts {
    let (options, mut budget) = limits.plan(jobs.jobs);
    if needed == Needed::OutputAtOnce {
        // The other threads still help with a hard board.
        budget.jobs = 1;
    }
    interrupt::listen();
    let (progress, mut printer) = (Progress::start(), &Printer::new(needed));
    let (in_hand, unprinted) = (&InHand::default(), &AtomicU64::new(0));
    let documents = documents.inspect(|_| _ = unprinted.fetch_add(1, SeqCst));
    let work = |document: &B, control: &Control, out: &mut dyn Write| {
        let started = Instant::now();
        let done = match progress.is_shown {
            true => in_hand.during(document.document(), control, || work(document, control, out)),
            false => work(document, control, out),
        };
        if budget.jobs > 1 && started.elapsed() > LONG {
            allocator::return_freed();
        }
        done
    };
    let room = Waiting::room(budget.waiting);
    let early = |document: &B, control: &Control| {
        let mut output = Waiting::within(&room);
        let done = work(document, control, &mut output);
        done.written.is_ok().then_some((Some(output), done))
    };
    let alone =
        move |document: &B, control: &Control| (None, work(document, control, &mut printer));
    let finish = move |(output, mut done): (Option<Waiting>, Done)| {
        if let Some(output) = output {
            done.written = printer.write_all(output.bytes());
        }
        printer.finish(done);
        unprinted.fetch_sub(1, SeqCst);
    };
    let tick = || {
        if interrupt::has_come() {
            options.batch.cancel();
        }
        let is_over = options.batch.is_cancelled() && unprinted.load(SeqCst) == 0;
        printer.send();
        in_hand.show(printer.counts().total());
        // A thread may be waiting for input that never comes.
        if is_over {
            progress::clear();
            std::process::exit(interrupt::EXIT_CODE.into());
        }
    };
    thread::scope(|scope| {
        // A write to a pipe can cost as much as a small board, so results that come in quick
        // succession share one.
        let (_running, clock) = mpsc::channel::<()>();
        scope.spawn(move || {
            while clock.recv_timeout(PACE) == Err(mpsc::RecvTimeoutError::Timeout) {
                tick();
            }
        });
        batch::in_order(documents, &options, &budget, early, alone, finish);
    });
    printer.send();
    printer.counts()
}
