//! A word as a set, for the tuned searches of the puzzles here. It may change in any release.

/// The places of the bits that are set, from the lowest.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = std::num::NonZero::new(word)?.trailing_zeros();
        word &= word - 1;
        Some(place as usize)
    })
}
