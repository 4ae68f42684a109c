//! The tools that edit a board and its goal.

use puzzle_core::Words;
use puzzle_core::edit::{CellMap, Edit, EditableSpec, Editor, Letters, Tool};
use puzzle_core::scene::{Colour, Piece, Scene};

use crate::spec::MAX_SIDE;

const NAMES: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const GOAL: &str = "goal";

#[derive(Default)]
pub(crate) struct Tools;

impl Editor for Tools {
    fn tools(&self, _: &EditableSpec) -> Vec<Tool> {
        vec![
            Tool::floor('.'),
            Tool::wall('#'),
            Tool::new("gate", |icon, cell| icon.label(cell, "-", Colour::Grey)).writing('-'),
            Tool::new("block", |icon, cell| icon.piece(Piece::block("", [cell], Colour::Blue)))
                .making_blocks(NAMES),
            Tool::new(GOAL, |icon, cell| icon.goal(cell, Colour::Red)).with_help(
                "Draw from a block to where it must end. A tap on a block takes its goal away.",
            ),
        ]
    }

    fn keys(&self) -> &[&str] {
        &[GOAL]
    }

    /// The usual goal is written out, so that it outlasts a change of the board.
    fn open(&self, spec: &mut EditableSpec) -> bool {
        spec.board.fill(&spec.board.find(" "), ".");
        let mut goal = goal_of(spec);
        if let (None, Some(start)) = (spec.get::<Words>(GOAL), &spec.scene) {
            goal.fill(
                &Vec::from_iter(start.marks.iter().map(|mark| mark.0)),
                &start.pieces[0].label,
            );
        }
        spec.set(GOAL, goal.written(false));
        spec.board.size().area() > 0
    }

    fn needs(&self, spec: &EditableSpec, _: &dyn Letters) -> Vec<String> {
        let is_empty = |board: &CellMap<String>| !board.rows().flatten().any(|word| is_piece(word));
        let needs = [("block", is_empty(&spec.board)), (GOAL, is_empty(&goal_of(spec)))];
        needs.into_iter().filter(|need| need.1).map(|need| need.0.to_owned()).collect()
    }

    fn apply(&self, spec: &mut EditableSpec, edit: &Edit, letters: &dyn Letters) {
        match *edit {
            Edit::Paint(ref tool, ref cells) if tool == GOAL => {
                let (from, to, mut goal) = (cells[0], cells[cells.len() - 1], goal_of(spec));
                let (mut alone, name) = (spec.clone(), &spec.board[from]);
                alone.board = CellMap::new(goal.size(), |cell| {
                    if spec.board[cell] == *name { name } else { "." }.to_owned()
                });
                letters.apply(&mut alone, &Edit::Drag(from, to));
                if is_piece(name) {
                    goal.fill(&goal.find(name), ".");
                    goal.fill(
                        &Vec::from_iter(alone.board.find(name).into_iter().filter(|_| from != to)),
                        name,
                    );
                    spec.set(GOAL, goal.written(false));
                }
            }
            Edit::Resize(rows, cols) => {
                letters.apply(spec, &Edit::Resize(rows.min(MAX_SIDE), cols.min(MAX_SIDE)));
            }
            _ => letters.apply(spec, edit),
        }
        // A goal goes with its piece, and when a part of it is cut off.
        let goal = goal_of(spec);
        let is_whole =
            |word: &str| is_piece(word) && goal.find(word).len() == spec.board.find(word).len();
        let kept = CellMap::new(goal.size(), |cell| {
            if is_whole(&goal[cell]) { &goal[cell] } else { "." }.to_owned()
        });
        spec.set(GOAL, kept.written(false));
    }

    fn draw(&self, spec: &EditableSpec, letters: &dyn Letters) -> Scene {
        spec.scene.clone().unwrap_or_else(|| {
            let (goal, scene) = (goal_of(spec), letters.draw(spec));
            let cells = goal.cells().filter(|&cell| is_piece(&goal[cell]));
            cells.fold(scene, |scene, cell| scene.goal(cell, Colour::Red))
        })
    }
}

fn is_piece(word: &str) -> bool {
    !["", ".", "#", "-"].contains(&word)
}

/// The pieces of the goal, on a rectangle of the board's size.
fn goal_of(spec: &EditableSpec) -> CellMap<String> {
    let grid = spec.get::<Words>(GOAL).and_then(|words| words.read(GOAL).ok());
    let mut goal = CellMap::new(spec.board.size(), |_| ".".to_owned());
    for (cell, word) in grid.iter().flat_map(|grid| grid.cells()) {
        if goal.contains(cell) && is_piece(word) {
            goal.fill(&[cell], word);
        }
    }
    goal
}
