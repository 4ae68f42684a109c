//! The output of a batch, and the count of how its boards ended.

use std::collections::HashMap;
use std::io::{self, BufWriter, Write};
use std::sync::Mutex;

use super::Done;
use crate::status::{self, Failure, Status};
use crate::terminal::{self, Stdout};
use crate::{lock, progress};

/// What the reader of a batch needs, which decides what a closed pipe means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Needed {
    /// The output. Without it, the run ends.
    Output,
    /// The output, which is too long to hold back. Boards are worked on one at a time.
    OutputAtOnce,
    /// The exit code. The run goes on until a board has failed.
    ExitCode,
}

/// How many boards ended with each status, and how many results were of each kind.
#[derive(Clone, Default)]
pub(crate) struct Counts {
    statuses: [u64; Status::BadInput as usize + 1],
    pub(crate) kinds: HashMap<&'static str, u64>,
}

impl Counts {
    pub(crate) fn of(&self, status: Status) -> u64 {
        self.statuses[status as usize]
    }

    pub(super) fn total(&self) -> u64 {
        self.statuses.iter().sum()
    }

    pub(crate) fn worst(&self) -> Status {
        let failures = [Status::BadInput, Status::Fault, Status::GaveUp];
        failures.into_iter().find(|&status| self.of(status) > 0).unwrap_or(Status::Answered)
    }
}

pub(super) struct Printer {
    out: Mutex<BufWriter<Stdout>>,
    counts: Mutex<Counts>,
    needed: Needed,
}

impl Printer {
    pub(super) fn new(needed: Needed) -> Self {
        Self { out: Mutex::new(BufWriter::new(Stdout)), counts: Mutex::default(), needed }
    }

    pub(super) fn counts(&self) -> Counts {
        lock(&self.counts).clone()
    }

    /// Counts a board whose output has been written, and prints its warnings and its error.
    pub(super) fn finish(&self, Done { status, error, warnings, kinds, written }: Done) {
        let mut counts = lock(&self.counts);
        counts.statuses[status as usize] += 1;
        kinds.into_iter().for_each(|kind| *counts.kinds.entry(kind).or_default() += 1);
        drop(counts);
        self.go_on_after(written);
        if error.is_some() || !warnings.is_empty() {
            self.send();
            terminal::warn(&warnings);
            error.iter().for_each(terminal::point_at);
        }
    }

    /// Sends on all that has been written.
    pub(super) fn send(&self) {
        let sent = lock(&self.out).flush();
        self.go_on_after(sent);
    }

    /// Ends the process, if a failed write calls for that. Other threads may be deep in a search, or
    /// waiting for input that never comes.
    fn go_on_after(&self, written: io::Result<()>) {
        let Err(error) = written else { return };
        let is_closed = error.kind() == io::ErrorKind::BrokenPipe;
        let worst = self.counts().worst();
        if !(is_closed && self.needed == Needed::ExitCode && worst < Status::Fault) {
            progress::clear();
            std::process::exit(status::exit_code(Failure::from(error).report().max(worst)).into());
        }
    }
}

impl Write for &Printer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        lock(&self.out).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        lock(&self.out).flush()
    }
}
