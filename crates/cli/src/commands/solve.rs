//! `solve`: prints an optimal solution for each board.

mod pictures;

use std::io::{self, Write};

use puzzle_core::input::{Document, printable};
use puzzle_core::{Control, Game};
use puzzle_session::{Answer, Ending, Wanted, solve};

use self::pictures::Pictures;
use crate::batch::{self, Done, Jobs, Needed};
use crate::json;
use crate::limits::Limits;
use crate::report::{Format, summary, write_cost};
use crate::source::Source;
use crate::status::{Failure, Status};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzle solve ricochet board.txt
  pbpaste | puzzle solve block-move --format answer
  puzzle solve sokoban levels.xsb --level 3 --steps
  puzzle solve spec.yaml --svg solution.svg
  puzzle solve specs.jsonl --format json --timeout 10 --max-memory 512M")]
pub(crate) struct Args {
    #[command(flatten)]
    source: Source,
    /// How to print the results
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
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
        None if args.count => Wanted::Count,
        None if args.format == Format::Answer && !args.pictures.are_wanted() => Wanted::Cost,
        None => Wanted::Moves,
    };
    let work = |document: &Document, control: &Control, out: &mut dyn Write| {
        let (answer, game) = solve(document, wanted, control);
        let drawn = write(&answer, game.as_ref(), args.format, out)
            .and_then(|()| args.pictures.draw(&answer, game, args.format, out));
        let status = answer.status().max(*drawn.as_ref().unwrap_or(&Status::Answered));
        Done { status, error: answer.error().cloned(), written: drawn.map(drop) }
    };
    // Pictures or a list of solutions may be too long to hold, so they go straight out.
    let jobs = if args.all.is_some() || args.pictures.are_wanted() { 1 } else { args.jobs.count() };
    let documents = args.pictures.documents(&args.source)?;
    Ok(batch::run(documents, jobs, &args.limits, Needed::Output, &work).worst())
}

fn write(
    answer: &Answer,
    game: Option<&Game>,
    format: Format,
    out: &mut dyn Write,
) -> io::Result<()> {
    match format {
        Format::Text => game.map_or(Ok(()), |game| write_text(answer, game, out)),
        Format::Answer => write_cost(answer, out),
        Format::Json => json::write_line(answer, out),
    }
}

fn write_text(answer: &Answer, game: &Game, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}: {}", answer.board.title(), summary(answer))?;
    let Ending::Solved { moves: Some(moves), limit, .. } = &answer.ending else {
        return Ok(());
    };
    if answer.listing.is_none() && !moves.is_empty() {
        writeln!(out, "{}", printable(&game.join_moves(moves)))?;
    }
    if let Some(limit) = limit {
        return writeln!(out, "gave up counting the optimal solutions at --{limit}");
    }
    let shortest = if answer.listing.is_some() { "; the shortest:" } else { "" };
    match answer.solutions.as_deref() {
        None => {}
        Some("1") => writeln!(out, "1 optimal solution")?,
        Some("infinite") => writeln!(
            out,
            "infinitely many optimal solutions, since free moves can repeat{shortest}"
        )?,
        Some(count) => writeln!(out, "{count} optimal solutions")?,
    }
    let Some(listing) = &answer.listing else {
        return Ok(());
    };
    for moves in listing.iter() {
        let moves: Vec<String> = moves.into_iter().cloned().collect();
        writeln!(out, "{}", printable(&game.join_moves(&moves)))?;
    }
    listing.limit().map_or(Ok(()), |limit| writeln!(out, "gave up listing them at --{limit}"))
}
