//! The judges' problems that are escapes, and the usual mistakes in their solutions.

use puzzle_core::judge::Mistake;
use puzzle_core::{Cell, Judge, Layout};

use crate::Escape;

pub(crate) const ALL: &[Judge] = &[
    Judge::program("3055", 1, 50)
        .site("boj")
        .title("탈출")
        .in_english("Escape")
        .rules(
            "Walk from `S` to `D`. `X` is a rock. Each minute, before you move, the water `*` \
             spreads one cell, but not into `X` or `D`. Count the minutes.",
        )
        .layout(&Layout::new('.', 'X').pieces("SD").any_number("*"))
        .letters("X", "#")
        .spec_keys("danger: water")
        .unsolvable("KAKTUS")
        .limits(1000, 128)
        .mistakes(&[RUNNER_FIRST, ONE_SOURCE, FLOODED_DEN, NEVER_IS_NOW])
        .example("3 3\nD.*\n...\n.S.\n", "3"),
    Judge::program("4179", 1, 1000)
        .site("boj")
        .title("불!")
        .in_english("Fire!")
        .rules(
            "Walk from `J` off any edge. `#` is a wall. Each minute, before you move, every fire \
             `F` spreads one cell. Count the minutes, including the step off the board.",
        )
        .layout(&Layout::new('.', '#').pieces("J").any_number("F"))
        .letters("JF", "S*")
        .unsolvable("IMPOSSIBLE")
        .limits(1000, 256)
        .mistakes(&[RUNNER_FIRST, ONE_SOURCE, NEVER_IS_NOW])
        .example("4 4\n####\n#JF#\n#..#\n#..#\n", "3"),
    Judge::program("5427", 1, 1000)
        .site("boj")
        .title("불")
        .in_english("Fire")
        .rules(
            "Walk from `@` off any edge. `#` is a wall. Each minute, before you move, every fire \
             `*` spreads one cell. Count the minutes, including the step off the board.",
        )
        .layout(&Layout::new('.', '#').pieces("@").any_number("*"))
        .letters("@", "S")
        .input("COLS ROWS\nBOARD")
        .counted_cases()
        .unsolvable("IMPOSSIBLE")
        .limits(1000, 256)
        .mistakes(&[RUNNER_FIRST, ONE_SOURCE, NEVER_IS_NOW])
        .example("1\n4 3\n####\n#*@.\n####\n", "2"),
];

const RUNNER_FIRST: Mistake = Mistake::new(
    "it steps on a cell in the minute in which the fire or the water gets there",
    |rules| {
        rules.changing(|board: &mut Escape| {
            let later = |&at: &u32| if at == 0 { 0 } else { at.saturating_add(1) };
            board.lose_at(board.lost_at.iter().map(later).collect());
        });
    },
);

const ONE_SOURCE: Mistake = Mistake::new(
    "the fire or the water spreads from one cell, but there can be several",
    |rules| {
        rules.changing(|board: &mut Escape| {
            // A loop that stores each source in one variable keeps the last.
            let spread = board.floor.distances(board.sources().last());
            let later = |(new, &old): (u32, &u32)| if old == 0 { 0 } else { new.max(old) };
            board.lose_at(spread.into_iter().zip(&board.lost_at).map(later).collect());
        });
    },
);

const FLOODED_DEN: Mistake = Mistake::new("the water spreads into the den", |rules| {
    rules.changing(|board: &mut Escape| board.lose_at(board.floor.distances(board.sources())));
});

const NEVER_IS_NOW: Mistake = Mistake::new(
    "a cell that the fire or the water never reaches is treated as blocked from the start",
    |rules| {
        rules.changing(|board: &mut Escape| {
            let cells = board.floor.cells().zip(&board.lost_at);
            let is_forgotten = |cell, at| at == u32::MAX && !board.dens.contains(&cell);
            board.lose_at(
                cells.map(|(cell, &at)| if is_forgotten(cell, at) { 0 } else { at }).collect(),
            );
        });
    },
);

impl Escape {
    fn sources(&self) -> impl Iterator<Item = Cell> {
        self.floor.cells().filter(|&cell| self.lost_at[self.floor.index(cell)] == 0)
    }

    fn lose_at(&mut self, lost_at: Vec<u32>) {
        self.last_minute = lost_at.iter().map(|&minute| minute.wrapping_add(1)).max().unwrap_or(0);
        self.lost_at = lost_at;
    }
}
