//! `stress`: finds a small board on which a solution to a judge's problem is wrong.

mod report;

use std::ffi::OsString;
use std::io::BufWriter;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use puzzle_core::Plugin;
use puzzle_core::input::Reader;
use puzzle_judge::{Case, Problem};
use puzzle_stress::{Error, Progress, Report, Settings, Submission};

use self::report::Writer;
use crate::limits::{seconds, size};
use crate::output_file::{Kind, OutputFile};
use crate::status::{self, Failure, Status};
use crate::{files, progress, terminal};

#[derive(clap::Args)]
#[command(
    override_usage = format!(
        "{0} stress [OPTIONS] <NAME> <FILE>\n       {0} stress [OPTIONS] <NAME> -- <COMMAND>...",
        crate::program::name()
    ),
    after_help = "\
The solution runs on this machine with your permissions. It is not sandboxed.

The solution's output, time and memory are checked by the judge's rules.

Examples:
  puzzle stress boj-6087 main.cpp --save-input failing.txt
  puzzle stress boj-6087 main.cpp --on failing.txt
  puzzle stress block-move solution.js --out failing.yaml
  puzzle stress laser --budget 10 -- ./a.out"
)]
pub(crate) struct Args {
    /// The problem, such as boj-2206; or a puzzle, for its first problem
    name: String,
    /// The solution as you would submit it: a .py, .js, .java, .kt, .c, .cpp or .swift file
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    file: Option<PathBuf>,
    /// Any program that reads a board from standard input and prints the answer
    #[arg(last = true)]
    command: Vec<OsString>,
    /// The problem's number, where a puzzle has several [default: the first]
    #[arg(long, value_name = "NUMBER")]
    judge: Option<String>,
    /// The same seed gives the same boards in the same order
    #[arg(long, default_value_t = Settings::default().seed)]
    seed: u64,
    /// The seconds for the whole run
    #[arg(long, alias = "timeout", value_name = "SECONDS", value_parser = some_seconds, default_value = "30")]
    budget: Duration,
    /// The seconds that the solution gets for one board [default: the judge's limit with a margin, or 10]
    #[arg(long, value_name = "SECONDS", value_parser = some_seconds)]
    time_limit: Option<Duration>,
    /// The memory that the solution may use, such as 256M [default: the judge's limit with a margin]
    #[arg(long, value_name = "SIZE", value_parser = some_memory)]
    memory_limit: Option<u64>,
    /// Stop after this many boards, even if there is time for more
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    count: Option<u64>,
    /// Try no board with a longer side [default: the judge's limit]
    #[arg(long, value_name = "N")]
    max_side: Option<usize>,
    /// Try only the inputs in this file or folder: the judge's form, or specs. `-`: standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["count", "max_side"])]
    on: Vec<PathBuf>,
    /// Save the failing board as the judge's own input
    #[arg(long, value_name = "FILE")]
    save_input: Option<PathBuf>,
    /// Save the failing board as a spec: YAML, or one line of JSON if the name ends in .json
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

fn some_seconds(text: &str) -> Result<Duration, &'static str> {
    Some(seconds(text)?).filter(|time| !time.is_zero()).ok_or("the time must be more than 0")
}

/// A judge's page gives megabytes, so a bare number is likely a slip.
fn some_memory(text: &str) -> Result<u64, &'static str> {
    let bytes = Some(size(text)? as u64).filter(|&bytes| bytes >= 1 << 20);
    bytes.ok_or("write a size of at least 1M, with its unit, such as 256M")
}

pub(crate) fn run(args: &Args) -> Result<Status, Failure> {
    let plugin = Plugin::find(&args.name)?;
    let problem = Problem::find(plugin, args.judge.as_deref())?;
    let given = Vec::from_iter(args.on.iter().flat_map(|word| files::expand(word)));
    let [out, save_input] = args.output_files(&problem, &given)?;

    let mut status = Status::Answered;
    let mut settings = args.settings();
    if !given.is_empty() {
        let inputs = Vec::from_iter(given.iter().map(|path| read(&problem, path, &mut status)));
        if inputs.iter().all(Vec::is_empty) {
            return Ok(Status::BadInput);
        }
        settings.inputs = Some(inputs);
    }
    let report = args.hunt(&problem, &settings).map_err(|error| error.to_string())?;
    report.warnings.iter().for_each(|warning| terminal::caution(warning));

    let out_stream = &mut BufWriter::new(terminal::Stdout);
    let mut writer = Writer { args, problem: &problem, settings: &settings, out: out_stream };
    let Some(finding) = &report.finding else {
        return status::verdict(status, writer.write(&report));
    };
    // Neither a closed pipe nor a file that cannot be written may cost another its board.
    let saved = [
        out.map(|file| save(&finding.case, &file, args.seed)),
        save_input.map(|file| file.write(&problem.page_input(&finding.input))),
    ];
    let written = writer.write(&report);
    saved.into_iter().flatten().collect::<Result<(), _>>()?;
    status::verdict(status.max(Status::Fault), written)
}

