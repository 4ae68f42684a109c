//! Finds the boards in a text with no keys, for a puzzle whose cells may be any words.
//!
//! No letter is then foreign to a board. So a line is a row if it is like most lines around it.

use super::answer;
use super::line::sides;
use crate::Level;
use crate::rows::{most_common, range_of};
use crate::wording::same_name;
use crate::words::split::{cells, unquoted};

const AROUND_TITLE: [char; 7] = [' ', '\t', '#', ',', ';', ':', '='];

#[derive(Default)]
struct Board<'a> {
    /// The other lines since the last board.
    above: Vec<&'a str>,
    rows: Vec<&'a str>,
}

/// The boards in `text`. One whose title starts with one of `keys`, as `Goal` may, is that key of the
/// board before it.
pub(crate) fn levels(text: &str, keys: &'static [&'static str]) -> Vec<Level> {
    let in_lists = Some(lists(text)).filter(|it| it.len() > 1);
    let mut boards = in_lists.unwrap_or_else(|| plain(text, keys));
    let is_named = boards.len() > 2;
    let mut levels: Vec<Level> = Vec::new();
    for Board { above, rows } in &mut boards {
        let fits = |sides: Vec<usize>| sides.contains(&rows.len());
        above.pop_if(|header| sides(header).is_some_and(fits));
        if let (Some(last), Ok(Some(answer))) = (levels.last_mut(), answer::among(above)) {
            last.key("expect", answer.to_owned());
        }
        let Some(first) = rows.first() else { continue };
        let title = above.last().filter(|line| answer::stated(line).is_none());
        let title = title.map(|title| title.trim_matches(AROUND_TITLE));
        let word =
            title.and_then(|it| it.split(|c: char| !c.is_alphanumeric()).find(|it| !it.is_empty()));
        let key = keys.iter().find(|key| word.is_some_and(|word| same_name(key, word)));
        let key = key.filter(|_| !levels.is_empty()).map_or("board", |key| key);
        if key == "board" {
            let level = levels.push_mut(Level::at(range_of(first, text).start));
            title.filter(|_| is_named).into_iter().for_each(|it| level.key("name", it.to_owned()));
        }
        if let Some(level) = levels.last_mut() {
            rows.iter().for_each(|&row| level.item(key, range_of(row, text).start, row.into()));
        }
    }
    levels
}

/// How many cells a line has; whether they are set apart; and whether most of those are words.
fn shape(line: &str) -> (usize, bool, bool) {
    let fields = cells(&[line]).concat();
    let is_word = |field: &&&str| field.chars().count() > 1 && field.contains(char::is_alphabetic);
    match fields[..] {
        [only] => (only.chars().count(), false, false),
        _ => (fields.len(), true, 2 * fields.iter().filter(is_word).count() >= fields.len()),
    }
}

/// Whether a line is a title, a size header or an answer, among rows of the `usual` shape.
fn is_aside(line: &str, usual: (usize, bool, bool)) -> bool {
    let (width, is_split, is_wordy) = shape(line);
    let mut letters = line.trim().chars();
    let is_name = letters.next().is_some_and(char::is_uppercase) && letters.all(char::is_lowercase);
    let is_unlike = is_split != usual.1 || width.abs_diff(usual.0) > usize::from(!is_name);
    if sides(line).is_some() || answer::lone_answer(line).is_some() {
        // A short row of a narrow board stays in it, so that the error points there.
        return is_split != usual.1 || width != usual.0 && !(is_split && width + 1 == usual.0);
    }
    line.contains(char::is_alphabetic)
        && (is_unlike || (is_wordy && !usual.2) || line.contains(": "))
}

/// Whether a line has no cells: it is blank, an empty row of a spreadsheet, or a rule of a frame.
fn is_empty(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || ",;".contains(c))
}

fn is_rule(line: &str) -> bool {
    let is_stroke = |c: char| "+-=|: ".contains(c) || ('─'..='╿').contains(&c);
    line.chars().all(is_stroke) && line.contains(['-', '─', '═']) && line.len() > 4
}

