//! Walk from `S` to `G`. Change the rules to make it yours: `docs/new-puzzle.md` is the guide.

use puzzle_core::scene::{Colour, Piece, Scene};
use puzzle_core::{Board, Cell, Cost, Direction, Floor, Layout, Plugin, Puzzle, SpecError};

puzzle_core::register!(
    Plugin::of::<NewPuzzle>("new-puzzle", "Walk from S to G")
        .with_rules("Each move is one step onto a free cell. Reach the goal.")
        .with_notation("A direction: `up`, `down`, `left` or `right`.")
        .with_example(include_str!("../specs/example.yaml"))
        .with_layout(&Layout::new('.', '#').pieces("SG"))
);

/// What a spec file holds. `describe` and `schema` show the comment on each key.
#[derive(serde::Deserialize, schemars::JsonSchema)]
pub struct Spec {
    /// `.` is free, `#` a wall, `S` the start and `G` the goal.
    board: Board,
}

/// What stays the same while a board is played.
pub struct NewPuzzle {
    floor: Floor,
    start: Cell,
    goal: Cell,
}

impl Puzzle for NewPuzzle {
    type Spec = Spec;
    type State = Cell;
    type Move = Direction;

    fn new(spec: Spec) -> Result<Self, SpecError> {
        let grid = spec.board.read(".#SG")?;
        let ([start], [goal]) = (grid.find('S')?, grid.find('G')?);
        Ok(Self { floor: grid.floor("#"), start, goal })
    }

    fn start(&self) -> Cell {
        self.start
    }

    fn is_goal(&self, &walker: &Cell) -> bool {
        walker == self.goal
    }

    fn moves(&self, &walker: &Cell, mut visit: impl FnMut(Direction, Cell, Cost)) {
        for direction in Direction::ALL {
            let next = walker.step(direction);
            if self.floor.is_free(next) {
                visit(direction, next, 1);
            }
        }
    }

    fn scene(&self, &walker: &Cell) -> Option<Scene> {
        let walker = Piece::disc("S", walker, Colour::Blue);
        Some(Scene::of(&self.floor).goal(self.goal, Colour::Blue).piece(walker))
    }
}
