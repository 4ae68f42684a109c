//! Tells what a line is by its content.

use crate::wording::nearest;

const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

/// The key and the value of a line such as `key: value` or `"key":value`.
pub(crate) fn key_and_value(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_start();
    let unquoted = line.strip_prefix(QUOTES);
    let rest = unquoted.unwrap_or(line);
    if !rest.starts_with(|c: char| c.is_alphabetic() || c == '_') {
        return None;
    }
    let is_end = |&(_, c): &(usize, char)| !(c.is_alphanumeric() || c == '_' || c == '-');
    let (key, rest) = rest.split_at(rest.char_indices().take(64).find(is_end)?.0);
    let rest = if unquoted.is_some() { rest.strip_prefix(QUOTES)? } else { rest };
    Some((key, rest.trim_start().strip_prefix(':')?.trim_start()))
}

/// Whether `line` belongs to a spec that has these `keys`, and is not a title or a declaration
/// with a type. Without a list of keys, any will do.
pub(crate) fn is_spec_line(line: &str, keys: Option<&[&str]>) -> bool {
    key_and_value(line).is_some_and(|(key, value)| {
        let is_declaration = value.split_once('=').is_some_and(|(kind, list)| {
            !kind.contains(QUOTES)
                && !kind.contains('#')
                && !key.eq_ignore_ascii_case("name")
                && (list.trim().is_empty() || list.contains(['[', '{', '(']))
        });
        let is_known = keys.is_none_or(|keys| nearest(key, keys).is_some());
        !is_declaration && (is_known || value.starts_with(['|', '>']))
    })
}

/// Whether `text` opens an object, as in JSON, and not a list in braces, as in Java.
pub(crate) fn starts_object(text: &str) -> bool {
    let inside = text.trim_start().strip_prefix('{').map(str::trim_start);
    inside.is_some_and(|inside| {
        let is_quoted_key = || {
            let key = inside.strip_prefix('"').and_then(|rest| rest.split_once('"'));
            key.is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
        };
        inside.starts_with('}') || key_and_value(inside).is_some() || is_quoted_key()
    })
}

/// How many more braces `line` opens than it closes, outside strings.
pub(crate) fn brace_balance(line: &str) -> isize {
    let (mut balance, mut in_string, mut escaped) = (0, false, false);
    for byte in line.bytes() {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = true,
            b'"' => in_string = !in_string,
            b'{' if !in_string => balance += 1,
            b'}' if !in_string => balance -= 1,
            _ => {}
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

/// Whether `text` has a word in it, as prose does and a row of a board does not.
pub(crate) fn has_word(text: &str) -> bool {
    text.split_whitespace().any(|word| {
        let word = word
            .trim_end_matches(['.', ',', ':', ';', '!', '?', ')'])
            .trim_start_matches(['#', '(']);
        !word.is_ascii()
            || (word.len() > 1
                && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-'_".contains(&byte))
                && word.bytes().any(|byte| byte.is_ascii_alphabetic()))
    })
}

/// Whether `line` is blank, a YAML directive or a comment. A line with `#` at both ends and a
/// single letter or a dot between them is more likely a row between walls.
pub(crate) fn is_remark(line: &str) -> bool {
    let line = line.trim();
    let is_walled_row = || {
        line.ends_with('#')
            && line.contains(|c: char| c.is_alphanumeric() || c == '.')
            && !has_word(line)
    };
    line.is_empty()
        || line.starts_with("%YAML")
        || line.starts_with("// ")
        || (line.starts_with('#')
            && (!is_walled_row() && (line.contains(' ') || !line.contains('.'))))
}

pub(crate) fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}
