//! Reads a program's standard input, one case at a time.

use std::ops::Range;

use super::{Cases, Form, Kind, Word, number, refuse_long_cells, words};
use crate::bare::Answers;
use crate::board::{Alphabet, is_digits, pitch, range_of};
use crate::lines::Lines;
use crate::wording::counted;
use crate::{Error, Level, MAX_SIDE, MAX_SPEC_BYTES, sniff};

/// How far the inputs have been read. A text may have several, with headings and answers.
pub(crate) struct Program {
    form: Form,
    alphabet: Alphabet,
    /// The cases of this input that have been read, and how many there are once that is known.
    done: u64,
    total: Option<u64>,
    pub(crate) has_ended: bool,
}

/// The lines of one case.
pub(crate) struct Case {
    pub(crate) text: String,
    pub(crate) first_line: usize,
    pub(crate) level: Level,
}

impl Program {
    pub(crate) fn new(form: Form, alphabet: Alphabet) -> Self {
        Self { form, alphabet, done: 0, total: None, has_ended: false }
    }

    /// The next cases, the last of which may be a fault. A fault in a row leaves the later cases
    /// readable. Those of a small input come together, since their answers may follow it.
    pub(crate) fn next_cases(&mut self, lines: &mut Lines<'_>) -> Vec<Case> {
        let (form, mut cases, mut bytes) = (self.form, Vec::new(), 0);
        while !self.has_ended && bytes < 1 << 16 {
            let (text, first_line, level) = (String::new(), lines.number + 1, Level::at(0));
            let case = Case { text, first_line, level };
            let mut reader = CaseReader { form: &form, lines, case, last: 0..0 };
            let (mut answers, before) = (Answers::new(form.unsolvable), self.done);
            let ends_input = self.read_case(&mut reader, &mut answers);
            if let Err(error) = &ends_input {
                reader.case.level.refuse(error.clone());
                self.has_ended = true;
            }
            bytes += reader.case.text.len();
            cases.extend((self.done > before || ends_input.is_err()).then_some(reader.case));
            if ends_input == Ok(true) {
                if cases.len() as u64 == std::mem::take(&mut self.done) {
                    answers
                        .give_to(&mut Vec::from_iter(cases.iter_mut().map(|case| &mut case.level)));
                }
                break;
            }
        }
        cases
    }

    /// Reads a case, if the input has one more. Returns whether the input has ended.
    fn read_case(
        &mut self,
        reader: &mut CaseReader<'_, '_>,
        answers: &mut Answers,
    ) -> Result<bool, Error> {
        if self.done == 0 {
            reader.skip_headings()?;
            self.total = match self.form.cases {
                Cases::One => Some(1),
                Cases::UntilZero => None,
                Cases::Counted => {
                    let line = reader.line("the number of cases")?;
                    let (at, word) = reader.fields(line, 1, "the number of cases")?[0];
                    Some(number(word, at, "the number of cases")?)
                }
            };
        }
        let has_case = self.total != Some(0) && reader.case(self)?;
        self.done += u64::from(has_case);
        if self.done == 0 {
            return Err(Error::at(reader.last.start, "the input has no case"));
        } else if has_case && Some(self.done) != self.total {
            return Ok(false);
        }
        self.has_ended = !reader.read_below(answers, self.done as usize)?;
        Ok(true)
    }
}

struct CaseReader<'a, 'b> {
    form: &'a Form,
    lines: &'a mut Lines<'b>,
    case: Case,
    /// The last line that was read and is not blank.
    last: Range<usize>,
}

impl CaseReader<'_, '_> {
    /// The next line that is not blank, without the spaces around it.
    fn next_line(&mut self) -> Result<Option<Range<usize>>, Error> {
        while let Some(line) = self.lines.read()? {
            let (start, text) = (self.case.text.len(), &mut self.case.text);
            if start + line.len() > MAX_SPEC_BYTES {
                let message = format!("a case has at most {} MiB", MAX_SPEC_BYTES >> 20);
                return Err(Error::at(self.last.end, message));
            }
            text.extend([line.as_str(), "\n"]);
            if !line.trim().is_empty() && !sniff::is_fence(&line) {
                self.last = range_of(text[start..].trim(), text);
                return Ok(Some(self.last.clone()));
            }
        }
        Ok(None)
    }

