//! A packed graph for a [`Domino`] that shifts and turns.

use puzzle_grid::{Cell, Direction, Domino, Dominoes};

use crate::engine::{Bound, Cost, Costs, Graph, prefetch};
use crate::puzzle::{Puzzle, Search, Searched};

/// The moves of [`Dominoes::lengthwise`] and [`Dominoes::sideways`]. They are searched faster than those
/// rules.
#[derive(Clone, Copy, Debug)]
pub struct DominoMoves<'a> {
    /// The board.
    pub places: &'a Dominoes,
    /// The cell of the board that either half must cover.
    pub goal: Cell,
    /// What a shift costs.
    pub shift: Cost,
    /// What a quarter turn costs.
    pub turn: Cost,
}

impl<'a> DominoMoves<'a> {
    /// Runs the search of a puzzle whose state is a domino.
    pub fn search<P: Puzzle<State = Domino>>(self, search: Search<'_, P>) -> Searched {
        let search = search.with_table_bytes(self.places.count());
        match self.turn == 0 && self.shift > 0 {
            true => search.run(self.packed::<true>(), |&domino| domino),
            false => search.run(self.packed::<false>(), |&domino| domino),
        }
    }

    fn packed<const HAS_FREE_TURNS: bool>(self) -> Packed<'a, HAS_FREE_TURNS> {
        let Self { places, goal, .. } = self;
        let (row, fits) = places.table();
        let mut kinds = kinds::<HAS_FREE_TURNS>(row, fits);
        let goals = Direction::ALL.map(|direction| places.covering([goal, goal.step(direction)]));
        for domino in goals.into_iter().flatten().filter(|&domino| places.fits(domino)) {
            kinds[domino.index()] |= IS_GOAL;
        }
        let steps = std::array::from_fn(|kind| {
            let sample = Domino::SAMPLES[usize::from(kind as u8 & IS_FLAT != 0)];
            let [(_, ahead), (_, back)] = places.lengthwise(sample);
            let [(_, one, [(_, a), (_, b)]), (_, other, [(_, c), (_, d)])] =
                places.sideways(sample);
            let moves =
                [(0, ahead), (1, back), (2, one), (3, other), (2, a), (2, b), (3, c), (3, d)];
            let step = |to: Domino| to.index().wrapping_sub(sample.index()) as u32;
            moves.map(|(bit, to)| if kind >> bit & 1 == 0 { 0 } else { step(to) })
        });
        Packed { moves: self, kinds, row, steps }
    }
}

/// Where turns are free, no optimal solution has a shift that turns can replace. So those are left out:
/// every sideways shift, and a lengthwise one with room beside it all the way.
struct Packed<'a, const HAS_FREE_TURNS: bool> {
    moves: DominoMoves<'a>,
    /// For each domino: a bit for each lengthwise shift that is kept, one for each side to which it can
    /// move, [`IS_FLAT`] and [`IS_GOAL`].
    kinds: Vec<u8>,
    /// The numbers from a domino to the one below it.
    row: usize,
    /// By kind, what the four shifts and the four turns add to a domino. It is 0 where a move is
    /// blocked, and a search ignores such an edge.
    steps: [[u32; 8]; 32],
}

const IS_FLAT: u8 = 1 << 4;
const IS_GOAL: u8 = 1 << 5;

/// Works on an upright domino and a flat one at a time, as two bytes of a word, so that the loop
/// vectorises.
fn kinds<const HAS_FREE_TURNS: bool>(row: usize, fits: &[u8]) -> Vec<u8> {
    let (pairs, centre) = (fits.len() / 2, row + 2);
    let mut padded = vec![0_u8; fits.len() + 2 * centre];
    padded[centre..][..fits.len()].copy_from_slice(fits);
    let shifted = |at: usize| &padded[at..].as_chunks::<2>().0[..pairs];
    let [[nw, n, ne], [w, _, e], [sw, s, se]] =
        [0, row, 2 * row].map(|at| [shifted(at), shifted(at + 2), shifted(at + 4)]);
    let pair = |at: usize| {
        let fit = |shift: &[[u8; 2]]| u16::from_le_bytes(shift[at]);
        let is_kept =
            |a, b, c, d| if HAS_FREE_TURNS { !(fit(a) & fit(b) | fit(c) & fit(d)) } else { !0 };
        let (down, up) = (fit(s) & is_kept(w, sw, e, se), fit(n) & is_kept(w, nw, e, ne));
        let (right, left) = (fit(e) & is_kept(n, ne, s, se), fit(w) & is_kept(n, nw, s, sw));
        let upright = down | up << 1 | fit(w) << 2 | fit(e) << 3;
        let flat = right | left << 1 | fit(s) << 2 | fit(n) << 3;
        (upright & 0x000f | flat & 0x0f00 | u16::from(IS_FLAT) << 8).to_le_bytes()
    };
    (0..pairs).map(pair).collect::<Vec<_>>().into_flattened()
}

impl<const HAS_FREE_TURNS: bool> Graph for Packed<'_, HAS_FREE_TURNS> {
    type Key = Domino;

    #[inline(always)]
    fn is_goal(&self, domino: &Domino) -> bool {
        self.kinds[domino.index()] & IS_GOAL != 0
    }

    #[inline(always)]
    fn edges(&self, &domino: &Domino, mut visit: impl FnMut(Domino, Cost)) {
        let kind = usize::from(self.kinds[domino.index()] % IS_GOAL);
        let [ahead, back, one, other, a, b, c, d] = &self.steps[kind];
        let DominoMoves { shift, turn, .. } = self.moves;
        let (shift, turn) = if HAS_FREE_TURNS { (shift.max(1), 0) } else { (shift, turn) };
        visit(domino.plus(*ahead), shift);
        visit(domino.plus(*back), shift);
        if !HAS_FREE_TURNS {
            visit(domino.plus(*one), shift);
            visit(domino.plus(*other), shift);
        }
        visit(domino.plus(*a), turn);
        visit(domino.plus(*b), turn);
        visit(domino.plus(*c), turn);
        visit(domino.plus(*d), turn);
    }

    #[inline(always)]
    fn look_ahead(&self, domino: &Domino, soon: impl Fn(usize)) {
        let index = domino.index();
        prefetch(&self.kinds, index);
        [index.wrapping_sub(self.row), index, index + self.row].into_iter().for_each(soon);
    }

    #[inline(always)]
    fn costs(&self) -> Costs {
        Costs::of(&[self.moves.shift, if HAS_FREE_TURNS { 0 } else { self.moves.turn }])
    }

    #[inline(always)]
    fn least_fixed_cost(&self) -> Option<Cost> {
        Some(self.moves.shift.min(self.moves.turn))
    }

    /// A move brings the nearer half at most one cell closer. With unequal costs that says little.
    #[inline]
    fn lower_bound(&self, &domino: &Domino) -> Bound {
        let DominoMoves { places, goal, shift, turn } = self.moves;
        let [a, b] = places.cells(domino).map(|half| half.distance(goal) as Cost);
        if shift == turn { Bound::AtLeast(a.min(b).saturating_mul(shift)) } else { Bound::Unknown }
    }

    #[inline(always)]
    fn dense_index(&self) -> Option<(usize, impl Fn(&Domino) -> usize)> {
        Some((self.kinds.len(), |domino: &Domino| domino.index()))
    }
}
