//! Finds the title of each board in the text around it.

use super::line::{Kind, Line, note};
use super::notes;

/// Notes about a level or a collection, which are no titles even where they stand alone.
const KEYS: [&str; 8] =
    ["title", "author", "comment", "comment-end", "collection", "copyright", "date", "email"];

/// Gap `n` comes before board `n`, and gap `n + 1` after it.
pub(super) fn of<'a>(gaps: &[&[Line<'a>]]) -> Vec<Option<&'a str>> {
    let count = gaps.len() - 1;
    let saved_game =
        |gap: usize, line: &usize| notes::moves(gaps[gap], *line, gap == count).is_some();
    // The notes after a saved game are about that game.
    let own_notes = |gap: usize| {
        &gaps[gap]
            [..(0..gaps[gap].len()).find(|line| saved_game(gap, line)).unwrap_or(gaps[gap].len())]
    };
    let heading_in = |gap: usize| {
        let last = gaps[gap].iter().rposition(|line| line.kind != Kind::Blank);
        heading(gaps[gap]).filter(|_| gap == 0 || !last.is_some_and(|line| saved_game(gap, &line)))
    };

    // Some files put every title on the other side of its board. Their two ends give them away.
    let has_titles_above = stated(own_notes(count)).next().is_none()
        && gaps[..count].iter().all(|gap| stated(gap).next().is_some());
    let has_captions =
        heading(gaps[0]).is_none() && gaps[1..].iter().all(|lines| caption(lines).is_some());
    let title = |board: usize| match stated(own_notes(board + 1)).next() {
        _ if has_titles_above => heading_in(board).or(stated(gaps[board]).last()),
        below if has_captions => below.or(caption(gaps[board + 1])),
        below => below.or(heading_in(board)),
    };
    (0..count).map(title).collect()
}

/// The values of the lines `Title: …`.
fn stated<'a>(gap: &[Line<'a>]) -> impl Iterator<Item = &'a str> {
    gap.iter().filter_map(|line| note(line.text, "title")).filter(|title| !title.is_empty())
}

/// The title that ends `gap`: a line on its own, or the first `;` line of several.
fn heading<'a>(gap: &[Line<'a>]) -> Option<&'a str> {
    let is_ignored = |line: &Line<'_>| {
        matches!(line.kind, Kind::Rows(_) | Kind::EmptyRows(_))
            || ["::", "```"].iter().any(|mark| line.text.trim_start().starts_with(mark))
    };
    let mut paragraphs = gap.rsplit(|line| line.kind == Kind::Blank).map(|paragraph| {
        paragraph.iter().filter(|line| !is_ignored(line)).map(|line| line.text).collect::<Vec<_>>()
    });
    match paragraphs.find(|paragraph| !paragraph.is_empty())?[..] {
        [line] => as_title(line),
        ref several => {
            several.iter().filter(|line| line.starts_with(';')).find_map(|line| as_title(line))
        }
    }
}

/// The `;` line right below a board.
fn caption<'a>(gap: &[Line<'a>]) -> Option<&'a str> {
    as_title(gap.first().filter(|line| line.text.starts_with(';'))?.text)
}

fn as_title(line: &str) -> Option<&str> {
    let title = line.trim_start().trim_start_matches(';').trim();
    (!title.is_empty() && KEYS.iter().all(|key| note(line, key).is_none())).then_some(title)
}
