//! What stands between a board and the next one's title: its notes, and then its saved games.

use puzzle_core::input::Level;

use super::line::{Kind, Line, is_comment_end, note};

/// Whether a text is LURD, with the marks that a saved game may have.
pub(super) fn is_moves(text: &str) -> bool {
    let is_step = |c: char| "lurdLURD".contains(c);
    text.contains(is_step) && text.chars().all(|c| is_step(c) || is_packing(c))
}

fn is_packing(c: char) -> bool {
    c.is_ascii_digit() || " \t()[]{}*".contains(c)
}

/// The moves on line `index` of the `gap` after a board. A few letters that stand alone above the
/// next board, such as `R` or `Dull`, are its title.
pub(super) fn moves<'a>(gap: &[Line<'a>], index: usize, is_last_gap: bool) -> Option<&'a str> {
    let (text, is_blank) = (gap[index].text, |line: &Line<'_>| line.kind == Kind::Blank);
    if let Some((label, moves)) = text.split_once(':') {
        let label = label.trim_start_matches([';', ' ']).to_ascii_lowercase();
        return (label.starts_with("solution") && is_moves(moves)).then_some(moves);
    }
    let stands_alone =
        index > 0 && is_blank(&gap[index - 1]) && gap[index + 1..].iter().all(is_blank);
    let is_title = !is_last_gap && text.len() < 8 && (stands_alone || gap.len() == 1);
    (is_moves(text) && !is_title).then_some(text)
}

/// Adds the notes and the saved games in `gap`. The title of the `next` board is neither.
pub(super) fn add(mut level: Level, gap: &[Line<'_>], next: Option<Option<&str>>) -> Level {
    let (mut games, mut is_in_game) = (Vec::<String>::new(), false);
    for (index, line @ &Line { text, .. }) in gap.iter().enumerate() {
        let moves = moves(gap, index, next.is_none());
        let is_next_title =
            next.flatten().is_some_and(|it| text.as_bytes().as_ptr_range().contains(&it.as_ptr()));
        // A line may break anywhere, even in a number.
        let goes_on =
            is_in_game && !is_next_title && !text.is_empty() && text.chars().all(is_packing);
        match (moves.or(goes_on.then_some(text)), games.last_mut()) {
            (Some(moves), Some(game)) if is_in_game && moves == text => *game += moves,
            (Some(moves), _) => games.push(moves.to_owned()),
            (None, None) if line.kind == Kind::Text && !is_next_title => {
                let names_game = index + 1 < gap.len() && is_moves(gap[index + 1].text);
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
    games.into_iter().fold(level, Level::solution)
}
