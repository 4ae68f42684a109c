//! Follows each piece from scene to scene.

use std::collections::HashMap;

use puzzle_core::Cell;
use puzzle_core::scene::{Gesture, Piece, Scene};

use crate::items::Items;

/// A board, and what each move so far did to its pieces.
#[derive(Clone, Debug)]
pub struct Replay {
    /// The first scene. A piece's place in its list is that piece's id.
    pub(crate) start: Scene,
    /// The pieces now, by id. One that has left the board keeps its place.
    pub(crate) now: Vec<Option<Piece>>,
    pub(crate) steps: Vec<Step>,
    pub(crate) items: Items,
}

#[derive(Clone, Debug)]
pub(crate) struct Step {
    /// The last move of a turn has the name of that turn, and the others have none.
    pub(crate) name: Option<String>,
    pub(crate) changes: Vec<Change>,
}

/// What a move did to one piece.
#[derive(Clone, Debug)]
pub(crate) struct Change {
    pub(crate) id: usize,
    pub(crate) from: Option<Piece>,
    pub(crate) to: Option<Piece>,
    /// The corners on the way of the piece's first cell.
    pub(crate) via: Vec<Cell>,
}

impl Replay {
    /// A replay with no moves yet.
    pub fn new(mut start: Scene) -> Self {
        start.pieces = tidy(start.pieces);
        let mut items = Items::default();
        items.update(0, &start);
        let now = start.pieces.iter().cloned().map(Some).collect();
        Self { now, start, steps: Vec::new(), items }
    }

    /// Adds a move, with the scene that it leads to.
    pub fn push(&mut self, name: &str, gesture: &Gesture, scene: Scene) {
        self.items.update(self.steps.len() + 1, &scene);
        let mut changes = self.changes_to(tidy(scene.pieces));
        let is_chosen =
            |piece: &Piece| gesture.piece.as_ref().is_none_or(|label| *label == piece.label);
        if let Some(chosen) =
            changes.iter_mut().find(|change| change.to.as_ref().is_some_and(is_chosen))
        {
            chosen.via.clone_from(&gesture.via);
        }
        for change in &changes {
            self.now.resize(self.now.len().max(change.id + 1), None);
            self.now[change.id].clone_from(&change.to);
        }
        self.steps.push(Step { name: Some(name.to_owned()), changes });
    }

    /// Makes the last so many moves one *turn* with this name, such as a walk and a push. Pictures
    /// then show and number them together.
    pub fn join(&mut self, moves: usize, name: &str) {
        for (back, step) in self.steps.iter_mut().rev().take(moves).enumerate() {
            step.name = (back == 0).then(|| name.to_owned());
        }
    }

    /// Takes back the last move, if there is one.
    pub fn pop(&mut self) {
        for change in self.steps.pop().into_iter().flat_map(|step| step.changes) {
            self.now[change.id] = change.from;
        }
        self.items.rewind(self.steps.len());
    }

    pub(crate) fn turns(&self) -> impl DoubleEndedIterator<Item = &[Step]> {
        self.steps.split_inclusive(|step| step.name.is_some())
    }

    pub(crate) fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.now.iter().flatten()
    }

    /// A scene may list interchangeable pieces in any order. So a piece that is where one of its
    /// label was has stayed, and any other is the nearest of its label that has not.
    fn changes_to(&self, pieces: Vec<Piece>) -> Vec<Change> {
        let old =
            || self.now.iter().enumerate().filter_map(|(id, piece)| Some((id, piece.as_ref()?)));
        let mut places: HashMap<(&str, &[Cell]), Vec<usize>> = HashMap::new();
        old().for_each(|(id, piece)| {
            places.entry((&piece.label, &piece.cells)).or_default().push(id)
        });
        let mut ids: Vec<Option<usize>> = pieces
            .iter()
            .map(|piece| places.get_mut(&(&piece.label, &piece.cells))?.pop())
            .collect();

        let mut left: Vec<usize> = places.into_values().flatten().collect();
        left.sort_unstable();
        for (piece, id) in pieces.iter().zip(&mut ids).filter(|(_, id)| id.is_none()) {
            let distances = left.iter().enumerate().filter_map(|(at, &id)| {
                let other = self.now[id].as_ref().filter(|other| other.label == piece.label)?;
                Some((other.cells[0].distance(piece.cells[0]), at))
            });
            *id = distances.min().map(|(_, at)| left.remove(at));
        }

        let mut unused = self.now.len()..;
        let present = pieces.into_iter().zip(ids);
        let present =
            present.filter_map(|(piece, id)| Some((id.or_else(|| unused.next())?, Some(piece))));
        present
            .chain(left.into_iter().map(|id| (id, None)))
            .filter(|(id, to)| self.now.get(*id) != Some(to))
            .map(|(id, to)| Change {
                id,
                from: self.now.get(id).cloned().flatten(),
                to,
                via: Vec::new(),
            })
            .collect()
    }
}

/// Every piece in a replay has a cell, and its cells are in reading order.
fn tidy(mut pieces: Vec<Piece>) -> Vec<Piece> {
    pieces.retain(|piece| !piece.cells.is_empty());
    pieces.iter_mut().for_each(|piece| piece.cells.sort_unstable());
    pieces
}

/// A cell's column and row, for arithmetic.
pub(crate) fn xy(cell: Cell) -> (i32, i32) {
    (cell.col() as i32, cell.row() as i32)
}

/// Whether two sets of cells, each in reading order, differ only by a shift.
pub(crate) fn same_shape(a: &[Cell], b: &[Cell]) -> bool {
    let shift = |(&from, &to): (&Cell, &Cell)| (xy(to).0 - xy(from).0, xy(to).1 - xy(from).1);
    a.len() == b.len() && a.iter().zip(b).all(|pair| shift(pair) == shift((&a[0], &b[0])))
}
