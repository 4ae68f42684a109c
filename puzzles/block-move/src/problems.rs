//! The judge's problem, and the usual mistakes in its solutions.

use puzzle_core::judge::Mistake;
use puzzle_core::{Judge, Puzzle};

use crate::BlockMove;

pub(crate) const ALL: &[Judge] = &[Judge::function("60063", 5, 100)
    .site("programmers")
    .title("블록 이동하기")
    .in_english("Move the block")
    .square()
    .solvable()
    .mistakes(MISTAKES)
    .example("[[0,0,0,1,1],[0,0,0,1,0],[0,1,0,1,1],[1,1,0,0,1],[0,0,0,0,0]]\n", "7")];

const MISTAKES: &[Mistake] = &[
    Mistake::new("a turn does not check the cell that the robot sweeps over", |rules| {
        rules.moving(|board: &BlockMove, robot, visit| {
            board.moves(robot, |_, next, cost| visit(next, cost));
            let turns = board.places.sideways(*robot).into_iter().flat_map(|(.., turns)| turns);
            turns.filter(|turn| board.places.fits(turn.1)).for_each(|turn| visit(turn.1, 1));
        });
    }),
    Mistake::new("the robot is not moved sideways", |rules| {
        rules.allowing(|board: &BlockMove, &from, &to| {
            board.places.sideways(from).iter().all(|&(_, shifted, _)| shifted != to)
        });
    }),
    Mistake::new("`visited` has one cell of the robot, but not which way it lies", |rules| {
        rules.visiting(|board: &BlockMove, &robot| board.places.cells(robot)[0]);
    }),
];
