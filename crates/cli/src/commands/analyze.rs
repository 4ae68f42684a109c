//! `analyze`: says what each level is like, or labels its positions.

mod text;

use std::io::Write;
use std::ops::ControlFlow;

use puzzle_core::Control;
use puzzle_core::input::Document;
use puzzle_design::Label;
use puzzle_session::{Analysis, Duplicates, Ending, Labelled, analyze, label};
use serde::Serialize;

use crate::batch::{self, Done, Jobs, Needed};
use crate::limits::Limits;
use crate::report::{Format, Report, json, name_of};
use crate::source::Source;
use crate::status::{Failure, Status};
use crate::terminal;

const COLUMNS: [&str; 8] =
    ["states", "dead", "hardest", "solutions", "ideas", "spare", "same_as", "limit"];

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzle analyze rush-hour card.txt
  puzzle analyze sokoban levels.xsb --format csv --timeout 10 > levels.csv
  puzzle analyze sliding-tiles board.txt --states > positions.jsonl

It visits every position, so give a large board a limit. The figures that were
found are then still printed, and the exit code is 3.")]
pub(crate) struct Args {
    #[command(flatten)]
    source: Source,
    /// How to print the results [default: text]
    #[arg(long, value_parser = Format::among(&[Format::Text, Format::Json, Format::Csv]))]
    format: Option<Format>,
    /// Print a line of JSON for each position, with its distance to a goal and its optimal moves
    #[arg(long)]
    states: bool,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    limits: Limits,
}

pub(crate) fn run(args: &Args) -> Result<Status, Failure> {
    if args.states {
        if args.format.is_some_and(|format| format != Format::Json) {
            return Err("`--states` prints only JSON; leave `--format` out".into());
        }
        let documents = args.source.documents()?;
        let needed = Needed::OutputAtOnce;
        return Ok(batch::run(documents, &args.jobs, &args.limits, needed, &write_states).worst());
    }
    let format = args.format.unwrap_or(Format::Text);
    let (report, documents) =
        Report::begin(format, args.source.documents()?, &args.limits, &COLUMNS)?;
    let mut duplicates = Duplicates::default();
    let boards = Box::new(documents.map(move |document| (duplicates.same_as(&document), document)));
    let work = |(same_as, document): &(_, Document), control: &Control, out: &mut dyn Write| {
        let (analysis, level) = analyze(document, control);
        let analysis = Analysis { same_as: *same_as, ..analysis };
        let written = match (format, level) {
            (Format::Json, _) => json::write_line(&analysis, out),
            (Format::Csv, _) => {
                report.columns.write_row(&analysis.answer, &|column| cell(&analysis, column), out)
            }
            (_, Some(level)) => text::write(&analysis, &level, out),
            (_, None) => Ok(()),
        };
        Done { status: analysis.status(), ..Done::of(analysis.answer, written) }
    };
    Ok(batch::run(boards, &args.jobs, &args.limits, Needed::Output, &work).worst())
}

fn write_states(document: &Document, control: &Control, out: &mut dyn Write) -> Done {
    #[derive(Serialize)]
    struct Line {
        level: usize,
        #[serde(flatten)]
        label: Label,
    }

    let (level, mut written) = (document.level(), Ok(()));
    let (board, ended) = label(document, Labelled::All, control, &mut |label| {
        written = json::write_line(&Line { level, label }, out);
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    let status = match ended {
        Ok(None) => Status::Answered,
        Ok(Some(limit)) => {
            written = written.and_then(|()| out.flush());
            let (title, limit) = (board.title(), name_of(limit));
            terminal::note(&format!("{title}: gave up labelling its positions at {limit}"));
            Status::GaveUp
        }
        Err(_) => Status::BadInput,
    };
    Done { status, error: ended.err(), warnings: board.warnings, kinds: Vec::new(), written }
}

/// In a spreadsheet, `hardest` is its cost and `spare` is a count.
fn cell(Analysis { answer, figures, same_as }: &Analysis, column: &str) -> Option<String> {
    let count = match column {
        "states" => figures.states,
        "dead" => figures.dead,
        "ideas" => figures.ideas,
        "spare" => figures.spare.as_ref().map(Vec::len),
        "same_as" => *same_as,
        "hardest" => return Some(figures.hardest.as_ref()?.cost.to_string()),
        "solutions" => return answer.solutions.clone(),
        "limit" => match answer.ending {
            Ending::GaveUp { limit, .. } => return Some(limit.to_string()),
            _ => return Some(figures.limit?.to_string()),
        },
        _ => None,
    };
    count.map(|count| count.to_string())
}
