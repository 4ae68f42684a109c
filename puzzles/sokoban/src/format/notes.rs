//! What stands between a board and the next one's title: its notes, and then its saved games.

use puzzle_core::input::Level;

use super::line::{Kind, Line, is_comment_end, note};
use crate::lurd;

/// Whether a text is LURD, with the marks that a saved game may have.
pub(super) fn is_moves(text: &str) -> bool {
    let is_step = |c: char| "lurdLURD".contains(c);
    text.contains(is_step) && text.chars().all(|c| is_step(c) || is_packing(c))
}

fn is_packing(c: char) -> bool {
    c.is_ascii_digit() || " \t()[]{}*".contains(c)
}

/// Whether a text has nothing but steps, as LURD or in words.
fn is_steps(text: &str) -> bool {
    is_moves(&text.replace(',', " ")) || lurd::in_words(text).is_some_and(|steps| !steps.is_empty())
}

/// Whether a text starts as steps do, so that it is meant as moves whatever follows.
fn starts_with_steps(text: &str) -> bool {
    let word = text.split([' ', ',']).find(|word| !word.is_empty()).unwrap_or_default();
    let start = word.get(..2).unwrap_or(word);
    is_steps(word) || start.chars().all(|c| "lurdLURD".contains(c)) && !start.is_empty()
}

/// Whether a line is a title such as `Solution`, `Solution 2:` or `Solution/Moves 40/10`. One that
/// goes on in words, such as `Solution comment`, may be a note.
fn announces_solution(line: &str) -> bool {
    let line = line.trim_start_matches([';', ' ']).to_ascii_lowercase();
    let (title, value) = line.split_once(':').unwrap_or((&line, ""));
    let rest = title.trim_start_matches("best ").strip_prefix("solution");
    value.is_empty() && rest.is_some_and(|rest| !rest.trim_start().starts_with(char::is_alphabetic))
}

/// The line that names the saved game on line `index`: the nearest above it that is not blank.
fn title_above<'a>(gap: &[Line<'a>], index: usize) -> &'a str {
    gap[..index].iter().rfind(|line| line.kind != Kind::Blank).map_or("", |line| line.text)
}

/// The moves on line `index` of the `gap` after a board. Whatever is given as a solution counts, so
/// that it gets a verdict. A few letters that stand alone above the next board, such as `R` or `Dull`,
/// are its title.
pub(super) fn moves<'a>(gap: &[Line<'a>], index: usize, is_last_gap: bool) -> Option<&'a str> {
    let (text, is_blank) = (gap[index].text, |line: &Line<'_>| line.kind == Kind::Blank);
    if let Some((label, moves)) = text.split_once(':') {
        let label = label.trim_start_matches([';', ' ']).to_ascii_lowercase();
        let is_given = announces_solution(&label) && (is_steps(moves) || starts_with_steps(moves));
        return (is_given || label.starts_with("solution") && is_moves(moves)).then_some(moves);
    }
    let is_before_board = !is_last_gap && gap[index + 1..].iter().all(is_blank);
    let is_after_blank = index > 0 && is_blank(&gap[index - 1]);
    let is_title = is_before_board && text.len() < 8 && (is_after_blank || gap.len() == 1);
    let is_announced = gap[index].kind == Kind::Text
        && announces_solution(title_above(gap, index))
        && !announces_solution(text)
        && (is_steps(text) || !(is_before_board && (is_after_blank || index + 1 == gap.len())));
    (is_announced || is_moves(text) && !is_title).then_some(text)
}

/// Whether a saved game is meant to solve its level. It may instead be a game in progress, with `*`
/// where it stopped; or one that is played in reverse, with jumps in `[]`.
fn is_solution(title: &str, moves: &str) -> bool {
    let title = title.to_ascii_lowercase();
    let says = |words: &[&str]| words.iter().any(|word| title.contains(word));
    let is_in_progress = says(&["save", "snapshot"]) || moves.contains(['*', '[']);
    !says(&["reverse"]) && (says(&["solution"]) || !is_in_progress)
}

/// Adds the notes and the solutions in `gap`. The title of the `next` board is neither.
pub(super) fn add(mut level: Level, gap: &[Line<'_>], next: Option<Option<&str>>) -> Level {
    // Each saved game's title and moves.
    let (mut games, mut is_in_game) = (Vec::<(&str, String)>::new(), false);
    for (index, line @ &Line { text, .. }) in gap.iter().enumerate() {
        let moves = moves(gap, index, next.is_none());
        let is_next_title = next
            .flatten()
            .is_some_and(|line| text.as_bytes().as_ptr_range().contains(&line.as_ptr()));
        // A line may break anywhere, even in a number.
        let goes_on = is_in_game
            && !is_next_title
            && !text.is_empty()
            && (text.chars().all(is_packing) || is_steps(text));
        match (moves.or(goes_on.then_some(text)), games.last_mut()) {
            (Some(moves), Some((_, game))) if is_in_game && moves == text => {
                game.extend(["\n", moves])
            }
            (Some(moves), _) => {
                // A note of the level, such as its `Title:`, does not name a game.
                let above = Some(title_above(gap, index)).filter(|line| !line.contains(": "));
                let title = if moves == text { above.unwrap_or_default() } else { text };
                games.push((title, moves.to_owned()));
            }
            (None, None) if line.kind == Kind::Text && !is_next_title => {
                let names_game = announces_solution(text)
                    || index + 1 < gap.len() && is_moves(gap[index + 1].text);
                if !names_game && note(text, "title").is_none() && !is_comment_end(text) {
                    let (label, text) = text.split_once(':').unwrap_or(("", text));
                    level =
                        level.note(label.trim(), text.trim_start_matches(' ').trim_matches('\n'));
                }
            }
            (None, _) => {}
        }
        is_in_game = moves.is_some() || goes_on;
    }
    games.retain(|(title, moves)| is_solution(title, moves));
    games.into_iter().map(|(_, moves)| moves).fold(level, Level::solution)
}
