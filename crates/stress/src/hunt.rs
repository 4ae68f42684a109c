//! The course of a run: search, shrink, confirm.
//!
//! The boards depend on the seed alone. The clock decides only how far through them a run gets.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use puzzle_core::judge::{Case, Problem};

use crate::language::Build;
use crate::runner::Runner;
use crate::shrink::shrink;
use crate::{Error, Fault, Submission};

/// The longest side of a board that a person can follow by eye.
const READABLE_SIDE: usize = 16;
/// How many readable boards come before any larger one, if half the budget allows. They are quick to
/// try, and a solution that is both wrong and slow should hear first that it is wrong.
const READABLE_BOARDS: u64 = 6000;
/// The time for which a board runs before it is suspected of a time-out.
const SUSPECT_AFTER: Duration = Duration::from_secs(2);
/// The same, while a time-out is shrunk.
const STILL_SLOW_AFTER: Duration = Duration::from_millis(400);
/// The time that shrinking gets even when the budget is spent.
const LEAST_SHRINKING: Duration = Duration::from_secs(2);

/// How to run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// One seed gives the same boards in the same order.
    pub seed: u64,
    /// The time for the whole run, of which the last tenth is kept for shrinking. A board that is
    /// under way always gets its full time limit.
    pub budget: Duration,
    /// The time that the solution gets for one board.
    pub time_limit: Duration,
    /// The most boards to try.
    pub max_boards: Option<u64>,
    /// The longest side of a board, if that is to be less than the judge allows.
    pub max_side: Option<usize>,
    /// Set it to end the run, its processes and its files.
    pub interrupt: Arc<AtomicBool>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            seed: 1,
            budget: Duration::from_secs(30),
            time_limit: Duration::from_secs(10),
            max_boards: None,
            max_side: None,
            interrupt: Arc::default(),
        }
    }
}

/// What a run is doing.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// It is about to try another board, after this many.
    Searching(u64),
    /// It is shrinking a board that fails, which is this by now.
    Shrinking(&'a Case),
    /// It is running this board in a fresh process.
    Confirming(&'a Case),
}

/// How a run ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The boards tried, those of shrinking aside.
    pub tried: u64,
    /// The longest side among them.
    pub longest_side: usize,
    /// Whether a program printed more than its answer, which its judge would not accept.
    pub is_chatty: bool,
    /// The fault, if one was found.
    pub finding: Option<Finding>,
}

/// A board on which the solution failed in a fresh process.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The board, and its right answer.
    pub case: Case,
    /// What the solution did.
    pub fault: Fault,
}

/// Tries a submission on a problem's boards, until it fails or the budget is spent.
pub fn stress(
    problem: &Problem,
    submission: &Submission,
    settings: &Settings,
    mut on_progress: impl FnMut(Progress<'_>),
) -> Result<Report, Error> {
    let building = Instant::now();
    let build = Build::new(problem, submission, &settings.interrupt)?;
    // A slow compiler must not eat a short budget whole.
    let allowance = settings.budget - building.elapsed().min(settings.budget / 2);
    let runner = Runner::new(build, &settings.interrupt);
    let on_progress = &mut on_progress;
    let mut hunt = Hunt {
        problem,
        settings,
        runner,
        on_progress,
        started: Instant::now(),
        allowance,
        number: 0,
        tried: 0,
        longest_side: 0,
    };
    let finding = hunt.run()?;
    let Hunt { tried, longest_side, runner, .. } = hunt;
    Ok(Report { tried, longest_side, is_chatty: runner.is_chatty, finding })
}

struct Hunt<'a> {
    problem: &'a Problem,
    settings: &'a Settings,
    runner: Runner<'a>,
    on_progress: &'a mut dyn FnMut(Progress<'_>),
    started: Instant,
    /// What building left of the budget.
    allowance: Duration,
    /// The number of the next case in the seed's series.
    number: u64,
    tried: u64,
    longest_side: usize,
}

