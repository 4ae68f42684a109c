//! Makes a failing board smaller, and then emptier.

use std::ops::{ControlFlow, Range};

use puzzle_core::judge::Case;

/// Replaces `case` with ever simpler ones for which `fails` holds, until none is left to try or
/// `fails` breaks off.
pub(crate) fn shrink<T>(
    case: &mut Case,
    mut fails: impl FnMut(&Case) -> ControlFlow<T, bool>,
) -> ControlFlow<T> {
    crop(case, &mut fails)?;
    while clear(case, &mut fails)? && crop(case, &mut fails)? {}
    ControlFlow::Continue(())
}

type Test<'a, T> = &'a mut dyn FnMut(&Case) -> ControlFlow<T, bool>;

/// Cuts out bands of rows and columns, the widest first. Returns whether it cut any.
fn crop<T>(case: &mut Case, fails: Test<'_, T>) -> ControlFlow<T, bool> {
    let before = case.size();
    let mut width = before.longer_side() / 2;
    'widths: while width > 0 {
        for (rows, cols) in cuts(case, width) {
            if let Some(smaller) = case.without_lines(rows, cols)
                && fails(&smaller)?
            {
                *case = smaller;
                continue 'widths;
            }
        }
        width = if width <= 3 { width - 1 } else { width / 2 };
    }
    ControlFlow::Continue(case.size() != before)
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

/// Removes walls, many at a time and then fewer. Returns whether it removed any.
fn clear<T>(case: &mut Case, fails: Test<'_, T>) -> ControlFlow<T, bool> {
    let before = case.walls().len();
    let mut batch = before;
    while batch > 0 {
        let walls = case.walls();
        for some in walls.chunks(batch) {
            if let Some(emptier) = case.without_walls(some)
                && fails(&emptier)?
            {
                *case = emptier;
            }
        }
        // With one wall gone, another that was needed may no longer be.
        if batch > 1 || case.walls().len() == walls.len() {
            batch /= 2;
        }
    }
    ControlFlow::Continue(case.walls().len() < before)
}
