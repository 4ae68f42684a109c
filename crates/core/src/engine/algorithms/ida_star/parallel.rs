//! One iteration of IDA*, on as many threads as are spare.
//!
//! The top of the tree, its *trunk*, is searched breadth-first. The subtrees below are *tasks*,
//! which any thread may take. Their results are used in order, up to the first with a solution, so
//! neither the solution nor the count of states depends on the threads.

use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::depth_first::{DepthFirst, Passes};
use super::probe::{BATCH, Probe};
use crate::engine::cost::Cost;
use crate::engine::driver::{Driver, Statistics, Stop};
use crate::engine::limits::Control;

/// The subtrees in one task. Their sizes vary widely, and several make a fuller batch.
const ROOTS_OF_A_TASK: usize = 8;
/// There is a task for so many states of the last iteration.
const STATES_OF_A_TASK: u64 = 4096;
const MAX_TASKS: u64 = 2048;

pub(super) enum Ended<P> {
    /// The way to a goal, and its cost.
    Found(Vec<P>, Cost),
    /// There is no goal within the threshold. This is the next.
    CutOff(Cost),
}

pub(super) fn iterate<G: DepthFirst>(
    graph: &G,
    roots: &[G::Position],
    threshold: Cost,
    last_size: u64,
    driver: &mut Driver<'_>,
) -> Result<Ended<G::Position>, Stop> {
    let control = driver.control();
    let (mut trunk, mut passes) = (Probe::new(control), Passes::new(graph));
    trunk.start(roots.iter().map(|&root| (root, 0)), threshold);
    let wanted = (last_size / STATES_OF_A_TASK).min(MAX_TASKS) as usize * ROOTS_OF_A_TASK;
    while !trunk.is_over() && trunk.deepest().len() < wanted {
        trunk.advance(usize::MAX, &mut passes)?;
    }
    driver.statistics.expanded += trunk.expanded;

    let count = if trunk.has_goal { 0 } else { trunk.deepest().len().div_ceil(ROOTS_OF_A_TASK) };
    let tasks = Tasks {
        graph,
        trunk: &trunk,
        next: AtomicUsize::new(0),
        end: AtomicUsize::new(count),
        reports: Mutex::new(std::iter::repeat_with(|| None).take(count).collect()),
        has_report: Condvar::new(),
    };
    let ended = match trunk.has_goal {
        true => tasks.solution(&trunk, None),
        false => Ended::CutOff(trunk.threshold.next),
    };
    let worker = Worker { tasks: &tasks, task: None, probe: Probe::new(control), passes };
    let mut lead = Lead { worker, used: 0, counted: 0, ended };
    let help = || Worker::new(&tasks, control).help();
    control.options().batch.with_helpers(count.saturating_sub(1), &help, || {
        let result = driver.run(&mut |statistics| lead.step(statistics));
        tasks.end.store(0, Relaxed);
        result
    })?;
    Ok(lead.ended)
}

struct Tasks<'a, G: DepthFirst> {
    graph: &'a G,
    trunk: &'a Probe<G::Position>,
    /// The first task that no thread has taken, and the first that is not needed.
    next: AtomicUsize,
    end: AtomicUsize,
    reports: Mutex<Vec<Option<Report<G::Position>>>>,
    has_report: Condvar,
}

/// The states that a task expanded, and how it ended.
type Report<P> = (u64, Result<Ended<P>, Stop>);

