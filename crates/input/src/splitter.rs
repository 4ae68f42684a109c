//! Cuts a stream into sources, one for each board.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::Arc;

use crate::lines::Lines;
use crate::source::{Content, Source};
use crate::{Error, Level, MAX_SPEC_BYTES, sniff};

/// A text format other than specs and bare boards.
pub trait Native: Send {
    /// Whether a file must be read whole. If not, it has one board a line.
    fn is_whole_file(&self) -> bool;

    /// The boards in a file or in a line; none, if it is not in this format.
    fn read(&self, text: &str) -> Vec<Level>;
}

/// The boards of a stream, in order. It yields at least one source: an input with no board, or one
/// that cannot be read, is a source that is an error.
pub struct Splitter<'a, N> {
    unopened: Option<Box<dyn Read + Send + 'a>>,
    lines: Option<Lines<'a>>,
    native: Option<N>,
    /// The keys that mark a line as part of a spec.
    keys: Option<Vec<&'static str>>,
    ready: VecDeque<Source>,
    has_yielded: bool,
    fence: Fence,
    /// Whether boards have been coming one a line, so that a stray line is a board of its own.
    one_a_line: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fence {
    None,
    Open,
    /// After a Markdown code block, everything outside such blocks is prose.
    Closed,
}

/// The lines of a source so far.
#[derive(Default)]
struct Draft {
    text: String,
    first_line: usize,
    /// The indentation of the first line that is no remark, once there is one.
    indent: Option<usize>,
    has_keys: bool,
    /// In a source that opens with a brace, how many are open.
    braces: Option<isize>,
    is_too_long: bool,
}

impl Draft {
    /// Adds a line, and notes what it shows about the source.
    fn take_in(&mut self, line: &str, number: usize, keys: Option<&[&str]>) {
        if self.indent.is_none() && !sniff::is_remark(line) {
            if line.trim_start().starts_with('{') {
                *self = Self { braces: Some(0), ..Self::default() };
            }
            self.indent = Some(sniff::indent(line));
        }
        let is_item = line.trim_start().starts_with("- ");
        let is_flush = sniff::indent(line) == 0 && !is_item && !sniff::is_remark(line);
        if is_flush && self.text.len() < 16 && self.text.trim().eq_ignore_ascii_case("board:") {
            // Rows that are not indented make `Board:` a title.
            self.has_keys = false;
        }
        self.has_keys = self.has_keys
            || sniff::is_spec_line(line, keys)
            || (is_item && self.ends_with_lone_key());
        self.push(line, number);
    }

    /// Whether so much has been read that only its end is left to find.
    fn is_settled(&self) -> bool {
        self.text.len() > 1 << 16 && self.indent.is_some() && self.braces.is_none()
    }

    fn ends_with_lone_key(&self) -> bool {
        self.text
            .lines()
            .next_back()
            .and_then(sniff::key_and_value)
            .is_some_and(|(_, value)| value.is_empty())
    }

    fn push(&mut self, line: &str, number: usize) {
        if self.first_line == 0 {
            self.first_line = number;
        }
        self.is_too_long |= self.text.len() + line.len() > MAX_SPEC_BYTES;
        if !self.is_too_long {
            self.text.push_str(line);
            self.text.push('\n');
        }
    }
}

/// A source that is only an error.
fn failure(line: usize, error: Error) -> Source {
    Source::new(Arc::default(), line, Content::Native(Level::at(0).invalid(0, error)))
}

impl<'a, N: Native> Splitter<'a, N> {
    /// Cuts up `input`. If the `keys` of its specs are not known, any key marks a line of a spec.
    pub fn new(
        input: impl Read + Send + 'a,
        keys: Option<Vec<&'static str>>,
        native: Option<N>,
    ) -> Self {
        Self {
            unopened: Some(Box::new(input)),
            lines: None,
            native,
            keys,
            ready: VecDeque::new(),
            has_yielded: false,
            fence: Fence::None,
            one_a_line: false,
        }
    }

    fn finish(&self, draft: Draft) -> Source {
        if draft.is_too_long {
            let error = Error::new(format!("a spec has at most {} MiB", MAX_SPEC_BYTES >> 20))
                .help(
                    "if this is a batch, put a line `---` between its specs, or write JSON Lines",
                );
            return failure(draft.first_line, error);
        }
        let content = if sniff::starts_object(&draft.text) {
            Content::Json
        } else if draft.has_keys {
            Content::Yaml
        } else {
            Content::Bare
        };
        Source::new(Arc::new(draft.text), draft.first_line, content)
    }

