//! `check`: compares each board's optimum with its `expect`.

use std::io::Write;

use puzzle_core::input::Document;
use puzzle_core::{Control, Wanted};
use puzzle_session::{Answer, check};

use crate::batch::{self, Done, Jobs, Needed};
use crate::limits::Limits;
use crate::report::{Format, Report, summary};
use crate::source::Source;
use crate::status::{self, Failure, Status};
use crate::terminal::{self, Stdout};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzle check specs/*.yaml
  puzzle check levels.jsonl --timeout 10")]
pub(crate) struct Args {
    #[command(flatten)]
    source: Source,
    /// How to print the results
    #[arg(long, value_parser = Format::Csv.and_earlier(), default_value = "text")]
    format: Format,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    limits: Limits,
}

pub(crate) fn run(args: &Args) -> Result<Status, Failure> {
    let wanted = if args.format >= Format::Json { Wanted::Moves } else { Wanted::Cost };
    let (report, documents) = Report::begin(args.format, args.source.documents()?, true)?;
    let work = |document: &Document, control: &Control, out: &mut dyn Write| {
        let answer = check(document, &control.wanting(wanted));
        let written = match args.format {
            Format::Text => write_failure(&answer, out),
            _ => report.write(document, &answer, None, out).map(drop),
        };
        Done::of(answer, written)
    };
    let counts = batch::run(documents, &args.jobs, &args.limits, Needed::ExitCode, &work);

    let [passed, gave_up, wrong, invalid] =
        [Status::Answered, Status::GaveUp, Status::Fault, Status::BadInput].map(|it| counts.of(it));
    let mut summary = format!("{passed} passed, {} failed", gave_up + wrong + invalid);
    if gave_up + invalid > 0 {
        summary = format!("{wrong} wrong, {gave_up} gave up, {invalid} invalid\n{summary}");
    }
    if args.format == Format::Text {
        return status::verdict(counts.worst(), writeln!(Stdout, "{summary}"));
    }
    terminal::note(&summary);
    Ok(counts.worst())
}

fn write_failure(answer: &Answer, out: &mut dyn Write) -> std::io::Result<()> {
    match (answer.status(), answer.expect) {
        (Status::Fault | Status::GaveUp, Some(expect)) => {
            writeln!(out, "{}: expected {expect}, but {}", answer.board.title(), summary(answer))
        }
        _ => Ok(()),
    }
}
