//! Finds where the patterns of a rule match, 64 positions at a time.

use puzzle_core::bits::ones;

use super::board::Board;
use super::program::{Pattern, Program, Test};

impl Test {
    /// Whether it holds at each of 64 positions, from `position` on.
    #[inline(always)]
    fn holds(&self, board: &Board, position: usize) -> u64 {
        board.window(self.bit as usize + position) ^ u64::from(self.is_negated).wrapping_neg()
    }
}

impl Pattern {
    /// At which of some positions it matches, and how many tests it took to find that out.
    #[inline(always)]
    fn matches(&self, board: &Board, first: usize, mut positions: u64) -> (u64, usize) {
        let mut clause = 0;
        for (place, test) in self.tests.iter().enumerate() {
            clause |= test.holds(board, first);
            if test.ends_clause {
                positions &= std::mem::take(&mut clause);
                if positions == 0 {
                    return (0, place + 1);
                }
            }
        }
        (positions, self.tests.len())
    }

    #[inline]
    pub(super) fn matches_at(&self, board: &Board, position: u32) -> bool {
        self.matches(board, position as usize, 1).0 != 0
    }

    /// Marks all its positions. If it has none, the error is the tests that ruled them all out.
    #[inline(always)]
    fn scan(&self, board: &Board, marks: &mut [u64]) -> Result<(), &[Test]> {
        let (mut any, mut most_tests) = (0, 0);
        for (word, marks) in marks.iter_mut().enumerate() {
            let tests;
            (*marks, tests) = self.matches(board, word * 64, u64::MAX);
            (any, most_tests) = (any | *marks, most_tests.max(tests));
        }
        if any == 0 { Err(&self.tests[..most_tests]) } else { Ok(()) }
    }

    /// Those of some matches, from position `first` on, at which it would change something.
    #[inline(always)]
    fn effective(&self, board: &Board, first: usize, matches: u64) -> u64 {
        match &self.has_effect {
            Some(tests) if matches != 0 => {
                matches & tests.iter().fold(0, |any, test| any | test.holds(board, first))
            }
            _ => matches,
        }
    }
}

/// For each pattern of one rule, a bit for each position at which it matches.
#[derive(Default)]
pub(super) struct Marks(Vec<u64>);

impl Marks {
    /// Looks for the rule with this `number`. Returns whether there is something to do; if not, the rule
    /// sleeps until there may be.
    #[inline(always)]
    pub(super) fn find(&mut self, program: &Program, number: usize, board: &mut Board) -> bool {
        let (rule, words) = (&program.rules[number], program.words);
        let watch = |board: &mut Board, tests: &[Test]| {
            board.agenda.put_to_sleep(number);
            tests.iter().for_each(|test| board.agenda.watch(test.watch, test.event, number));
        };
        if self.0.len() < rule.patterns.len() * words {
            self.0.resize(rule.patterns.len() * words, 0);
        }
        for place in (rule.rarest..rule.patterns.len()).chain(0..rule.rarest) {
            if let Err(tests) =
                rule.patterns[place].scan(board, &mut self.0[place * words..][..words])
            {
                watch(board, tests);
                return false;
            }
        }

        // Matches on single cells do not affect each other, so those that change nothing can go.
        let is_one_cell = matches!(*rule.patterns, [Pattern { length: 1, .. }]);
        let mut effective = 0;
        for (place, pattern) in rule.patterns.iter().enumerate() {
            for (word, marks) in self.0[place * words..][..words].iter_mut().enumerate() {
                let changing = pattern.effective(board, word * 64, *marks);
                effective |= changing;
                if is_one_cell {
                    *marks = changing;
                }
            }
        }
        if effective == 0 {
            board.agenda.put_to_sleep(number);
            for Pattern { tests, has_effect, .. } in &rule.patterns {
                watch(board, tests);
                watch(board, has_effect.as_deref().unwrap_or_default());
            }
        }
        effective != 0
    }

    #[inline]
    pub(super) fn has(&self, pattern: usize, position: usize, program: &Program) -> bool {
        self.0[pattern * program.words + position / 64] >> (position % 64) & 1 == 1
    }

    /// Adds the positions of a pattern to a list, column by column or row by row.
    #[inline(always)]
    pub(super) fn list(
        &self,
        pattern: usize,
        is_by_rows: bool,
        program: &Program,
        list: &mut Vec<u32>,
    ) {
        let start = list.len();
        for (word, &marks) in self.0[pattern * program.words..][..program.words].iter().enumerate()
        {
            ones(marks).for_each(|bit| list.push((word * 64 + bit) as u32));
        }
        if is_by_rows && list.len() > start + 1 {
            sort_by_rows(&mut list[start..], program.rows as u32);
        }
    }
}

/// A side has fewer than 2^16 cells.
fn sort_by_rows(positions: &mut [u32], rows: u32) {
    positions.iter_mut().for_each(|cell| *cell = ((*cell % rows) << 16) | (*cell / rows));
    positions.sort_unstable();
    positions.iter_mut().for_each(|key| *key = (*key & 0xffff) * rows + (*key >> 16));
}
