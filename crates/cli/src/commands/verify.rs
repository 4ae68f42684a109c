//! `verify`: says whether some moves solve a board, and whether they are optimal.

mod checker;
mod text;

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use puzzle_core::Control;
use puzzle_core::input::{Document, decode};
use puzzle_session::amount;

use self::checker::{COLUMNS, Checker, KINDS, NO_SOLUTION};
pub(crate) use self::text::flaw;
use crate::batch::{self, Jobs, Needed};
use crate::files;
use crate::limits::Limits;
use crate::report::{Format, csv};
use crate::source::{Documents, Source};
use crate::status::{Failure, Status};
use crate::terminal::{self, Stdout};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzle verify ricochet board.txt --moves \"down left up\"
  puzzle verify sokoban levels.xsb --level 3 --moves-file mine.txt
  puzzle verify sokoban solved.sok --timeout 10
  puzzle verify answers.jsonl --format csv > scores.csv

With no moves given, it checks the `solution` of each spec, or each solution that
is saved in a level file, and ends with a summary.
The exit code is 0 for a solution, optimal or not, and 1 for any other moves.")]
pub(crate) struct Args {
    #[command(flatten)]
    source: Source,
    /// The moves, as `solve` prints them or in another usual notation
    #[arg(long, allow_hyphen_values = true)]
    moves: Option<String>,
    /// Read the moves from this file; `-` is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "moves", value_hint = clap::ValueHint::FilePath)]
    moves_file: Option<PathBuf>,
    /// How to print the verdict
    #[arg(long, value_parser = Format::among(Format::OF_VERDICTS), default_value = "text")]
    format: Format,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    limits: Limits,
}

pub(crate) fn run(args: &Args) -> Result<Status, Failure> {
    let from_file = args.moves_file.as_deref().map(|path| read_moves(path, &args.source));
    let given = from_file.transpose()?.or_else(|| args.moves.clone());
    let mut documents: Documents<'_> = match given {
        Some(_) => Box::new(std::iter::once(args.source.only_document()?)),
        None => args.source.documents()?,
    };
    let firsts = Vec::from_iter(documents.by_ref().take(2));
    let checker = Checker { given, format: args.format, is_batch: firsts.len() > 1 };
    if args.format == Format::Csv {
        csv::write(COLUMNS.into_iter().map(str::to_owned), &mut Stdout)?;
    }

    let work = |document: &Document, control: &Control, out: &mut dyn Write| {
        checker.board(document, control, out)
    };
    let documents = Box::new(firsts.into_iter().chain(documents));
    let mut counts = batch::run(documents, &args.jobs, &args.limits, Needed::ExitCode, &work);

    let without = counts.kinds.remove(NO_SOLUTION).unwrap_or(0);
    let checked: u64 = counts.kinds.values().sum();
    if checked == 0 {
        let nothing = "the input has no saved solution; give `--moves` or `--moves-file`, or add `solution:` to each spec";
        return Err(nothing.into());
    } else if without > 0 {
        terminal::note(&format!("{} had no saved solution.", amount(without, "boards")));
    } else if checked == 1 {
        return Ok(counts.worst());
    }
    let count = |kind: &&str| Some(format!("{} {kind}", counts.kinds.get(kind)?));
    let summary = Vec::from_iter(KINDS.iter().filter_map(count)).join(", ");
    args.format.conclude(&format!("{checked} checked: {summary}"), counts.worst())
}

fn read_moves(path: &Path, source: &Source) -> Result<String, Failure> {
    const MOST_BYTES: usize = 64 << 20;

    let ((file, name), mut bytes) = (files::open(path), Vec::new());
    let cause = if path == "-" && source.files()?.iter().any(|file| file == "-") {
        "the board comes from there too".to_owned()
    } else {
        match file.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes) {
            Ok(0..=MOST_BYTES) => return Ok(decode(&bytes)),
            Ok(_) => "it is larger than 64 MiB".to_owned(),
            Err(error) => error.to_string(),
        }
    };
    Err(Failure::Usage(format!("cannot read the moves from {name}: {cause}")))
}
