//! Cuts a stream into sources, one for each board.

mod checked;
mod draft;
mod judged;

use std::collections::VecDeque;
use std::io::Read;
use std::sync::Arc;

pub use self::checked::FileCheck;
use self::draft::Draft;
use crate::board::is_digits;
use crate::form::{Form, Program};
use crate::lines::Lines;
use crate::locate::Position;
use crate::source::{Content, Source};
use crate::wording::same_name;
use crate::{Alphabet, COMMON_KEYS, Error, Format, Level, MAX_SPEC_BYTES, bare, sniff, yaml};

/// A longer line is a row of a large board, which a format of one board a line need not look at.
const LONGEST_LINE_LEVEL: usize = 1 << 16;

/// What the splitter knows of a puzzle. By default, nothing.
#[derive(Default)]
pub struct Native {
    /// The keys of its specs, besides the common ones.
    pub keys: Option<&'static [&'static str]>,
    /// What the cells of its boards may be, if it has boards.
    pub alphabet: Option<Alphabet>,
    /// The form of a judge's input, if it is a judge's problem.
    pub form: Option<Form>,
    /// Its own text format.
    pub format: Option<Format>,
    /// Its check that the boards with no keys are meant alike, and the key that settles a doubt.
    pub file_check: Option<(&'static str, FileCheck)>,
}

impl Native {
    fn has_key(&self, key: &str) -> bool {
        self.keys.unwrap_or_default().iter().chain(COMMON_KEYS).any(|known| same_name(known, key))
    }
}

/// The boards of a stream, in order. It yields at least one source: an input with no board, or one
/// that cannot be read, is a source that is an error.
pub struct Splitter<'a> {
    lines: Lines<'a>,
    native: Native,
    file: Arc<str>,
    ready: VecDeque<Source>,
    /// Sources that were read ahead for the check of a whole file.
    checked: VecDeque<Source>,
    has_started: bool,
    has_ended: bool,
    /// Whether a Markdown code block is open, once there has been one. Around them all is prose.
    fence: Option<bool>,
    /// Whether boards have been coming one a line, so that a stray line is a board of its own.
    one_a_line: bool,
    /// The reader of a judge's input to a program, if that is what this is.
    program: Option<Program>,
}

impl<'a> Splitter<'a> {
    /// Cuts up `input`, which errors call `file`, and which is for the puzzle `native`.
    pub fn new(input: Box<dyn Read + Send + 'a>, file: &str, native: Native) -> Self {
        Self {
            lines: Lines::new(input),
            native,
            file: file.into(),
            ready: VecDeque::new(),
            checked: VecDeque::new(),
            has_started: false,
            has_ended: false,
            fence: None,
            one_a_line: false,
            program: None,
        }
    }

    fn add(
        &mut self,
        text: String,
        first_line: usize,
        contents: impl IntoIterator<Item = Content>,
    ) {
        let (text, mut position) = (Arc::new(text), Position::start_of(first_line));
        for content in contents {
            let source = Source::new(Arc::clone(&self.file), Arc::clone(&text), position, content);
            position = source.start;
            self.ready.push_back(source);
        }
    }

    fn add_levels(&mut self, text: String, first_line: usize, levels: Vec<Level>) {
        self.add(text, first_line, levels.into_iter().map(|level| Content::Level(Box::new(level))));
    }

    fn fail(&mut self, line: usize, error: Error) {
        self.add_levels(String::new(), line, vec![Level::failure(0, error)]);
    }

    fn finish(&mut self, mut draft: Draft) {
        if draft.is_too_long {
            let help =
                "if this is a batch, put a line `---` between its specs, or write JSON Lines";
            let error = Error::new(format!("a spec has at most {} MiB", MAX_SPEC_BYTES >> 20));
            return self.fail(draft.first_line, error.help(help));
        } else if !draft.text.is_ascii() {
            draft.text = draft.text.split_inclusive('\n').map(sniff::undo_typography).collect();
        }
        let (is_spec, Draft { text, first_line, .. }) = (draft.is_spec(), draft);
        if sniff::starts_object(&text) {
            return self.add(text, first_line, [Content::Json]);
        }
        let start = sniff::after_remarks(&text);
        if sniff::starts_list(&text[start..]) {
            let levels = yaml::parse_list(&text, start);
            return self.add_levels(text, first_line, levels);
        } else if is_spec {
            return self.add(text, first_line, [Content::Yaml]);
        } else if (is_digits(text.trim()) || text.trim() == "-1")
            && bare::is_stated(&text)
            && let Some(Source { content: Content::Level(board), .. }) = self.ready.back_mut()
        {
            return board.set_text("expect", text.trim().to_owned());
        }
        let mut levels = match self.native.format {
            Some(Format::Mixed(_, read)) => read(&text),
            _ => Vec::new(),
        };
        if let Some(alphabet) = self.native.alphabet.as_ref().filter(|_| levels.is_empty()) {
            levels = bare::levels(&text, alphabet, self.native.keys.unwrap_or_default());
        }
        match levels.is_empty() {
            true => self.add(text, first_line, [Content::Bare]),
            false => self.add_levels(text, first_line, levels),
        }
    }

