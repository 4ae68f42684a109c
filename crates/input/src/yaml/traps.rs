//! The places where YAML and a board disagree.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use granit_parser::{ErrorKind, Event, ScanError};

use crate::board::Kind;
use crate::error::too_deep;
use crate::node::Value;
use crate::{Alphabet, Error, Parsed, sniff};

const USE_A_BLOCK: &str = "write `board: |`, and under it the rows, indented, one on each line";
pub(crate) const QUOTE_THE_ROWS: &str =
    "put each row in quotes, or write `board: |` with the rows indented under it";

/// The boards that are `|` blocks, by the byte at which their key starts.
pub(super) type Blocks = HashMap<usize, Result<Parsed<'static>, Error>>;

/// Takes the rows under each `board: |` out of `text`, and leaves a comment of the same length. YAML
/// would refuse a block that is indented with tabs, or whose first row starts with spaces.
pub(super) fn lift_blocks(text: &str) -> (String, Blocks) {
    let (mut masked, mut blocks) = (String::with_capacity(text.len()), Blocks::new());
    while let Some(line) = text[masked.len()..].split_inclusive('\n').next() {
        let key = masked.len() + line.len() - line.trim_start_matches([' ', '-']).len();
        let margin = key - masked.len();
        masked += line;
        if !sniff::opens_board_block(&line[margin..]) {
            continue;
        }
        let start = masked.len();
        let is_inside = |line: &&str| line.trim().is_empty() || sniff::indent(line) > margin;
        let length = text[start..].split_inclusive('\n').take_while(is_inside).map(str::len).sum();
        masked += &if length < 2 {
            "\n".repeat(length)
        } else {
            format!("#{}\n", " ".repeat(length - 2))
        };
        blocks.insert(key, block(text, key, start..start + length));
    }
    (masked, blocks)
}

fn block(text: &str, key: usize, body: Range<usize>) -> Result<Parsed<'static>, Error> {
    let next = text[body.end..].lines().next().unwrap_or("#").trim_start();
    if sniff::key_and_value(next).is_none()
        && !["#", "- ", "<<"].iter().any(|mark| next.starts_with(mark))
        && next != "-"
    {
        let message = "this line is not indented, so it is not part of the board";
        return Err(Error::at(body.end, message).help(USE_A_BLOCK));
    }
    let lines = || text[body.clone()].lines();
    let indent = lines().filter(|line| !line.trim().is_empty()).map(sniff::indent).min();
    let rows = lines().flat_map(|line| [line.get(indent.unwrap_or(0)..).unwrap_or_default(), "\n"]);
    let beside = text[key..body.start].find(" #").map(|at| key + at + 1);
    let is_set_apart = lines().next_back().is_some_and(|line| line.trim().is_empty());
    let below = comment_at(text, body.end).filter(|_| !is_set_apart && !next.starts_with("# -"));
    let spec = Value::Text(Cow::Owned(rows.collect())).at(body.start);
    Ok(Parsed { spec, comments: beside.into_iter().chain(below).collect() })
}

/// The comment that starts at `offset`, or after some spaces.
pub(super) fn comment_at(text: &str, offset: usize) -> Option<usize> {
    let rest = text[offset..].trim_start_matches([' ', '\t']);
    rest.starts_with('#').then(|| text.len() - rest.len())
}

/// Fails if the comment at `offset`, which is beside a row, could be cells of that row.
pub(crate) fn refuse_cells_in_comment(
    text: &str,
    offset: usize,
    alphabet: &Alphabet,
) -> Result<(), Error> {
    let comment = text[offset..].lines().next().unwrap_or_default();
    // Where the letters are not known, a number or a rule is more likely a remark.
    let is_remark = |c: char| alphabet.kind == Kind::Unknown && matches!(c, '0'..='9' | '-' | '=');
    let is_cell = |c: char| (alphabet.has(c) && !is_remark(c)) || " \t,".contains(c);
    if sniff::has_word(comment) || !comment.chars().all(is_cell) {
        return Ok(());
    }
    let message = "YAML reads this `#` as the start of a comment, and not as a cell";
    Err(Error::at(offset, message).help(QUOTE_THE_ROWS))
}

/// Fails if `event`, the value of the `board` at byte `key`, is a text whose lines YAML has joined.
/// Returns the comments above and below such a text, which may be rows too.
pub(super) fn rows_around(
    event: &Event<'_>,
    text: &str,
    key: usize,
    span: Range<usize>,
) -> Result<Vec<usize>, Error> {
    let Some((value, style)) = event.scalar() else { return Ok(Vec::new()) };
    if style.is_folded() {
        let mark = text[key..].find('>').map_or(key, |at| key + at);
        let error = Error::at(mark, "`>` makes YAML fold the rows into one line");
        Err(error.help("write `|` in place of `>`"))
    } else if !style.is_literal()
        && text[span.clone()].contains('\n')
        && !value.trim_end().contains('\n')
    {
        let message = "without a `|` after `board:`, YAML joins the rows into one line";
        Err(Error::at(span.start, message).help(USE_A_BLOCK))
    } else {
        let above = text[key..span.start.max(key)].find('#').map(|at| key + at);
        let below = comment_at(text, text.len() - text[span.end..].trim_start().len());
        Ok(above.into_iter().chain(below).filter(|_| style.is_plain()).collect())
    }
}

/// An error of the parser, which began at byte `base`, in words that fit a board.
pub(super) fn explain(error: &ScanError, text: &str, base: usize) -> Error {
    let offset = text.floor_char_boundary(base + error.marker().byte_offset().unwrap_or(0));
    let line = &text[text[..offset].rfind('\n').map_or(0, |end| end + 1)..];
    let item = line.trim_start().trim_start_matches("- ").trim_start();
    let at = |message: &str| Error::at(offset, message);
    let cut_off = |part| {
        Error::at(text.trim_end().len(), format!("the text ends inside the {part}"))
            .help("is it cut off?")
    };
    let is_under_board = || {
        let mut above = text[..offset].lines().rev();
        let key = above.find(|line| sniff::key_and_value(line).is_some());
        key.and_then(sniff::board_value).is_some()
    };
    match error.kind() {
        ErrorKind::RecursionLimitExceeded => at(&too_deep()),
        ErrorKind::UnclosedFlowCollection { open: '[' } | ErrorKind::UnexpectedEofFlowSequence => {
            cut_off("list")
        }
        ErrorKind::UnclosedFlowCollection { .. } | ErrorKind::UnexpectedEofFlowMapping => {
            cut_off("map")
        }
        ErrorKind::UnclosedQuotedScalar => {
            at("this quote is never closed").help("is the text cut off?")
        }
        ErrorKind::InvalidBlockScalarHeader => {
            at("the rows must start on the line after the `|`").help(USE_A_BLOCK)
        }
        _ if line[..sniff::indent(line)].contains('\t') => {
            at("YAML does not allow a tab as indentation").help("indent with spaces")
        }
        _ if item.starts_with(['*', '&', '!', '@', '%']) => {
            let meaning = if item.starts_with('*') { "an alias" } else { "its own syntax" };
            at(&format!("YAML reads a row that starts with `{}` as {meaning}", &item[..1]))
                .help(QUOTE_THE_ROWS)
        }
        ErrorKind::SimpleKeyExpected => {
            at("this line has no key, and is not indented under one").help(USE_A_BLOCK)
        }
        ErrorKind::UnknownAnchor => at("no anchor has the name of this alias").help(QUOTE_THE_ROWS),
        kind if is_under_board() => at(&kind.to_string()).help(USE_A_BLOCK),
        kind => at(&kind.to_string()),
    }
}
