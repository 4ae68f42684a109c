//! What the screen says.

use puzzle_core::input::printable;
use puzzle_render::View;
use puzzle_session::amount;
use puzzle_session::play::{Hint, Optimum, Play, Remark};

use super::keys::Console;

/// The lines for a window of this width and height.
pub(super) fn lines(
    console: &Console,
    (width, height): (usize, usize),
    colour: bool,
) -> Vec<String> {
    let play = &console.play;
    let (replay, wrapped) = (play.replay(), |text: &str| wrap(text, width));
    let mut head = wrapped(&format!("{}: {}", play.board().title(), score(play)));
    let mut foot = wrapped(&message(console));
    for more in [moves_at_hand(console), keys(play), replay.legend()] {
        foot.extend(wrapped(&more).into_iter().filter(|line| !line.is_empty()));
    }
    // In a low window, the words give way to the board from the last up.
    head.truncate(height / 4 + 1);
    foot.truncate(height / 3);

    let mut view = View::default();
    view.colour = colour;
    view.screen = Some((width, height.saturating_sub(head.len() + foot.len())));
    view.chosen = play.chosen().map(str::to_owned);
    view.scroll = console.scroll;
    let board = replay.text(&view);
    head.into_iter().chain(board.lines().map(str::to_owned)).chain(foot).take(height).collect()
}

/// What stays on the terminal after the game.
pub(super) fn farewell(play: &mut Play) -> String {
    let state = if play.is_solved() { "solved in" } else { "left after" };
    let text = format!("{}: {state} {}\n", play.board().title(), score(play));
    let moves = play.moves_text();
    if moves.is_empty() { text } else { text + &printable(&moves) + "\n" }
}

fn wrap(text: &str, width: usize) -> Vec<String> {
    textwrap::wrap(&printable(text), width).into_iter().map(Into::into).collect()
}

fn score(play: &Play) -> String {
    let optimum = match play.optimum() {
        Optimum::Known(cost) => format!("the optimum is {cost}"),
        Optimum::Unsolvable => "this board is unsolvable".to_owned(),
        Optimum::Unknown(least) => format!("the optimum is unknown, and at least {least}"),
        Optimum::Searching(least @ 1..) => {
            format!("searching for the optimum, which is at least {least}")
        }
        _ => "searching for the optimum".to_owned(),
    };
    format!("{}; {optimum}", amount(play.cost(), play.metric()))
}

fn message(Console { play, remark, .. }: &Console) -> String {
    if play.is_solved() {
        return match play.optimum() {
            Optimum::Known(best) if best < play.cost() => {
                let excess = amount(play.cost() - best, play.metric());
                format!("Solved, in {excess} more than the optimum.")
            }
            Optimum::Known(_) => "Solved, and optimal!".to_owned(),
            _ => "Solved!".to_owned(),
        };
    } else if let Some(hint) = play.hint() {
        return hint_text(hint, play.metric());
    }
    match remark {
        _ if play.is_stuck() => "No move is left: undo or restart.",
        Some(Remark::NoSuchMove) => "No move goes that way.",
        Some(Remark::NothingToUndo) => "There is nothing to undo.",
        Some(Remark::Restarted) => "Restarted; u brings your moves back.",
        _ => "",
    }
    .to_owned()
}

fn hint_text(hint: Hint, metric: &str) -> String {
    match hint {
        Hint::Move(choice, to_go) => {
            let arrows = [" ↑", " →", " ↓", " ←"];
            let arrow = choice.gesture.direction.map_or("", |it| arrows[it as usize]);
            format!(
                "Hint: {}{arrow} ({} to go). Enter plays it.",
                choice.name,
                amount(to_go, metric)
            )
        }
        Hint::NeverSolvable => "No hint: this board has no solution.".to_owned(),
        Hint::NoLongerSolvable => "The board is no longer solvable: undo or restart.".to_owned(),
        Hint::GaveUp(limit, least) => {
            let least = amount(least, metric);
            format!("No hint: the search gave up at --{limit}; at least {least} to go.")
        }
        _ => "Searching for a hint; you can play on.".to_owned(),
    }
}

fn moves_at_hand(console: &Console) -> String {
    let (numbered, has_more) = console.numbered();
    let chosen = console.play.chosen().into_iter().map(|label| format!("Piece: {label}"));
    let numbered = (1..).zip(numbered).map(|(key, choice)| format!("{key} {}", choice.name));
    let more = has_more.then(|| "0 more".to_owned());
    chosen.chain(numbered).chain(more).collect::<Vec<_>>().join("   ")
}

fn keys(play: &Play) -> String {
    let choose = if play.chosen().is_some() { "  Tab/capital choose" } else { "" };
    format!("arrows move{choose}  h hint  u undo  r restart  q quit")
}
