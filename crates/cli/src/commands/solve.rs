//! `solve`: prints an optimal solution for each board.

mod pictures;

use std::io::{self, Write};

use puzzle_core::input::{Document, printable};
use puzzle_core::{Outcome, Solutions};

use self::pictures::Pictures;
use crate::batch::{self, Jobs, Solver};
use crate::limits::Limits;
use crate::report::{Answer, Format, json_text, refusal};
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
    // Pictures or a list of solutions may be too long to hold, so they go straight out.
    let jobs = if args.all.is_some() || args.pictures.are_wanted() { 1 } else { args.jobs.count() };
    let solver = Solver::new(&args.limits, jobs);
    let work = |document: &Document, out: &mut dyn Write| {
        let (mut answer, solutions) = args.answer(document, &solver);
        match args.format {
            Format::Text => args.write_text(&answer, solutions.as_ref(), document, out)?,
            Format::Answer => answer.write_answer(out)?,
            Format::Json => args.write_json(&answer, solutions.as_ref(), out)?,
        }
        let drawn = args.pictures.draw(&mut answer, document, args.format, out)?;
        Ok((answer.status().max(drawn), answer.result.err()))
    };

    let mut worst = Status::Answered;
    batch::run(args.pictures.documents(&args.source)?, jobs, work, |status| {
        worst = worst.max(status);
    })?;
    Ok(worst)
}

impl Args {
    fn wants_all(&self) -> bool {
        self.count || self.all.is_some()
    }

    fn answer(&self, document: &Document, solver: &Solver) -> (Answer, Option<Solutions<String>>) {
        if !self.wants_all() {
            return (Answer::solve(document, solver), None);
        }
        let mut solutions: Option<Solutions<String>> = None;
        let answer = Answer::search(document, |game, _| {
            let report = solver.run(|options| game.solve_all(options)).map_err(refusal)?;
            Ok(report.map(|all| solutions.insert(all).first().clone()))
        });
        (answer, solutions)
    }

    /// The solutions that `--all` asks for.
    fn listed<'a>(
        &self,
        solutions: &'a Solutions<String>,
    ) -> impl Iterator<Item = Vec<&'a String>> + use<'a> {
        solutions.iter().take(self.all.map_or(0, |most| most.unwrap_or(usize::MAX)))
    }

    fn write_text(
        &self,
        answer: &Answer,
        solutions: Option<&Solutions<String>>,
        document: &Document,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let Ok(searched) = &answer.result else {
            return Ok(());
        };
        writeln!(out, "{}: {}", answer.title(document), answer.summary())?;
        let Outcome::Solved(solution) = &searched.report.outcome else {
            return Ok(());
        };
        let line = |moves: &[String]| printable(&searched.game.join_moves(moves)).into_owned();
        if self.all.is_none() && !solution.moves.is_empty() {
            writeln!(out, "{}", line(&solution.moves))?;
        }
        let Some(solutions) = solutions else {
            return Ok(());
        };
        match (solutions.count(), self.all) {
            (Some("1"), _) => writeln!(out, "1 optimal solution")?,
            (Some(count), _) => writeln!(out, "{count} optimal solutions")?,
            (None, None) => {
                writeln!(out, "infinitely many optimal solutions, since free moves can repeat")?
            }
            (None, Some(_)) => writeln!(
                out,
                "infinitely many optimal solutions, since free moves can repeat; the shortest:"
            )?,
        }
        self.listed(solutions).try_for_each(|moves| {
            writeln!(out, "{}", line(&moves.into_iter().cloned().collect::<Vec<_>>()))
        })
    }

    fn write_json(
        &self,
        answer: &Answer,
        solutions: Option<&Solutions<String>>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let mut fields = answer.json();
        if self.wants_all() && answer.status() == Status::Answered {
            let count = solutions.map_or("0", |solutions| solutions.count().unwrap_or("infinite"));
            fields.insert("solutions".to_owned(), count.into());
        }
        let text = json_text(&fields)?;
        let Some(solutions) = solutions.filter(|_| self.all.is_some()) else {
            return writeln!(out, "{text}");
        };
        write!(out, "{},\"all\":[", &text[..text.len() - 1])?;
        for (index, moves) in self.listed(solutions).enumerate() {
            write!(out, "{}{}", if index == 0 { "" } else { "," }, json_text(&moves)?)?;
        }
        writeln!(out, "]}}")
    }
}
