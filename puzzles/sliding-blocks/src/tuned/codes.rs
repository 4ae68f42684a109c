//! Packs a state. A key is the XOR of the codes of the places that are held.
//!
//! Pieces that are alike have one bit for each place, so their order does not matter. A piece that
//! is the only one of its kind has a field, for the number of its place.

use super::places::Places;

pub(super) struct Codes {
    /// The length of a key.
    pub(super) words: usize,
    /// For each place, a word of the key and some bits of that.
    codes: Vec<(usize, u64)>,
    pub(super) fields: Vec<Field>,
    /// The place that each of the first bits of a key stands for.
    pub(super) bits: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Field {
    pub(super) word: usize,
    pub(super) shift: usize,
    pub(super) mask: u64,
    /// The place that 0 stands for.
    pub(super) first: usize,
}

impl Codes {
    pub(super) fn new(places: &Places) -> Self {
        let (single, alike): (Vec<_>, Vec<_>) =
            places.kinds.iter().partition(|kind| kind.pieces.len() == 1);
        let bits: Vec<usize> = alike.iter().flat_map(|kind| kind.places.clone()).collect();
        let mut codes = vec![(0, 0); places.all.len()];
        bits.iter().enumerate().for_each(|(at, &place)| codes[place] = (at / 64, 1 << (at % 64)));
        let (mut fields, mut used) = (Vec::new(), bits.len());
        for kind in single {
            let width = kind.places.len().max(2).next_power_of_two().ilog2() as usize;
            let at = if used % 64 + width > 64 { used.next_multiple_of(64) } else { used };
            let (word, shift, first) = (at / 64, at % 64, kind.places.start);
            (0..)
                .zip(kind.places.clone())
                .for_each(|(number, place)| codes[place] = (word, number << shift));
            fields.push(Field { word, shift, mask: (1 << width) - 1, first });
            used = at + width;
        }
        Self { words: used.div_ceil(64), codes, fields, bits }
    }

    pub(super) fn key<const WORDS: usize>(
        &self,
        held: impl IntoIterator<Item = usize>,
    ) -> Key<WORDS> {
        let mut key = [0; WORDS];
        held.into_iter().map(|place| self.codes[place]).for_each(|(word, bits)| key[word] ^= bits);
        Key(key)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Key<const WORDS: usize>(pub(super) [u64; WORDS]);

impl<const WORDS: usize> Key<WORDS> {
    /// The lower of two, with no branch: which it is cannot be predicted.
    #[inline(always)]
    pub(super) fn min(self, other: Self) -> Self {
        let pairs = self.0.into_iter().zip(other.0);
        let is_lower = pairs.fold(false, |is_lower, (a, b)| (a < b) | ((a == b) & is_lower));
        Self(std::array::from_fn(|at| {
            std::hint::select_unpredictable(is_lower, self.0[at], other.0[at])
        }))
    }
}

impl<const WORDS: usize> std::ops::BitXor for Key<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] ^ other.0[at]))
    }
}

/// A word at a time is faster than an array's own way.
impl<const WORDS: usize> std::hash::Hash for Key<WORDS> {
    #[inline(always)]
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.0.iter().for_each(|&word| hasher.write_u64(word));
    }
}
