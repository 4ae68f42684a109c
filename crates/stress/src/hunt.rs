//! The course of a run: probe, search, shrink, confirm, explain.
//!
//! The boards depend on the seed alone. The clock decides only how far through them a run gets.

use std::iter::Peekable;
use std::ops::ControlFlow;
use std::sync::atomic::Ordering;
use std::time::Duration;

use puzzle_judge::{Case, Problem};
use web_time::Instant;

use crate::examiner::{Examiner, STILL_SLOW_AFTER, SUSPECT_AFTER};
use crate::explain::explain;
use crate::shrink::shrink;
use crate::{Error, Explanation, Fault, Finding, Progress, Report, Runner, Settings};

/// The longest side of a board that a person can follow by eye.
const READABLE_SIDE: usize = 16;
/// How many readable boards come before any larger random one, if the budget allows. They are
/// quick to try, and a solution that is both wrong and slow should hear first that it is wrong.
const READABLE_BOARDS: u64 = 6000;
/// A board with more cells takes longer than a fresh process does to start.
const MOST_WARM_CELLS: usize = 100 * 100;
/// Where an input may have several cases, each so many boards that passed alone are given together.
const TOGETHER: usize = 6;
/// The time that shrinking gets even when the budget is spent, and that explaining gets.
const LEAST_SHRINKING: Duration = Duration::from_secs(2);
const EXPLAINING: Duration = Duration::from_secs(2);

/// Tries a solution on a problem's boards, until it fails or the budget is spent.
pub fn hunt(
    problem: &Problem,
    runner: &mut dyn Runner,
    settings: &Settings,
    mut on_progress: impl FnMut(Progress<'_>),
) -> Result<Report, Error> {
    let max_side = settings.max_side.unwrap_or(usize::MAX);
    let mut hunt = Hunt {
        problem,
        settings,
        examiner: Examiner::new(problem, runner, settings, &mut on_progress),
        started: Instant::now(),
        budget: settings.budget,
        small_probes: Boards::peekable(Box::new(problem.small_probes(max_side))),
        large_probes: Boards::peekable(Box::new(problem.large_probes(max_side))),
        number: 0,
        tried: 0,
        longest_side: 0,
        passed: Vec::new(),
    };
    let mut finding = match &settings.inputs {
        Some(inputs) => hunt.run_on(inputs)?,
        None => hunt.run()?,
    };
    if let Some(finding) = &mut finding {
        finding.explanations = hunt.explained(finding)?;
    }
    let is_pass = finding.is_none() && settings.inputs.is_none();
    let has_probes_left = is_pass && hunt.large_probes.peek().is_some();
    let Hunt { tried, longest_side, examiner, .. } = hunt;
    let Examiner { slowest, peak_memory, limits, judge_limits, .. } = examiner;
    Ok(Report {
        tried,
        longest_side,
        has_probes_left,
        slowest,
        peak_memory,
        limits,
        judge_limits,
        warnings: Vec::new(),
        finding,
    })
}

type Boards<'a> = Box<dyn Iterator<Item = Case> + 'a>;

#[derive(Clone, Copy)]
enum Source {
    SmallProbes,
    /// Up to the first that has more cells than this.
    LargeProbes(usize),
    /// The seed's series, with no side longer than this.
    Random(usize),
}

struct Hunt<'a> {
    problem: &'a Problem,
    settings: &'a Settings,
    examiner: Examiner<'a>,
    started: Instant,
    budget: Duration,
    small_probes: Peekable<Boards<'a>>,
    large_probes: Peekable<Boards<'a>>,
    /// The number of the next case in the seed's series.
    number: u64,
    tried: u64,
    longest_side: usize,
    /// The readable boards that have passed alone, and not yet together.
    passed: Vec<Case>,
}

