//! The names of the first moves of a puzzle that has several starts.

use std::collections::{HashMap, HashSet};

use super::any_puzzle::AnyPuzzle;
use super::values::AnyState;
use crate::engine::Cost;

/// Knows which first moves must say what start they leave from: those whose names lead to different
/// states from different starts.
pub(crate) struct AmbiguousNames(HashSet<String>);

impl AmbiguousNames {
    pub(crate) fn of(puzzle: &dyn AnyPuzzle, starts: &[(AnyState, Cost)]) -> Self {
        let (mut ends, mut ambiguous) = (HashMap::<String, AnyState>::new(), HashSet::new());
        if starts.len() > 1 {
            for (name, next, _) in starts.iter().flat_map(|(start, _)| puzzle.named_moves(start)) {
                if *ends.entry(name.clone()).or_insert_with(|| next.clone()) != next {
                    ambiguous.insert(name);
                }
            }
        }
        Self(ambiguous)
    }

    /// Has the first of some moves name its start, if it must.
    pub(crate) fn name_start(&self, start: usize, names: &mut [String]) {
        if let Some(first) = names.first_mut().filter(|first| self.0.contains(*first)) {
            *first = format!("{}:{first}", start + 1);
        }
    }

    /// The start that a text of moves opens with, if it names one; and the rest of the text.
    pub(crate) fn split<'a>(&self, text: &'a str) -> (Option<usize>, &'a str) {
        let numbered = text.trim_start().split_once(':').and_then(|(number, rest)| {
            let start = number.parse::<usize>().ok()?.checked_sub(1)?;
            // With a space, the number is that of a move in a list.
            (!self.0.is_empty() && !rest.starts_with(' ')).then_some((Some(start), rest))
        });
        numbered.unwrap_or((None, text))
    }
}
