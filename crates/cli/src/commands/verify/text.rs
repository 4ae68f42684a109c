//! A verdict in words.

use puzzle_core::Game;
use puzzle_core::input::{Expect, printable};
use puzzle_core::notation::shown;
use puzzle_render::View;
use puzzle_session::{Verdict, Verification, amount};

use crate::report;

/// The verdict, whose first line can stand alone.
pub(super) fn text(verification: &Verification, game: &Game) -> String {
    let count = |cost| amount(cost, game.metric());
    let solution = |cost| {
        format!(
            "a solution in {}",
            verification.board.amounts(cost, game.metric(), &verification.counts)
        )
    };
    let flaw = format!("not a solution: {}\n", flaw(&verification.verdict).unwrap_or_default());
    match verification.verdict {
        Verdict::Valid { cost, .. } => {
            format!("{}; now looking for a better one, until --timeout or Ctrl-C\n", solution(cost))
        }
        Verdict::Optimal { cost, .. } => format!("{}, and optimal\n", solution(cost)),
        Verdict::NotOptimal { cost, excess, ref better, .. } => format!(
            "{}, but not optimal: {} more than the optimum of {}\nBetter: {}\n",
            solution(cost),
            amount(excess.more, excess.metric),
            excess.optimum,
            if better.is_empty() { "no move at all".into() } else { printable(better) }
        ),
        Verdict::Unproved { cost, limit, lower_bound, .. } => format!(
            "{}; whether it is optimal is unknown\n\
             The search gave up at {}; a solution needs at least {}.\n",
            solution(cost),
            report::name_of(limit),
            count(lower_bound)
        ),
        Verdict::Illegal { ref legal, .. } => {
            let legal = match legal.join(" ") {
                _ if game.is_solved() => "The board is already solved there.".to_owned(),
                none if none.is_empty() => {
                    format!("After {}, no move is legal.", count(game.cost()))
                }
                some => format!("Legal there: {}", printable(&some)),
            };
            format!("{flaw}{legal}\n{}", picture(game))
        }
        Verdict::Unfinished { remaining, .. } => {
            let left = match remaining {
                Some(Expect::Cost(cost)) => format!("; it takes {} from there", count(cost)),
                Some(Expect::Unsolvable) => "; no goal can be reached from there".to_owned(),
                None => String::new(),
            };
            format!("{}{left}\n{}", flaw.trim_end(), picture(game))
        }
        Verdict::Unreadable { .. } | Verdict::Invalid(_) => flaw,
    }
}

/// What to say of moves that have been played, if the search that follows takes long.
pub(super) fn news_of(played: &Verification, game: &Game) -> Option<String> {
    match played.verdict {
        Verdict::Valid { .. } => Some(text(played, game)),
        Verdict::Unfinished { .. } => Some(
            "not a solution; now looking for the way on, until --timeout or Ctrl-C\n".to_owned(),
        ),
        _ => None,
    }
}

/// Why some moves are no solution, in a line.
pub(crate) fn flaw(verdict: &Verdict) -> Option<String> {
    Some(match verdict {
        Verdict::Illegal { number, name, .. } => {
            format!("move {number}, `{}`, is illegal", shown(name))
        }
        Verdict::Unfinished { passed_goal, .. } => {
            let how = match passed_goal {
                None => "do not reach the goal".to_owned(),
                Some(0) => "leave a board that starts solved".to_owned(),
                Some(number) => format!("reach the goal at move {number} and then leave it"),
            };
            format!("the moves are legal, but {how}")
        }
        Verdict::Unreadable { message } => {
            format!("the moves cannot be read: {}", printable(message))
        }
        _ => return None,
    })
}

/// The board as it is now, if the puzzle has pictures.
fn picture(game: &Game) -> String {
    game.scene().map(|scene| report::picture(scene, View::default())).unwrap_or_default()
}
