//! The lines of a source so far, and what they show about it.

use crate::wording::{nearest, same_name};
use crate::{COMMON_KEYS, MAX_SPEC_BYTES, sniff};

#[derive(Default)]
pub(super) struct Draft {
    pub(super) text: String,
    pub(super) first_line: usize,
    /// The indentation of the first line that is no remark, once there is one.
    pub(super) indent: Option<usize>,
    /// Whether it has a key that only a spec has, such as `board`.
    pub(super) has_own_key: bool,
    /// Whether it has a key that a title or an answer may have too, such as `Expected`.
    has_other_key: bool,
    /// Whether it has a line that no spec has: one with no key that is not indented.
    has_loose_line: bool,
    /// In a source that opens with a brace, how many are open.
    pub(super) braces: Option<isize>,
    pub(super) is_too_long: bool,
}

impl Draft {
    /// Adds a line, and notes what it shows. If the puzzle's `keys` are not known, any key is one.
    pub(super) fn take_in(&mut self, line: String, number: usize, keys: Option<&[&str]>) {
        if !sniff::is_remark(&line) {
            self.note(&line, keys);
        }
        self.push(line, number);
    }

    fn note(&mut self, line: &str, keys: Option<&[&str]>) {
        if self.indent.is_none() && line.trim_start().starts_with('{') {
            *self = Self { braces: Some(0), ..Self::default() };
        }
        let is_flush = sniff::indent(line) <= *self.indent.get_or_insert(sniff::indent(line));
        let item = line.trim_start().strip_prefix("- ");
        match sniff::key(item.unwrap_or(line)) {
            Some(key) => {
                let value = sniff::key_and_value(line).map(|entry| entry.1);
                let has_block = value.is_some_and(|value| value.starts_with(['|', '>']));
                // Under rows that are not indented, `Goal:` is a title.
                let is_title = self.has_loose_line && value == Some("");
                let is_own = |keys: &[&str]| {
                    !is_title && keys.iter().any(|known| same_name(known, key))
                        || nearest(key, keys) == Some("board")
                };
                self.has_own_key |= has_block || keys.is_none_or(is_own);
                self.has_other_key |=
                    keys.iter().chain([&COMMON_KEYS]).any(|known| nearest(key, known).is_some());
            }
            None if item.is_some() => {
                let above = self.text.lines().next_back().and_then(sniff::key_and_value);
                self.has_own_key |= above.is_some_and(|(_, value)| value.is_empty());
            }
            None if is_flush => {
                // Rows that are not indented make `Board:` a title.
                self.has_own_key &= !same_name(self.text.trim(), "board:");
                self.has_loose_line = true;
            }
            None => {}
        }
        self.braces = self.braces.map(|open| open + sniff::brace_balance(line));
    }

    pub(super) fn push(&mut self, mut line: String, number: usize) {
        if self.first_line == 0 {
            self.first_line = number;
        }
        self.is_too_long |= self.text.len() + line.len() > MAX_SPEC_BYTES;
        line.push('\n');
        match self.text.is_empty() {
            _ if self.is_too_long => {}
            // In JSON Lines, this one line may be megabytes long.
            true => self.text = line,
            false => self.text.push_str(&line),
        }
    }

    /// Whether it has more than remarks.
    pub(super) fn has_content(&self) -> bool {
        self.indent.is_some() || sniff::is_drawing(&self.text)
    }

    pub(super) fn is_spec(&self) -> bool {
        self.has_own_key || (self.has_other_key && !self.has_loose_line)
    }

    /// Whether so much has been read that only its end is left to find.
    pub(super) fn is_settled(&self) -> bool {
        self.text.len() > 1 << 16 && self.indent.is_some() && self.braces.is_none()
    }

    /// Whether it is a list in brackets that waits for its next item.
    pub(super) fn is_open_list(&self) -> bool {
        self.text[sniff::after_remarks(&self.text)..].trim_start().starts_with('[')
            && self.text.trim_end().ends_with(['[', ','])
    }

    /// Its last line, if it is only a short heading: each line is a name, or starts with a word.
    pub(super) fn title(&self) -> Option<&str> {
        let is_title = |line: &str| {
            let first = line.split([' ', ':', ',', ';', '\t']).next().unwrap_or_default();
            // The start of a damaged board has capitals after small letters.
            let rest = first.trim_start_matches(char::is_uppercase);
            let is_word =
                line.starts_with(char::is_alphabetic) && !rest.contains(char::is_uppercase);
            is_word && sniff::has_word(line) && (first != line || sniff::is_name(first))
        };
        let mut lines = self.text.lines().filter(|line| !sniff::is_remark(line)).map(str::trim);
        (self.text.len() < 1000 && lines.clone().all(is_title)).then(|| lines.next_back())?
    }

    /// If `line` ends this source, what follows the marker on that line.
    pub(super) fn separator<'a>(&self, line: &'a str) -> Option<&'a str> {
        let indent = sniff::indent(line);
        let rest = line[indent..].strip_prefix("---");
        let rest = rest.or_else(|| line.strip_prefix("...").filter(|_| self.is_spec()))?;
        let is_marker = rest.is_empty() || rest.starts_with([' ', '\t']);
        (is_marker && indent <= self.indent.unwrap_or(indent)).then_some(rest)
    }
}
