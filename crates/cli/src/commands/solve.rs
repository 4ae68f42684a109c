//! `solve`: prints an optimal solution for each board.

mod pictures;

use std::io::Write;

use puzzle_core::input::Document;
use puzzle_core::{Control, SpecError, Wanted};
use puzzle_session::solve;

use self::pictures::Pictures;
use crate::batch::{self, Done, Jobs, Needed};
use crate::limits::Limits;
use crate::report::{Format, Report};
use crate::source::Source;
use crate::status::{Failure, Status};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzle solve ricochet board.txt
  puzzle solve boj-2206 input.txt --format answer
  echo R..G | puzzle solve ricochet
  puzzle solve sokoban levels.xsb --level 3 --steps
  puzzle solve sokoban levels.xsb --levels 1-20 --format native > solved.sok
  puzzle solve rush-hour my-boards --format csv > results.csv
  puzzle solve sliding-tiles big-board.txt --any
  puzzle solve spec.yaml --svg solution.svg
  puzzle solve specs.jsonl --format json --timeout 10 --max-memory 512M")]
pub(crate) struct Args {
    #[command(flatten)]
    source: Source,
    /// How to print the results
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Stop at the first solution, even if it may not be optimal, and give a lower bound too
    #[arg(long, conflicts_with_all = ["count", "all"])]
    any: bool,
    /// Count the optimal solutions
    #[arg(long)]
    count: bool,
    /// List the optimal solutions, or the first N
    #[arg(long, value_name = "N", require_equals = true)]
    all: Option<Option<usize>>,
    #[command(flatten)]
    pictures: Pictures,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    limits: Limits,
}

pub(crate) fn run(args: &Args) -> Result<Status, Failure> {
    let wanted = match args.all {
        Some(most) => Wanted::List(most),
        None if args.any => Wanted::Any,
        None if args.count => Wanted::Count,
        None if args.format == Format::Answer && !args.pictures.are_wanted() => Wanted::Cost,
        None => Wanted::Moves,
    };
    if matches!(args.format, Format::Csv | Format::Native) && (args.count || args.all.is_some()) {
        let message = "this format cannot be used with `--count` or `--all`; try `--format json`";
        return Err(message.into());
    }
    let (documents, svg) = args.pictures.documents(&args.source)?;
    let (report, documents) = Report::begin(args.format, documents, &args.limits, &[])?;
    let work = |document: &Document, control: &Control, out: &mut dyn Write| {
        let (answer, game) = solve(document, &control.wanting(wanted));
        let (mut status, mut error) = (Status::Answered, None);
        let written = report.write(document, &answer, game.as_ref(), out).and_then(|unfit| {
            error = unfit.map(|message| document.error(SpecError::new(message)));
            status = args.pictures.draw(&answer, game, svg.as_ref(), args.format, out)?;
            Ok(())
        });
        let done = Done::of(answer, written);
        match error {
            Some(_) => Done { status: Status::BadInput, error, ..done },
            None => Done { status: status.max(done.status), ..done },
        }
    };
    // Pictures or a list of solutions may be too long to hold, so they go straight out.
    let is_long = args.all.is_some() || args.pictures.are_wanted();
    let needed = if is_long { Needed::OutputAtOnce } else { Needed::Output };
    Ok(batch::run(documents, &args.jobs, &args.limits, needed, &work).worst())
}
