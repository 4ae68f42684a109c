//! A packed graph for a [`Domino`] whose turns cost nothing.

use std::num::NonZero;

use crate::engine::{Cost, Costs, Graph};
use crate::grid::{Cell, Direction, Domino, Dominoes};

/// The shifts and the quarter turns of a domino, where turns are free and shifts are not.
///
/// Two turns do what a sideways shift does, so no optimal solution has one, and it is left out.
#[derive(Clone, Debug)]
pub struct FreeTurns {
    /// For each domino, its [`Dominoes::exits`] and [`IS_GOAL`].
    kinds: Vec<u8>,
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
        let mut kinds = places.exits();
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
        Self { kinds, steps, start, shift }
    }

    #[inline(always)]
    fn kind(&self, domino: Domino) -> u8 {
        self.kinds[domino.index()]
    }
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
        visit(domino.plus(*a), 0);
        visit(domino.plus(*b), 0);
        visit(domino.plus(*c), 0);
        visit(domino.plus(*d), 0);
        visit(domino.plus(*ahead), self.shift.get());
        visit(domino.plus(*back), self.shift.get());
    }

    fn costs(&self) -> Costs {
        Costs::of(&[0, self.shift.get()])
    }

    #[inline(always)]
    fn dense_index(&self) -> Option<(usize, impl Fn(&Domino) -> usize)> {
        Some((self.kinds.len(), |domino: &Domino| domino.index()))
    }
}