/// The cases in a file. A bad one is reported, and left out.
fn read(problem: &Problem, path: &Path, status: &mut Status) -> Vec<Case> {
    if path == "-" {
        terminal::ask_for_board();
    }
    let (file, name) = files::open(path);
    let mut cases = Vec::new();
    for document in Reader::new(file, &name, Some(problem.plugin)) {
        match problem.read(&document) {
            Ok((case, warnings)) => {
                terminal::warn(&warnings);
                cases.push(case);
            }
            Err(error) => *status = Failure::Input(error).report(),
        }
    }
    cases
}

fn save(case: &Case, file: &OutputFile, seed: u64) -> Result<(), String> {
    let spec = case.spec(&format!("found by stress with seed {seed}"));
    let extension = file.path().extension().unwrap_or_default().to_ascii_lowercase();
    let is_json = extension == "json" || extension == "jsonl";
    file.write(&if is_json { spec.to_json() } else { spec.to_yaml() })
}

impl Args {
    /// Those of `--out` and `--save-input`.
    fn output_files(
        &self,
        problem: &Problem,
        given: &[PathBuf],
    ) -> Result<[Option<OutputFile>; 2], String> {
        let words = self.command.iter().map(PathBuf::from);
        let inputs = Vec::from_iter(words.chain(self.file.clone()).chain(given.to_vec()));
        let file = |path: &Option<PathBuf>, kind| {
            path.as_ref().map(|path| OutputFile::new(path, kind, &inputs)).transpose()
        };
        let files =
            [file(&self.out, Kind::Spec)?, file(&self.save_input, Kind::Input(problem.plugin))?];
        match &files {
            [Some(spec), Some(input)] if spec.is_same_as(input) => {
                Err(spec.refusal("`--out` and `--save-input` need a file each"))
            }
            _ => Ok(files),
        }
    }

    fn settings(&self) -> Settings {
        Settings {
            seed: self.seed,
            budget: self.budget,
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            max_boards: self.count,
            max_side: self.max_side,
            ..Settings::default()
        }
    }

    /// Runs the search. A signal ends it, and then this process, once it has cleaned up.
    fn hunt(&self, problem: &Problem, settings: &Settings) -> Result<Report, Error> {
        let submission = match &self.file {
            Some(path) => Submission::File(path.clone()),
            None => Submission::Command(self.command.clone()),
        };
        let caught = Arc::new(AtomicUsize::new(0));
        #[cfg(unix)]
        let hang_up = Some(signal_hook::consts::SIGHUP);
        #[cfg(not(unix))]
        let hang_up = None;
        for signal in signal_hook::consts::TERM_SIGNALS.iter().copied().chain(hang_up) {
            signal_hook::flag::register_usize(signal, Arc::clone(&caught), signal as usize)?;
            signal_hook::flag::register(signal, Arc::clone(&settings.interrupt))?;
        }
        let line = progress::Progress::start();
        let report = puzzle_stress::stress(problem, &submission, settings, show_progress);
        drop(line);
        if let signal @ 1.. = caught.load(Ordering::SeqCst) {
            signal_hook::low_level::emulate_default_handler(signal as i32)?;
        }
        report
    }
}

fn show_progress(stage: Progress<'_>) {
    progress::update(|| match stage {
        Progress::Searching(tried) => format!("{} boards tried", terminal::grouped(tried)),
        Progress::Shrinking(case) => format!("found a fault; shrinking a {} board", case.size()),
        Progress::Confirming(case) => format!("running a {} board in a fresh process", case.size()),
    });
}
