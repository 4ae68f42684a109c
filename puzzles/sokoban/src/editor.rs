//! The tools that edit a level. Goals are a layer of their own, under the boxes and the player.

use puzzle_core::Cell;
use puzzle_core::edit::{CellMap, Edit, EditableSpec, Editor, Letters, Tool};
use puzzle_core::scene::{Colour, Piece, Scene};

use crate::spec::{BOXES, GOALS, PLAYERS, WALLS};

/// A row that starts with a space is easily damaged.
const FLOOR: char = '-';
const GOAL: &str = "goal";

#[derive(Default)]
pub(crate) struct Tools;

impl Editor for Tools {
    fn tools(&self, _: &EditableSpec) -> Vec<Tool> {
        vec![
            Tool::floor(FLOOR),
            Tool::wall('#'),
            Tool::new("box", |icon, cell| icon.piece(Piece::block("$", [cell], Colour::Orange)))
                .writing('$'),
            Tool::new(GOAL, |icon, cell| icon.goal(cell, Colour::Orange)),
            Tool::new("player", |icon, cell| icon.piece(Piece::disc("@", cell, Colour::Blue)))
                .placing('@', 1),
        ]
    }

    fn open(&self, spec: &mut EditableSpec) -> bool {
        let goals = lift_goals(&mut spec.board);
        lay_goals(&mut spec.board, &goals);
        spec.board.size().area() > 0
    }

    fn needs(&self, spec: &EditableSpec, _: &dyn Letters) -> Vec<String> {
        let count = |letters: &str| {
            spec.board.rows().flatten().filter(|word| letters.contains(*word)).count()
        };
        let [players, boxes, goals] = [PLAYERS, BOXES, GOALS].map(count);
        let needs =
            [("player", players == 0), ("box", boxes < goals.max(1)), (GOAL, goals < boxes.max(1))];
        needs.into_iter().filter(|need| need.1).map(|need| need.0.to_owned()).collect()
    }

    fn apply(&self, spec: &mut EditableSpec, edit: &Edit, letters: &dyn Letters) {
        if *edit == Edit::Clear {
            let size = spec.board.size();
            let is_inside = |cell: Cell| {
                (1..size.rows - 1).contains(&cell.row()) && (1..size.cols - 1).contains(&cell.col())
            };
            spec.board =
                CellMap::new(size, |cell| if is_inside(cell) { FLOOR } else { '#' }.into());
        }
        let mut goals = lift_goals(&mut spec.board);
        let is_bare = |cell: Cell| spec.board[cell].contains(FLOOR);
        match *edit {
            Edit::Paint(ref tool, ref cells) if tool == GOAL => {
                let walls = cells.iter().copied().filter(|&cell| spec.board[cell] == "#");
                spec.board.fill(&Vec::from_iter(walls), &FLOOR.to_string());
                goals.extend(cells);
            }
            Edit::Paint(ref tool, ref cells) if tool == "floor" => {
                goals.retain(|goal| !cells.contains(goal))
            }
            Edit::Drag(from, to)
                if is_bare(from) && spec.board[to] != "#" && !goals.contains(&to) =>
            {
                goals.iter_mut().filter(|goal| **goal == from).for_each(|goal| *goal = to);
            }
            _ => {}
        }
        let old = spec.board.size();
        letters.apply(spec, edit);
        // A level file has no way to write an empty row at the edge, so a new edge is a wall.
        let new = spec.board.size();
        let is_new_edge = |cell: &Cell| {
            (cell.row() >= old.rows && cell.row() + 1 == new.rows)
                || (cell.col() >= old.cols && cell.col() + 1 == new.cols)
        };
        spec.board.fill(&Vec::from_iter(spec.board.cells().filter(is_new_edge)), "#");
        lay_goals(&mut spec.board, &goals);
    }

    fn set_up(&self, spec: &mut EditableSpec, position: &Scene) -> bool {
        let goals = lift_goals(&mut spec.board);
        for letter in ["$", "@"] {
            spec.board.fill(&spec.board.find(letter), &FLOOR.to_string());
        }
        position.pieces.iter().for_each(|piece| spec.board.fill(&piece.cells, &piece.label));
        lay_goals(&mut spec.board, &goals);
        true
    }

    /// The outside is drawn as floor, so that walls can be put there.
    fn draw(&self, spec: &EditableSpec, letters: &dyn Letters) -> Scene {
        let mut spec = spec.clone();
        let goals = lift_goals(&mut spec.board);
        let scene = letters.draw(&spec);
        goals.into_iter().fold(scene, |scene, goal| scene.goal(goal, Colour::Orange))
    }
}

/// Leaves only the letters of the tools on a board, and returns where its goals were.
fn lift_goals(board: &mut CellMap<String>) -> Vec<Cell> {
    let goals = board.cells().filter(|&cell| GOALS.contains(&board[cell])).collect();
    for cell in board.cells() {
        let kind = [WALLS, BOXES, PLAYERS].into_iter().find(|kind| kind.contains(&board[cell]));
        board[cell] = kind.map_or(FLOOR.into(), |letters| letters[..1].into());
    }
    goals
}

fn lay_goals(board: &mut CellMap<String>, goals: &[Cell]) {
    for &goal in goals {
        let letter = match board.contains(goal).then(|| board[goal].as_str()) {
            Some("$") => "*",
            Some("@") => "+",
            Some("-") => ".",
            _ => continue,
        };
        board.fill(&[goal], letter);
    }
}
