//! The few boards that are tried before any random one, because most faults show on one of them.

use puzzle_core::generate::{Generator, Random, Size};
use puzzle_core::input::Reader;
use puzzle_core::sort;

use super::case::Case;
use super::extremes::{Crowd, Pattern};
use super::problem::Problem;

/// A board to be made: its rows, its columns, its walls and its pieces.
type Plan = (usize, usize, Pattern, Crowd);

/// A side that is as long as it may be.
const MOST: usize = usize::MAX;

const SMALL: [Plan; 5] = [
    (1, 9, Pattern::Open, Crowd::Least),
    (9, 1, Pattern::Open, Crowd::Least),
    (7, 9, Pattern::Fence, Crowd::Least),
    (9, 7, Pattern::Fence, Crowd::OneOfEach),
    (8, 8, Pattern::Barrier, Crowd::OneOfEach),
];

/// The cheaper ones come first.
const LARGE: [Plan; 13] = [
    (1, MOST, Pattern::Open, Crowd::Least),
    (MOST, 1, Pattern::Open, Crowd::Least),
    (7, 100, Pattern::Beads, Crowd::Least),
    (40, 40, Pattern::Open, Crowd::Least),
    (40, 40, Pattern::Rings, Crowd::Least),
    (MOST, MOST, Pattern::Open, Crowd::Least),
    (MOST, MOST, Pattern::Serpent, Crowd::Least),
    (MOST, MOST, Pattern::Barrier, Crowd::OneOfEach),
    (MOST, MOST, Pattern::Fence, Crowd::Many),
    (MOST, MOST, Pattern::Sparse, Crowd::OneOfEach),
    (MOST, MOST, Pattern::Beads, Crowd::Least),
    (MOST, MOST, Pattern::Solid, Crowd::Least),
    (MOST, MOST, Pattern::Rings, Crowd::Least),
];

impl Problem {
    /// Small boards, the same in every run: the judge's example and edge cases, the smallest sizes,
    /// boards on which a known mistake shows, and the fewest and the most pieces.
    /// `max_side` is as for [`case`](Self::case).
    pub fn small_probes(&self, max_side: usize) -> impl Iterator<Item = Case> {
        let inputs = self.judge.example[..1].iter().chain(self.judge.edge_cases);
        let given = inputs.flat_map(|input| Reader::new(input.as_bytes(), "", Some(self.plugin)));
        let given = given.filter_map(|document| Some(self.read(&document).ok()?.0));
        let most = self.most_side(max_side);

        let least = self.judge.form.sides.0;
        let mut sizes =
            Vec::from_iter((0..9).map(|at| self.fitted(least + at / 3, least + at % 3, MOST)));
        sizes.retain(|&size| self.layout.check_size(size).is_ok());
        sort::by_key(&mut sizes, |size| size.area());
        let smallest = sizes.into_iter().take(4).flat_map(|Size { rows, cols }| {
            [Pattern::Open, Pattern::Solid].map(|pattern| (rows, cols, pattern, Crowd::Least))
        });
        let cases = given
            .filter(move |case| case.size().longer_side() <= most)
            .chain(self.planned(smallest, max_side))
            .chain(self.telling_cases(max_side))
            .chain(self.planned(SMALL.into_iter(), max_side));
        distinct(cases)
    }

    /// Large boards, the same in every run: the longest and the largest sizes, the longest ways, and
    /// chains of ties. A queue that takes a tie again doubles at each link of such a chain.
    pub fn large_probes(&self, max_side: usize) -> impl Iterator<Item = Case> {
        distinct(self.planned(LARGE.into_iter(), max_side))
    }

    fn planned(
        &self,
        plans: impl Iterator<Item = Plan>,
        max_side: usize,
    ) -> impl Iterator<Item = Case> {
        (0..).zip(plans).filter_map(move |(number, (rows, cols, pattern, crowd))| {
            let (size, random) = (self.fitted(rows, cols, max_side), &mut Random::new(0, number));
            self.layout.check_size(size).ok()?;
            let walls = self.patterned(size, pattern, random);
            let mut board = self.far_apart(walls, crowd, random);
            self.set_extreme_arguments(&mut board, crowd != Crowd::Least);
            self.settle(board, true, random)
        })
    }
}

/// Where a judge allows few sizes, several plans come to one board.
fn distinct(cases: impl Iterator<Item = Case>) -> impl Iterator<Item = Case> {
    let mut seen = Vec::new();
    cases.filter(move |case| {
        let is_new = !seen.contains(&case.board);
        if is_new {
            seen.push(case.board.clone());
        }
        is_new
    })
}
