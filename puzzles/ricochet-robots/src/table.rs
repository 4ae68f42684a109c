//! Tables of small distances, worked on a whole row at a time so that the loops vectorise.
//!
//! Sums stop at 255. That only lowers a bound, and so keeps it true.

use puzzle_core::{Control, Limit};

use crate::layout::Spot;
use crate::lines::Lines;

/// One row for each spot, somewhere in a larger table.
pub(crate) struct Rows<'a> {
    pub(crate) bytes: &'a mut [u8],
    pub(crate) width: usize,
    /// The bytes from the start of one row to the start of the next.
    pub(crate) stride: usize,
}

/// Lowers each of `row` to what `other` has there plus `extra`, if that is less.
#[inline]
pub(crate) fn lower(row: &mut [u8], other: &[u8], extra: u8) {
    row.iter_mut().zip(other).for_each(|(own, other)| *own = other.saturating_add(extra).min(*own));
}

/// Lowers each entry above the diagonal of a square to its mirror image, if that is less. `side`
/// is a multiple of 8.
pub(crate) fn fold_onto_upper_half(square: &mut [u8], side: usize) {
    let (eights, stride) = (square.as_chunks_mut::<8>().0, side / 8);
    for (upper, left) in
        (0..stride).flat_map(|upper| (upper..stride).map(move |left| (upper, left)))
    {
        let mut block: [u64; 8] = std::array::from_fn(|row| {
            u64::from_le_bytes(eights[(8 * left + row) * stride + upper])
        });
        // An 8 by 8 block is mirrored by swapping quarters, then their quarters, and then theirs.
        for (size, mask) in
            [(4, 0x0000_0000_ffff_ffff), (2, 0x0000_ffff_0000_ffff), (1, 0x00ff_00ff_00ff_00ff)]
        {
            for row in (0..8).filter(|row| row & size == 0) {
                let difference: u64 = (block[row] >> (8 * size) ^ block[row + size]) & mask;
                block[row] ^= difference << (8 * size);
                block[row + size] ^= difference;
            }
        }
        for (row, mirrored) in block.into_iter().enumerate() {
            lower(&mut eights[(8 * upper + row) * stride + left], &mirrored.to_le_bytes(), 0);
        }
    }
}

impl Rows<'_> {
    #[inline]
    fn row(&mut self, spot: Spot) -> &mut [u8] {
        &mut self.bytes[usize::from(spot) * self.stride..][..self.width]
    }

    /// Lets the robot that the rows stand for slide first, stopping anywhere, for 1 a slide.
    pub(crate) fn allow_free_slides(
        &mut self,
        lines: &Lines<'_>,
        control: &Control,
    ) -> Result<(), Limit> {
        let mut best = vec![u8::MAX; self.width];
        // A line needs another look only if one of its rows has changed since its last.
        let mut changed_at = vec![1_usize; lines.layout.spot_count()];
        let mut looked_at = vec![0_usize; lines.all.len()];
        let (mut clock, mut is_settled) = (1, false);
        while !std::mem::replace(&mut is_settled, true) {
            control.check()?;
            for (line, looked_at) in lines.all.iter().zip(&mut looked_at) {
                let spots = || line.spots.iter().copied().filter(|&spot| lines.can_stand(spot));
                if spots().all(|spot| changed_at[usize::from(spot)] <= *looked_at) {
                    continue;
                }
                clock += 1;
                *looked_at = clock;
                best.fill(u8::MAX);
                spots().for_each(|spot| lower(&mut best, self.row(spot), 1));
                for spot in spots() {
                    let mut gain = 0;
                    for (own, &best) in self.row(spot).iter_mut().zip(&best) {
                        gain |= own.saturating_sub(best);
                        *own = best.min(*own);
                    }
                    if gain != 0 {
                        (changed_at[usize::from(spot)], is_settled) = (clock, false);
                    }
                }
            }
        }
        Ok(())
    }

    /// Lets that robot make one slide that a blocker stops. Each column stands for the spot that
    /// the blocker comes from; `fetch` has its cost for each pair of spots. `rest` is the cost from
    /// where the slide ends.
    pub(crate) fn allow_blocked_slide(
        &mut self,
        lines: &Lines<'_>,
        fetch: &[u8],
        rest: impl Fn(Spot) -> u8,
    ) {
        let mut best = vec![u8::MAX; self.width];
        for line in &lines.all {
            let last = line.spots.len() - 1;
            for is_reversed in [false, true] {
                let spot = |at: usize| line.spots[if is_reversed { last - at } else { at }];
                let mut is_useful = false;
                // The robot slides toward index 0, from anywhere behind its stop.
                for at in 1..last {
                    let (blocker, stop) = (spot(at - 1), spot(at));
                    if rest(stop) < u8::MAX && lines.can_stand(blocker) && lines.can_stand(stop) {
                        if !std::mem::replace(&mut is_useful, true) {
                            best.fill(u8::MAX);
                        }
                        lower(&mut best, &fetch[usize::from(blocker) * self.width..], rest(stop));
                    }
                    if is_useful {
                        lower(self.row(spot(at + 1)), &best, 1);
                    }
                }
            }
        }
    }
}
