//! The tools that edit a jam.

use puzzle_core::edit::{CellMap, Edit, EditableSpec, Editor, Letters, Tool};
use puzzle_core::generate::Size;
use puzzle_core::scene::{Colour, Piece, Tile};
use puzzle_core::{Cell, Direction};

use crate::spec::MAX_SIDE;

/// Without `A` and `X`, which may be taken for the target.
const OTHERS: &str = "BCDEFGHIJKLMNOPQRSTUVWYZabcdefghijklmnpqrstuvwyz";

#[derive(Default)]
pub(crate) struct Tools;

impl Editor for Tools {
    fn tools(&self, spec: &EditableSpec) -> Vec<Tool> {
        let target = target(spec);
        let car = |name: &str, label: &str, colour| {
            Tool::new(name, |icon, cell| icon.piece(Piece::block(label, [cell], colour)))
        };
        vec![
            Tool::floor('.'),
            Tool::wall('x'),
            car("target", &target, Colour::Red).making_blocks(&target),
            car("car", "", Colour::Blue).making_blocks(OTHERS.replace(&target, "")),
        ]
    }

    fn keys(&self) -> &[&str] {
        &["cars", "size"]
    }

    /// A list of cars, or one long row, becomes rows of letters.
    fn open(&self, spec: &mut EditableSpec) -> bool {
        let Some(start) = spec.scene.clone() else {
            spec.board.fill(&spec.board.find("o"), ".");
            let (Size { rows, cols }, line) = (spec.board.size(), spec.board.clone());
            let side = cols.isqrt();
            if rows == 1 && cols > MAX_SIDE && side * side == cols {
                let word = |cell: Cell| line[Cell::new(0, cell.row() * side + cell.col())].clone();
                spec.board = CellMap::new(Size::square(side), word);
            }
            return (1..=MAX_SIDE).contains(&spec.board.size().longer_side());
        };
        let is_wall = |cell: Cell| start.tiles[cell.row() * start.cols + cell.col()] == Tile::Solid;
        let size = Size { rows: start.rows, cols: start.cols };
        spec.board = CellMap::new(size, |cell| if is_wall(cell) { "x" } else { "." }.to_owned());
        let is_letter = |label: &str| label.len() == 1 && !"ox".contains(label);
        let unused = OTHERS.chars().map(String::from);
        let mut unused =
            unused.filter(|name| start.pieces.iter().all(|piece| piece.label != *name));
        for piece in &start.pieces {
            let own = Some(piece.label.clone()).filter(|label| is_letter(label));
            let Some(letter) = own.or_else(|| unused.next()) else { return false };
            spec.board.fill(&piece.cells, &letter);
            if piece.colour == Colour::Red && spec.get::<String>("target").is_some() {
                spec.set("target", letter);
            }
        }
        self.keys().iter().for_each(|key| spec.remove(key));
        true
    }

    fn needs(&self, spec: &EditableSpec, _: &dyn Letters) -> Vec<String> {
        Vec::from_iter(spec.board.find(&target(spec)).is_empty().then(|| "target".to_owned()))
    }

    /// A car is straight and at least two cells long, however the stroke went.
    fn apply(&self, spec: &mut EditableSpec, edit: &Edit, letters: &dyn Letters) {
        let edit = match *edit {
            Edit::Paint(ref tool, ref cells) if ["target", "car"].contains(&tool.as_str()) => {
                let (first, last) = (cells[0], cells[cells.len() - 1]);
                let (down, right) =
                    (last.row().abs_diff(first.row()), last.col().abs_diff(first.col()));
                let way = match down > right {
                    true if last.row() < first.row() => Direction::Up,
                    true => Direction::Down,
                    false if last.col() < first.col() => Direction::Left,
                    false => Direction::Right,
                };
                let way = if spec.board.contains(first.step(way)) { way } else { way.opposite() };
                let line = (0..=down.max(right).max(1)).map(|steps| first.steps(way, steps));
                Edit::Paint(tool.clone(), line.filter(|&cell| spec.board.contains(cell)).collect())
            }
            Edit::Resize(rows, cols) => Edit::Resize(rows.min(MAX_SIDE), cols.min(MAX_SIDE)),
            _ => edit.clone(),
        };
        letters.apply(spec, &edit);
    }
}

/// The letter of the car that must leave.
fn target(spec: &EditableSpec) -> String {
    let usual = if spec.board.find("X").is_empty() { "A" } else { "X" };
    spec.get("target").unwrap_or_else(|| usual.to_owned())
}
