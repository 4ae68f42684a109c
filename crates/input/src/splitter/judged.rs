//! Cuts up the input to a judge's problem, unless it shows itself to hold specs.

use super::{Draft, Splitter};
use crate::form::{self, Form, Program};
use crate::{Alphabet, Error, sniff};

impl Splitter<'_> {
    pub(super) fn begin_judged(&mut self, form: Form) -> Result<(), Error> {
        let mut head = Draft::default();
        let mut first = None;
        while first.is_none()
            && let Some(line) = self.lines.read()?
        {
            first = (!sniff::is_remark(&line) && !sniff::is_fence(&line)).then(|| line.clone());
            head.push(line, self.lines.number);
        }
        let has_specs = first.is_some_and(|line| self.opens_specs(&line));
        if form.is_function && !has_specs {
            while !head.is_too_long
                && let Some(line) = self.lines.read()?
            {
                head.push(line, self.lines.number);
            }
            self.has_ended = true;
        }
        let alphabet = self.native.alphabet.clone().unwrap_or_else(Alphabet::unknown);
        if head.is_too_long {
            self.has_ended = true;
            self.finish(head);
        } else if self.has_ended {
            let text: String =
                head.text.split_inclusive('\n').map(sniff::undo_typography).collect();
            let levels = form::calls(&form, &text, &alphabet);
            self.add_levels(text, 1, levels);
        } else {
            let is_program = !has_specs && !head.text.trim().is_empty();
            self.program = is_program.then(|| Program::new(form, alphabet));
            self.lines.rewind(head.text);
        }
        Ok(())
    }

    fn opens_specs(&self, line: &str) -> bool {
        sniff::key(line).is_some_and(|key| self.native.has_key(key))
            || line.starts_with("---")
            || line.trim() == "{"
            || sniff::starts_object(line)
            || sniff::starts_list(line)
    }

    /// Reads the next cases of a program's input.
    pub(super) fn cut_cases(&mut self) {
        let Some(program) = &mut self.program else { return };
        let cases = program.next_cases(&mut self.lines);
        self.has_ended = program.has_ended;
        for case in cases {
            self.add_levels(case.text, case.first_line, vec![case.level]);
        }
    }
}
