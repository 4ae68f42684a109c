//! `verify`: says whether some moves solve a board, and whether they are optimal.

use std::io::{self, Write};

use puzzle_core::input::{InputError, printable};
use puzzle_core::{Cost, Game, Limit, Outcome, SearchError};
use puzzle_render::{Replay, View};
use serde_json::{Value, json};

use crate::limits::Limits;
use crate::report::{Format, amount, error_json, json_text, refusal, title};
use crate::source::Source;
use crate::status::{Failure, Status};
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

enum Verdict {
    /// The moves solve the board, and the best that do cost this much.
    Solution { optimum: Cost },
    /// They solve it, but the search for better ones gave up.
    Unproved { limit: Limit, lower_bound: Cost },
    /// The move with this number, counted from 1, cannot be played.
    Illegal { number: usize, name: String },
    /// They are legal, but do not end at a goal. They may have passed one, after so many moves.
    Unfinished { passed: Option<usize> },
    /// The text is not a list of moves, for this reason.
    Unreadable(String),
}

pub(crate) fn run(args: &Args) -> Result<Status, Failure> {
    let document = args.source.only_document()?;
    let entry = document.load();
    let judged = entry.game.and_then(|mut game| {
        let verdict = judge(&mut game, args).map_err(|error| document.error(refusal(error)))?;
        Ok((verdict, game))
    });
    let status = match &judged {
        Ok((verdict, _)) if verdict.is_solution() => Status::Answered,
        Ok(_) => Status::Fault,
        Err(error) => {
            terminal::point_at(error);
            Status::BadInput
        }
    };
    let text = match (args.format, &judged) {
        (Format::Json, _) => {
            let head =
                [("puzzle", entry.plugin.map(|it| it.name())), ("name", entry.name.as_deref())];
            json_text(&json_of(head, &judged))? + "\n"
        }
        (Format::Answer, Ok((verdict, game))) if verdict.is_solution() => {
            format!("{}\n", game.cost())
        }
        (Format::Answer, _) => "?\n".to_owned(),
        (Format::Text, Ok((verdict, game))) => {
            format!("{}: {}", title(entry.name.clone(), &document), verdict.text(game))
        }
        (Format::Text, Err(_)) => String::new(),
    };
    match io::stdout().write_all(text.as_bytes()) {
        // The exit code is the verdict, whether or not anyone reads on.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(status),
    }
}

/// Leaves the game where the legal moves end.
fn judge(game: &mut Game, args: &Args) -> Result<Verdict, SearchError> {
    let moves = match game.split_moves(&args.moves) {
        Ok(moves) => moves,
        Err(reason) => return Ok(Verdict::Unreadable(reason)),
    };
    let mut passed = None;
    for (played, name) in moves.iter().enumerate() {
        passed = passed.or(game.is_solved().then_some(played));
        if game.play(name).is_none() {
            return Ok(Verdict::Illegal { number: played + 1, name: name.clone() });
        }
    }
    let cost = game.cost();
    if !game.is_solved() {
        return Ok(Verdict::Unfinished { passed });
    } else if cost == 0 {
        return Ok(Verdict::Solution { optimum: 0 });
    }

    while game.undo() {}
    let _progress = Progress::start();
    let outcome = game.solve(&args.limits.options())?.outcome;
    moves.iter().for_each(|name| drop(game.play(name)));
    match outcome {
        Outcome::Solved(best) if best.cost <= cost => Ok(Verdict::Solution { optimum: best.cost }),
        Outcome::GaveUp { limit, lower_bound } if lower_bound < cost => {
            Ok(Verdict::Unproved { limit, lower_bound })
        }
        Outcome::GaveUp { lower_bound, .. } if lower_bound == cost => {
            Ok(Verdict::Solution { optimum: cost })
        }
        _ => Err(SearchError::BrokenPromise(format!(
            "its search rules out a solution of cost {cost}, and these moves are one"
        ))),
    }
}

impl Verdict {
    fn is_solution(&self) -> bool {
        matches!(self, Self::Solution { .. } | Self::Unproved { .. })
    }

    fn text(&self, game: &Game) -> String {
        let count = |cost| amount(cost, game.metric());
        let spent = count(game.cost());
        match self {
            Self::Solution { optimum } if *optimum == game.cost() => {
                format!("a solution in {spent}, and optimal\n")
            }
            Self::Solution { optimum } => format!(
                "a solution in {spent}, but not optimal: {} more than the optimum of {optimum}\n",
                count(game.cost() - optimum)
            ),
            Self::Unproved { limit, lower_bound } => format!(
                "a solution in {spent}; whether it is optimal is unknown\n\
                 The search gave up at --{limit}; a solution needs at least {}.\n",
                count(*lower_bound)
            ),
            Self::Illegal { number, name } => {
                let shown: String = name.chars().take(40).collect();
                let shown =
                    printable(&shown).into_owned() + if shown == *name { "" } else { "…" };
                let legal = match legal(game).join(" ") {
                    _ if game.is_solved() => "The board is already solved there.".to_owned(),
                    none if none.is_empty() => format!("After {spent}, no move is legal."),
                    some => format!("Legal there: {}", printable(&some)),
                };
                let board = picture(game);
                format!("not a solution: move {number}, `{shown}`, is illegal\n{legal}\n{board}")
            }
            Self::Unfinished { passed } => {
                let how = match passed {
                    None => "end short of the goal".to_owned(),
                    Some(0) => "leave a board that starts solved".to_owned(),
                    Some(number) => format!("reach the goal at move {number}, but then leave it"),
                };
                format!("not a solution: the moves are legal, and {how}\n{}", picture(game))
            }
            Self::Unreadable(reason) => {
                format!("not a solution: the moves cannot be read: {}\n", printable(reason))
            }
        }
    }

    fn json(&self, game: &Game) -> Value {
        let cost = game.cost();
        match self {
            Self::Solution { optimum } => {
                let verdict = if *optimum == cost { "optimal" } else { "not-optimal" };
                json!({"verdict": verdict, "cost": cost, "optimum": optimum})
            }
            Self::Unproved { limit, lower_bound } => {
                json!({"verdict": "unproved", "cost": cost, "limit": limit.to_string(), "lower_bound": lower_bound})
            }
            Self::Illegal { number, name } => {
                json!({"verdict": "illegal", "number": number, "move": name, "legal": legal(game)})
            }
            Self::Unfinished { .. } => json!({"verdict": "unfinished", "cost": cost}),
            Self::Unreadable(reason) => json!({"verdict": "unreadable", "message": reason}),
        }
    }
}

fn json_of(head: [(&str, Option<&str>); 2], judged: &Result<(Verdict, Game), InputError>) -> Value {
    let mut body = match judged {
        Ok((verdict, game)) => verdict.json(game),
        Err(error) => json!({"status": "invalid", "error": error_json(error)}),
    };
    if let Ok((_, game)) = judged {
        body["metric"] = game.metric().into();
    }
    let head = head.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?.into())));
    head.chain(body.as_object().cloned().unwrap_or_default()).collect()
}

fn legal(game: &Game) -> Vec<String> {
    game.choices().into_iter().map(|choice| choice.name).collect()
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
