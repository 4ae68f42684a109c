//! The judge's problem, and the usual mistakes in its solutions.

use puzzle_core::Judge;
use puzzle_core::judge::Mistake;

use crate::RaceTrack;

pub(crate) const ALL: &[Judge] = &[Judge::function("67259", 3, 25)
    .site("programmers")
    .title("경주로 건설")
    .in_english("Build a race track")
    .square()
    .solvable()
    .mistakes(MISTAKES)
    .example("[[0,0,0],[0,0,0],[0,0,0]]\n", "900")];

const MISTAKES: &[Mistake] = &[
    Mistake::new(
        "there is one cost for each cell, but a costlier path can save a turn, so each direction \
         needs its own cost",
        |rules| rules.visiting(|_: &RaceTrack, &(cell, _)| cell),
    ),
    Mistake::new(
        "the first way that reaches a cell is kept, but a later one can be cheaper",
        |rules| rules.keeping_first_visits::<RaceTrack>(),
    ),
    Mistake::new("the track only goes right and down", |rules| {
        rules.allowing(|_: &RaceTrack, from, to| to.0 > from.0);
    }),
];
