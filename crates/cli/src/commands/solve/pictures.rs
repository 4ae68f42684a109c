//! `solve --steps` and `solve --svg`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use puzzle_core::Game;
use puzzle_core::input::printable;
use puzzle_render::{Replay, View};
use puzzle_session::pictures::{most_moves, play_all, play_turn};
use puzzle_session::{Answer, amount};

use crate::output_file::{Kind, OutputFile};
use crate::report::{Format, summary};
use crate::source::{Documents, Source};
use crate::status::{Failure, Status};
use crate::{progress, terminal};

#[derive(clap::Args)]
pub(super) struct Pictures {
    /// Draw the board after each move (in Sokoban, each push). If the format is not text, the
    /// pictures go to standard error
    #[arg(long)]
    steps: bool,
    /// Write an animated picture of one board's solution
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    svg: Option<PathBuf>,
}

impl Pictures {
    pub(super) fn are_wanted(&self) -> bool {
        self.steps || self.svg.is_some()
    }

    /// The boards to solve, and the file for `--svg`, which takes only one.
    pub(super) fn documents<'a>(
        &self,
        source: &'a Source,
    ) -> Result<(Documents<'a>, Option<OutputFile>), Failure> {
        let Some(path) = &self.svg else {
            return Ok((source.documents()?, None));
        };
        let file = OutputFile::new(path, Kind::Picture, &source.files()?)?;
        Ok((Box::new(std::iter::once(source.only_document()?)), Some(file)))
    }

    /// Draws what was asked for. A picture that cannot be made is reported, and ends no batch.
    pub(super) fn draw(
        &self,
        answer: &Answer,
        mut game: Option<Game>,
        svg: Option<&OutputFile>,
        format: Format,
        out: &mut dyn Write,
    ) -> io::Result<Status> {
        let Some(game) = game.as_mut().filter(|_| self.are_wanted()) else {
            return Ok(Status::Answered);
        };
        // The result comes before any word about its pictures.
        out.flush()?;
        let (name, summary) = (answer.board.title(), summary(answer));
        let refuse = |message: &str| {
            terminal::complain(message);
            Ok(Status::BadInput)
        };
        let Some(start) = game.scene() else {
            return refuse(&format!("cannot draw {name}: its puzzle has no pictures"));
        };
        let solution = answer.moves();
        let (moves, most) = (solution.unwrap_or_default(), most_moves(&start));

        let mut replay = Replay::new(start);
        if self.steps {
            let (out, colour): (&mut dyn Write, _) = match format {
                Format::Text => (out, terminal::has_colour(&io::stdout())),
                _ => (&mut BufWriter::new(io::stderr()), terminal::has_colour(&io::stderr())),
            };
            let view = View { colour, ..View::default() };
            progress::clear();
            write_steps(game, &mut replay, moves, most, &view, out)?;
            out.flush()?;
        }

        let Some(file) = svg else {
            return Ok(Status::Answered);
        };
        if moves.len() > most {
            let reason = format!(
                "the solution has {} moves, and a picture of this board holds {most}",
                moves.len()
            );
            return refuse(&file.refusal(&reason));
        }
        if !self.steps {
            play_all(game, &mut replay, moves);
        }
        let title = format!("{}: {summary}", answer.board.picture_title());
        if let Err(message) = file.write(&replay.svg(&title, &game.join_moves(moves))) {
            return refuse(&message);
        }
        if solution.is_none() {
            let path = file.path().to_string_lossy();
            let path = printable(&path);
            terminal::note(&format!("With no solution to play, {path} shows only the board."));
        }
        Ok(Status::Answered)
    }
}

fn write_steps(
    game: &mut Game,
    replay: &mut Replay,
    moves: &[String],
    most: usize,
    view: &View,
    out: &mut dyn Write,
) -> io::Result<()> {
    let legend = Some(replay.legend()).filter(|legend| !legend.is_empty());
    let legend = legend.map(|legend| format!(": {legend}")).unwrap_or_default();
    writeln!(out, "\nstart{legend}\n{}", replay.text(view))?;
    let (drawn, mut played) = (&moves[..moves.len().min(most)], 0);
    for number in 1.. {
        let turn = &drawn[played..][..play_turn(game, replay, &drawn[played..])];
        played += turn.len();
        let name = match turn {
            [] => break,
            [name] => name.clone(),
            _ => game.join_moves(turn),
        };
        let spent = amount(game.cost(), game.metric());
        writeln!(out, "{number}. {} ({spent})\n{}", printable(&name), replay.text(view))?;
    }
    if moves.len() > most {
        writeln!(out, "Of {} moves, only the first {most} are drawn.\n", moves.len())?;
    }
    Ok(())
}
