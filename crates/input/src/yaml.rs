//! Keeps YAML's own syntax from changing a board, and refuses what would stall its parser.
//!
//! Boards are full of `#`, `*` and leading spaces, which all mean something to YAML. So the
//! `board` entry is looked at first. A `|` block, or lists that are also JSON, are lifted out and
//! read directly; any other form is checked for the traps that YAML would spring silently.

use std::borrow::Cow;
use std::ops::Range;

use crate::Error;
use crate::error::Place;
use crate::node::{self, Node, Role};
use crate::{MAX_DEPTH, MAX_VALUES, sniff};

const USE_A_BLOCK: &str = "write `board: |`, and under it the rows, indented, one a line";
const QUOTE_THE_ROWS: &str =
    "put each row in quotes, or write `board: |` with the rows indented under it";

/// A YAML text that is safe to parse.
pub(crate) struct Prepared<'a> {
    /// The text, with spaces in place of a lifted board.
    pub(crate) text: Cow<'a, str>,
    /// Where the board's rows begin.
    pub(crate) board_start: Option<usize>,
    /// Whether the board is a `|` block, in which every character stands for itself.
    pub(crate) is_block: bool,
    lifted: Option<Node<'a>>,
}

impl<'a> Prepared<'a> {
    pub(crate) fn new(source: &'a str) -> Result<Self, Error> {
        let mut prepared =
            Self { text: Cow::Borrowed(source), board_start: None, is_block: false, lifted: None };
        if let Some(entry) = BoardEntry::find(source) {
            prepared.board_start =
                Some(if entry.is_block() { entry.body.start } else { entry.value_start });
            prepared.is_block = entry.is_block();
            prepared.lifted = entry.lift()?;
            if prepared.lifted.is_some() {
                let blank = |byte: u8| if byte == b'\n' { '\n' } else { ' ' };
                let gap: String =
                    source[entry.value_start..entry.body.end].bytes().map(blank).collect();
                prepared.text = Cow::Owned(
                    [&source[..entry.value_start], &gap, &source[entry.body.end..]].concat(),
                );
            }
        }
        refuse_excess(&prepared.text)?;
        Ok(prepared)
    }

    /// A text that is one map in braces, and so has no block.
    pub(crate) fn flow(source: &'a str) -> Result<Self, Error> {
        refuse_excess(source)?;
        Ok(Self { text: Cow::Borrowed(source), board_start: None, is_block: false, lifted: None })
    }

    pub(crate) fn parse(&self) -> Result<Node<'_>, Error> {
        let mut spec = node::from_yaml(&self.text).map_err(|error| self.explain(error))?;
        if let Some(board) = &self.lifted {
            spec.set("board", board.clone());
        }
        Ok(spec)
    }

    /// Adds a hint to an error from the parser, where the text at its place shows one.
    fn explain(&self, mut error: Error) -> Error {
        let Place::Source(offset) = error.place else {
            return error;
        };
        let (before, after) = self.text.split_at(self.text.floor_char_boundary(offset));
        let line = &self.text[before.rfind('\n').map_or(0, |end| end + 1)..];
        let item = line.trim_start().trim_start_matches("- ").trim_start();
        if line[..sniff::indent(line)].contains('\t') {
            error.message = "YAML does not allow a tab as indentation".to_owned();
            error.help("indent with spaces")
        } else if let Some(mark) = item.chars().next().filter(|&mark| "*&!@%".contains(mark))
            && !error.message.contains("too ")
        {
            let meaning = if mark == '*' { "an alias" } else { "its own syntax" };
            error.message = format!("YAML reads a row that starts with `{mark}` as {meaning}");
            error.help(QUOTE_THE_ROWS)
        } else if after.trim().is_empty() && error.message.starts_with("did not find expected") {
            error.message = "the text ends inside a list or a map".to_owned();
            error.help("is it cut off?")
        } else {
            error
        }
    }
}

/// The top-level key `board`, and the lines under it.
struct BoardEntry<'a> {
    source: &'a str,
    value_start: usize,
    /// The rest of the key's line.
    value: &'a str,
    body: Range<usize>,
}

impl<'a> BoardEntry<'a> {
    fn find(source: &'a str) -> Option<Self> {
        let mut lines = source.split_inclusive('\n');
        let top = sniff::indent(source.lines().find(|line| sniff::key_and_value(line).is_some())?);
        let (line, value) = lines.find_map(|line| {
            let (key, value) = sniff::key_and_value(line)?;
            (sniff::indent(line) == top && key.eq_ignore_ascii_case("board"))
                .then_some((line, value))
        })?;
        let start = offset_in(source, line) + line.len();
        let value_start = offset_in(source, value).min(start - usize::from(line.ends_with('\n')));
        let mut entry = Self { source, value_start, value: value.trim_end(), body: start..start };
        for line in lines {
            let content = line.trim();
            let continues_list = !entry.is_block() && content.starts_with(['-', '#', ']']);
            if !(content.is_empty() || sniff::indent(line) > top || continues_list) {
                break;
            }
            entry.body.end += line.len();
        }
        Some(entry)
    }

    fn is_block(&self) -> bool {
        self.value.starts_with('|')
    }

