//! The judge's problem, and the usual mistakes in its solutions.

use puzzle_core::Judge;
use puzzle_core::judge::Mistake;

use crate::Laser;

pub(crate) const ALL: &[Judge] = &[Judge::program("6087", 1, 100)
    .site("boj")
    .title("레이저 통신")
    .in_english("Laserphones")
    .input("COLS ROWS\nBOARD")
    .solvable()
    .limits(1000, 128)
    .mistakes(MISTAKES)
    .example("7 8\n.......\n......C\n......*\n*****.*\n....*..\n....*..\n.C..*..\n.......\n", "3")];

const MISTAKES: &[Mistake] = &[
    Mistake::new(
        "there is one count for each cell, but beams that arrive from different sides must both \
         go on",
        |rules| rules.visiting(|_: &Laser, &(tip, _)| tip),
    ),
    Mistake::new(
        "the first beam that reaches a cell is kept, but a later one can have fewer mirrors",
        |rules| rules.keeping_first_visits::<Laser>(),
    ),
];
