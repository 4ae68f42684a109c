//! Results for people.

use std::io::{self, Write};

use puzzle_core::input::printable;
use puzzle_core::scene::Scene;
use puzzle_core::{Game, Limit};
use puzzle_render::{Replay, View};
use puzzle_session::{Answer, BoardInfo, Ending};

use crate::terminal;

/// The result in a few words.
pub(crate) fn summary(answer: &Answer) -> String {
    answer.summary(name_of)
}

/// What the user did to set a limit.
pub(crate) fn name_of(limit: Limit) -> String {
    if limit == Limit::Cancelled { "Ctrl-C".to_owned() } else { format!("--{limit}") }
}

/// What follows a result, where the board has a target or a goal to name.
pub(crate) fn target(board: &BoardInfo) -> String {
    board.named_conventions().map(|(key, name)| format!(" ({key}: {})", printable(name))).collect()
}

/// A scene and its legend, for standard output.
pub(crate) fn picture(scene: Scene, view: View) -> String {
    let signs = if view.numbers && !scene.signs.is_empty() { scene.sign_legend } else { "" };
    let view = View { colour: terminal::has_colour(&io::stdout()), ..view };
    let replay = Replay::new(scene);
    let legends = [replay.legend(), signs.to_owned()].into_iter().filter(|line| !line.is_empty());
    legends.fold(replay.text(&view), |text, legend| text + &legend + "\n")
}

/// The result in a line, and any solution that is not to be listed in another.
pub(crate) fn write_result(answer: &Answer, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}: {}{}", answer.board.title(), summary(answer), target(&answer.board))?;
    match answer.solution() {
        Some(moves) if answer.listing.is_none() && !moves.is_empty() => {
            writeln!(out, "{}", printable(moves))
        }
        _ => Ok(()),
    }
}

pub(super) fn write(answer: &Answer, game: &Game, out: &mut dyn Write) -> io::Result<()> {
    write_result(answer, out)?;
    let Ending::Solved { limit, .. } = answer.ending else { return Ok(()) };
    if let Some(limit) = limit {
        return writeln!(out, "gave up counting the optimal solutions at {}", name_of(limit));
    }
    let shortest = if answer.listing.is_some() { "; the shortest:" } else { "" };
    match answer.solutions.as_deref() {
        None => {}
        Some("1") => writeln!(out, "1 optimal solution")?,
        Some("infinite") => writeln!(
            out,
            "infinitely many optimal solutions, since free moves can repeat{shortest}"
        )?,
        Some(count) => writeln!(out, "{count} optimal solutions")?,
    }
    let Some(listing) = &answer.listing else {
        return Ok(());
    };
    for moves in listing.iter() {
        let moves: Vec<String> = moves.into_iter().cloned().collect();
        writeln!(out, "{}", printable(&game.join_moves(&moves)))?;
    }
    listing
        .limit()
        .map_or(Ok(()), |limit| writeln!(out, "gave up listing them at {}", name_of(limit)))
}
