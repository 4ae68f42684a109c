//! Stops a move that goes on for too long.

use puzzle_core::{Control, Limit};

/// The steps between two looks at the limits. A step is about one rule tried on 64 cells.
const INTERVAL: usize = 1 << 16;

/// Counts the steps of a machine.
pub(crate) struct Meter {
    /// The steps of the move in hand, as of the last look; and the most that it may take.
    steps: u64,
    pub(crate) max_steps: u64,
    /// The steps since that look, which may be of earlier moves.
    recent: usize,
    control: Option<Control>,
}

impl Meter {
    pub(crate) fn new(max_steps: u64, control: Option<Control>) -> Self {
        Self { steps: 0, max_steps, recent: 0, control }
    }

    /// Roughly the steps of the last move.
    pub(crate) fn steps(&self) -> u64 {
        self.steps
    }

    #[inline]
    pub(super) fn start_move(&mut self) {
        self.steps = 0;
    }

    #[inline]
    pub(super) fn spend(&mut self, steps: usize) -> Result<(), Limit> {
        self.recent += steps;
        if self.recent < INTERVAL { Ok(()) } else { self.look() }
    }

    #[cold]
    fn look(&mut self) -> Result<(), Limit> {
        self.steps += std::mem::take(&mut self.recent) as u64;
        if self.steps > self.max_steps {
            return Err(Limit::Timeout);
        }
        self.control.as_ref().map_or(Ok(()), Control::check)
    }
}