    /// Reads the input as a native file, unless it shows itself to hold specs.
    fn read_native_file(&mut self, lines: &mut Lines<'_>) -> io::Result<()> {
        let (mut draft, mut line) = (Draft::default(), String::new());
        while lines.read(&mut line)? {
            draft.push(&line, lines.number);
            if draft.is_too_long {
                self.ready.push_back(self.finish(draft));
                return Ok(());
            }
            let has_board = sniff::key_and_value(&line).is_some_and(|(key, value)| {
                key.eq_ignore_ascii_case("board") || matches!(value.trim_end(), "|" | "|-" | "|2")
            });
            if has_board || sniff::starts_object(&line) {
                lines.unread(draft.text);
                return Ok(());
            }
        }
        let levels = self.native.as_ref().map_or(Vec::new(), |native| native.read(&draft.text));
        if levels.is_empty() {
            lines.unread(draft.text);
        } else {
            let text = Arc::new(draft.text);
            self.ready = levels
                .into_iter()
                .map(|level| Source::new(Arc::clone(&text), 1, Content::Native(level)))
                .collect();
        }
        Ok(())
    }

    fn next_source(&mut self) -> io::Result<Option<Source>> {
        if let Some(input) = self.unopened.take() {
            let mut lines = Lines::open(input)?;
            if self.native.as_ref().is_some_and(N::is_whole_file) {
                self.read_native_file(&mut lines)?;
            }
            self.lines = self.ready.is_empty().then_some(lines);
        }
        let Some(mut lines) = self.lines.take() else {
            return Ok(self.ready.pop_front());
        };
        let source = self.cut(&mut lines)?;
        self.lines = Some(lines);
        Ok(source)
    }

    /// Reads lines up to the end of the next source.
    fn cut(&mut self, lines: &mut Lines<'_>) -> io::Result<Option<Source>> {
        let (mut draft, mut line) = (Draft::default(), String::new());
        while lines.read(&mut line)? {
            let has_content = draft.indent.is_some();
            if draft.is_settled()
                && !["---", "...", "{", "`", "~"]
                    .iter()
                    .any(|mark| line.trim_ascii_start().starts_with(mark))
            {
                draft.push(&line, lines.number);
                continue;
            }
            if sniff::is_fence(&line) {
                let opens = self.fence != Fence::Open;
                self.fence = if opens { Fence::Open } else { Fence::Closed };
                if has_content && (!opens || draft.has_keys) {
                    break;
                }
                draft = Draft::default();
                continue;
            }
            if self.fence == Fence::Closed {
                continue;
            }
            if let Some(rest) = separator(&line, &draft) {
                self.one_a_line = false;
                if !rest.trim().is_empty() {
                    lines.unread(format!("    {}\n", rest.trim_start()));
                }
                if has_content {
                    break;
                }
                draft = Draft::default();
                continue;
            }

            let level =
                self.native_line(&line).filter(|_| !draft.has_keys && draft.braces.is_none());
            let is_object = (!has_content || line.starts_with('{')) && sniff::starts_object(&line);
            if has_content && (level.is_some() || is_object) {
                lines.unread(line + "\n");
                break;
            }
            let is_whole =
                level.is_some() || (is_object && !has_content && line.trim_end().ends_with('}'));
            if is_whole && line.len() <= MAX_SPEC_BYTES {
                self.one_a_line = true;
                let content = level.map_or(Content::Json, Content::Native);
                return Ok(Some(Source::new(Arc::new(line), lines.number, content)));
            }

            draft.take_in(&line, lines.number, self.keys.as_deref());
            if let Some(open) = &mut draft.braces {
                *open += sniff::brace_balance(&line);
                if *open <= 0 && sniff::starts_object(&draft.text) {
                    break;
                }
            } else if self.one_a_line && draft.indent.is_some() && !draft.has_keys {
                break;
            }
        }
        Ok((draft.indent.is_some() || draft.is_too_long).then(|| self.finish(draft)))
    }

    fn native_line(&self, line: &str) -> Option<Level> {
        let native =
            self.native.as_ref().filter(|it| !it.is_whole_file() && line.len() <= 1 << 16)?;
        native.read(line).pop()
    }
}

/// If `line` ends the source in `draft`, what follows the marker on that line.
fn separator<'a>(line: &'a str, draft: &Draft) -> Option<&'a str> {
    let indent = sniff::indent(line);
    let rest = line[indent..]
        .strip_prefix("---")
        .or_else(|| line.strip_prefix("...").filter(|_| draft.has_keys))?;
    let is_marker = rest.is_empty() || rest.starts_with([' ', '\t']);
    (is_marker && indent <= draft.indent.unwrap_or(indent)).then_some(rest)
}

impl<N: Native> Iterator for Splitter<'_, N> {
    type Item = Source;

    fn next(&mut self) -> Option<Source> {
        let line = self.lines.as_ref().map_or(0, |lines| lines.number) + 1;
        let source = match self.next_source() {
            Ok(None) if !self.has_yielded => Some(failure(
                1,
                Error::new("there is no board: the input is empty, or only comments"),
            )),
            Ok(source) => source,
            Err(error) => Some(failure(line, Error::new(format!("cannot read: {error}")))),
        };
        self.has_yielded = true;
        source
    }
}
