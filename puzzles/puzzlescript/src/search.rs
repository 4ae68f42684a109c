//! A level as the engine searches it. Unlike the plain rules, it keeps the limits within a move.

use std::sync::atomic::Ordering::Relaxed;

use puzzle_core::explore::{AnyState, Positions, positions_of};
use puzzle_core::tuned::{Estimate, Graph};
use puzzle_core::{Control, Cost, Costs};

use crate::interpreter::{Machine, Position, Status};
use crate::rules::Machines;
use crate::{PuzzleScript, State};

pub(crate) struct Level<'a> {
    puzzle: &'a PuzzleScript,
    machines: Machines,
    control: Control,
}

impl<'a> Level<'a> {
    pub(crate) fn new(puzzle: &'a PuzzleScript, control: &Control) -> Self {
        Self { puzzle, machines: Machines::default(), control: control.clone() }
    }

    fn expand(&self, from: &Position, visit: &mut dyn FnMut(Position)) {
        let Self { puzzle, machines, control } = self;
        let play_all = |machine: &mut Machine| {
            for &key in puzzle.keys(from) {
                let mut next = machine.after(&puzzle.setup, key)?;
                if machine.meter.steps() > 0 {
                    puzzle.patience.fetch_max(4 * machine.meter.steps(), Relaxed);
                }
                if next.status() != Status::Endless && next != *from {
                    next.reserve(control)?;
                    visit(next);
                }
            }
            Ok(())
        };
        if !control.was_cut_short()
            && let Err(limit) = machines.with(&puzzle.setup, Some(control), from, play_all)
        {
            control.cut_short(limit);
        }
    }
}

impl Graph for Level<'_> {
    type Key = Position;

    fn is_goal(&self, position: &Position) -> bool {
        position.status() == Status::Won
    }

    fn edges(&self, position: &Position, mut visit: impl FnMut(Position, Cost)) {
        self.expand(position, &mut |next| visit(next, 1));
    }

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    fn estimate(&self, position: &Position) -> Option<Estimate> {
        let setup = &self.puzzle.setup;
        match position.status() {
            Status::Waiting => self
                .machines
                .with(setup, Some(&self.control), position, |machine| Ok(machine.estimate(setup)))
                .ok(),
            Status::Won => Some(Estimate::new(0)),
            Status::Endless => None,
        }
    }
}

/// The positions of a level, for analysis.
pub(crate) fn positions<'a>(
    puzzle: &'a PuzzleScript,
    control: &Control,
) -> Box<dyn Positions + 'a> {
    let key = |state: &AnyState| state.get::<State>().position.clone();
    let state = |position: &Position| AnyState::new(State::from(position.clone()));
    positions_of(Level::new(puzzle, control), key, state, control)
}
