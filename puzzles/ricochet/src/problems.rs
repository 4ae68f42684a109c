//! The judge's problem, and the usual mistakes in its solutions.

use puzzle_core::Judge;
use puzzle_core::judge::Mistake;

use crate::Ricochet;

pub(crate) const ALL: &[Judge] = &[Judge::function("169199", 3, 100)
    .site("programmers")
    .title("리코쳇 로봇")
    .in_english("Ricochet robot")
    .mistakes(MISTAKES)
    .example(r#"["...D..R", ".D.G...", "....D.D", "D....D.", "..D...."]"#, "7")];

const MISTAKES: &[Mistake] = &[Mistake::new(
    "the goal counts when the robot slides over it, but the robot must stop there",
    |rules| {
        rules.moving(|board: &Ricochet, &robot, visit| {
            for (_, stop) in board.floor.slides(robot) {
                let by_goal = robot.distance(board.goal) + board.goal.distance(stop);
                visit(if by_goal == robot.distance(stop) { board.goal } else { stop }, 1);
            }
        });
    },
)];