impl Hunt<'_> {
    fn run(&mut self) -> Result<Option<Finding>, Error> {
        let Settings { budget, max_boards, .. } = *self.settings;
        let (most, reserve) = (max_boards.unwrap_or(u64::MAX), budget / 10);
        let mut first =
            self.search(READABLE_SIDE, READABLE_BOARDS.min(most - most / 4), self.time_left() / 2)?;
        if first.is_none() {
            first = self.search(usize::MAX, most, reserve)?;
        }
        let Some(first) = first else {
            return Ok(None);
        };
        let is_readable = |finding: &Finding| finding.case.size().longer_side() <= READABLE_SIDE;
        if is_readable(&first) || first.fault.is_timeout() {
            return self.shrunk(first, self.time_left()).map(Some);
        }
        // Some faults hang on exact coordinates, and then a large board will not shrink, though
        // small ones fail too.
        let mut best = self.shrunk(first, self.time_left() / 6)?;
        if !is_readable(&best) {
            let most = most.min(self.tried + READABLE_BOARDS);
            best = self.search(READABLE_SIDE, most, 2 * reserve)?.unwrap_or(best);
        }
        self.shrunk(best, self.time_left()).map(Some)
    }

    fn time_left(&self) -> Duration {
        self.allowance.saturating_sub(self.started.elapsed())
    }

    /// Goes on through the series, until `most` boards have been tried in all, or only `reserve` is
    /// left of the budget.
    fn search(
        &mut self,
        max_side: usize,
        most: u64,
        reserve: Duration,
    ) -> Result<Option<Finding>, Error> {
        let Settings { seed, time_limit, .. } = *self.settings;
        let max_side = max_side.min(self.settings.max_side.unwrap_or(usize::MAX));
        let mut slowest = Duration::ZERO;
        // However short the budget, one board is tried.
        while self.tried < most
            && (self.time_left() > reserve.max(slowest) || (self.tried == 0 && self.number < 100))
        {
            self.number += 1;
            let Some(case) = self.problem.case(seed, self.number - 1, max_side) else {
                continue;
            };
            (self.on_progress)(Progress::Searching(self.tried));
            self.tried += 1;
            self.longest_side = self.longest_side.max(case.size().longer_side());

            let before = Instant::now();
            let fault = if self.runner.has_harness() {
                let suspicion = self.runner.quick(&case, time_limit.min(SUSPECT_AFTER))?;
                suspicion.map_or(Ok(None), |suspicion| self.confirm(&case, &suspicion))?
            } else {
                self.runner.fresh(&case, time_limit)?
            };
            if let Some(fault) = fault {
                return Ok(Some(Finding { case, fault }));
            }
            slowest = slowest.max(before.elapsed());
        }
        Ok(None)
    }

    /// What becomes of a suspicion in a fresh process.
    fn confirm(&mut self, case: &Case, suspicion: &Fault) -> Result<Option<Fault>, Error> {
        (self.on_progress)(Progress::Confirming(case));
        let before = Instant::now();
        let fault = self.runner.fresh(case, self.settings.time_limit)?;
        let is_borne_out = match &fault {
            Some(fault) => fault.is_like(suspicion) || suspicion.is_timeout(),
            None => suspicion.is_timeout() && before.elapsed() > STILL_SLOW_AFTER,
        };
        if !is_borne_out {
            self.runner.drop_harness();
        }
        Ok(fault)
    }

    /// The simplest board that is found in `time` and confirmed to fail in the same way.
    fn shrunk(&mut self, finding: Finding, time: Duration) -> Result<Finding, Error> {
        let time_limit = self.settings.time_limit;
        let (limit, time) = if finding.fault.is_timeout() {
            // Confirming takes a whole time limit, which the budget may no longer have.
            let time = time.saturating_sub(time_limit + LEAST_SHRINKING);
            (STILL_SLOW_AFTER, time.min(2 * LEAST_SHRINKING))
        } else {
            (SUSPECT_AFTER, time.mul_f32(0.8).max(LEAST_SHRINKING))
        };
        let (began, mut case, mut is_simpler) = (Instant::now(), finding.case.clone(), false);
        (self.on_progress)(Progress::Shrinking(&case));
        let ended = shrink(&mut case, |candidate| {
            if began.elapsed() >= time {
                return ControlFlow::Break(Ok(()));
            }
            match self.runner.quick(candidate, limit.min(time_limit)) {
                Ok(Some(fault)) if fault.is_like(&finding.fault) => {
                    is_simpler = true;
                    (self.on_progress)(Progress::Shrinking(candidate));
                    ControlFlow::Continue(true)
                }
                Ok(_) => ControlFlow::Continue(false),
                Err(error) => ControlFlow::Break(Err(error)),
            }
        });
        ended.break_value().transpose()?;
        if !is_simpler {
            return Ok(finding);
        }

        let had_harness = self.runner.has_harness();
        match self.confirm(&case, &finding.fault)? {
            Some(fault) => Ok(Finding { case, fault }),
            None if had_harness && !self.runner.has_harness() => {
                self.shrunk(finding, self.time_left())
            }
            None => Ok(finding),
        }
    }
}
