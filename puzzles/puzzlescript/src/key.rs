//! The keys, and how people write them.

use std::fmt;

use puzzle_core::{Direction, notation};

/// A key, which is one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// An arrow key.
    Arrow(Direction),
    /// The key that PuzzleScript has on X and on the space bar.
    Action,
}

impl Key {
    pub(crate) const ALL: [Self; 5] = {
        let [up, right, down, left] = Direction::ALL;
        [Self::Arrow(up), Self::Arrow(right), Self::Arrow(down), Self::Arrow(left), Self::Action]
    };

    /// Its place in [`ALL`](Self::ALL).
    #[inline]
    pub(crate) fn index(self) -> usize {
        match self {
            Self::Arrow(direction) => direction as usize,
            Self::Action => Direction::ALL.len(),
        }
    }

    /// Reads names, or runs of letters such as `RRXU`.
    pub(crate) fn read_all(text: &str) -> Result<Vec<Self>, String> {
        let mut keys = Vec::new();
        for word in notation::words(text) {
            if word.eq_ignore_ascii_case("action") {
                keys.push(Self::Action);
                continue;
            }
            for (place, run) in word.split(['x', 'X']).enumerate() {
                let arrows = notation::path(run).ok_or_else(|| {
                    let word = notation::shown(word);
                    format!("`{word}` is not a key; write `up`, `down`, `left`, `right` and `action`, or U, D, L, R and X")
                })?;
                keys.extend((place > 0).then_some(Self::Action));
                keys.extend(arrows.into_iter().map(Self::Arrow));
            }
        }
        Ok(keys)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Arrow(direction) => direction.fmt(f),
            Self::Action => f.pad("action"),
        }
    }
}
