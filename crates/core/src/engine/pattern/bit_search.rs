//! Fills a token database, a whole set of orders at a time.

use crate::engine::limits::{Buffer, Control, Limit};
use crate::engine::space::NONE;

/// A link is the next layout, above so many bits for a row of `orders_after`. Row 0 keeps the order.
pub(super) const ROW_BITS: u32 = 6;

/// The breadth-first search of all orders of all layouts, from the first of the first.
pub(super) struct BitSearch<'a> {
    pub(super) links: &'a [u32],
    pub(super) labels: usize,
    pub(super) orders_after: &'a [u16],
    pub(super) order_bits: u32,
}

impl BitSearch<'_> {
    pub(super) fn run(&self, orders: usize, control: &Control) -> Result<Buffer<u8>, Limit> {
        let (layouts, words) = (self.links.len() / self.labels, orders.div_ceil(64));
        let mut distances = Buffer::filled(layouts << self.order_bits, u8::MAX, control)?;
        let bit_sets = || Buffer::filled(layouts * words, 0_u64, control);
        let (mut seen, mut layer, mut next) = (bit_sets()?, bit_sets()?, bit_sets()?);
        let mut fresh: Vec<u16> = Vec::with_capacity(orders);
        layer[0] = 1;
        for distance in 0..u8::MAX {
            let mut is_over = true;
            for (at, (new, seen)) in layer.chunks_mut(words).zip(seen.chunks_mut(words)).enumerate()
            {
                control.check_at(at)?;
                fresh.clear();
                for (first, (new, seen)) in (0..).step_by(64).zip(new.iter_mut().zip(seen)) {
                    (*new, *seen) = (*new & !*seen, *new | *seen);
                    let mut bits = *new;
                    fresh.extend((0..bits.count_ones()).map(|_| {
                        let lowest = bits.trailing_zeros() as u16;
                        bits &= bits - 1;
                        first + lowest
                    }));
                }
                if !fresh.is_empty() {
                    let distances = &mut distances[at << self.order_bits..];
                    fresh.iter().for_each(|&order| distances[usize::from(order)] = distance);
                    self.follow_links(at, new, &fresh, &mut next);
                    new.fill(0);
                    is_over = false;
                }
            }
            if is_over {
                break;
            }
            std::mem::swap(&mut layer, &mut next);
        }
        Ok(distances)
    }

    /// Adds to `next` what some orders of a layout lead to. They come as a bit set and as a list.
    #[inline(always)]
    fn follow_links(&self, layout: usize, set: &[u64], list: &[u16], next: &mut [u64]) {
        let links = &self.links[layout * self.labels..][..self.labels];
        for &link in links.iter().filter(|&&link| link != NONE) {
            let target = &mut next[(link >> ROW_BITS) as usize * set.len()..][..set.len()];
            let row = (link % (1 << ROW_BITS)) as usize;
            if row == 0 {
                target.iter_mut().zip(set).for_each(|(word, more)| *word |= more);
                continue;
            }
            let after = &self.orders_after[row << self.order_bits..];
            for order in list.iter().map(|&order| usize::from(after[usize::from(order)])) {
                target[order / 64] |= 1 << (order % 64);
            }
        }
    }
}
