//! Makes a failing input shorter, and its boards smaller and then emptier.

use std::ops::{ControlFlow, Range};

use puzzle_judge::Case;

/// Says whether an input fails, or breaks off. It is also asked about the candidates that the judge
/// could not set, as `None`, since they too take time to make.
pub(crate) type Test<'a, T> = &'a mut dyn FnMut(Option<&[Case]>) -> ControlFlow<T, bool>;

/// Replaces an input with ever simpler ones that fail, until none is left to try or `fails` breaks off.
pub(crate) fn shrink<T>(input: &mut Vec<Case>, fails: Test<'_, T>) -> ControlFlow<T> {
    for at in (0..input.len()).rev() {
        let fewer = [&input[..at], &input[at + 1..]].concat();
        if !fewer.is_empty() && fails(Some(&fewer))? {
            *input = fewer;
        }
    }
    for at in 0..input.len() {
        let mut shrinker = Shrinker { input, at, fails };
        shrinker.crop()?;
        while (shrinker.lessen()? | shrinker.clear()?) && shrinker.crop()? {}
        shrinker.lessen()?;
    }
    ControlFlow::Continue(())
}

/// Works on one case of an input. Each method returns whether it made that simpler.
struct Shrinker<'a, T> {
    input: &'a mut [Case],
    at: usize,
    fails: Test<'a, T>,
}

impl<T> Shrinker<'_, T> {
    fn case(&self) -> &Case {
        &self.input[self.at]
    }

    /// Keeps a candidate if the input still fails with it.
    fn offer(&mut self, candidate: Option<Case>) -> ControlFlow<T, bool> {
        let Some(candidate) = candidate else {
            return (self.fails)(None);
        };
        let old = std::mem::replace(&mut self.input[self.at], candidate);
        let verdict = (self.fails)(Some(self.input));
        if !matches!(verdict, ControlFlow::Continue(true)) {
            self.input[self.at] = old;
        }
        verdict
    }

    /// Cuts out bands of rows and columns, the widest first.
    fn crop(&mut self) -> ControlFlow<T, bool> {
        let before = self.case().size();
        let mut width = before.longer_side() / 2;
        'widths: while width > 0 {
            for (rows, cols) in cuts(self.case(), width) {
                if self.offer(self.case().without_lines(rows, cols))? {
                    continue 'widths;
                }
            }
            width = if width <= 3 { width - 1 } else { width / 2 };
        }
        ControlFlow::Continue(self.case().size() != before)
    }

    /// Lowers its numbers, and takes sets of pieces away.
    fn lessen(&mut self) -> ControlFlow<T, bool> {
        for less in Vec::from_iter(self.case().with_less()) {
            if self.offer(Some(less))? {
                return self.lessen().map_continue(|_| true);
            }
        }
        ControlFlow::Continue(false)
    }

    /// Removes walls, many at a time and then fewer.
    fn clear(&mut self) -> ControlFlow<T, bool> {
        let before = self.case().walls().len();
        let mut batch = before;
        while batch > 0 {
            let walls = self.case().walls();
            for some in walls.chunks(batch) {
                self.offer(self.case().without_walls(some))?;
            }
            // With one wall gone, another that was needed may no longer be.
            if batch > 1 || self.case().walls().len() == walls.len() {
                batch /= 2;
            }
        }
        ControlFlow::Continue(self.case().walls().len() < before)
    }
}

/// Bands of rows, then of columns, then of both at once, which keeps a square board square.
fn cuts(case: &Case, width: usize) -> Vec<(Range<usize>, Range<usize>)> {
    /// Pairs of bands are many, so on a large board only those near the diagonal are tried.
    const MOST_APART: usize = 16;

    let bands = |side: usize| -> Vec<Range<usize>> {
        (0..side / width).map(|band| side - (band + 1) * width..side - band * width).collect()
    };
    let (rows, cols) = (bands(case.size().rows), bands(case.size().cols));
    let reach = if rows.len().max(cols.len()) <= MOST_APART { MOST_APART } else { 1 };
    let mut cuts: Vec<_> = rows.iter().map(|band| (band.clone(), 0..0)).collect();
    cuts.extend(cols.iter().map(|band| (0..0, band.clone())));
    for (at, row_band) in rows.iter().enumerate() {
        let near = cols.iter().take(at + reach).skip((at + 1).saturating_sub(reach));
        cuts.extend(near.map(|col_band| (row_band.clone(), col_band.clone())));
    }
    cuts
}