    fn lines(&self) -> std::str::Lines<'a> {
        self.source[self.body.clone()].lines()
    }

    fn error(&self, at: &str, message: &str, help: &str) -> Error {
        Error::at(Place::Source(offset_in(self.source, at)), message).help(help)
    }

    /// The board, if it can be read without YAML.
    fn lift(&self) -> Result<Option<Node<'a>>, Error> {
        if self.is_block() {
            return self.block().map(Some);
        }
        let rows = self.lines().map(str::trim).filter(|line| !line.is_empty());
        let list_row = |line: &'a str| {
            node::from_json(line.strip_prefix("- ").filter(|row| row.starts_with('['))?, Role::Row)
                .ok()
        };
        let lists = match self.value {
            "" if rows.clone().next().is_some_and(|row| row.starts_with('-')) => {
                rows.map(list_row).collect::<Option<_>>().map(Node::List)
            }
            _ => node::from_json(&self.source[self.value_start..self.body.end], Role::Board).ok(),
        };
        match lists {
            Some(lists @ Node::List(_)) => Ok(Some(lists)),
            _ => self.refuse_traps().map(|()| None),
        }
    }

    fn block(&self) -> Result<Node<'a>, Error> {
        let after_mark = self
            .value
            .trim_start_matches(['|', '+', '-'])
            .trim_start_matches(|c: char| c.is_ascii_digit());
        let after_mark = after_mark.trim_start_matches(['+', '-']).trim_start();
        if !(after_mark.is_empty() || (after_mark.starts_with("# ") && sniff::has_word(after_mark)))
        {
            return Err(self.error(
                after_mark,
                "the rows must start on the line after the `|`",
                USE_A_BLOCK,
            ));
        }
        let is_set_apart = self.lines().next_back().is_some_and(|line| line.trim().is_empty());
        if let Some(next) = self.source[self.body.end..].lines().next()
            && sniff::key_and_value(next).is_none()
            && !(next.trim_start().starts_with('#') && (is_set_apart || sniff::has_word(next)))
        {
            return Err(self.error(
                next,
                "this line is not indented, so it is no part of the board",
                USE_A_BLOCK,
            ));
        }
        let indent = self
            .lines()
            .filter(|line| !line.trim().is_empty())
            .map(sniff::indent)
            .min()
            .unwrap_or(0);
        let rows = self.lines().flat_map(|line| [line.get(indent..).unwrap_or_default(), "\n"]);
        Ok(Node::Text(Cow::Owned(rows.collect())))
    }

    fn refuse_traps(&self) -> Result<(), Error> {
        let value = Some(self.value).filter(|value| {
            !(value.is_empty() || (value.starts_with('#') && sniff::has_word(value)))
        });
        let content = value
            .into_iter()
            .chain(self.lines().map(str::trim).filter(|line| !sniff::is_remark(line)));
        let Some(first) = content.clone().next() else {
            return Ok(());
        };
        let is_list = first.starts_with(['-', '[', '&', '*', '|']);
        let is_quoted = first.starts_with(['"', '\'']);
        let keeps_breaks = is_quoted
            && ["\\n", "\n\n"]
                .iter()
                .any(|mark| self.source[self.value_start..self.body.end].trim_end().contains(mark));
        if first.starts_with('>') {
            return Err(self.error(
                first,
                "`>` makes YAML fold the rows into one line",
                "write `|` in place of `>`",
            ));
        }
        if !is_list && first.starts_with('#') {
            return Err(self.error(
                first,
                "YAML reads a row that starts with `#` as a comment",
                USE_A_BLOCK,
            ));
        }
        if !is_list && !keeps_breaks && content.clone().nth(1).is_some() {
            return Err(self.error(
                first,
                "without a `|` after `board:`, YAML joins the rows into one line",
                USE_A_BLOCK,
            ));
        }
        for line in content.filter(|line| !is_quoted && !line.contains(['"', '\''])) {
            let comment =
                if line.starts_with('#') { Some(0) } else { line.find(" #").map(|at| at + 1) };
            let Some((row, comment)) = comment.map(|at| line.split_at(at)) else {
                continue;
            };
            let is_closed = row.trim_end().trim_end_matches(',').ends_with([']', '[']);
            if row.trim() == "-" || !(is_closed || sniff::has_word(comment)) {
                return Err(self.error(
                    comment,
                    "YAML reads this `#` as the start of a comment, and not as a cell",
                    QUOTE_THE_ROWS,
                ));
            }
        }
        Ok(())
    }
}

fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// Refuses deep brackets, which take the parser quadratic time, and more values than it can hold.
/// It errs toward refusing, but only on texts with dozens of stray brackets.
fn refuse_excess(text: &str) -> Result<(), Error> {
    let (mut depth, mut values) = (0_usize, 0_usize);
    let mut until: Option<u8> = None;
    let (mut previous, mut last_mark) = (b'\n', b'\n');
    let mut bytes = text.bytes().enumerate();
    while let Some((offset, byte)) = bytes.next() {
        match (until, byte) {
            (Some(b'"'), b'\\') => _ = bytes.next(),
            (Some(end), _) if byte == end => until = None,
            // A quote that only looked like one must not hide the lines after it.
            (Some(_), b'\n') if depth == 0 => until = None,
            (Some(_), _) => {}
            (None, b'"' | b'\'') if b"\n:-,[{?'".contains(&last_mark) => until = Some(byte),
            (None, b'#') if previous.is_ascii_whitespace() => until = Some(b'\n'),
            (None, b'[' | b'{') => depth += 1,
            (None, b']' | b'}') => depth = depth.saturating_sub(1),
            (None, b',') => values += 1,
            (None, b' ' | b'\n') if b"-:?".contains(&previous) => values += 1,
            (None, _) => {}
        }
        if depth > MAX_DEPTH {
            return Err(Error::at(Place::Source(offset), node::too_deep()));
        }
        if values > MAX_VALUES {
            return Err(Error::at(Place::Source(offset), node::too_many_values())
                .help("write a large board as a `|` block"));
        }
        previous = byte;
        last_mark = if byte == b' ' || byte == b'\t' { last_mark } else { byte };
    }
    Ok(())
}
