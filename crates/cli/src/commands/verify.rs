//! `verify`: says whether some moves solve a board, and whether they are optimal.

use std::io::{self, Write};

use puzzle_core::input::printable;
use puzzle_core::{Control, Game};
use puzzle_render::{Replay, View};
use puzzle_session::{Verdict, amount, verify};

use crate::json;
use crate::limits::Limits;
use crate::report::Format;
use crate::source::Source;
use crate::status::{self, Failure, Status};
use crate::terminal::{self, Progress};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzle verify ricochet board.txt --moves \"down left up\"
  puzzle verify sokoban levels.xsb --level 3 --moves rrUULdR --timeout 10

It exits 0 for a solution, optimal or not, and 1 for any other moves.")]
pub(crate) struct Args {
    #[command(flatten)]
    source: Source,
    /// The moves, written as `solve` prints them
    #[arg(long, allow_hyphen_values = true)]
    moves: String,
    /// How to print the verdict
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    limits: Limits,
}

pub(crate) fn run(args: &Args) -> Result<Status, Failure> {
    let (document, progress) = (args.source.only_document()?, Progress::start());
    let (verification, game) =
        verify(&document, &args.moves, &Control::new(&args.limits.options()));
    drop(progress);
    let (verdict, out) = (&verification.verdict, &mut io::stdout());
    if let Verdict::Invalid(error) = verdict {
        terminal::point_at(error);
    }
    let written = match (args.format, verdict.cost(), game) {
        (Format::Json, ..) => json::write_line(&verification, out),
        (Format::Answer, Some(cost), _) => writeln!(out, "{cost}"),
        (Format::Answer, None, _) => writeln!(out, "?"),
        (Format::Text, _, Some(game)) => {
            write!(out, "{}: {}", verification.board.title(), text(verdict, &game))
        }
        (Format::Text, _, None) => Ok(()),
    };
    status::verdict(verdict.status(), written)
}

fn text(verdict: &Verdict, game: &Game) -> String {
    let count = |cost| amount(cost, game.metric());
    match *verdict {
        Verdict::Optimal { cost, .. } => format!("a solution in {}, and optimal\n", count(cost)),
        Verdict::NotOptimal { cost, optimum, .. } => format!(
            "a solution in {}, but not optimal: {} more than the optimum of {optimum}\n",
            count(cost),
            count(cost - optimum)
        ),
        Verdict::Unproved { cost, limit, lower_bound, .. } => format!(
            "a solution in {}; whether it is optimal is unknown\n\
             The search gave up at --{limit}; a solution needs at least {}.\n",
            count(cost),
            count(lower_bound)
        ),
        Verdict::Illegal { number, ref name, ref legal, .. } => {
            let shown: String = name.chars().take(40).collect();
            let shown = printable(&shown).into_owned() + if shown == *name { "" } else { "…" };
            let legal = match legal.join(" ") {
                _ if game.is_solved() => "The board is already solved there.".to_owned(),
                none if none.is_empty() => {
                    format!("After {}, no move is legal.", count(game.cost()))
                }
                some => format!("Legal there: {}", printable(&some)),
            };
            let board = picture(game);
            format!("not a solution: move {number}, `{shown}`, is illegal\n{legal}\n{board}")
        }
        Verdict::Unfinished { passed_goal, .. } => {
            let how = match passed_goal {
                None => "end short of the goal".to_owned(),
                Some(0) => "leave a board that starts solved".to_owned(),
                Some(number) => format!("reach the goal at move {number}, but then leave it"),
            };
            format!("not a solution: the moves are legal, and {how}\n{}", picture(game))
        }
        Verdict::Unreadable { ref message, .. } => {
            format!("not a solution: the moves cannot be read: {}\n", printable(message))
        }
        _ => "not a solution\n".to_owned(),
    }
}

/// The board as it is now, if the puzzle has pictures.
fn picture(game: &Game) -> String {
    let Some(replay) = game.scene().map(Replay::new) else {
        return String::new();
    };
    let mut view = View::default();
    view.colour = terminal::has_colour(&io::stdout());
    let legend = replay.legend();
    replay.text(&view) + &legend + if legend.is_empty() { "" } else { "\n" }
}