impl<G: DepthFirst> Tasks<'_, G> {
    /// The places on the trunk's stack of a task's roots.
    fn roots(&self, task: usize) -> Range<usize> {
        let all = self.trunk.deepest();
        let start = all.start + task * ROOTS_OF_A_TASK;
        start..all.end.min(start + ROOTS_OF_A_TASK)
    }

    fn reports(&self) -> MutexGuard<'_, Vec<Option<Report<G::Position>>>> {
        self.reports.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The way to the goal that the trunk has found, or the probe of a task.
    fn solution(&self, probe: &Probe<G::Position>, task: Option<usize>) -> Ended<G::Position> {
        let (stack, trunk) = (probe.stack(), self.trunk);
        let places: Vec<usize> = probe.way_back(stack.len() - 1).collect();
        let mut way: Vec<G::Position> = places.iter().map(|&place| stack[place].position).collect();
        if let Some((task, root)) = task.zip(places.last()) {
            let above = trunk.way_back(self.roots(task).start + root).skip(1);
            way.extend(above.map(|place| trunk.stack()[place].position));
        }
        way.reverse();
        Ended::Found(way, stack[stack.len() - 1].g)
    }
}

struct Worker<'a, G: DepthFirst> {
    tasks: &'a Tasks<'a, G>,
    task: Option<usize>,
    probe: Probe<G::Position>,
    passes: Passes<'a, G>,
}

impl<'a, G: DepthFirst> Worker<'a, G> {
    fn new(tasks: &'a Tasks<'a, G>, control: &Control) -> Self {
        Self { tasks, task: None, probe: Probe::new(control), passes: Passes::new(tasks.graph) }
    }

    fn help(mut self) {
        while self.work() {}
    }

    /// Does a little of a task. Returns whether there was one to do.
    fn work(&mut self) -> bool {
        let Self { tasks, probe, passes, .. } = self;
        let is_needed = |&task: &usize| task < tasks.end.load(Relaxed);
        let take_next = || {
            let task = Some(tasks.next.fetch_add(1, Relaxed)).filter(is_needed)?;
            let roots = tasks.trunk.stack()[tasks.roots(task)].iter();
            probe.start(roots.map(|root| (root.position, root.g)), tasks.trunk.threshold.now);
            Some(task)
        };
        self.task = self.task.or_else(take_next).filter(is_needed);
        let Some(task) = self.task else { return false };
        let ended = match (0..32).try_for_each(|_| match probe.is_over() {
            true => Ok(()),
            false => probe.advance(BATCH, passes),
        }) {
            Ok(()) if !probe.is_over() => return true,
            Ok(()) if !probe.has_goal => Ok(Ended::CutOff(probe.threshold.next)),
            last => {
                tasks.end.fetch_min(task + 1, Relaxed);
                last.map(|()| tasks.solution(probe, Some(task)))
            }
        };
        tasks.reports()[task] = Some((probe.expanded, ended));
        tasks.has_report.notify_one();
        self.task = None;
        true
    }
}

/// The worker that the driver runs. It also takes in the reports.
struct Lead<'a, G: DepthFirst> {
    worker: Worker<'a, G>,
    /// The first task whose report is not yet used, and how many of its states are counted.
    used: usize,
    counted: u64,
    ended: Ended<G::Position>,
}

impl<G: DepthFirst> Lead<'_, G> {
    /// Returns something once the iteration has ended.
    fn step(&mut self, statistics: &mut Statistics) -> Result<Option<()>, Stop> {
        const PATIENCE: Duration = Duration::from_millis(5);

        let tasks = self.worker.tasks;
        if !statistics.prove(tasks.trunk.threshold.now) {
            return Ok(None);
        }
        let has_worked = self.worker.work();
        let mut reports = tasks.reports();
        while let Ended::CutOff(next) = self.ended
            && let Some(report) = reports.get_mut(self.used)
        {
            let Some((expanded, ended)) = report.take() else {
                if self.worker.task == Some(self.used) {
                    let expanded = self.worker.probe.expanded;
                    statistics.expanded +=
                        expanded - std::mem::replace(&mut self.counted, expanded);
                } else if !has_worked {
                    drop(tasks.has_report.wait_timeout(reports, PATIENCE));
                }
                return Ok(None);
            };
            statistics.expanded += expanded - std::mem::take(&mut self.counted);
            self.used += 1;
            self.ended = match ended? {
                Ended::CutOff(other) => Ended::CutOff(next.min(other)),
                found => found,
            };
        }
        Ok(Some(()))
    }
}
