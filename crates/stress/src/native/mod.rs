//! Runs a solution on this machine: a fresh process for an input, or one warm harness for many.

mod language;
mod local_files;
mod meter;
mod process;

use std::ffi::OsString;
use std::fs::File;
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use puzzle_judge::{Case, Problem};
use sysinfo::System;

use self::language::Build;
use self::meter::Meter;
use self::process::{Process, Until};
use crate::{End, Error, Limits, Progress, Report, Run, Runner, Runtime, Settings, hunt};

/// A harness prints this when it is ready and after each input, and then waits for a byte on standard input.
const DONE: &str = "\n@puzzle-stress done\n";
/// A harness prints this if the file does not define the judge's function.
const NO_FUNCTION: &str = "@puzzle-stress no function";
/// A harness prints this for each case, and then what the function returned, on a line of its own.
const RETURNED: &str = "@puzzle-stress returned ";
/// The longest that a harness may take to start, with any tests at the solution's top level.
const WARMING_UP: Duration = Duration::from_secs(8);
/// The longest that a solution may take on the judge's example, to show whether it needs a local file.
const EXAMPLE_TIME: Duration = Duration::from_secs(3);

/// How a shell, `env` and the Windows command line exit when a program is missing.
const NOT_STARTED: [&str; 3] = ["exit code 126", "exit code 127", "exit code 9009"];
/// What interpreters say, in small letters, when a script, a class or a file is missing; when the JVM is
/// too old or cannot start; and what the stubs of macOS and Windows say.
const MISSING: [&str; 11] = [
    "unsupportedclassversionerror",
    "could not create the java virtual machine",
    "error occurred during initialization of vm",
    "unable to locate a java runtime",
    "xcode-select",
    "python was not found",
    "no such file",
    "classnotfoundexception",
    "filenotfoundexception",
    "nosuchfileexception",
    "unable to access jarfile",
];
/// What a command says when its script does not compile. A file has been checked for that.
const UNCOMPILED: [&str; 3] = ["syntaxerror", "indentationerror", "compilation failed"];

/// The code to test.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Submission {
    /// A file as it is submitted: in JavaScript, Python, Java, Kotlin, C, C++ or Swift, by its extension.
    File(PathBuf),
    /// A program and its arguments. It runs once for each board, which it reads from standard input.
    Command(Vec<OsString>),
}

/// Tries a submission on a problem's boards, until it fails or the budget is spent.
pub fn stress(
    problem: &Problem,
    submission: &Submission,
    settings: &Settings,
    on_progress: impl FnMut(Progress<'_>),
) -> Result<Report, Error> {
    let building = Instant::now();
    let mut runner = Processes {
        warm: None,
        build: Build::new(problem, submission, settings)?,
        problem,
        system: System::new(),
        interrupt: &settings.interrupt,
        is_command: matches!(submission, Submission::Command(_)),
        has_started: false,
    };
    runner.settle_local_files()?;
    // A slow compiler must not eat a short budget whole.
    let budget = settings.budget - building.elapsed().min(settings.budget / 2);
    let report = hunt(problem, &mut runner, &Settings { budget, ..settings.clone() }, on_progress)?;
    Ok(Report { warnings: std::mem::take(&mut runner.build.warnings), ..report })
}

struct Processes<'a> {
    /// It comes before `build`, so that it is dead before its folder is removed.
    warm: Option<Process>,
    build: Build,
    problem: &'a Problem,
    system: System,
    interrupt: &'a AtomicBool,
    is_command: bool,
    has_started: bool,
}