    /// The same, where there must be one, for `what`.
    fn line(&mut self, what: &str) -> Result<Range<usize>, Error> {
        let line = self.next_line()?;
        if self.case.text.trim_start().is_empty() {
            // An error is shown on a line that the file has.
            self.case.first_line = self.lines.number.max(1);
            self.case.text.clear();
        }
        line.ok_or_else(|| Error::at(self.last.end, format!("the input ends before {what}")))
    }

    /// Passes the text above an input.
    fn skip_headings(&mut self) -> Result<(), Error> {
        while let Some(line) = self.lines.read()? {
            if !(is_text(&line) || sniff::is_remark(&line) || sniff::is_fence(&line)) {
                self.lines.put_back(line);
                break;
            }
            self.case.first_line += 1;
        }
        Ok(())
    }

    /// Reads the text and the answers under an input of so many cases. Returns whether another follows.
    fn read_below(&mut self, answers: &mut Answers, cases: usize) -> Result<bool, Error> {
        let first = self.form.template.lines().next().unwrap_or_default();
        let count = match (self.form.cases, first) {
            (Cases::Counted, _) => 1,
            (_, "BOARD") => self.form.size.map_or(0, |(_, cols)| cols),
            _ => first.split(' ').count(),
        };
        let (end, row) = (self.lines.number, self.case.text[self.last.clone()].to_owned());
        let shape = |line: &str| (line.len(), line.contains(' '), line.contains(char::is_numeric));
        while let Some(range) = self.next_line()? {
            let line = self.case.text[range.clone()].to_owned();
            let is_adjacent = self.lines.number == end + 1;
            let numbers = line.split_whitespace().map(is_digits);
            let mut opens_input = numbers.eq(std::iter::repeat_n(true, count));
            // A lone number is an answer, unless more numbers follow it.
            if opens_input && count == 1 {
                let next = self.lines.read()?;
                opens_input = !answers.awaits(cases)
                    && next.iter().any(|word| word.starts_with(char::is_numeric));
                next.into_iter().for_each(|next| self.lines.put_back(next));
            }
            // Right under the last row, a line may be one row or case too many.
            let is_like_row =
                shape(&line) == shape(&row) && line != self.form.unsolvable && !line.contains(':');
            let is_extra = is_adjacent
                && if opens_input { count == 1 || first == "BOARD" } else { is_like_row };
            if opens_input && !is_extra {
                self.lines.put_back(line);
                return Ok(true);
            } else if is_extra || !(answers.read(&line, range.start) || is_text(&line)) {
                let what = if self.form.has_several_cases() { "case" } else { "row" };
                let message = format!("the input goes on after its last {what}");
                let help = "correct the numbers above it, or remove this line";
                return Err(Error::at(range.start, message).help(help));
            }
        }
        Ok(false)
    }

