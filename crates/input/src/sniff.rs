//! Tells what a line is by its content.

use std::borrow::Cow;

use crate::board::{Alphabet, QUOTES};
use crate::wording::same_name;

/// The key and the value of a line such as `key: value` or `"key":value`.
pub(crate) fn key_and_value(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_start();
    let unquoted = line.strip_prefix(QUOTES);
    let rest = unquoted.unwrap_or(line);
    if !rest.starts_with(|c: char| c.is_alphabetic() || c == '_' || c == '$') {
        return None;
    }
    let is_end = |&(_, c): &(usize, char)| !(c.is_alphanumeric() || "_-$".contains(c));
    let (key, rest) = rest.split_at(rest.char_indices().take(64).find(is_end)?.0);
    let rest = if unquoted.is_some() { rest.strip_prefix(QUOTES)? } else { rest };
    Some((key, rest.trim_start().strip_prefix(':')?.trim_start()))
}

/// The key of a line of a spec. A declaration with a type, as in `board: list = [`, has none.
pub(crate) fn key(line: &str) -> Option<&str> {
    let (key, value) = key_and_value(line)?;
    let is_declaration = value.split_once('=').is_some_and(|(kind, list)| {
        !kind.contains(QUOTES)
            && !kind.contains('#')
            && !same_name(key, "name")
            && (list.trim().is_empty() || list.contains(['[', '{', '(']))
    });
    (!is_declaration).then_some(key)
}

/// The value of the key `board`, without its anchor and its tag.
pub(crate) fn board_value(line: &str) -> Option<&str> {
    let (_, mut value) = key_and_value(line).filter(|(key, _)| same_name(key, "board"))?;
    while value.starts_with(['&', '!']) {
        value = value.trim_start_matches(|c: char| !c.is_whitespace()).trim_start();
    }
    Some(value)
}

/// Whether `line`, which comes after `before`, shows a file of levels to hold specs: it is a JSON object
/// at the top, or it gives the key `board` some rows. The notes of a level may say anything else.
pub(crate) fn shows_specs(line: &str, before: &str) -> bool {
    let item = line.trim_start().strip_prefix("- ");
    let has_walls = |text: &str| text.contains("##");
    let above = || before.lines().next_back().and_then(board_value);
    match board_value(item.unwrap_or(line)) {
        Some(value) if value.starts_with(['|', '>']) => {
            !has_word(value.split('#').next().unwrap_or_default())
        }
        Some(value) => {
            value.trim_end() == "[" || (value.starts_with(['[', '"', '\'']) && has_walls(value))
        }
        None if item.is_some_and(has_walls) => above() == Some(""),
        None => line.trim_start().starts_with("{\"") && before.lines().all(is_remark),
    }
}

pub(crate) fn opens_board_block(line: &str) -> bool {
    board_value(line).is_some_and(|value| value.starts_with('|'))
}

/// Whether `text` opens a list of specs, in YAML or in JSON.
pub(crate) fn starts_list(text: &str) -> bool {
    let text = text.trim_start();
    let item = text.strip_prefix('-').filter(|rest| rest.starts_with(char::is_whitespace));
    let is_spec = |item: &str| {
        let item = &item[after_remarks(item)..];
        starts_object(item) || key_and_value(item).is_some() || item.trim_start().starts_with('&')
    };
    item.is_some_and(is_spec) || text.strip_prefix('[').is_some_and(starts_object)
}

/// Whether `text` opens an object, as in JSON, and not a list in braces, as in Java.
pub(crate) fn starts_object(text: &str) -> bool {
    let inside = text.trim_start().strip_prefix('{').map(str::trim_start);
    inside.is_some_and(|inside| {
        let is_quoted_key = || {
            let key = inside.strip_prefix('"').and_then(|rest| rest.split_once('"'));
            key.is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
        };
        inside.trim_end() == "}" || key_and_value(inside).is_some() || is_quoted_key()
    })
}

/// How many more braces `line` opens than it closes, outside strings.
pub(crate) fn brace_balance(line: &str) -> isize {
    let (mut balance, mut in_string) = (0, false);
    for at in memchr::memchr3_iter(b'"', b'{', b'}', line.as_bytes()) {
        let escapes = || line[..at].bytes().rev().take_while(|&byte| byte == b'\\').count();
        match line.as_bytes()[at] {
            b'"' => in_string ^= escapes() % 2 == 0,
            _ if in_string => {}
            b'{' => balance += 1,
            _ => balance -= 1,
        }
    }
    balance
}

/// Whether `line` opens or closes a Markdown code block.
pub(crate) fn is_fence(line: &str) -> bool {
    let line = line.trim();
    let language = line.trim_start_matches(['`', '~']);
    line.len() - language.len() >= 3
        && language.trim_start().chars().all(|c| c.is_alphanumeric() || "+#-".contains(c))
}

