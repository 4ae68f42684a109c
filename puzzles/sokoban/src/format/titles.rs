//! Finds the title of each board in the text around it.

use std::ops::Range;

use super::line::{Kind, Line, note};

/// Notes about a level or a collection, which are no titles even where they stand alone.
const KEYS: [&str; 8] =
    ["title", "author", "comment", "comment-end", "collection", "copyright", "date", "email"];

pub(super) fn of<'a>(lines: &[Line<'a>], boards: &[Range<usize>]) -> Vec<Option<&'a str>> {
    let starts = [0].into_iter().chain(boards.iter().map(|board| board.end));
    let ends = boards.iter().map(|board| board.start).chain([lines.len()]);
    // Gap `n` comes before board `n`, and gap `n + 1` after it.
    let gaps: Vec<&[Line<'a>]> = starts.zip(ends).map(|(start, end)| &lines[start..end]).collect();
    let (before, after) = (&gaps[..boards.len()], &gaps[1..]);

    // Some files put every title on the other side of its board. Their two ends give them away.
    let (top, bottom) = (gaps[0], gaps[boards.len()]);
    if stated(bottom).next().is_none() && before.iter().all(|gap| stated(gap).next().is_some()) {
        return before.iter().map(|gap| heading(gap).or(stated(gap).last())).collect();
    }
    if heading(top).is_none() && after.iter().all(|gap| caption(gap).is_some()) {
        return after.iter().map(|gap| stated(gap).next().or(caption(gap))).collect();
    }
    before
        .iter()
        .zip(after)
        .map(|(before, after)| stated(after).next().or(heading(before)))
        .collect()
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
