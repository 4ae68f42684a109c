//! `check`: compares each board's optimum with its `expect`, or with the cost of its saved solution.

use std::io::Write;

use puzzle_core::input::{Document, printable};
use puzzle_core::{Control, Wanted};
use puzzle_session::{Check, Ending, check};

use crate::batch::{self, Done, Jobs, Needed};
use crate::commands::verify;
use crate::limits::Limits;
use crate::report::{Format, Report, json, summary};
use crate::source::Source;
use crate::status::{Failure, Status};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzle check specs/*.yaml
  puzzle check levels.jsonl --timeout 10
  puzzle check sokoban solved.sok

A board with no `expect` is checked against its saved solution, which must still
solve it and be optimal.")]
pub(crate) struct Args {
    #[command(flatten)]
    source: Source,
    /// How to print the results
    #[arg(long, value_parser = Format::among(Format::OF_VERDICTS), default_value = "text")]
    format: Format,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    limits: Limits,
}

pub(crate) fn run(args: &Args) -> Result<Status, Failure> {
    let has_moves = matches!(args.format, Format::Json | Format::Csv);
    let wanted = if has_moves { Wanted::Moves } else { Wanted::Cost };
    let (report, documents) =
        Report::begin(args.format, args.source.documents()?, &args.limits, &["expect", "passed"])?;
    let work = |document: &Document, control: &Control, out: &mut dyn Write| {
        let check = check(document, &control.wanting(wanted));
        let written = match args.format {
            Format::Text => write_failure(&check, out),
            Format::Json => json::write_line(&check, out),
            _ => report.write(document, &check.answer, None, out).map(drop),
        };
        Done { status: check.status(), ..Done::of(check.answer, written) }
    };
    let counts = batch::run(documents, &args.jobs, &args.limits, Needed::ExitCode, &work);

    let [passed, gave_up, wrong, invalid] =
        [Status::Answered, Status::GaveUp, Status::Fault, Status::BadInput]
            .map(|status| counts.of(status));
    let mut summary = format!("{passed} passed, {} failed", gave_up + wrong + invalid);
    if gave_up + invalid > 0 {
        summary = format!("{wrong} wrong, {gave_up} gave up, {invalid} invalid\n{summary}");
    }
    args.format.conclude(&summary, counts.worst())
}

fn write_failure(check: &Check, out: &mut dyn Write) -> std::io::Result<()> {
    if !matches!(check.status(), Status::Fault | Status::GaveUp) {
        return Ok(());
    }
    let (answer, title) = (&check.answer, check.answer.board.title());
    match (check.saved.as_ref().and_then(verify::flaw), answer.expect) {
        (Some(flaw), _) => {
            writeln!(out, "{title}: the saved solution fails: {flaw}\nNow: {}", summary(answer))?
        }
        (None, Some(expect)) => {
            writeln!(out, "{title}: expected {expect}, but {}", summary(answer))?
        }
        (None, None) => {}
    }
    match &answer.ending {
        Ending::Solved { solution: Some(moves), .. }
            if check.saved.is_some() && !moves.is_empty() =>
        {
            let label = if answer.expect.is_some() { "Shortcut" } else { "Solution" };
            writeln!(out, "{label}: {}", printable(moves))
        }
        _ => Ok(()),
    }
}
