//! How an online judge sets a puzzle: its rules, its limits, its input and its output.

use std::time::Duration;

use puzzle_grid::{Layout, SpecError};
use puzzle_input::form::{Argument, Cases, Form, Kind};
use puzzle_input::from_yaml;
use serde_json::{Map, Value};

use super::mistake::Mistake;

/// A problem of an online judge. Its name, such as `boj-1600`, then goes wherever a puzzle's does.
#[derive(Clone, Copy, Debug)]
#[must_use]
#[expect(missing_docs, reason = "the method that sets a field describes it")]
pub struct Judge {
    pub id: &'static str,
    pub site: Option<&'static str>,
    pub title: &'static str,
    pub english_title: &'static str,
    pub rules: &'static str,
    pub form: Form,
    pub is_solvable: bool,
    pub spec_keys: &'static str,
    pub layout: Option<&'static Layout>,
    pub letters: [&'static str; 2],
    pub output: &'static str,
    pub unsolvable: &'static str,
    pub limits: Option<(Duration, u64)>,
    pub has_extra_time: bool,
    pub least_cells: usize,
    pub example: [&'static str; 2],
    pub edge_cases: &'static [&'static str],
    pub mistakes: &'static [Mistake],
}

impl Judge {
    /// The one of the [`spec_keys`](Self::spec_keys) that caps the cost. `puzzle stress` also makes
    /// boards that lie beyond the cap.
    pub const CAP_KEY: &str = "max_moves";

    /// A problem whose solution is a function `solution(board)`, with the least and the most cells
    /// that a side may have. A board of digits is a list of lists of numbers, and any other is a
    /// list of strings.
    pub const fn function(id: &'static str, least_side: usize, most_side: usize) -> Self {
        let mut judge = Self::program(id, least_side, most_side).input("solution(board)");
        judge.form.is_function = true;
        judge
    }

    /// A problem whose solution is a whole program. It reads a line `ROWS COLS`, then the rows.
    pub const fn program(id: &'static str, least_side: usize, most_side: usize) -> Self {
        Self {
            id,
            site: None,
            title: "",
            english_title: "",
            rules: "",
            form: Form::new("ROWS COLS\nBOARD", least_side, most_side),
            is_solvable: false,
            spec_keys: "",
            layout: None,
            letters: ["", ""],
            output: "{answer}",
            unsolvable: "-1",
            limits: None,
            has_extra_time: true,
            least_cells: 1,
            example: ["", ""],
            edge_cases: &[],
            mistakes: &[],
        }
    }

    /// The first word of its name, such as `boj`. By default that is the puzzle's name.
    pub const fn site(self, site: &'static str) -> Self {
        Self { site: Some(site), ..self }
    }

    /// Its title at the judge.
    pub const fn title(self, title: &'static str) -> Self {
        Self { title, ..self }
    }

    /// The English for a title in another language.
    pub const fn in_english(self, english_title: &'static str) -> Self {
        Self { english_title, ..self }
    }

    /// Its rules in words, where the puzzle's own would not do.
    pub const fn rules(self, rules: &'static str) -> Self {
        Self { rules, ..self }
    }

    /// Its boards have as many rows as columns.
    pub const fn square(mut self) -> Self {
        self.form.is_square = true;
        self
    }

    /// All its boards have this size, which its input need not give.
    pub const fn size(mut self, rows: usize, cols: usize) -> Self {
        self.form.size = Some((rows, cols));
        self
    }

    /// Its boards have at least so many cells.
    pub const fn least_cells(self, least_cells: usize) -> Self {
        Self { least_cells, ..self }
    }

    /// It promises a solution. Without this, the answer to an unsolvable board is -1.
    pub const fn solvable(self) -> Self {
        Self { is_solvable: true, ..self }
    }

    /// Its rules are those of a spec with these keys, written as in `wall: 0, metric: cells`.
    pub const fn spec_keys(self, spec_keys: &'static str) -> Self {
        Self { spec_keys, ..self }
    }

    /// The letters of its boards, where they are not those of the puzzle's layout.
    pub const fn layout(self, layout: &'static Layout) -> Self {
        Self { layout: Some(layout), ..self }
    }