/// The last board has no rows: it is only the lines under the one before.
fn plain<'a>(text: &'a str, keys: &[&str]) -> Vec<Board<'a>> {
    // `Goal` is a title even where it is as wide as the board.
    let is_key =
        |line: &str| keys.iter().any(|key| same_name(key, line.trim_matches(AROUND_TITLE)));
    let lines: Vec<&str> = text.lines().filter(|line| !is_rule(line)).collect();
    let (mut boards, mut board) = (Vec::new(), Board::default());
    for paragraph in lines.split(|line| is_empty(line)).filter(|it| !it.is_empty()) {
        let usual = most_common(paragraph.iter().rev().take(64).map(|line| shape(line)));
        // Text copied from a web page often has a blank line after every row.
        let is_lone = paragraph.len() == 1 || board.rows.len() == 1;
        let goes_on = is_lone && board.rows.last().is_some_and(|row| shape(row) == usual);
        if !(board.rows.is_empty() || goes_on) {
            boards.push(std::mem::take(&mut board));
        }
        let is_text = |line: &str| usual.2 || !usual.1 && line.chars().all(char::is_alphanumeric);
        for &line in paragraph {
            let is_alone = paragraph.len() == 1 && !goes_on && !line.contains('/');
            let is_title = is_key(line) || is_alone && (is_text(line) || line.contains(':'));
            if !(is_title || is_aside(line, usual)) {
                board.rows.push(line);
                continue;
            } else if !board.rows.is_empty() {
                boards.push(std::mem::take(&mut board));
            }
            board.above.push(line);
        }
    }
    let end = (!board.rows.is_empty()).then(Board::default);
    boards.into_iter().chain([board]).chain(end).collect()
}

/// As [`plain`], for boards that are lists in a programming language. Their rows are the innermost
/// lists, or else the strings of one list.
fn lists(text: &str) -> Vec<Board<'_>> {
    let (mut boards, mut end) = (Vec::<Board<'_>>::new(), 0);
    let (mut open, mut depth, mut has_left) = (None, 0_usize, true);
    for (at, bracket) in text.match_indices(['[', '{', '(', ']', '}', ')']) {
        if "[{(".contains(bracket) {
            (open, depth) = (Some(at + 1), depth + 1);
            continue;
        }
        depth = depth.saturating_sub(1);
        let Some(start) = open.take().filter(|&start| is_data(&text[start..at])) else {
            has_left |= depth == 0;
            continue;
        };
        let (between, inside) = (&text[end..start - 1], text[start..at].trim());
        let is_next_row = depth > 0 || between.trim_matches([' ', ',']) == "\n";
        if has_left || !is_next_row {
            boards.push(Board { above: asides(between), rows: Vec::new() });
        }
        let has_rows = depth == 0 && inside.starts_with(['"', '\'']) || inside.contains('\n');
        let items = inside.split([',', '\n']).map(str::trim).filter(|it| !it.is_empty());
        let rows: Vec<&str> = if has_rows { items.map(unquoted).collect() } else { vec![inside] };
        boards.last_mut().into_iter().for_each(|board| board.rows.extend(&rows));
        (end, has_left) = (at + 1, false);
    }
    boards.push(Board { above: asides(&text[end..]), rows: Vec::new() });
    boards
}

fn asides(text: &str) -> Vec<&str> {
    text.lines().filter(|line| line.contains(char::is_alphanumeric)).collect()
}

/// Whether the inside of some brackets is a list of cells or of rows.
fn is_data(inside: &str) -> bool {
    let mut items =
        inside.split(|c: char| c == ',' || c.is_whitespace()).filter(|it| !it.is_empty());
    let is_value = |item: &str| {
        item.contains(['"', '\'']) || item.chars().count() == 1 || item.parse::<f64>().is_ok()
    };
    items.clone().count() > 1 && items.all(is_value)
}
