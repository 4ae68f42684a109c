//! What the screen says.

use puzzle_core::input::printable;
use puzzle_core::{Cost, Outcome};
use puzzle_render::View;

use super::session::Session;
use crate::report::amount;

/// The lines for a window of this width and height.
pub(super) fn lines(
    session: &Session,
    (width, height): (usize, usize),
    colour: bool,
) -> Vec<String> {
    let (replay, wrapped) = (session.table.replay(), |text: &str| wrap(text, width));
    let mut head = wrapped(&format!("{}: {}", session.title, score(session)));
    let mut foot = wrapped(&message(session));
    for more in [moves_at_hand(session), keys(session), replay.legend()] {
        foot.extend(wrapped(&more).into_iter().filter(|line| !line.is_empty()));
    }
    // In a low window, the words give way to the board from the last up.
    head.truncate(height / 4 + 1);
    foot.truncate(height / 3);

    let mut view = View::default();
    view.colour = colour;
    view.screen = Some((width, height.saturating_sub(head.len() + foot.len())));
    view.chosen.clone_from(&session.chosen);
    view.scroll = session.scroll;
    let board = replay.text(&view);
    head.into_iter().chain(board.lines().map(str::to_owned)).chain(foot).take(height).collect()
}

/// What stays on the terminal after the game.
pub(super) fn farewell(session: &Session) -> String {
    let (game, moves) = (session.table.game(), session.table.moves());
    let state = if game.is_solved() { "solved in" } else { "left after" };
    let text = format!("{}: {state} {}\n", session.title, score(session));
    if moves.is_empty() { text } else { text + &printable(&game.join_moves(&moves)) + "\n" }
}

fn wrap(text: &str, width: usize) -> Vec<String> {
    textwrap::wrap(&printable(text), width).into_iter().map(Into::into).collect()
}

fn count(session: &Session, cost: Cost) -> String {
    amount(cost, session.table.game().metric())
}

fn score(session: &Session) -> String {
    let least = session.optimum.lower_bound();
    let optimum = match &session.optimum.found {
        Some(Outcome::Solved(solution)) => format!("the optimum is {}", solution.cost),
        Some(Outcome::Unsolvable) => "this board is unsolvable".to_owned(),
        Some(Outcome::GaveUp { .. }) => format!("the optimum is unknown, and at least {least}"),
        None if least == 0 => "searching for the optimum".to_owned(),
        None => format!("searching for the optimum, which is at least {least}"),
    };
    format!("{}; {optimum}", count(session, session.table.game().cost()))
}

fn message(session: &Session) -> String {
    let game = session.table.game();
    if game.is_solved() {
        return match &session.optimum.found {
            Some(Outcome::Solved(best)) if best.cost < game.cost() => {
                format!(
                    "Solved, in {} more than the optimum.",
                    count(session, game.cost() - best.cost)
                )
            }
            Some(Outcome::Solved(_)) => "Solved, and optimal!".to_owned(),
            _ => "Solved!".to_owned(),
        };
    } else if session.wants_hint {
        return hint(session);
    } else if game.choices().is_empty() {
        return "No move is left: undo or restart.".to_owned();
    }
    session.remark.to_owned()
}

fn hint(session: &Session) -> String {
    if let Some((choice, to_go)) = session.hint() {
        let arrow = choice.gesture.direction.map_or("", |it| [" ↑", " →", " ↓", " ←"][it as usize]);
        return format!(
            "Hint: {}{arrow} ({} to go). Enter plays it.",
            choice.name,
            count(session, to_go)
        );
    }
    let search = session.search_from(&session.table.moves());
    match search.and_then(|search| search.found.as_ref()) {
        _ if session.optimum.found == Some(Outcome::Unsolvable) => {
            "No hint: this board has no solution.".to_owned()
        }
        Some(Outcome::Unsolvable) => "The board is no longer solvable: undo or restart.".to_owned(),
        Some(Outcome::GaveUp { limit, lower_bound }) => format!(
            "No hint: the search gave up at --{limit}; at least {} to go.",
            count(session, *lower_bound)
        ),
        _ => "Searching for a hint; you can play on.".to_owned(),
    }
}

fn moves_at_hand(session: &Session) -> String {
    let (numbered, has_more) = session.numbered();
    let chosen = session.chosen.iter().map(|label| format!("Piece: {label}"));
    let numbered = (1..).zip(numbered).map(|(key, choice)| format!("{key} {}", choice.name));
    let more = has_more.then(|| "0 more".to_owned());
    chosen.chain(numbered).chain(more).collect::<Vec<_>>().join("   ")
}

fn keys(session: &Session) -> String {
    let choose = if session.chosen.is_some() { "  Tab/capital choose" } else { "" };
    format!("arrows move{choose}  h hint  u undo  r restart  q quit")
}