impl Processes<'_> {
    /// Many solutions name a file, but use it only away from the judge. So they get it, and a warning,
    /// only if it changes what they do with the judge's example.
    fn settle_local_files(&mut self) -> Result<(), Error> {
        let example = || self.problem.small_probes(usize::MAX).next();
        let Some(example) = (!self.build.local.is_empty()).then(example).flatten() else {
            return Ok(());
        };
        let (input, limits) = ([example], Limits::by_clock(EXAMPLE_TIME));
        let without = self.fresh(&input, limits)?;
        self.build.local.are_given = true;
        let with = self.fresh(&input, limits)?;
        self.build.local.are_given = (with.end, with.output) != (without.end, without.output);
        self.build.warnings.extend(self.build.local.warnings());
        Ok(())
    }

    fn fresh(&mut self, input: &[Case], limits: Limits) -> Result<Run, Error> {
        let stdin = File::open(self.build.write_input(&self.problem.input(input))?)?;
        let mut process = Process::start(self.build.fresh.command(), stdin.into())?;
        let until = Until::MeasuredExit(Meter::new(&mut self.system));
        let run = process.watch(limits, until, self.interrupt)?;
        self.interpreted(run)
    }

    /// A harness that is ready for an input. The time that it takes to start counts against none.
    fn warmed_up(&mut self) -> Result<Option<Process>, Error> {
        if let (None, Some(launch)) = (&self.warm, &self.build.warm) {
            let mut process = Process::start(launch.command(), Stdio::piped())?;
            process.watch(Limits::by_clock(WARMING_UP), Until::Mark(DONE), self.interrupt)?;
            match process.is_alive() {
                true => self.warm = Some(process),
                false => self.build.warm = None,
            }
        }
        Ok(self.warm.take())
    }

    /// Adds what went to a local file, and finds what a function returned.
    fn interpreted(&self, mut run: Run) -> Result<Run, Error> {
        run.output += &self.build.local_output();
        if !run.errors.is_empty() {
            run.errors = self.build.unscratched(&run.errors);
        }
        let Some(call) = &self.build.call else {
            return Ok(run);
        };
        let output = std::mem::take(&mut run.output);
        if output.contains(NO_FUNCTION) {
            return Err(call.missing());
        }
        let values =
            output.split(RETURNED).skip(1).map(|rest| rest.lines().next().unwrap_or_default());
        let values: Vec<String> = values.map(str::to_owned).collect();
        run.end = match run.end {
            End::Finished if values.is_empty() => {
                End::Crashed(format!("it exited before `{}` returned", call.name))
            }
            end if values.is_empty() || end == End::OutOfMemory => end,
            _ => End::Returned(values),
        };
        Ok(run)
    }

    /// Fails if the first run shows that the solution could not start, on any board.
    fn check_start(&self, run: &Run) -> Result<(), Error> {
        let End::Crashed(cause) = &run.end else {
            return Ok(());
        };
        let errors = run.errors.to_lowercase();
        let mut signs = MISSING.iter().chain(UNCOMPILED.iter().filter(|_| self.is_command));
        let is_unstarted =
            NOT_STARTED.contains(&cause.as_str()) || signs.any(|sign| errors.contains(sign));
        if is_unstarted && run.output.trim().is_empty() {
            return Err(Error::untestable(&format!("it cannot start: {cause}"), &run.errors));
        }
        Ok(())
    }
}

impl Runner for Processes<'_> {
    fn runtime(&self) -> Runtime {
        self.build.runtime
    }

    fn source(&self) -> &str {
        &self.build.source
    }

    fn takes_several_cases(&self) -> bool {
        self.problem.judge.form.has_several_cases()
            || self.build.call.as_ref().is_some_and(|call| call.is_leetcode)
    }

    fn run(&mut self, input: &[Case], limits: Limits) -> Result<Run, Error> {
        let run = self.fresh(input, limits)?;
        if !std::mem::replace(&mut self.has_started, true) {
            self.check_start(&run)?;
        }
        Ok(run)
    }

    fn run_warm(&mut self, input: &[Case], time: Duration) -> Result<Option<Run>, Error> {
        if self.build.warm.is_some() {
            self.build.write_input(&self.problem.input(input))?;
        }
        let Some(mut process) = self.warmed_up()? else {
            return Ok(None);
        };
        process.nudge();
        let run = process.watch(Limits::by_clock(time), Until::Mark(DONE), self.interrupt)?;
        self.warm = process.is_alive().then_some(process);
        self.interpreted(run).map(Some)
    }
}
