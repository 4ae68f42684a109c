//! Guesses from the win conditions how far a position is from a win.

use puzzle_core::Cost;
use puzzle_core::bits::ones;
use puzzle_core::tuned::Estimate;

use super::{Machine, Setup};
use crate::parser::{Quantifier, WinCondition};

/// Only so many cells of a kind are measured.
const MOST_CELLS: usize = 48;
/// What each cell that breaks a condition counts, beside its distance.
const MISPLACED: u32 = 2;
/// A step of an object counts as so many steps of the player.
const PUSH: u32 = 3;

/// A row and a column.
type Place = (u16, u16);

/// Some cells.
struct Cells {
    places: [Place; MOST_CELLS],
    listed: usize,
    /// How many there are, the unlisted ones too.
    count: u32,
}

impl Cells {
    fn of(setup: &Setup, word: &dyn Fn(usize) -> u64) -> Self {
        let (mut cells, rows) =
            (Self { places: [(0, 0); MOST_CELLS], listed: 0, count: 0 }, setup.program.rows as u32);
        for place in 0..setup.program.words {
            let bits = word(place);
            cells.count += bits.count_ones();
            for cell in
                ones(bits).map(|bit| (place * 64 + bit) as u32).take(MOST_CELLS - cells.listed)
            {
                cells.places[cells.listed] = ((cell % rows) as u16, (cell / rows) as u16);
                cells.listed += 1;
            }
        }
        cells
    }

    fn places(&self) -> &[Place] {
        &self.places[..self.listed]
    }

    /// The distance to the nearest of its cells, and which that is.
    fn nearest(&self, from: Place) -> Option<(u32, usize)> {
        let distance = |to: &Place| u32::from(from.0.abs_diff(to.0) + from.1.abs_diff(to.1));
        self.places().iter().map(distance).zip(0..).min()
    }

    fn distance(&self, others: &Self) -> Option<u32> {
        self.places().iter().filter_map(|&place| Some(others.nearest(place)?.0)).min()
    }

    /// The same as [`nearest`](Self::nearest), but that cell is used up.
    fn take_nearest(&mut self, from: Place) -> Option<u32> {
        let (distance, nearest) = self.nearest(from)?;
        self.listed -= 1;
        self.places.swap(nearest, self.listed);
        Some(distance)
    }
}

impl Machine {
    /// Positions with the player in different cells are in different niches.
    pub(super) fn guess(&self, setup: &Setup) -> Estimate {
        let script = &setup.game.script;
        let players = Cells::of(setup, &|word| self.cells_with(setup, script.player, word));
        let shortfalls = script
            .win_conditions
            .iter()
            .map(|condition| self.shortfall(setup, condition, &players));
        let (row, col) = players.places[0];
        Estimate::new(shortfalls.map(Cost::from).sum())
            .in_niche(u64::from(row) << 16 | u64::from(col))
    }

    fn shortfall(&self, setup: &Setup, condition: &WinCondition, players: &Cells) -> u32 {
        let witnesses = Cells::of(setup, &|word| self.witnesses(setup, condition, word));
        if (witnesses.count > 0) == (condition.quantifier == Quantifier::Some) {
            return 0;
        }
        let subjects = |word| self.cells_with(setup, condition.subject, word);
        let mut free = Cells::of(setup, &|word| {
            condition.on.map_or(0, |on| self.cells_with(setup, on, word) & !subjects(word))
        });
        // What is not on the board is as far as can be.
        let far = (setup.program.rows + setup.program.cols) as u32;
        let walk = |cells: &Cells| players.distance(cells).unwrap_or(far);
        match condition.quantifier {
            Quantifier::Some => {
                let subjects = Cells::of(setup, &subjects);
                PUSH * (MISPLACED + subjects.distance(&free).unwrap_or(far))
                    + walk(&subjects).min(walk(&free))
            }
            Quantifier::No => witnesses.count.saturating_mul(far) + walk(&witnesses),
            Quantifier::All => {
                // Either kind may be the one that moves.
                let walk = (walk(&witnesses) + walk(&free)) / 2;
                let distances =
                    witnesses.places().iter().map(|&place| free.take_nearest(place).unwrap_or(far));
                PUSH * (MISPLACED * witnesses.count + distances.sum::<u32>()) + walk
            }
        }
    }
}
