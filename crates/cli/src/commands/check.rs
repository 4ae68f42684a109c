//! `check`: compares each board's optimum with its `expect`.

use std::io::Write;

use puzzle_core::input::{Document, Expect};
use puzzle_core::{Outcome, SpecError};

use crate::batch::{self, Jobs, Solver};
use crate::limits::Limits;
use crate::report::{Answer, Format, json_text, refusal};
use crate::source::Source;
use crate::status::{Failure, Status};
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
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    limits: Limits,
}

pub(crate) fn run(args: &Args) -> Result<Status, Failure> {
    let jobs = args.jobs.count();
    let solver = Solver::new(&args.limits, jobs);
    let work = |document: &Document, out: &mut dyn Write| {
        let answer = Answer::search(document, |game, expect| {
            let cure = "add `expect:` with the optimal cost or `unsolvable`, or use `puzzle solve`";
            expect.ok_or_else(|| {
                SpecError::new("there is no `expect` to check against").help(cure)
            })?;
            solver.run(|options| game.solve(options)).map_err(refusal)
        });
        let status = judge(&answer);
        write(&answer, status, document, args.format, out)?;
        Ok((status, answer.result.err()))
    };

    let mut worst = Status::Answered;
    let mut counts = [0_u64; Status::BadInput as usize + 1];
    batch::run(args.source.documents()?, jobs, work, |status| {
        worst = worst.max(status);
        counts[status as usize] += 1;
    })?;

    let [passed, gave_up, wrong, invalid] = counts;
    let mut summary = format!("{passed} passed, {} failed", gave_up + wrong + invalid);
    if gave_up + invalid > 0 {
        summary = format!("{wrong} wrong, {gave_up} gave up, {invalid} invalid\n{summary}");
    }
    match args.format {
        Format::Text => writeln!(Stdout, "{summary}")?,
        Format::Answer | Format::Json => terminal::note(&summary),
    }
    Ok(worst)
}

fn judge(answer: &Answer) -> Status {
    match (answer.outcome(), answer.expect) {
        (Some(Outcome::Solved(solution)), Some(Expect::Cost(cost))) if solution.cost == cost => {
            Status::Answered
        }
        (Some(Outcome::Unsolvable), Some(Expect::Unsolvable)) => Status::Answered,
        (Some(Outcome::GaveUp { lower_bound, .. }), Some(Expect::Cost(cost)))
            if *lower_bound > cost =>
        {
            Status::Fault
        }
        _ if answer.status() == Status::Answered => Status::Fault,
        _ => answer.status(),
    }
}

fn write(
    answer: &Answer,
    status: Status,
    document: &Document,
    format: Format,
    out: &mut dyn Write,
) -> std::io::Result<()> {
    match (format, answer.expect) {
        (Format::Text, Some(expect)) if matches!(status, Status::Fault | Status::GaveUp) => {
            writeln!(out, "{}: expected {expect}, but {}", answer.title(document), answer.summary())
        }
        (Format::Text, _) => Ok(()),
        (Format::Answer, _) => answer.write_answer(out),
        (Format::Json, expect) => {
            let mut fields = answer.json();
            fields.extend(expect.map(|expect| match expect {
                Expect::Cost(cost) => ("expect".to_owned(), cost.into()),
                other => ("expect".to_owned(), other.to_string().into()),
            }));
            fields.insert("passed".to_owned(), (status == Status::Answered).into());
            writeln!(out, "{}", json_text(&fields)?)
        }
    }
}
