//! A packed graph for a [`Domino`] whose turns cost nothing.

use std::num::NonZero;

use crate::engine::{Cost, Costs, Graph, prefetch};
use crate::grid::{Cell, Direction, Domino, Dominoes};

/// The shifts and the quarter turns of a domino, where turns are free and shifts are not.
///
/// No optimal solution has a shift that turns can replace, so those are left out: every sideways
/// shift, and a lengthwise one with room beside it all the way.
#[derive(Clone, Debug)]
pub struct FreeTurns {
    /// For each domino: a bit for each [lengthwise](Dominoes::lengthwise) shift that is kept, one for
    /// each [side](Dominoes::sideways) to which it can turn, [`IS_FLAT`] and [`IS_GOAL`].
    kinds: Vec<u8>,
    /// The numbers from a domino to the one below it.
    row: usize,
    /// By kind, what the four turns and the two lengthwise shifts add to a domino. It is 0 where a
    /// move is blocked, and a search ignores such an edge.
    steps: [[u32; 8]; 32],
    start: Domino,
    shift: NonZero<Cost>,
}

const IS_FLAT: u8 = 1 << 4;
const IS_GOAL: u8 = 1 << 5;

impl FreeTurns {
    /// The ways from `start` until either half covers `goal`, a cell of the board. Each shift costs
    /// `shift`.
    pub fn new(places: &Dominoes, start: Domino, goal: Cell, shift: NonZero<Cost>) -> Self {
        let (row, fits) = places.table();
        let mut kinds = kinds(row, fits);
        let goals = Direction::ALL.map(|direction| places.covering([goal, goal.step(direction)]));
        for domino in goals.into_iter().flatten().filter(|&domino| places.fits(domino)) {
            kinds[domino.index()] |= IS_GOAL;
        }
        let steps = std::array::from_fn(|kind| {
            let sample = Domino(u32::from(kind as u8 & IS_FLAT != 0));
            let step = |bit: usize, to: Domino| {
                if kind >> bit & 1 == 0 { 0 } else { to.0.wrapping_sub(sample.0) }
            };
            let [(_, ahead), (_, back)] = places.lengthwise(sample);
            let [(_, _, [(_, a), (_, b)]), (_, _, [(_, c), (_, d)])] = places.sideways(sample);
            [step(2, a), step(2, b), step(3, c), step(3, d), step(0, ahead), step(1, back), 0, 0]
        });
        Self { kinds, row, steps, start, shift }
    }

    #[inline(always)]
    fn kind(&self, domino: Domino) -> u8 {
        self.kinds[domino.index()]
    }
}

/// Works on an upright domino and a flat one at a time, as two bytes of a word, so that the loop
/// vectorises.
fn kinds(row: usize, fits: &[u8]) -> Vec<u8> {
    let (pairs, centre) = (fits.len() / 2, row + 2);
    let mut padded = vec![0_u8; fits.len() + 2 * centre];
    padded[centre..][..fits.len()].copy_from_slice(fits);
    let shifted = |at: usize| &padded[at..].as_chunks::<2>().0[..pairs];
    let [[nw, n, ne], [w, _, e], [sw, s, se]] =
        [0, row, 2 * row].map(|at| [shifted(at), shifted(at + 2), shifted(at + 4)]);
    let pair = |at: usize| {
        let fit = |shift: &[[u8; 2]]| u16::from_le_bytes(shift[at]);
        let has_no_room = |a, b, c, d| !(fit(a) & fit(b) | fit(c) & fit(d));
        let (down, up) = (fit(s) & has_no_room(w, sw, e, se), fit(n) & has_no_room(w, nw, e, ne));
        let (right, left) =
            (fit(e) & has_no_room(n, ne, s, se), fit(w) & has_no_room(n, nw, s, sw));
        let upright = down | up << 1 | fit(w) << 2 | fit(e) << 3;
        let flat = right | left << 1 | fit(s) << 2 | fit(n) << 3;
        (upright & 0x000f | flat & 0x0f00 | u16::from(IS_FLAT) << 8).to_le_bytes()
    };
    (0..pairs).map(pair).collect::<Vec<_>>().into_flattened()
}

impl Graph for FreeTurns {
    type Key = Domino;

    fn roots(&self) -> Vec<Domino> {
        vec![self.start]
    }

    #[inline(always)]
    fn is_goal(&self, &domino: &Domino) -> bool {
        self.kind(domino) & IS_GOAL != 0
    }

    #[inline(always)]
    fn edges(&self, &domino: &Domino, mut visit: impl FnMut(Domino, Cost)) {
        let [a, b, c, d, ahead, back, ..] = &self.steps[usize::from(self.kind(domino) % IS_GOAL)];
        visit(domino.plus(*ahead), self.shift.get());
        visit(domino.plus(*back), self.shift.get());
        visit(domino.plus(*a), 0);
        visit(domino.plus(*b), 0);
        visit(domino.plus(*c), 0);
        visit(domino.plus(*d), 0);
    }

    #[inline(always)]
    fn look_ahead(&self, domino: &Domino, soon: impl Fn(usize)) {
        let index = domino.index();
        prefetch(&self.kinds, index);
        [index.wrapping_sub(self.row), index, index + self.row].into_iter().for_each(soon);
    }

    fn bytes(&self) -> usize {
        self.kinds.len()
    }

    fn costs(&self) -> Costs {
        Costs::of(&[0, self.shift.get()])
    }

    #[inline(always)]
    fn dense_index(&self) -> Option<(usize, impl Fn(&Domino) -> usize)> {
        Some((self.kinds.len(), |domino: &Domino| domino.index()))
    }
}
