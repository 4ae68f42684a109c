//! Finds a board that is written as a list in a programming language.

use std::ops::Range;

use crate::board::{Alphabet, Kind, pitch, range_of};
use crate::error::flat_list;
use crate::{Error, MAX_SIDE, sniff};

const OPEN: [char; 3] = ['[', '{', '('];
const CLOSE: [char; 3] = [']', '}', ')'];

pub(crate) struct List {
    pub(crate) span: Range<usize>,
    pub(crate) rows: Vec<Range<usize>>,
}

/// The lists of rows in `text`, up to any fault. The code around them is ignored. With `has_strings`, a
/// string of one letter is a row too, and not a cell.
pub(crate) fn find(
    text: &str,
    alphabet: &Alphabet,
    has_strings: bool,
) -> (Vec<List>, Option<Error>) {
    let is_used =
        |&c: &char| !alphabet.has(c) && memchr::memchr(c as u8, text.as_bytes()).is_some();
    let mut lists = Vec::new();
    // Round brackets are mostly a call around the list, so they come second.
    for brackets in [&OPEN[..2], &OPEN[2..]] {
        let brackets = Vec::from_iter(brackets.iter().copied().filter(is_used));
        let mut scanner = Scanner { text, alphabet, has_strings, at: 0 };
        if !brackets.is_empty()
            && lists.is_empty()
            && let Err(error) = scanner.lists(&brackets, &mut lists)
        {
            return (lists, Some(error));
        }
    }
    (lists, None)
}

/// The place and the name of `name = NUMBER`, if that comes right after byte `at`.
pub(crate) fn assignment(text: &str, at: usize) -> Option<(usize, &str)> {
    let rest = text[at..].trim_start_matches([',', ' ', '\n']);
    let (name, rest) = rest.split_at(rest.find(|c: char| !c.is_alphabetic() && c != '_')?);
    let value = rest.trim_start().strip_prefix('=')?.trim_start();
    let is_number = !name.is_empty() && value.starts_with(|c: char| c.is_ascii_digit());
    is_number.then(|| (range_of(name, text).start, name))
}

fn push_row(rows: &mut Vec<Range<usize>>, row: Range<usize>) -> Result<(), Error> {
    if rows.len() == MAX_SIDE {
        let message = format!("a board has at most {MAX_SIDE} rows and columns");
        return Err(Error::at(row.start, message));
    }
    rows.push(row);
    Ok(())
}

struct Scanner<'a> {
    text: &'a str,
    alphabet: &'a Alphabet,
    has_strings: bool,
    at: usize,
}