/// The word in a `field`, if it is one: letters that are not all the same, with perhaps a number after
/// them, and punctuation around them that is no cell.
pub(crate) fn word_in<'a>(field: &'a str, alphabet: &Alphabet) -> Option<&'a str> {
    let is_mark = |c: char| !c.is_alphanumeric() && alphabet.get(c).is_none();
    let word = field
        .trim_start_matches(is_mark)
        .trim_end_matches(|c: char| is_mark(c) || c.is_ascii_digit());
    let first = word.chars().next().filter(|first| first.is_alphabetic())?;
    let is_letters = word.chars().all(|c| c.is_alphabetic() || (is_mark(c) && "'-_".contains(c)));
    (is_letters && word.contains(|c| c != first)).then_some(word)
}

/// Whether `word` is written like a name, as `Map` is. With only two letters, as in `Rddd`, it is more
/// likely a piece and some walls.
pub(crate) fn is_name(word: &str) -> bool {
    is_capitalised(word, 3)
}

/// Whether it is a name even if it fits the board, as `Expert` is. A short row with a typo may have
/// four letters: a piece, the floor, a wall and the wrong one.
pub(crate) fn is_sure_name(word: &str) -> bool {
    is_capitalised(word, 5)
}

/// Whether `word` is a capital and small letters, with at least so many different ones.
fn is_capitalised(word: &str, least_letters: usize) -> bool {
    let firsts = word.char_indices().filter(|&(at, letter)| !word[..at].contains(letter));
    word.starts_with(char::is_uppercase)
        && word.chars().skip(1).all(char::is_lowercase)
        && firsts.take(least_letters).count() == least_letters
}

/// Whether `text` has a word in it, as prose does.
pub(crate) fn has_word(text: &str) -> bool {
    // A row has dots and walls where a sentence has at most a full stop.
    let alphabet = Alphabet::of_letters(".#");
    let field =
        |field| word_in(str::trim_start_matches(field, '#').trim_end_matches('.'), &alphabet);
    text.split([' ', '\t', '\n', ',', ';']).any(|word| field(word).is_some())
}

/// Whether `line` is blank, an empty row of a sheet, a YAML directive or a comment. A line with `#` at
/// both ends and a single letter or a dot between them is more likely a row between walls.
pub(crate) fn is_remark(line: &str) -> bool {
    let line = line.trim();
    let is_row = || {
        let is_walled =
            line.ends_with('#') && line.contains(|c: char| c.is_alphanumeric() || c == '.');
        let is_packed = line.contains('.') && !line.contains(' ');
        is_packed || line[1..].starts_with([',', ';']) || (is_walled && !has_word(line))
    };
    line.trim_start_matches([',', ';', '\t', ' ']).is_empty()
        || line.starts_with("%YAML")
        || line.starts_with("// ")
        || (line.starts_with('#') && !is_row())
}

/// Whether lines that are each a remark are together a board: nothing but `#` and spaces, or the
/// empty cells of a sheet, below any title. A banner has words between its `#`, and a board that is
/// commented out has `# ` on every line.
pub(crate) fn is_drawing(text: &str) -> bool {
    let is_title = |line: &&str| !line.ends_with('#');
    let rows = text.lines().map(str::trim).skip_while(is_title).filter(|line| !line.is_empty());
    let has = |test: fn(&str) -> bool| rows.clone().any(test);
    rows.clone().all(|row| row.chars().all(|c| "# \t".contains(c)))
        && has(|row| row.starts_with("##") || row.starts_with("#\t#"))
        && has(|row| row.contains(' ') || row.contains("\t\t"))
        && rows.count() > 1
}

pub(crate) fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

/// The byte at which the first line that is no remark starts; or 0, if there is none.
pub(crate) fn after_remarks(text: &str) -> usize {
    let length = text.split_inclusive('\n').take_while(|line| is_remark(line)).map(str::len).sum();
    if length < text.len() { length } else { 0 }
}

/// Takes back what a word processor does to quotes and dots, except in a board's name.
pub(crate) fn undo_typography(line: &str) -> Cow<'_, str> {
    let has_straight_quotes = line.contains(['"', '\'']);
    let is_name =
        key(line.trim_start_matches([' ', '-'])).is_some_and(|key| same_name(key, "name"));
    if line.is_ascii() || is_name || (has_straight_quotes && line.contains("name")) {
        return Cow::Borrowed(line);
    }
    let line = line.replace('…', "...");
    Cow::Owned(match has_straight_quotes {
        true => line,
        false => line.replace(['“', '”'], "\"").replace(['‘', '’'], "'"),
    })
}
