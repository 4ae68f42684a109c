//! The time and the memory that a solution gets: the judge's, with its allowance for the language, and
//! with a margin.

use std::time::Duration;

use puzzle_judge::Problem;

use crate::Settings;

const MB: u64 = 1 << 20;
/// The time for one input, where the judge gives no limit.
const USUAL_TIME: Duration = Duration::from_secs(10);

/// What a solution runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Runtime {
    /// Compiled C or C++.
    Native,
    /// Java or Kotlin.
    Jvm,
    /// JavaScript.
    Node,
    /// The usual Python.
    CPython,
    /// Python on PyPy.
    PyPy,
    /// Any other. It gets more than all of these.
    Other,
}

/// The limits on one run of a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The time.
    pub time: Duration,
    /// Whether that is CPU time, and not time by the clock.
    pub is_cpu_time: bool,
    /// The bytes of memory, if there is a limit.
    pub memory: Option<u64>,
}

impl Limits {
    pub(crate) fn by_clock(time: Duration) -> Self {
        Self { time, is_cpu_time: false, memory: None }
    }

    /// What the judge allows a solution, if it says.
    pub(crate) fn of_judge(problem: &Problem, runtime: Runtime) -> Option<Self> {
        let (time, megabytes) = problem.judge.limits?;
        let (factor, seconds, allowed) = match runtime {
            _ if problem.site() != "boj" => (1, 0, megabytes),
            Runtime::Native => (1, 0, megabytes),
            // Where this would be too little to start the JVM, the problem itself allows 256 MB.
            Runtime::Jvm => (2, 1, (2 * megabytes + 16).max(256)),
            Runtime::Node => (3, 2, 2 * megabytes),
            Runtime::CPython => (3, 2, 2 * megabytes + 32),
            Runtime::PyPy => (3, 2, 2 * megabytes + 128),
            Runtime::Other => (3, 2, 2 * megabytes + 512),
        };
        let extended = time * factor + Duration::from_secs(seconds);
        let time = if problem.judge.has_extra_time { extended } else { time };
        Some(Self { time, is_cpu_time: true, memory: Some(allowed * MB) })
    }

    /// The limits at which to stop a solution. Those of the `judge` get a margin, since this machine is
    /// not the judge's. It also counts the memory of a runtime itself, which the judge mostly does not.
    pub(crate) fn enforced(settings: &Settings, judge: Option<Self>, runtime: Runtime) -> Self {
        let overhead = if matches!(runtime, Runtime::Jvm | Runtime::Node) { 48 * MB } else { 0 };
        let time = judge.map_or(USUAL_TIME, |judge| 2 * judge.time);
        let memory = judge.and_then(|judge| judge.memory).map(|bytes| bytes + bytes / 4 + overhead);
        Self {
            time: settings.time_limit.unwrap_or(time),
            is_cpu_time: true,
            memory: settings.memory_limit.or(memory),
        }
    }
}
