//! Finds the boards in a text with no keys: `plain` rows or list `literal`s, with whatever a person
//! has pasted around them. `docs/specs.md` states the rules.

mod answer;
mod gaps;
mod header;
mod line;
pub(crate) mod literal;
mod plain;

use std::ops::Range;

pub(crate) use self::answer::{Answers, is_stated};
use self::line::Line;
use crate::board::{Alphabet, Kind, range_of};
use crate::wording::same_name;
use crate::{Error, Level, sniff};

const AROUND_TITLE: [char; 8] = [' ', '\t', '#', ',', ';', ':', '=', '"'];
const MAX_LINES: usize = 1 << 20;

struct Board<'a> {
    /// The other lines since the last board: its answer, and this one's title.
    above: Vec<&'a str>,
    rows: Vec<Range<usize>>,
    error: Option<Error>,
}

/// The boards in `text`, for a puzzle with these `keys`. Where there are several, each is named by
/// its title.
pub(crate) fn levels(text: &str, alphabet: &Alphabet, keys: &'static [&'static str]) -> Vec<Level> {
    let lines = text.lines().filter(|line| !line::is_rule(line, alphabet));
    let mut lines = Vec::from_iter(lines.take(MAX_LINES + 1).map(|text| Line::of(text, alphabet)));
    if let Some(extra) = lines.get(MAX_LINES) {
        let (at, message) = (range_of(extra.text, text).start, "this text has too many lines");
        let error = Error::at(at, message).help("put a line `---` between the boards");
        return vec![Level::failure(at, error)];
    }
    line::mark_rows(&mut lines, alphabet);
    if alphabet.kind != Kind::Words {
        header::unmark(&mut lines);
    }
    // Where cells are words, another key may hold a board too. Its name is then that board's title.
    let board_keys = if alphabet.is_open() { keys } else { &[] };
    let (boards, are_lists) = match lists(text, &lines, alphabet) {
        Some(boards) => (boards, true),
        None if alphabet.kind == Kind::Ragged => return Vec::new(),
        None => (plain::boards(text, &lines, alphabet, board_keys), false),
    };

    let is_named = !are_lists && boards.iter().filter(|board| !board.rows.is_empty()).count() > 1;
    let mut levels: Vec<Level> = Vec::new();
    for Board { above, rows, error } in boards {
        if let Some(last) = levels.last_mut() {
            read_below(last, &above, text, are_lists && keys.len() > 1);
        }
        let start = rows.first().map(|row| row.start).or(error.as_ref().map(Error::offset));
        let Some(start) = start else { continue };
        let title = above.last().copied().filter(|line| !is_stated(line));
        // The title of a list is the name that it is assigned to.
        let name = title.map(|text| text.trim_end_matches(|c: char| !c.is_alphabetic()));
        let name = name.and_then(|text| text.rsplit(' ').next()).filter(|_| are_lists).or(title);
        let key = name.and_then(|text| key_in(text, board_keys)).filter(|_| !levels.is_empty());
        if key.is_none() {
            let level = levels.push_mut(Level::at(start));
            let name = title.filter(|_| is_named).map(|text| text.trim_matches(AROUND_TITLE));
            name.into_iter().for_each(|name| level.set_text("name", name.to_owned()));
        }
        let Some(level) = levels.last_mut() else { continue };
        level.add_rows(key.unwrap_or("board"), rows);
        error.into_iter().for_each(|error| level.refuse(error));
    }
    // A lone board starts with its text. A row of walls may look like a remark above that.
    if let [level] = &mut levels[..] {
        level.parsed.spec.at = level.offset().min(sniff::after_remarks(text));
    }
    levels
}

/// The boards that are lists, unless the text has plain rows outside its brackets. Those are then a
/// part of a title, as in `Example (1)`. The last board has no rows.
fn lists<'a>(text: &'a str, lines: &[Line<'a>], alphabet: &Alphabet) -> Option<Vec<Board<'a>>> {
    let (lists, error) = literal::find(text, alphabet, false);
    let is_outside = |line: &&Line<'_>| {
        let line = range_of(line.text, text);
        let next = lists.get(lists.partition_point(|list| list.span.end <= line.start));
        next.is_none_or(|list| list.span.start > line.end)
    };
    let is_row = |line: &&Line<'_>| {
        let may_be_in_list = error.is_some() && line.text.contains(['"', '\'', ',', '[', '{']);
        let is_size = line.is_numbers && line.text.contains('x');
        let is_row = line.is_row && line.is_cells && line.width > 2;
        is_row && !(line.has_word || is_size || may_be_in_list)
    };
    let has_rows =
        alphabet.kind != Kind::Ragged && lines.iter().filter(is_row).any(|line| is_outside(&line));
    if has_rows || (lists.is_empty() && error.is_none()) {
        return None;
    }
    let (mut boards, mut end) = (Vec::new(), 0);
    for literal::List { span, rows } in lists {
        boards.push(Board { above: text[end..span.start].lines().collect(), rows, error: None });
        end = span.end;
    }
    let above =
        text[end..error.as_ref().map_or(text.len(), Error::offset).max(end)].lines().collect();
    boards.push(Board { above, rows: Vec::new(), error });
    Some(boards)
}

/// Takes in the lines under a board. A number that is assigned right after a list is an argument,
/// which is refused if `may_take_one`.
pub(crate) fn read_below(level: &mut Level, lines: &[&str], text: &str, may_take_one: bool) {
    let start = lines.first().filter(|_| may_take_one).map(|first| range_of(first, text).start);
    if let Some((at, name)) = start.and_then(|start| literal::assignment(text, start))
        && !is_stated(&format!("{name} = 0"))
    {
        let help = "name the problem that has it; or remove it, and set the key that it stands for";
        level.refuse(Error::at(at, format!("`{name}` is no argument of this puzzle")).help(help));
    }
    let mut answers = Answers::default();
    for line in lines {
        answers.read(line, range_of(line, text).start);
    }
    answers.give_to(&mut [level]);
}

/// The key, other than `board`, that is the first word of a title.
fn key_in(title: &str, keys: &[&'static str]) -> Option<&'static str> {
    let mut words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let first = words.next()?;
    let is_goal = ["target", "final", "end", "목표"].iter().any(|word| same_name(word, first))
        && words.all(|word| same_name(word, "state"));
    let name = if is_goal { "goal" } else { first };
    keys.iter().copied().find(|&key| key != "board" && same_name(key, name))
}
