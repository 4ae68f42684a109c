//! Cuts a game into lines, and takes out its comments.

use puzzle_core::{SpecError, notation};

/// What is wrong with a game, and at which byte of its text.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub(crate) offset: usize,
    pub(crate) error: SpecError,
}

impl Fault {
    pub(crate) fn new(offset: usize, message: impl Into<String>) -> Self {
        Self { offset, error: SpecError::new(message) }
    }

    pub(crate) fn help(self, hint: impl Into<String>) -> Self {
        Self { error: self.error.help(hint), ..self }
    }
}

/// A part of a line, in lower case, and the byte of the game at which it starts.
#[derive(Clone, Copy)]
pub(crate) struct Span<'a> {
    pub(crate) offset: usize,
    pub(crate) text: &'a str,
}

impl Span<'_> {
    /// Takes so many bytes from its start, and drops the spaces after them.
    pub(super) fn take(&mut self, bytes: usize) -> Self {
        let (taken, rest) = self.text.split_at(bytes);
        let taken = Self { offset: self.offset, text: taken };
        self.offset += self.text.len() - rest.trim_start().len();
        self.text = rest.trim_start();
        taken
    }

    pub(super) fn take_while(&mut self, is_wanted: fn(char) -> bool) -> Self {
        self.take(self.text.find(|c| !is_wanted(c)).unwrap_or(self.text.len()))
    }

    /// Takes letters, digits and underscores. The result may be empty.
    pub(super) fn name(&mut self) -> Self {
        self.take_while(is_in_name)
    }

    /// Takes all up to the next space.
    pub(super) fn word(&mut self) -> Option<Self> {
        Some(self.take_while(|c| !c.is_whitespace())).filter(|word| !word.text.is_empty())
    }

    /// Takes `prefix`, if it starts so.
    pub(super) fn skip(&mut self, prefix: &str) -> bool {
        let is_there = self.text.starts_with(prefix);
        if is_there {
            self.take(prefix.len());
        }
        is_there
    }

    /// Fails unless all has been taken.
    pub(super) fn end(self) -> Result<(), Fault> {
        match self.text.trim_matches([')', ' ']) {
            "" => Ok(()),
            _ => Err(self.expected("the end of the line")),
        }
    }

    /// Its first word, short enough for a message.
    pub(super) fn quoted(self) -> String {
        notation::shown(self.text.split_whitespace().next().unwrap_or_default())
    }

    pub(super) fn fault(self, message: impl Into<String>) -> Fault {
        Fault::new(self.offset, message)
    }

    /// The fault of finding this where something else is `wanted`.
    pub(super) fn expected(self, wanted: &str) -> Fault {
        self.fault(match &*self.quoted() {
            "" => format!("expected {wanted}, but the line ends"),
            found => format!("expected {wanted}, but found `{found}`"),
        })
    }

    /// The fault of its being none of the `known` names of some `kind`.
    pub(super) fn unknown(self, kind: &str, known: &[&str]) -> Fault {
        Fault { offset: self.offset, error: SpecError::unknown(kind, self.text, known) }
    }
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// One line. Its comments have become spaces, so each byte is still in its place.
pub(super) struct Line {
    offset: usize,
    code: String,
    /// Where the first comment after some code starts.
    first_comment: Option<usize>,
    /// Whether it ends an object or a level. A line with only a comment does so if a space follows that.
    pub(super) is_blank: bool,
}

impl Line {
    /// All of its code.
    pub(super) fn code(&self) -> Span<'_> {
        self.up_to(self.code.len())
    }

    /// Its code before any comment. In some sections, nothing after a comment counts.
    pub(super) fn before_comment(&self) -> Span<'_> {
        self.up_to(self.first_comment.unwrap_or(self.code.len()))
    }

    /// Whether it counts for nothing: it has no code, starts with a `)` that ends no comment, or is a fence
    /// that a chat program has put around the game.
    pub(super) fn is_hidden(&self, may_be_fence: bool) -> bool {
        let code = self.code().text;
        code.is_empty() || code.starts_with(')') || (may_be_fence && code.starts_with("```"))
    }

    fn up_to(&self, end: usize) -> Span<'_> {
        let mut span = Span { offset: self.offset, text: self.code[..end].trim_end() };
        span.take(0);
        span
    }
}

/// The lines of a game. Comments are in round brackets, which nest and may span lines.
pub(super) struct Lines<'a> {
    text: &'a str,
    offset: usize,
    depth: usize,
    /// Where the outermost open comment starts.
    opened_at: usize,
}

impl<'a> Lines<'a> {
    /// The lines from a byte on, which is in no comment.
    pub(super) fn from(text: &'a str, offset: usize) -> Self {
        Self { text, offset, depth: 0, opened_at: 0 }
    }

    /// The next line. `has_message` says whether some code ends in the text of a message, in which a
    /// bracket starts no comment.
    pub(super) fn next(&mut self, has_message: fn(&str) -> bool) -> Option<Line> {
        let offset = self.offset;
        let whole = self.text[offset..].split_inclusive('\n').next()?;
        self.offset += whole.len();
        let text = whole.trim_end_matches(['\n', '\r']);
        let (mut code, mut first_comment) = (String::with_capacity(text.len()), None);
        let mut has_code = false;
        for (at, c) in text.char_indices() {
            if c == '(' && self.depth == 0 {
                self.opened_at = offset + at;
                if has_code && first_comment.is_none() {
                    first_comment = Some(at);
                    if has_message(&code) {
                        break;
                    }
                }
            }
            self.depth += usize::from(c == '(');
            if self.depth > 0 {
                self.depth -= usize::from(c == ')');
                code.extend(std::iter::repeat_n(' ', c.len_utf8()));
            } else {
                has_code |= !c.is_whitespace();
                code.push(lower_case(c));
            }
        }
        let is_blank = !has_code && self.depth == 0 && !text.ends_with(')');
        Some(Line { offset, code, first_comment, is_blank })
    }

    /// Where a comment starts that is still open.
    pub(super) fn open_comment(&self) -> Option<usize> {
        (self.depth > 0).then_some(self.opened_at)
    }
}

/// The few letters that would change their length stay as they are.
fn lower_case(c: char) -> char {
    c.to_lowercase().next().filter(|lower| lower.len_utf8() == c.len_utf8()).unwrap_or(c)
}
