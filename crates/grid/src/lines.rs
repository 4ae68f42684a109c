//! Rows or columns as runs of bits, so that a slide is a bit scan.

/// A bit for each cell, set if it is free. At least one clear bit ends each line, and clear bytes
/// pad the whole, so that any scan can load eight bytes.
#[derive(Clone, Debug)]
pub(crate) struct Lines {
    bytes: Vec<u8>,
    /// The bytes from one line to the next.
    stride: usize,
}

const PADDING: usize = 8;
/// The bits of a loaded word that are sure to be left after it is aligned.
const WINDOW: usize = 56;

impl Lines {
    /// The rows of `free`, which holds 0 or 1 for each cell, `width` to a row.
    pub(crate) fn of_rows(free: &[u8], width: usize) -> Self {
        let mut lines = Self::walled(free.len() / width, width);
        for (line, cells) in lines.iter_mut().zip(free.chunks_exact(width)) {
            let (eights, rest) = cells.as_chunks::<8>();
            for (bits, eight) in line.iter_mut().zip(eights) {
                // The product gathers the low bit of each of eight bytes into its top byte.
                *bits =
                    (u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
            }
            line[eights.len()] = rest.iter().rev().fold(0, |bits, &cell| bits << 1 | cell);
        }
        lines
    }

    /// The columns of the same.
    pub(crate) fn of_columns(free: &[u8], width: usize) -> Self {
        let mut lines = Self::walled(width, free.len() / width);
        let mut band_bits = vec![0_u8; width];
        for (band, cells) in free.chunks(8 * width).enumerate() {
            band_bits.fill(0);
            for row in cells.chunks_exact(width).rev() {
                band_bits.iter_mut().zip(row).for_each(|(bits, &cell)| *bits = *bits << 1 | cell);
            }
            lines.iter_mut().zip(&band_bits).for_each(|(line, &bits)| line[band] = bits);
        }
        lines
    }

    fn walled(count: usize, length: usize) -> Self {
        let stride = length / 8 + 1;
        Self { bytes: vec![0; count * stride + 2 * PADDING], stride }
    }

    fn iter_mut(&mut self) -> impl Iterator<Item = &mut [u8]> {
        self.bytes[PADDING..].chunks_exact_mut(self.stride)
    }

    /// The bits of one line.
    pub(crate) fn line(&self, line: usize) -> &[u8] {
        &self.bytes[PADDING + line * self.stride..][..self.stride]
    }

    /// How many free cells follow cell `at` of a line.
    #[inline(always)]
    pub(crate) fn free_after(&self, line: usize, at: usize) -> usize {
        let byte = PADDING + line * self.stride + at / 8;
        let run = (!self.word(byte) >> 1 >> (at % 8) | 1 << WINDOW).trailing_zeros() as usize;
        if run < WINDOW { run } else { self.far_after(line, at) }
    }

    /// How many free cells come just before cell `at` of a line.
    #[inline(always)]
    pub(crate) fn free_before(&self, line: usize, at: usize) -> usize {
        let byte = PADDING + line * self.stride + at / 8;
        let run =
            (!self.word(byte - 7) << (8 - at % 8) | 1 << (63 - WINDOW)).leading_zeros() as usize;
        if run < WINDOW { run } else { self.far_before(line, at) }
    }

    // Long runs are kept out of line, so that a loop over the four directions unrolls.
    #[cold]
    #[inline(never)]
    fn far_after(&self, line: usize, at: usize) -> usize {
        WINDOW + self.free_after(line, at + WINDOW)
    }

    #[cold]
    #[inline(never)]
    fn far_before(&self, line: usize, at: usize) -> usize {
        WINDOW + self.free_before(line, at - WINDOW)
    }

    #[inline(always)]
    fn word(&self, byte: usize) -> u64 {
        // No board has more bytes, and so the sum below needs no test for overflow.
        let (mut word, byte) = ([0; 8], byte as u32 as usize);
        word.copy_from_slice(&self.bytes[byte..byte + 8]);
        u64::from_le_bytes(word)
    }
}