    /// Each of its `own` letters means the one at the same place in the `puzzle`'s. All are ASCII.
    pub const fn letters(self, own: &'static str, puzzle: &'static str) -> Self {
        assert!(own.is_ascii() && puzzle.is_ascii() && own.len() == puzzle.len());
        Self { letters: [own, puzzle], ..self }
    }

    /// The form of its input.
    ///
    /// - For a program, its lines. Their words are `ROWS`, `COLS`, `N` for the side of a square, any
    ///   [`number`](Self::number) or [`cell`](Self::cell), and `BOARD` on a line of its own. Without
    ///   `BOARD`, the board is all floor.
    /// - For a function, its signature, as in `shortestPath(grid, k)`. The board comes first.
    pub const fn input(mut self, form: &'static str) -> Self {
        self.form.template = form;
        self
    }

    /// The cells of a row have spaces between them.
    pub const fn spaced(mut self) -> Self {
        self.form.is_spaced = true;
        self
    }

    /// The `word` of its [input](Self::input) is a number in this range, and the value of `key`. An
    /// input has at most four numbers and cells.
    pub const fn number(
        mut self,
        word: &'static str,
        key: &'static str,
        least: u64,
        most: u64,
    ) -> Self {
        self.form.add(Argument { word, key, kind: Kind::Number(least, most) });
        self
    }

    /// The `word` of a program's [input](Self::input) is a row and a column, counted from 0, and the
    /// value of `key`.
    pub const fn cell(mut self, word: &'static str, key: &'static str) -> Self {
        self.form.add(Argument { word, key, kind: Kind::Cell });
        self
    }

    /// Its input has several cases, and opens with how many.
    pub const fn counted_cases(mut self) -> Self {
        self.form.cases = Cases::Counted;
        self
    }

    /// Its input has several cases, and ends with a line of zeros in place of a size.
    pub const fn cases_until_zero(mut self) -> Self {
        self.form.cases = Cases::UntilZero;
        self
    }

    /// The line of output for a case, as in `Case {case}: {answer}`. Cases count from 1.
    pub const fn output(self, output: &'static str) -> Self {
        Self { output, ..self }
    }

    /// Its answer to an unsolvable board, in place of -1.
    pub const fn unsolvable(self, unsolvable: &'static str) -> Self {
        Self { unsolvable, ..self }
    }

    /// The time and the memory that it allows a solution.
    pub const fn limits(self, milliseconds: u64, megabytes: u64) -> Self {
        Self { limits: Some((Duration::from_millis(milliseconds), megabytes)), ..self }
    }

    /// Its time limit is the same for all languages, though its site usually gives some more.
    pub const fn no_extra_time(self) -> Self {
        Self { has_extra_time: false, ..self }
    }

    /// An input of one case, and its output. The [conformance kit](mod@crate::conformance) checks it.
    pub const fn example(self, input: &'static str, output: &'static str) -> Self {
        Self { example: [input, output], ..self }
    }

    /// Inputs that `puzzle stress` should always try, and would seldom make by chance.
    pub const fn edge_cases(self, edge_cases: &'static [&'static str]) -> Self {
        Self { edge_cases, ..self }
    }

    /// The ways in which its solutions are often wrong. Of several that fit, the first is named.
    pub const fn mistakes(self, mistakes: &'static [Mistake]) -> Self {
        Self { mistakes, ..self }
    }

    /// The [`spec_keys`](Self::spec_keys), with their values.
    pub fn fixed_keys(&self) -> Result<Map<String, Value>, SpecError> {
        from_yaml(&format!("{{{}}}", self.spec_keys)).map_err(|error| {
            SpecError::new(format!("the keys of this problem cannot be read: {error}"))
        })
    }

    /// Whether a board of the problem is one of the puzzle, but for a [cap](Self::CAP_KEY).
    pub fn is_plain(&self) -> bool {
        self.letters[0].is_empty()
            && self.form.arguments().count() == 0
            && self.fixed_keys().is_ok_and(|keys| keys.keys().all(|key| key == Self::CAP_KEY))
    }
}
