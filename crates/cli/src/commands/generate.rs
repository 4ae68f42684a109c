//! `gen`: writes hard boards as specs with their answers.

use std::io::Write;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use puzzle_core::generate::Size;
use puzzle_core::{Cost, Plugin};
use puzzle_design::{GenerateError, Request};

use crate::limits::seconds;
use crate::progress::{self, Progress};
use crate::source::setting;
use crate::status::{Failure, Status};
use crate::terminal;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzle gen ricochet
  puzzle gen rush-hour --count 5 --min-cost 20 > hard.yaml
  puzzle gen rush-hour --count 20 --pieces 10 --minimal --unique
  puzzle gen sokoban --pieces 3 --set metric=moves
  puzzle gen sliding-tiles --size 3x3 --min-cost 10 --max-cost 14
  puzzle gen block-move --size 12x12 --min-cost 45 --seed 7 --format json")]
pub(crate) struct Args {
    /// The puzzle or the problem
    name: String,
    /// The same seed gives the same boards on every machine
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many boards to make
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// Rows and columns, such as 12x16 [default: the puzzle's usual size]
    #[arg(long, value_name = "RxC", value_parser = puzzle_design::parse_size)]
    size: Option<Size>,
    /// The lowest optimal cost [default: the highest that a short search reaches]
    #[arg(long, value_name = "K")]
    min_cost: Option<Cost>,
    /// The highest optimal cost
    #[arg(long, value_name = "K")]
    max_cost: Option<Cost>,
    /// How many boxes, cars or blocks a board has
    #[arg(long, value_name = "N")]
    pieces: Option<usize>,
    /// Leave no spare piece or wall: one whose removal keeps the optimum
    #[arg(long)]
    minimal: bool,
    /// Make only boards whose optimal solutions are all one idea
    #[arg(long)]
    unique: bool,
    /// Set this key in every spec, as in `--set metric=steps`
    #[arg(long, value_name = "KEY=VALUE", value_parser = setting)]
    set: Vec<(String, String)>,
    /// Use N threads. The boards are the same for any N [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Give up after this many seconds, for all boards together
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "30")]
    timeout: Duration,
    /// How to write the specs
    #[arg(long, value_enum, default_value = "yaml")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// One YAML document for each board
    #[value(alias = "text")]
    Yaml,
    /// One JSON object on each line
    Json,
}

pub(crate) fn run(args: &Args) -> Result<Status, Failure> {
    let Args { seed, size, min_cost, max_cost, pieces, count, .. } = *args;
    let request = Request {
        seed,
        size,
        min_cost,
        max_cost,
        pieces,
        is_minimal: args.minimal,
        is_unique: args.unique,
        settings: args.set.clone(),
        timeout: Some(args.timeout),
        ..Request::default()
    };
    let refusal = |error: GenerateError| match error {
        GenerateError::Setting(_) => Failure::Usage(format!("--set: {error}")),
        _ => Failure::Usage(error.to_string()),
    };
    let boards = puzzle_judge::boards(Plugin::find(&args.name)?, &request).map_err(refusal)?;

    let (_progress, made, mut written) = (Progress::start(), AtomicU64::new(0), Ok(()));
    let report = |number: u64, hardest: Option<Cost>| {
        if number == made.load(Relaxed) + 1 {
            let cost = hardest.unwrap_or(0);
            progress::update(|| format!("board {number} of {count}: cost {cost} so far"));
        }
    };
    let ended = puzzle_session::generate(&boards, count, args.jobs, &report, &mut |spec| {
        let text = match args.format {
            // Each document opens with its mark, so that runs can be appended to one file.
            Format::Yaml => format!("---\n{}", spec.to_yaml()),
            Format::Json => spec.to_json(),
        };
        made.fetch_add(1, Relaxed);
        written = terminal::Stdout.write_all(text.as_bytes());
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    written?;
    let made = made.into_inner();
    terminal::note(&match ended {
        Ok(()) => return Ok(Status::Answered),
        Err(GenerateError::Timeout { hardest }) => args.shortfall(made, hardest),
        Err(GenerateError::Exhausted) => format!(
            "gave up: made {made} of {}, and the search finds no new ones\n\
             there may be no more; try a wider range of costs, or a larger --size",
            puzzle_session::amount(count, "boards")
        ),
        Err(error) => return Err(refusal(error)),
    });
    Ok(Status::GaveUp)
}

impl Args {
    /// How far a run got before its time ran out.
    fn shortfall(&self, made: u64, hardest: Option<Cost>) -> String {
        let (reached, cure) = match (hardest, self.min_cost) {
            (Some(cost), least) if (self.minimal || self.unique) && Some(cost) >= least => (
                "no other was as --minimal or --unique asks".to_owned(),
                "a wider range of costs, another --size",
            ),
            (Some(cost), Some(least)) if cost < least => (
                format!("the next reached cost {cost} of {least}"),
                "a lower --min-cost, a larger --size",
            ),
            (Some(_), _) => ("the next was not finished".to_owned(), "a lower --count"),
            (None, _) if self.max_cost.is_some() => {
                ("no other board was easy enough".to_owned(), "a higher --max-cost, another --size")
            }
            (None, _) => ("no other solvable board was found".to_owned(), "another --size"),
        };
        format!(
            "gave up at --timeout {}: made {made} of {}, and {reached}\n\
             try {cure} or a longer --timeout",
            self.timeout.as_secs_f64(),
            puzzle_session::amount(self.count, "boards")
        )
    }
}
