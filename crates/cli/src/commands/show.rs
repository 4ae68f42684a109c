//! `show`: draws each board as it was read, so that it can be checked against the real one.

use std::io::Write;
use std::path::PathBuf;

use puzzle_core::SpecError;
use puzzle_render::Replay;

use crate::output_file::{Kind, OutputFile};
use crate::report::{picture, target};
use crate::source::Source;
use crate::status::{Failure, Status};
use crate::terminal::{self, Stdout};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzle show rush-hour card.txt
  puzzle show sokoban levels.xsb --level 3 --svg level.svg

Rows and columns are counted from 0, as in a spec.")]
pub(crate) struct Args {
    #[command(flatten)]
    source: Source,
    /// Also write a picture of one board
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    svg: Option<PathBuf>,
}

pub(crate) fn run(args: &Args) -> Result<Status, Failure> {
    let (svg, documents) = match &args.svg {
        None => (None, args.source.documents()?),
        Some(path) => (
            Some(OutputFile::new(path, Kind::Picture, &args.source.files()?)?),
            Box::new(std::iter::once(args.source.only_document()?)) as _,
        ),
    };
    let (mut status, mut gap) = (Status::Answered, "");
    for document in documents {
        let (board, game) = puzzle_session::load(&document);
        terminal::warn(&board.warnings);
        let no_pictures = || document.error(SpecError::new("this puzzle has no pictures"));
        let scene = match game.and_then(|game| game.scene().ok_or_else(no_pictures)) {
            Ok(scene) => scene,
            Err(error) => {
                status = Failure::Input(error).report();
                continue;
            }
        };
        let title = board.picture_title() + &target(&board);
        if let Some(file) = &svg {
            let signs = if scene.signs.is_empty() { "" } else { scene.sign_legend };
            file.write(&Replay::new(scene.clone()).numbered_svg(&title, signs))?;
        }
        Stdout.write_all(format!("{gap}{title}\n{}", picture(scene, true)).as_bytes())?;
        gap = "\n";
    }
    Ok(status)
}