impl<'a> Scanner<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn lists(&mut self, brackets: &[char], lists: &mut Vec<List>) -> Result<(), Error> {
        let (text, are_words) = (self.text, self.alphabet.kind == Kind::Words);
        // Whether the last list is made of flat lists of cells.
        let mut was_flat = false;
        while let Some(start) = self.next_list(brackets) {
            let (rows, is_one_row) = self.list(true)?;
            let (span, inside) = (start..self.at, start + 1..self.at - 1);
            let gap = |from: usize, to: usize| text[from..to].matches('\n').count();
            // A gap wider than the one after the first row starts another board.
            let follows = |List { span, rows }: &List| {
                text[span.end..start].chars().all(|c| self.alphabet.is_separator(c))
                    && rows.get(1).is_none_or(|second| {
                        gap(span.end, start) <= gap(rows[0].end, second.start).max(1)
                    })
            };
            match lists.last_mut() {
                // A loop that prints a row at a time leaves lists of cells with no list around them.
                Some(list) if was_flat && is_one_row && follows(list) => {
                    list.span.end = span.end;
                    push_row(&mut list.rows, inside)?;
                }
                // Words can make a board of one flat list, or of its lines.
                _ if is_one_row && are_words => {
                    let lines = text[inside].lines().filter(|line| !line.trim().is_empty());
                    let rows = lines.map(|line| range_of(line.trim_end_matches([' ', ',']), text));
                    lists.push(List { span, rows: rows.collect() });
                }
                Some(_) if (is_one_row || was_flat) && !are_words => {
                    lists.pop();
                    return Err(Error::at(start, "there is a second list after the board")
                        .help("keep one board; or put a line `---` between two"));
                }
                _ => lists.push(List { span, rows: if is_one_row { vec![inside] } else { rows } }),
            }
            was_flat = is_one_row;
            self.skip_explanation();
        }
        let flat = lists.pop_if(|list| was_flat && !are_words && list.rows.len() == 1);
        let is_in_title =
            |before: &str| before.contains(char::is_alphanumeric) && !before.contains('=');
        let start = flat.map(|list| list.span.start).filter(|&start| !is_in_title(&text[..start]));
        start.map_or(Ok(()), |start| Err(flat_list().placed(start)))
    }

    /// A judge's page explains an example with more lists, which are no boards.
    fn skip_explanation(&mut self) {
        let starts_with = |line: &str, words: [&str; 2]| {
            words.iter().any(|word| line.trim_start_matches([' ', '*']).starts_with(word))
        };
        let before_list = self.rest().split(OPEN).next().unwrap_or_default();
        let mut lines = before_list.lines();
        if let Some(first) = lines.find(|line| starts_with(line, ["Explanation", "Constraints"])) {
            self.at = range_of(first, self.text).start;
            let lines = self.rest().split_inclusive('\n');
            let prose = lines.take_while(|line| !starts_with(line, ["Example", "Input"]));
            self.at += prose.map(str::len).sum::<usize>();
        }
    }

    /// Moves to the next of `brackets` that opens a list of data.
    fn next_list(&mut self, brackets: &[char]) -> Option<usize> {
        loop {
            self.at += self.rest().find(brackets)?;
            let start = self.at;
            let (before, inside) = (&self.text[..start], &self.rest()[1..]);
            let is_size = self.rest().starts_with('[')
                && before.ends_with(|c: char| c.is_alphanumeric() || c == ']' || c == '_')
                && !inside.starts_with(|c: char| c == '[' || self.alphabet.is_separator(c));
            let is_body = self.rest().starts_with('{') && before.trim_end().ends_with(')');
            self.at += 1;
            self.skip_filler();
            let word = self.word();
            let is_data = match self.rest().chars().next() {
                Some(c) if word.is_empty() => OPEN.contains(&c) || closing_quote(c).is_some(),
                Some(_) if self.alphabet.is_open() => !sniff::has_word(word),
                _ => word.chars().all(|c| self.alphabet.has(c) || c == '.') || self.has_typo(),
            };
            if is_data && !is_size && !is_body {
                self.at = start;
                return Some(start);
            }
        }
    }

    /// The items of the list that opens here, and whether all are single cells. Only the `outer` list
    /// may hold lists.
    fn list(&mut self, outer: bool) -> Result<(Vec<Range<usize>>, bool), Error> {
        let kind = OPEN.iter().position(|&open| self.rest().starts_with(open)).unwrap_or(0);
        let (open, close, mut items, mut is_one_row) = (OPEN[kind], CLOSE[kind], Vec::new(), true);
        self.at += 1;
        loop {
            self.skip_filler();
            let here = self.at;
            let cut_off = || Error::at(self.text.trim_end().len(), "the text ends inside the list");
            let Some(next) = self.rest().chars().next() else {
                return Err(cut_off().help(format!("is it cut off? It has no closing `{close}`")));
            };
            let item = if next == close {
                self.at += 1;
                return Ok((items, is_one_row));
            } else if CLOSE.contains(&next) {
                let message = format!("`{next}` does not close the `{open}` before it");
                return Err(Error::at(here, message));
            } else if OPEN.contains(&next) {
                if !outer {
                    return Err(Error::at(here, "lists are nested too deep for a board")
                        .help("a board is a list of rows, and a row is text or a list of cells"));
                }
                if !self.skip_regular_row() {
                    self.list(false)?;
                }
                is_one_row = false;
                here + 1..self.at - 1
            } else if let Some(quotes) = closing_quote(next) {
                let first = here + next.len_utf8();
                let rest = &self.text[first..];
                let straight = if next.is_ascii() { rest.find(next) } else { None };
                let straight = straight.filter(|&end| rest[..end].is_ascii());
                let length = straight.or_else(|| rest.find(quotes)).ok_or_else(cut_off)?;
                self.at = self.text.ceil_char_boundary(first + length + 1);
                let is_cell = length == 1 || (length == 0 && self.alphabet.kind == Kind::Words);
                is_one_row &= is_cell && !self.has_strings;
                first..first + length
            } else {
                let word = self.word();
                let is_float = word.parse::<f32>().is_ok() && word.find('.') == Some(1);
                is_one_row &= word.len() == 1 || is_float || self.alphabet.kind == Kind::Words;
                // A separator that is no gap, such as a bar, is an item of its own.
                self.at += word.len().max(next.len_utf8());
                here..self.at
            };
            push_row(&mut items, item)?;
        }
    }

    /// A shortcut for large boards: passes a list that has only letters, evenly set apart.
    fn skip_regular_row(&mut self) -> bool {
        let (open, rest) = (self.rest().as_bytes()[0], &self.rest().as_bytes()[1..]);
        let end = memchr::memchr3(b']', b'}', b')', rest);
        let is_closed = |&end: &usize| matches!([open, rest[end]], [b'[', b']'] | [b'{', b'}']);
        let end = end.filter(is_closed).filter(|&end| pitch(&rest[..end], self.alphabet).is_some());
        self.at += end.map_or(0, |end| end + 2);
        end.is_some()
    }

    /// Whether the list that goes on from here is mostly cells, and so a row with a typo.
    fn has_typo(&self) -> bool {
        let inside = self.rest().chars().take(64).take_while(|c| !CLOSE.contains(c));
        let content: Vec<char> = inside.filter(|&c| !self.alphabet.is_separator(c)).collect();
        content.iter().filter(|&&c| self.alphabet.has(c)).count() * 2 > content.len()
    }

    fn word(&self) -> &'a str {
        let ends =
            |c: char| self.alphabet.is_separator(c) || OPEN.contains(&c) || CLOSE.contains(&c);
        let rest = self.rest();
        &rest[..rest.find(ends).unwrap_or(rest.len())]
    }

    /// Skips what stands between items: separators, comments, and the words that build an inner
    /// list, such as `new int[]`, `vec!` or `listOf`.
    fn skip_filler(&mut self) {
        loop {
            let is_gap = |c: char| c.is_whitespace() || c == ',' || c == ';';
            let rest = self.rest().trim_start_matches(is_gap);
            self.at = self.text.len() - rest.len();
            let word = self.word();
            let is_code = word.contains(char::is_alphabetic);
            // Where `#` can be a cell, a comment must have a word.
            let is_remark =
                || ["#", "//"].contains(&word) && rest.lines().take(1).any(sniff::has_word);
            let is_comment = (rest.starts_with('#') || rest.starts_with("//"))
                && (!rest.starts_with(|c| self.alphabet.has(c)) || is_remark());
            self.at += if is_comment {
                rest.find('\n').unwrap_or(rest.len())
            } else if is_code && rest[word.len()..].starts_with("[]") {
                rest.len() - rest[word.len()..].trim_start_matches("[]").len()
            } else if word == "new" || (is_code && rest[word.len()..].starts_with(OPEN)) {
                word.len()
            } else {
                return;
            };
        }
    }
}

fn closing_quote(open: char) -> Option<[char; 3]> {
    [['"', '“', '”'], ['\'', '‘', '’']].into_iter().find(|quotes| quotes.contains(&open))
}
