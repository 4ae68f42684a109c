//! What the screen says.

use puzzle_core::Choice;
use puzzle_core::input::printable;
use puzzle_render::View;
use puzzle_session::amount;
use puzzle_session::play::{Hint, Optimum, Play, Remark};

use super::keys::Console;
use crate::report::name_of;

const DEADLOCK: &str = "Deadlock: the board is no longer solvable. Undo or restart.";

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
    for more in [moves_at_hand(console), keys(console), replay.legend()] {
        foot.extend(wrapped(&more).into_iter().filter(|line| !line.is_empty()));
    }
    // In a low window, the words give way to the board from the last up.
    head.truncate(height / 4 + 1);
    foot.truncate(height / 3);

    let screen = Some((width, height.saturating_sub(head.len() + foot.len())));
    let (chosen, scroll) = (play.chosen().map(str::to_owned), console.scroll);
    let view = View { colour, screen, chosen, scroll, ..View::default() };
    let board = replay.text(&view);
    head.into_iter().chain(board.lines().map(str::to_owned)).chain(foot).take(height).collect()
}

/// What stays on the terminal after the game.
pub(super) fn farewell(play: &mut Play) -> String {
    let state = if play.is_solved() { "solved in" } else { "stopped after" };
    let text = format!("{}: {state} {}\n", play.board().title(), score(play));
    let moves = play.moves_text();
    if moves.is_empty() { text } else { text + &printable(&moves) + "\n" }
}

fn wrap(text: &str, width: usize) -> Vec<String> {
    textwrap::wrap(&printable(text), width).into_iter().map(Into::into).collect()
}

fn score(play: &Play) -> String {
    let own = play.board().amounts(play.cost(), play.metric(), &play.counts());
    let optimum = match play.optimum() {
        Optimum::Hidden => return own,
        Optimum::Known(cost) => format!("the optimum is {cost}"),
        Optimum::Unsolvable => "this board is unsolvable".to_owned(),
        Optimum::Unknown(least) => format!("the optimum is unknown, and at least {least}"),
        Optimum::Searching(least @ 1..) => {
            format!("searching for the optimum, which is at least {least}")
        }
        _ => "searching for the optimum".to_owned(),
    };
    format!("{own}; {optimum}")
}

fn message(Console { play, tour, remark, notice, .. }: &Console) -> String {
    if let Some(notice) = notice {
        return notice.clone();
    } else if play.is_solved() {
        let verdict = match (play.optimum(), play.excess()) {
            (_, Some(excess)) => {
                format!("Solved, in {} more than the optimum.", amount(excess.more, excess.metric))
            }
            (Optimum::Known(_), _) => "Solved, and optimal!".to_owned(),
            _ => "Solved!".to_owned(),
        };
        return verdict + if tour.has_next() { " Enter goes on to the next board." } else { "" };
    } else if let Some(hint) = play.hint() {
        return hint_text(hint, play.metric());
    }
    match remark {
        _ if play.is_stuck() => "No move is left: undo or restart.",
        _ if play.is_deadlocked() => DEADLOCK,
        Some(Remark::NothingToRedo) => "There is nothing to redo.",
        Some(Remark::NoSuchMove) => "No move goes that way.",
        Some(Remark::NothingToUndo) => "There is nothing to undo.",
        Some(Remark::Restarted) => "Restarted; u brings your moves back.",
        _ => "",
    }
    .to_owned()
}

fn hint_text(hint: Hint, metric: &str) -> String {
    let advice = |choice: &Choice, outlook: &str| {
        let arrow =
            choice.gesture.direction.map_or("", |way| [" ↑", " →", " ↓", " ←"][way as usize]);
        format!("Hint: {}{arrow} ({outlook}). Enter plays it.", choice.name)
    };
    match hint {
        Hint::Move(choice, to_go) => advice(&choice, &format!("{} to go", amount(to_go, metric))),
        Hint::Unproved(choice, to_go) => {
            advice(&choice, &format!("{} to go, maybe not optimal", amount(to_go, metric)))
        }
        Hint::NeverSolvable => "No hint: this board has no solution.".to_owned(),
        Hint::NoLongerSolvable => DEADLOCK.to_owned(),
        Hint::GaveUp(limit, least) => {
            let (limit, least) = (name_of(limit), amount(least, metric));
            format!("No hint: the search gave up at {limit}; at least {least} to go.")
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

fn keys(Console { play, tour, .. }: &Console) -> String {
    let choose = if play.chosen().is_some() { "  Tab/capital choose" } else { "" };
    let optimum = if play.optimum() == Optimum::Hidden { "  o optimum" } else { "" };
    let others = if tour.has_others() { "  n/p board" } else { "" };
    format!("arrows move{choose}  h hint  u undo  y redo  r restart  q quit{optimum}{others}")
}
