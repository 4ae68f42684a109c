//! Goes through the matches of a rule with several patterns, in the order in which PuzzleScript applies
//! them. A *tuple* is a position for each pattern. They can be too many to list.

use std::ops::Range;

use puzzle_core::Direction;

use super::matching::Marks;
use super::program::{Program, Rule};

#[derive(Default)]
pub(super) struct Tuples {
    /// The tuple in hand.
    pub(super) positions: Vec<u32>,
    pub(super) rows: Vec<Row>,
    /// The positions of the first pattern of each row.
    starts: Vec<u32>,
}

/// A pair of brackets.
pub(super) struct Row {
    pub(super) patterns: Range<usize>,
    /// Its part of the `starts`, and the one in hand.
    starts: Range<usize>,
    start: usize,
}

/// A rule, and where its patterns are.
pub(super) struct Found<'a> {
    pub(super) program: &'a Program,
    pub(super) rule: &'a Rule,
    pub(super) marks: &'a Marks,
}

impl Tuples {
    /// Goes to the first tuple. Returns whether there is one.
    pub(super) fn begin(&mut self, found: &Found<'_>) -> bool {
        let Found { program, rule, marks } = *found;
        self.positions.resize(rule.patterns.len(), 0);
        self.rows.clear();
        self.starts.clear();
        let mut first = 0;
        for patterns in rule.patterns.chunk_by(|_, next| next.follows_gap) {
            let start = self.starts.len();
            marks.list(first, !rule.direction.is_vertical(), program, &mut self.starts);
            let (patterns, starts) = (first..first + patterns.len(), start..self.starts.len());
            first = patterns.end;
            self.rows.push(Row { patterns, starts, start });
            if !self.start_from(self.rows.len() - 1, start, found) {
                return false;
            }
        }
        true
    }

    /// Goes to the next tuple that differs in the row `least` or a later one. The first row varies
    /// fastest. Returns whether there is such a tuple.
    pub(super) fn advance(&mut self, least: usize, found: &Found<'_>) -> bool {
        let Some(turned) = (least..self.rows.len()).find(|&row| self.advance_row(row, found))
        else {
            return false;
        };
        (0..turned).all(|row| self.start_from(row, self.rows[row].starts.start, found))
    }

    /// Widens the last gap that can be widened, or else takes the next start.
    fn advance_row(&mut self, row: usize, found: &Found<'_>) -> bool {
        let Row { patterns: Range { start: first, end }, start, .. } = self.rows[row];
        (first + 1..end).rev().any(|pattern| {
            let further =
                self.positions[pattern].abs_diff(self.positions[pattern - 1]) as usize + 1;
            self.place(pattern..end, further, found)
        }) || self.start_from(row, start + 1, found)
    }

    /// Takes the first match of a row, from one of the `starts` on.
    fn start_from(&mut self, row: usize, start: usize, found: &Found<'_>) -> bool {
        let (patterns, end) = (self.rows[row].patterns.clone(), self.rows[row].starts.end);
        (start..end).any(|start| {
            (self.rows[row].start, self.positions[patterns.start]) = (start, self.starts[start]);
            self.place(patterns.start + 1..patterns.end, 0, found)
        })
    }

    /// Puts each of some patterns as near as can be after the one before it. The number of the first
    /// one's position must differ from that by the `least` distance or more.
    fn place(&mut self, patterns: Range<usize>, mut least: usize, found: &Found<'_>) -> bool {
        let Found { program, rule, marks } = *found;
        let (stride, is_backward) = (
            program.stride(rule.direction),
            matches!(rule.direction, Direction::Up | Direction::Left),
        );
        for pattern in patterns {
            let last = self.positions[pattern - 1] as usize;
            let (along, side) = match rule.direction.is_vertical() {
                true => (last % program.rows, program.rows),
                false => (last / program.rows, program.cols),
            };
            let (nearest, end) = match is_backward {
                true => (rule.patterns[pattern].length, along + 1),
                false => (rule.patterns[pattern - 1].length, side - along),
            };
            let steps = nearest.max(std::mem::take(&mut least).div_ceil(stride))..end;
            let mut positions = steps
                .map(|step| if is_backward { last - step * stride } else { last + step * stride });
            match positions.find(|&position| marks.has(pattern, position, program)) {
                Some(position) => self.positions[pattern] = position as u32,
                None => return false,
            }
        }
        true
    }
}