    /// Reads the input as a file of levels, unless it shows itself to hold specs.
    fn read_level_file(&mut self, read: fn(&str) -> Vec<Level>) -> Result<(), Error> {
        let mut draft = Draft::default();
        while let Some(line) = self.lines.read()? {
            let has_specs = sniff::shows_specs(&line, &draft.text);
            draft.push(line, self.lines.number);
            if draft.is_too_long {
                self.has_ended = true;
                self.finish(draft);
                return Ok(());
            } else if has_specs {
                self.lines.rewind(draft.text);
                return Ok(());
            }
        }
        let levels = read(&draft.text);
        if levels.is_empty() {
            self.lines.rewind(draft.text);
        } else {
            self.add_levels(draft.text, 1, levels);
        }
        Ok(())
    }

    /// Reads lines up to the end of the next source.
    fn cut(&mut self) -> Result<(), Error> {
        let (mut draft, keys) = (Draft::default(), self.native.keys);
        self.has_ended = loop {
            let Some(line) = self.lines.read()? else { break true };
            let (is_first, number) = (draft.indent.is_none(), self.lines.number);
            if draft.is_settled() && !line.trim_start().starts_with(['-', '.', '{', '`', '~']) {
                draft.push(line, number);
            } else if sniff::is_fence(&line) {
                let opens = *self.fence.insert(self.fence != Some(true));
                if draft.has_content() && (!opens || draft.is_spec()) {
                    break false;
                }
                draft = Draft::default();
            } else if self.fence == Some(false) {
            } else if let Some(rest) = draft.separator(&line) {
                self.one_a_line = false;
                if !rest.trim().is_empty() {
                    self.lines.put_back(format!("    {}", rest.trim_start()));
                }
                if draft.has_content() {
                    break false;
                }
                draft = Draft::default();
            } else if let Some(mut level) = self.line_level(&line, &draft) {
                if draft.has_content() && draft.title().is_none() {
                    self.lines.put_back(line);
                    break false;
                } else if let Some(title) =
                    draft.title().filter(|_| level.parsed.spec.get("name").is_none())
                {
                    level.set_text("name", title.to_owned());
                }
                self.one_a_line = true;
                self.add_levels(line, number, vec![level]);
                return Ok(());
            } else if line.starts_with('{')
                && draft.has_content()
                && sniff::starts_object(&line)
                && !draft.is_open_list()
            {
                self.lines.put_back(line);
                break false;
            } else {
                draft.take_in(line, number, keys);
                let is_whole =
                    draft.braces.is_some_and(|open| open <= 0) && sniff::starts_object(&draft.text);
                let is_stray = self.one_a_line && draft.indent.is_some() && draft.braces.is_none();
                self.one_a_line |= is_whole && is_first;
                if is_whole || (is_stray && !draft.is_spec() && draft.title().is_none()) {
                    break false;
                }
            }
        };
        if draft.has_content() || draft.is_too_long {
            self.finish(draft);
        }
        Ok(())
    }

    /// The board that `line` is, if the puzzle has one a line and this is no part of a spec.
    fn line_level(&self, line: &str, draft: &Draft) -> Option<Level> {
        let Some(Format::Mixed(read, _)) = self.native.format else { return None };
        let has_key = sniff::key(line).is_some_and(|key| self.native.has_key(key));
        let is_in_spec = draft.has_own_key || draft.braces.is_some() || has_key;
        let is_other = is_in_spec || line.starts_with('{') || line.len() > LONGEST_LINE_LEVEL;
        if is_other { None } else { read(line) }
    }

    fn fill(&mut self) -> Result<(), Error> {
        let is_first = !std::mem::replace(&mut self.has_started, true);
        if is_first && let Some(Format::File(read)) = self.native.format {
            self.read_level_file(read)?;
        } else if let Some(form) = self.native.form.filter(|_| is_first) {
            self.begin_judged(form)?;
        }
        // The code block after a board may be its answer.
        while !self.has_ended && self.ready.len() <= usize::from(self.fence.is_some()) {
            if self.program.is_some() { self.cut_cases() } else { self.cut()? }
        }
        if is_first && self.ready.is_empty() {
            self.fail(1, Error::new("there is no board: the input is empty, or only comments"));
        }
        Ok(())
    }

    fn next_unchecked(&mut self) -> Option<Source> {
        if let Err(error) = self.fill() {
            self.has_ended = true;
            self.fail(self.lines.number + 1, error);
        }
        self.ready.pop_front()
    }
}

impl Iterator for Splitter<'_> {
    type Item = Source;

    fn next(&mut self) -> Option<Source> {
        let Some((key, check)) = self.native.file_check else { return self.next_unchecked() };
        if self.checked.is_empty() {
            self.check_ahead(key, check);
        }
        self.checked.pop_front()
    }
}
