//! The judge's problems, and the usual mistakes in their solutions.

use puzzle_core::judge::Mistake;
use puzzle_core::{Direction, Judge, Puzzle};

use crate::Marbles;

/// The first example of both problems.
const EXAMPLE: &str = "5 5\n#####\n#..B#\n#.#.#\n#RO.#\n#####\n";

pub(crate) const ALL: &[Judge] = &[
    Judge::program("13460", 3, 10)
        .site("boj")
        .title("구슬 탈출 2")
        .in_english("Marble escape 2, within 10 tilts")
        .rules(concat!(include_str!("rules.txt"), "Here `max_moves` is 10."))
        .spec_keys("max_moves: 10")
        .mistakes(&[ELEVEN, NINE, NO_CAP, BOTH_DROP, RED_MOVES, RED_ONLY])
        .limits(2000, 512)
        .example(EXAMPLE, "1"),
    Judge::program("15653", 3, 10)
        .site("boj")
        .title("구슬 탈출 4")
        .in_english("Marble escape 4")
        .mistakes(&[CAP, BOTH_DROP, RED_MOVES, RED_ONLY])
        .limits(2000, 512)
        .example(EXAMPLE, "1"),
];

const ELEVEN: Mistake = Mistake::new("it allows 11 tilts", |rules| {
    rules.changing(|board: &mut Marbles| board.max_moves = Some(11));
});
const NINE: Mistake = Mistake::new("it allows only 9 tilts", |rules| {
    rules.changing(|board: &mut Marbles| board.max_moves = Some(9));
});
const NO_CAP: Mistake = Mistake::new("it allows more than 11 tilts", |rules| {
    rules.changing(|board: &mut Marbles| board.max_moves = None);
});
const CAP: Mistake = Mistake::new("it stops after 10 tilts, as in problem 13460", |rules| {
    rules.changing(|board: &mut Marbles| board.max_moves = Some(10));
});
const BOTH_DROP: Mistake =
    Mistake::new("a tilt that drops both marbles counts as a success", |rules| {
        rules.moving(|board: &Marbles, pair, visit| {
            board.moves(pair, |_, next, cost| visit(next, cost));
            if Direction::ALL.iter().any(|&way| board.roll(pair[0], way) == board.hole) {
                visit([board.hole, pair[1]], 1);
            }
        });
    });
const RED_ONLY: Mistake =
    Mistake::new("`visited` has the red marble, but not the blue one", |rules| {
        rules.visiting(|_: &Marbles, pair| pair[0]);
    });
const RED_MOVES: Mistake =
    Mistake::new("a tilt that moves only the blue marble is left out", |rules| {
        rules.allowing(|_: &Marbles, from, to| from[0] != to[0]);
    });
