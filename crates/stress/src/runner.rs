//! Runs a built solution on one board after another.
//!
//! Starting an interpreter takes far longer than a small board does, so boards first go to a
//! *warm* harness, which loads the solution anew for each. That only clears boards, or suspects
//! them. A solution is blamed for nothing but what it does in a *fresh* process.

use std::fs::File;
use std::process::Stdio;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use puzzle_core::judge::Case;

use crate::Error;
use crate::language::Build;
use crate::process::{End, Process, Run};
use crate::verdict::{self, Fault};

/// A harness prints this when it is ready and after each board, and then waits for a byte on standard input.
const DONE: &str = "\n@puzzle-stress done\n";
/// A harness prints this if the file defines no `solution`.
const NO_FUNCTION: &str = "@puzzle-stress no function";
/// The longest that a harness may take to start, with any tests at the solution's top level.
const WARMING_UP: Duration = Duration::from_secs(8);

pub(crate) struct Runner<'a> {
    /// It comes before `build`, so that it is dead before its folder is removed.
    warm: Option<Process>,
    build: Build,
    interrupt: &'a AtomicBool,
    /// Whether a program has printed more than its answer.
    pub(crate) is_chatty: bool,
}

impl<'a> Runner<'a> {
    pub(crate) fn new(build: Build, interrupt: &'a AtomicBool) -> Self {
        Self { warm: None, build, interrupt, is_chatty: false }
    }

    /// Whether [`quick`](Self::quick) is any different from [`fresh`](Self::fresh).
    pub(crate) fn has_harness(&self) -> bool {
        self.build.warm.is_some()
    }

    /// Gives up the warm harness, under which this solution does not behave as it does alone.
    pub(crate) fn drop_harness(&mut self) {
        (self.warm, self.build.warm) = (None, None);
    }

    /// The fault on a board, in the warm harness if there is one.
    pub(crate) fn quick(&mut self, case: &Case, limit: Duration) -> Result<Option<Fault>, Error> {
        self.build.write_input(&case.input())?;
        let Some(mut process) = self.warmed_up()? else {
            return self.fresh(case, limit);
        };
        process.nudge();
        let run = process.watch(limit, Some(DONE), self.interrupt)?;
        self.warm = (run.end == End::Marked).then_some(process);
        self.judge(&run, case)
    }

    /// A harness that is ready for a board. The time that it takes to start counts against none.
    fn warmed_up(&mut self) -> Result<Option<Process>, Error> {
        if let (None, Some(launch)) = (&self.warm, &self.build.warm) {
            let mut process = Process::start(launch.command(), Stdio::piped())?;
            match process.watch(WARMING_UP, Some(DONE), self.interrupt)?.end {
                End::Marked => self.warm = Some(process),
                End::Exited(_) | End::TimedOut => self.drop_harness(),
            }
        }
        Ok(self.warm.take())
    }

    /// The fault on a board, in a process that sees no other.
    pub(crate) fn fresh(&mut self, case: &Case, limit: Duration) -> Result<Option<Fault>, Error> {
        let input = File::open(self.build.write_input(&case.input())?)?;
        let mut process = Process::start(self.build.fresh.command(), input.into())?;
        let mut run = process.watch(limit, None, self.interrupt)?;
        if !run.err.is_empty() {
            run.err = self.build.unscratched(&run.err);
        }
        self.judge(&run, case)
    }

    fn judge(&mut self, run: &Run, case: &Case) -> Result<Option<Fault>, Error> {
        let expected = case.answer();
        if !self.build.is_function {
            let fault = verdict::of_program(run, &expected);
            self.is_chatty |= fault.is_none() && run.out.trim() != expected;
            return Ok(fault);
        }
        if run.out.contains(NO_FUNCTION) {
            return Err(crate::language::no_function());
        }
        Ok(verdict::of_function(run, &expected))
    }
}
