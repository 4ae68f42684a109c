//! Guesses from the win conditions how far a position is from a win.

use puzzle_core::Cost;
use puzzle_core::tuned::Estimate;

use super::board::ones;
use super::{Machine, Setup};
use crate::parser::{Quantifier, WinCondition};

/// Only so many cells of a kind are measured.
const MOST_CELLS: usize = 48;
/// What each cell that breaks a condition counts, beside its distance.
const MISPLACED: u32 = 4;

/// The rows and columns of some cells.
struct Cells {
    places: [(u16, u16); MOST_CELLS],
    /// How many there are, the unlisted ones too.
    count: usize,
}

impl Cells {
    fn of(setup: &Setup, word: &dyn Fn(usize) -> u64) -> Self {
        let (mut cells, rows) =
            (Self { places: [(0, 0); MOST_CELLS], count: 0 }, setup.program.rows as u32);
        for cell in (0..setup.program.words)
            .flat_map(|place| ones(word(place)).map(move |bit| (place * 64 + bit) as u32))
        {
            if let Some(place) = cells.places.get_mut(cells.count) {
                *place = ((cell % rows) as u16, (cell / rows) as u16);
            }
            cells.count += 1;
        }
        cells
    }

    /// From each of its cells to the nearest of the `others`, if there are any.
    fn distances<'a>(&'a self, others: &'a Self) -> impl Iterator<Item = u32> {
        let [own, others] =
            [self, others].map(|cells| &cells.places[..cells.count.min(MOST_CELLS)]);
        own.iter().filter_map(move |a| {
            others.iter().map(|b| u32::from(a.0.abs_diff(b.0) + a.1.abs_diff(b.1))).min()
        })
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
        let subjects = |word| self.cells_with(setup, condition.subject, word);
        let free_places = Cells::of(setup, &|word| {
            condition.on.map_or(0, |on| self.cells_with(setup, on, word) & !subjects(word))
        });
        // What has gone may be needed.
        let far = (setup.program.rows + setup.program.cols) as u32;
        let nearest = |from: &Cells, to: &Cells| from.distances(to).min().unwrap_or(far);
        let misplaced = MISPLACED * witnesses.count as u32;
        match condition.quantifier {
            Quantifier::Some if witnesses.count > 0 => 0,
            Quantifier::Some => MISPLACED + nearest(&Cells::of(setup, &subjects), &free_places),
            _ if witnesses.count == 0 => 0,
            Quantifier::No => misplaced * 4 + nearest(players, &witnesses),
            Quantifier::All if free_places.count == 0 => misplaced * far / 2,
            Quantifier::All => misplaced + witnesses.distances(&free_places).sum::<u32>(),
        }
    }
}