impl Hunt<'_> {
    fn run_on(&mut self, inputs: &[Vec<Case>]) -> Result<Option<Finding>, Error> {
        let most = if self.examiner.runner.takes_several_cases() { usize::MAX } else { 1 };
        for input in inputs.iter().flat_map(|cases| cases.chunks(most)) {
            input.iter().for_each(|case| self.count(case));
            if let Some(finding) = self.examiner.fresh(input)? {
                return Ok(Some(finding));
            }
        }
        Ok(None)
    }

    fn run(&mut self) -> Result<Option<Finding>, Error> {
        let Settings { budget, max_boards, .. } = *self.settings;
        let (most, reserve) = (max_boards.unwrap_or(u64::MAX), budget / 10);
        // A slow solution could spend all its time on the large probes, so the costly ones wait.
        let stages = [
            (Source::SmallProbes, most, reserve),
            (Source::LargeProbes(MOST_WARM_CELLS), most, budget / 3 * 2),
            (Source::Random(READABLE_SIDE), READABLE_BOARDS.min(most - most / 4), budget / 5 * 2),
            (Source::LargeProbes(usize::MAX), most, reserve),
            (Source::Random(usize::MAX), most, reserve),
        ];
        let mut found =
            stages.into_iter().map(|(source, most, left)| self.search(source, most, left));
        let Some(first) = found.find_map(Result::transpose).transpose()? else {
            return Ok(None);
        };
        if is_readable(&first.case) {
            return self.shrunk(first, self.time_left()).map(Some);
        }
        // Some faults hang on exact coordinates, and then a large board will not shrink, though
        // small ones fail too.
        let (best, left) = match first.fault {
            Fault::Timeout { .. } | Fault::OutOfMemory => {
                // Waiting for the limit may have spent the budget.
                self.budget = budget.max(self.started.elapsed() + reserve);
                (first, self.time_left().saturating_sub(reserve))
            }
            _ => (self.shrunk(first, self.time_left() / 6)?, 2 * reserve),
        };
        let most = most.min(self.tried + READABLE_BOARDS);
        let small = match is_readable(&best.case) {
            true => None,
            false => self.search(Source::Random(READABLE_SIDE), most, left)?,
        };
        self.shrunk(small.unwrap_or(best), self.time_left()).map(Some)
    }

    fn time_left(&self) -> Duration {
        self.budget.saturating_sub(self.started.elapsed())
    }

    fn count(&mut self, case: &Case) {
        (self.examiner.on_progress)(Progress::Searching(self.tried));
        self.tried += 1;
        self.longest_side = self.longest_side.max(case.size().longer_side());
    }

    fn random_case(&mut self, max_side: usize) -> Option<Case> {
        let max_side = max_side.min(self.settings.max_side.unwrap_or(usize::MAX));
        self.number += 1;
        self.problem.case(self.settings.seed, self.number - 1, max_side)
    }

    /// Goes on through a source, until `most` boards have been tried in all, or only `reserve` is left
    /// of the budget.
    fn search(
        &mut self,
        source: Source,
        most: u64,
        reserve: Duration,
    ) -> Result<Option<Finding>, Error> {
        let mut slowest = Duration::ZERO;
        // Most faults show on a small probe, so they all run, however short the budget.
        let is_required = matches!(source, Source::SmallProbes);
        while self.tried < most && (is_required || self.time_left() > reserve.max(slowest)) {
            if self.settings.interrupt.load(Ordering::Relaxed) {
                return Err(Error::Interrupted);
            }
            let case = match source {
                Source::SmallProbes => self.small_probes.next(),
                Source::LargeProbes(cells) => {
                    self.large_probes.next_if(|probe| probe.size().area() <= cells)
                }
                Source::Random(max_side) => self.random_case(max_side),
            };
            let case = match (case, source) {
                (Some(case), _) => case,
                (None, Source::Random(_)) => continue,
                (None, _) => break,
            };
            self.count(&case);
            let (before, input) = (Instant::now(), std::slice::from_ref(&case));
            let is_measured = self.tried == 1 || matches!(source, Source::LargeProbes(_));
            let mut finding = match is_measured || case.size().area() > MOST_WARM_CELLS {
                true => self.examiner.fresh(input)?,
                false => self.examiner.test(input)?,
            };
            if finding.is_none() && is_readable(&case) {
                finding = self.together(case)?;
            }
            if finding.is_some() {
                return Ok(finding);
            }
            slowest = slowest.max(before.elapsed());
        }
        Ok(None)
    }

    /// Now and then gives the boards that passed alone in one input, forth and back.
    fn together(&mut self, passed: Case) -> Result<Option<Finding>, Error> {
        self.passed.extend(self.examiner.runner.takes_several_cases().then_some(passed));
        if self.passed.len() < TOGETHER {
            return Ok(None);
        }
        let cases = std::mem::take(&mut self.passed);
        self.examiner.test(&Vec::from_iter(cases.iter().chain(cases.iter().rev()).cloned()))
    }

    /// The simplest input that is found in `time` and confirmed to fail in the same way.
    fn shrunk(&mut self, finding: Finding, time: Duration) -> Result<Finding, Error> {
        let (limit, time) = match finding.fault {
            Fault::Timeout { .. } => {
                // Confirming takes a whole time limit, which the budget may no longer have.
                let time = time.saturating_sub(self.examiner.limits.time + LEAST_SHRINKING);
                (STILL_SLOW_AFTER, time.min(2 * LEAST_SHRINKING))
            }
            Fault::OutOfMemory => (SUSPECT_AFTER, 2 * LEAST_SHRINKING),
            _ => (SUSPECT_AFTER, time.mul_f32(0.8).max(LEAST_SHRINKING)),
        };
        let (began, examiner, mut simplest) = (Instant::now(), &mut self.examiner, None);
        let trusted_warm = examiner.trusts_warm;
        (examiner.on_progress)(Progress::Shrinking(&finding.case));
        let ended = shrink(&mut finding.input.clone(), &mut |candidate| {
            let found = match (candidate, &finding.fault) {
                _ if began.elapsed() >= time => return ControlFlow::Break(Ok(())),
                (None, _) => Ok(None),
                // Memory is measured only in a fresh run.
                (Some(input), Fault::OutOfMemory) => examiner.fresh(input),
                (Some(input), _) => examiner.suspect(input, limit),
            };
            match found {
                Ok(Some(found)) if found.fault.is_like(&finding.fault) => {
                    (examiner.on_progress)(Progress::Shrinking(&found.case));
                    simplest = Some(found);
                    ControlFlow::Continue(true)
                }
                Ok(_) => ControlFlow::Continue(false),
                Err(error) => ControlFlow::Break(Err(error)),
            }
        });
        ended.break_value().transpose()?;
        let Some(simplest) = simplest else {
            return Ok(finding);
        };
        match self.examiner.confirm(&simplest)? {
            Some(confirmed) => Ok(confirmed),
            None if trusted_warm && !self.examiner.trusts_warm => {
                self.shrunk(finding, self.time_left())
            }
            None => Ok(finding),
        }
    }

    /// A fault that came early says little, so the rest of the small probes are run first.
    fn explained(&mut self, finding: &Finding) -> Result<Vec<Explanation>, Error> {
        let is_answer = matches!(finding.fault, Fault::WrongAnswer { .. } | Fault::Crash { .. });
        let (began, is_given) = (Instant::now(), self.settings.inputs.is_some());
        while is_answer
            && !is_given
            && began.elapsed() < EXPLAINING
            && let Some(case) = self.small_probes.next()
        {
            self.examiner.suspect(&[case], STILL_SLOW_AFTER)?;
        }
        let mut are_right_alone = is_answer && !is_given && finding.input.len() > 1;
        for alone in finding.input.chunks(1) {
            are_right_alone =
                are_right_alone && self.examiner.suspect(alone, SUSPECT_AFTER)?.is_none();
        }
        Ok(explain(self.problem, finding, are_right_alone, &self.examiner.results))
    }
}

fn is_readable(case: &Case) -> bool {
    case.size().longer_side() <= READABLE_SIDE
}
