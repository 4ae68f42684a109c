//! A level as the engine searches it. Unlike the plain rules, it keeps the limits within a move.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use puzzle_core::explore::{AnyState, Expanded, Positions, positions_of};
use puzzle_core::tuned::{Estimate, Graph};
use puzzle_core::{Control, Cost, Costs, Limit};

use crate::interpreter::{Machine, Position, Status};
use crate::rules::Machines;
use crate::{PuzzleScript, State};

pub(crate) struct Level<'a> {
    puzzle: &'a PuzzleScript,
    machines: Machines,
    control: Control,
    /// The limit that a position has not fitted in. The search ends at its next step.
    limit: Arc<OnceLock<Limit>>,
}

impl<'a> Level<'a> {
    pub(crate) fn new(puzzle: &'a PuzzleScript, control: &Control) -> Self {
        Self {
            puzzle,
            machines: Machines::default(),
            control: control.clone(),
            limit: Arc::default(),
        }
    }

    fn expand(&self, from: &Position, visit: &mut dyn FnMut(Position)) {
        let Self { puzzle, machines, control, limit } = self;
        let play_all = |machine: &mut Machine| {
            for &key in puzzle.keys(from) {
                let mut next = machine.after(&puzzle.setup, key)?;
                if machine.meter.steps() > 0 {
                    puzzle.patience.fetch_max(4 * machine.meter.steps(), Relaxed);
                }
                if next.status() != Status::Endless && next != *from {
                    if let Err(reached) = next.reserve(control) {
                        limit.get_or_init(|| reached);
                    }
                    visit(next);
                }
            }
            Ok(())
        };
        if control.was_cut_short()
            || machines.with(&puzzle.setup, Some(control), from, play_all).is_err()
        {
            control.cut_short();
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

    fn refine(&mut self, _expanded: u64, _control: &Control) -> Result<bool, Limit> {
        self.limit.get().map_or(Ok(false), |&limit| Err(limit))
    }
}

/// The positions of a level, for analysis.
pub(crate) fn positions<'a>(
    puzzle: &'a PuzzleScript,
    control: &Control,
) -> Box<dyn Positions + 'a> {
    let level = Level::new(puzzle, control);
    let limit = Arc::clone(&level.limit);
    let key = |state: &AnyState| state.get::<State>().position.clone();
    let state = |position: &Position| AnyState::new(State::from(position.clone()));
    Box::new(Checked(positions_of(level, key, state, control), limit))
}

/// Positions that fail once one has not fitted.
struct Checked<'a>(Box<dyn Positions + 'a>, Arc<OnceLock<Limit>>);

impl Positions for Checked<'_> {
    fn number(&mut self, state: &AnyState) -> Result<u32, Limit> {
        self.0.number(state)
    }

    fn state(&self, position: u32) -> AnyState {
        self.0.state(position)
    }

    fn expand(&mut self) -> Result<Expanded<'_>, Limit> {
        let expanded = self.0.expand()?;
        self.1.get().map_or(Ok(expanded), |&limit| Err(limit))
    }
}