    /// The words of a line that must have `count` numbers, for `what`.
    fn fields(&self, line: Range<usize>, count: usize, what: &str) -> Result<Vec<Word<'_>>, Error> {
        let fields = words(&self.case.text, line.clone(), char::is_whitespace);
        if fields.len() == count {
            return Ok(fields);
        }
        let message = format!("this line must be {what}, which is {}", counted(count, "number"));
        let error = Error::at(fields.get(count).map_or(line.start, |extra| extra.0), message);
        Err(error.help("give the judge's whole input, or name the puzzle in place of the problem"))
    }

    /// Reads the next case. Returns whether there is one.
    fn case(&mut self, program: &Program) -> Result<bool, Error> {
        let (mut size, mut size_at) = (self.form.size.unwrap_or((0, 0)), 0);
        for (index, template) in self.form.template.lines().enumerate() {
            if template == "BOARD" {
                self.rows(size, &program.alphabet)?;
                continue;
            }
            let line = self.line(&match (index, self.form.cases, program.total) {
                (0, Cases::UntilZero, _) => "its last line, `0`".to_owned(),
                (0, Cases::Counted, Some(total)) => format!("case {} of {total}", program.done + 1),
                _ => format!("the line `{template}`"),
            })?;
            let is_zero = |word: &str| word == "0";
            if index == 0 {
                self.case.level = Level::at(line.start);
                let mut words = self.case.text[line.clone()].split_whitespace();
                if self.form.cases == Cases::UntilZero && words.all(is_zero) {
                    return Ok(false);
                }
            }
            let before = size;
            self.numbers(line.clone(), template, &mut size)?;
            size_at = if size == before { size_at } else { line.start };
        }
        if !self.form.template.contains("BOARD") {
            let row = String::from(self.form.blank).repeat(size.1);
            self.case.level.set_value("board", size_at, vec![row; size.0].into());
        }
        self.form.check_size(size, size_at, &mut self.case.level);
        Ok(true)
    }

    fn numbers(
        &mut self,
        line: Range<usize>,
        template: &str,
        size: &mut (usize, usize),
    ) -> Result<(), Error> {
        let argument = |word: &str| self.form.argument(word).copied();
        let is_cell = |word: &&str| {
            argument(word).is_some_and(|argument| matches!(argument.kind, Kind::Cell))
        };
        let count = template.split(' ').count() + template.split(' ').filter(is_cell).count();
        let fields = self.fields(line, count, &format!("`{template}`"))?;
        let mut fields =
            Vec::from_iter(fields.iter().map(|field| (field.0, field.1.to_owned()))).into_iter();
        for word in template.split(' ') {
            let mut next = || {
                let (at, text) = fields.next().unwrap_or_default();
                number(&text, at, word).map(|number| (at, number))
            };
            let (at, value) = next()?;
            match (argument(word), usize::try_from(value)) {
                (Some(cell), _) if is_cell(&word) => {
                    self.case.level.set_value(cell.key, at, [value, next()?.1].into());
                }
                (Some(argument), _) => argument.set(value, at, &mut self.case.level),
                (None, Ok(side @ 1..=MAX_SIDE)) => {
                    size.0 = if word == "COLS" { size.0 } else { side };
                    size.1 = if word == "ROWS" { size.1 } else { side };
                }
                (None, _) => {
                    let error = Error::at(at, format!("{word} is {value}"));
                    return Err(error.help(format!("a side has 1 to {MAX_SIDE} cells")));
                }
            }
        }
        Ok(())
    }

    fn rows(&mut self, (rows, cols): (usize, usize), alphabet: &Alphabet) -> Result<(), Error> {
        let (mut lines, step) = (Vec::with_capacity(rows), 1 + usize::from(self.form.is_spaced));
        for row in 1..=rows {
            let line = self.line(&format!("row {row} of {rows}"))?;
            let bytes = self.case.text[line.clone()].as_bytes();
            let is_sound =
                pitch(bytes, alphabet) == Some(step) && bytes.len().div_ceil(step) == cols;
            if !(is_sound && (step == 1 || bytes[1] == b' ')) {
                let checked = check_row(self.form, &self.case.text, line.clone(), cols);
                checked.unwrap_or_else(|error| self.case.level.refuse(error));
            }
            lines.push(line);
        }
        self.case.level.add_rows("board", lines);
        Ok(())
    }
}

/// Whether a line around an input is a heading or prose.
fn is_text(line: &str) -> bool {
    sniff::has_word(line) || !line.is_ascii() || line == "---"
}

/// Checks the width of a row, and the spaces in it. The letters are the puzzle's business.
fn check_row(form: &Form, text: &str, line: Range<usize>, cols: usize) -> Result<(), Error> {
    let row = &text[line.clone()];
    let (width, extra) = if form.is_spaced {
        let cells = words(text, line.clone(), char::is_whitespace);
        refuse_long_cells(&cells, "this judge puts a space between two cells")?;
        (cells.len(), cells.get(cols).map(|cell| cell.0))
    } else if let Some(gap) = row.find(|c: char| c.is_whitespace() || ",;".contains(c)) {
        let error = Error::at(line.start + gap, "this row has a gap in it");
        return Err(error.help("this judge puts nothing between two cells"));
    } else {
        (row.chars().count(), row.char_indices().nth(cols).map(|beyond| line.start + beyond.0))
    };
    if width == cols {
        return Ok(());
    }
    let message = format!("this row has {}, and must have {cols}", counted(width, "cell"));
    let error = Error::at(extra.unwrap_or(line.end), message);
    Err(match form.template.lines().find(|line| line.contains("COLS")) {
        Some(header) => error.help(format!("this judge gives the size as `{header}`")),
        None => error,
    })
}
