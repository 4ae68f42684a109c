//! Pieces that may change places with each other.

use std::collections::HashMap;
use std::hash::Hash;

/// Knows which pieces are alike, and sorts their places for
/// `Puzzle::canonical`. Four like pieces can stand on the same cells in
/// 24 ways, which are then searched once.
///
/// ```
/// # use puzzle_grid as puzzle_core;
/// let alike = puzzle_core::Alike::by(["tall", "square", "tall"]);
/// assert_eq!(alike.sorted([7, 5, 2]), [2, 5, 7]);
/// ```
#[derive(Clone, Debug)]
pub struct Alike {
    /// For each piece, the last of its kind before it.
    before: Vec<Option<usize>>,
}

impl Alike {
    /// Takes the kind of each piece, such as its shape, in the order of a state. Give a kind of its
    /// own to a piece that has a goal of its own.
    pub fn by<K: Eq + Hash>(kinds: impl IntoIterator<Item = K>) -> Self {
        let mut last: HashMap<K, usize> = HashMap::new();
        let pieces = kinds.into_iter().enumerate();
        Self { before: pieces.map(|(piece, kind)| last.insert(kind, piece)).collect() }
    }

    /// The same places, in rising order among the pieces of each kind. Any beyond the last piece
    /// stay as they are.
    #[inline]
    pub fn sorted<T: Ord, S: AsMut<[T]>>(&self, mut state: S) -> S {
        let places = state.as_mut();
        // Insertion sort, since a move puts only one piece out of order.
        for mut piece in 0..self.before.len().min(places.len()) {
            while let Some(other) =
                self.before[piece].filter(|&other| places[other] > places[piece])
            {
                places.swap(other, piece);
                piece = other;
            }
        }
        state
    }
}
