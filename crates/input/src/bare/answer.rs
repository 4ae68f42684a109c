//! Finds the answers that are written under a board.

use crate::board::is_digits;
use crate::{Error, Level};

/// Labels of a right answer, of a wrong one, and of an output that may be either.
const RIGHT: [&str; 6] = ["ans", "expect", "correct", "답", "기대", "기댓"];
const WRONG: [&str; 8] = ["wrong", "incorrect", "my ", "your ", "stdout", "오답", "내 ", "틀린"];
const OUTPUT: [&str; 5] = ["out", "result", "return", "출력", "결과"];

/// How far a number can be trusted. Only those of the best kind count.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Trust {
    Right,
    Output,
    /// It may be the number of a heading, as in `Answer 1`.
    Doubtful,
    Wrong,
}

/// The answers in the lines that it has been given.
#[derive(Default)]
pub(crate) struct Answers {
    /// A judge's word for "no solution".
    unsolvable: &'static str,
    /// What the last line that was no answer says of those below it.
    heading: Option<Trust>,
    /// Each with the byte at which its line starts.
    found: Vec<(Trust, String, usize)>,
}

impl Answers {
    pub(crate) fn new(unsolvable: &'static str) -> Self {
        Self { unsolvable, ..Self::default() }
    }

    /// Takes in a line that starts `at` a byte. Returns whether it gives an answer.
    pub(crate) fn read(&mut self, line: &str, at: usize) -> bool {
        let line = line.trim_matches(|c: char| c.is_whitespace() || ",;|\"*`".contains(c));
        let (label, value) = match line.strip_suffix(self.unsolvable) {
            Some(label) if !self.unsolvable.is_empty() => (label, "-1"),
            _ => {
                let label = line.trim_end_matches(|c: char| c.is_ascii_digit());
                line.split_at(line.strip_suffix("-1").unwrap_or(label).len())
            }
        };
        let is_padded = value.len() > 1 && value.starts_with('0');
        let has_value = value == "-1" || (is_digits(value) && value.len() < 20 && !is_padded);
        let label = label.trim_end_matches([' ', '\t', '*', '`']).to_lowercase();
        let has = |words: &[&str]| words.iter().any(|word| label.contains(word));
        let kinds = [(&WRONG[..], Trust::Wrong), (&RIGHT, Trust::Right), (&OUTPUT, Trust::Output)];
        let own = kinds.into_iter().find(|(words, _)| has(words)).map(|(_, trust)| trust);
        let is_unnamed = !label.contains(char::is_alphanumeric);
        if has_value && (label.is_empty() || label.ends_with([':', '=', '>', '→', '〉'])) {
            let trust = own.or(self.heading).or(is_unnamed.then_some(Trust::Output));
            self.found.extend(trust.map(|trust| (trust, value.to_owned(), at)));
            return trust.is_some();
        } else if has_value && own == Some(Trust::Right) {
            self.found.push((Trust::Doubtful, value.to_owned(), at));
        }
        self.heading = if is_unnamed { self.heading } else { own };
        false
    }

    /// Whether a heading has announced answers, and there are fewer than `count`.
    pub(crate) fn awaits(&self, count: usize) -> bool {
        let found = self.found.iter().filter(|answer| Some(answer.0) == self.heading).take(count);
        self.heading.is_some() && found.count() < count
    }

    /// Makes them the `expect` of these levels, if there is one for each.
    pub(crate) fn give_to(mut self, levels: &mut [&mut Level]) {
        let best =
            self.found.iter().map(|entry| entry.0).min().filter(|&trust| trust != Trust::Wrong);
        self.found.retain(|answer| Some(answer.0) == best);
        if let [level] = levels {
            self.found.dedup_by(|a, b| a.1 == b.1);
            if let Some(&(_, _, at)) = self.found.get(1) {
                let warning = Error::new("two answers differ, so neither is used as `expect`");
                level.warn(at, warning.help("write `answer:` before the right one"));
            }
        }
        if self.found.len() == levels.len() {
            for (level, (_, answer, _)) in levels.iter_mut().zip(self.found) {
                level.set_text("expect", answer);
            }
        }
    }
}

/// Whether `line` gives an answer, whatever is above it.
pub(crate) fn is_stated(line: &str) -> bool {
    // A long row is given up at once.
    line.len() < 100
        && line.contains(|c: char| c.is_ascii_digit())
        && Answers::default().read(line, 0)
}
