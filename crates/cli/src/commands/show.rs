//! `show`: draws each board as it was read, so that it can be checked against the real one.

use std::io::Write;
use std::path::PathBuf;

use puzzle_core::SpecError;
use puzzle_core::input::{Document, Expect};
use puzzle_core::scene::Scene;
use puzzle_render::{Replay, View, sheet};
use puzzle_session::{BoardInfo, amount};

use crate::output_file::{Kind, OutputFile};
use crate::report::{picture, target};
use crate::source::Source;
use crate::status::{self, Failure, Status};
use crate::terminal::{self, Stdout};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzle show rush-hour card.txt
  puzzle show sokoban levels.xsb --level 3 --svg level.svg
  puzzle show pack.yaml --svg sheet.svg

Rows and columns are counted from 0, as in a spec.")]
pub(crate) struct Args {
    #[command(flatten)]
    source: Source,
    /// Also write a picture of one board, or a sheet of several to print
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    svg: Option<PathBuf>,
}

pub(crate) fn run(args: &Args) -> Result<Status, Failure> {
    let inputs = args.source.files()?;
    let svg = args.svg.as_deref().map(|path| OutputFile::new(path, Kind::Picture, &inputs));
    let (svg, mut drawn) = (svg.transpose()?, Vec::new());
    let (mut status, mut gap) = (Status::Answered, "");
    for document in args.source.documents()? {
        let (board, game) = puzzle_session::load(&document);
        terminal::warn(&board.warnings);
        let no_pictures = || document.error(SpecError::new("this puzzle has no pictures"));
        let loaded = game.and_then(|game| Ok((game.scene().ok_or_else(no_pictures)?, game)));
        let Ok((scene, game)) = loaded.inspect_err(terminal::point_at) else {
            status = Status::BadInput;
            continue;
        };
        let view = View { numbers: true, ..View::default() };
        let text = format!("{gap}{}\n{}", heading(&board), picture(scene.clone(), view));
        let written = Stdout.write_all(text.as_bytes());
        gap = "\n";
        if svg.is_some() {
            // The picture is wanted, whether or not anyone reads the text.
            status = status::verdict(status, written)?;
            drawn.push((scene, board, caption(&document, game.metric())));
        } else {
            written?;
        }
    }
    if let Some(file) = svg.filter(|_| !drawn.is_empty()) {
        file.write(&svg_of(drawn))?;
    }
    Ok(status)
}

fn heading(board: &BoardInfo) -> String {
    board.picture_title() + &target(board)
}

/// A picture of one board, or a sheet of several with their captions.
fn svg_of(boards: Vec<(Scene, BoardInfo, String)>) -> String {
    if let [(scene, board, _)] = &boards[..] {
        let signs = if scene.signs.is_empty() { "" } else { scene.sign_legend };
        return Replay::new(scene.clone()).numbered_svg(&heading(board), signs);
    }
    let title = amount(boards.len() as u64, "boards");
    let card = |(scene, board, caption): (_, BoardInfo, _)| {
        (Replay::new(scene), board.picture_title(), caption)
    };
    sheet(&title, &Vec::from_iter(boards.into_iter().map(card)))
}

/// What a sheet says of a board's difficulty, if its spec does.
fn caption(document: &Document, metric: &str) -> String {
    match document.load().expect {
        Some(Expect::Cost(cost)) => amount(cost, metric),
        _ => String::new(),
    }
}
