//! The pieces and walls that a level can do without.

use puzzle_core::scene::{Scene, Tile};
use puzzle_core::{Cell, Control, Cost, Game, Limit, Outcome, Wanted, sort};
use serde::Serialize;
use serde_json::Value;

use super::Level;

/// A piece or an inner wall.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Part {
    /// Which of the two.
    pub what: PartKind,
    /// The cells that it covers; or, for a thin wall, the two that it is between.
    pub cells: Vec<Cell>,
}

/// What a [`Part`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PartKind {
    /// Something that moves.
    Piece,
    /// A solid cell, or a thin wall.
    Wall,
}

impl Level {
    /// Its pieces, and then its inner walls, each in reading order.
    pub fn parts(&self) -> Vec<Part> {
        let Some(scene) = self.scene() else { return Vec::new() };
        let pieces = scene.pieces.iter().map(|piece| (PartKind::Piece, piece.cells.clone()));
        let thin = scene.walls.iter().map(|&(cell, side)| vec![cell, cell.step(side)]);
        let thin = thin.filter(|cells| cells.iter().all(|&cell| index(scene, cell).is_some()));
        let walls = inner_walls(scene).into_iter().map(|cell| vec![cell]).chain(thin);
        let all = pieces.chain(walls.map(|cells| (PartKind::Wall, cells)));
        let mut parts = Vec::from_iter(all.map(|(what, mut cells)| {
            sort::ascending(&mut cells);
            Part { what, cells }
        }));
        sort::by_key(&mut parts, |part| (part.what as u8, part.cells.first().copied()));
        parts
    }

    /// Those of some parts whose removal alone keeps the `optimum`. It takes a search for each.
    pub fn spare(
        &self,
        parts: &[Part],
        optimum: Cost,
        control: &Control,
    ) -> Result<Vec<Part>, Limit> {
        let mut spare = Vec::new();
        for part in parts {
            if self.keys_if_spare(part, optimum, control)?.is_some() {
                spare.push(part.clone());
            }
        }
        Ok(spare)
    }

    /// The keys of the board that is left when spare parts are taken away one by one, until none is
    /// spare; or nothing, if this board has none.
    pub(crate) fn minimized(
        &self,
        optimum: Cost,
        control: &Control,
    ) -> Result<Option<Value>, Limit> {
        let (mut parts, mut smaller) = (self.parts(), None::<(Self, Value)>);
        // A part that was needed may be spare once another has gone.
        let mut needed_in_a_row = 0;
        while needed_in_a_row < parts.len() {
            let level = smaller.as_ref().map_or(self, |(level, _)| level);
            let keys = level.keys_if_spare(&parts[0], optimum, control)?;
            parts.rotate_left(1);
            needed_in_a_row += 1;
            if let Some(keys) = keys
                && let Some(level) = Self::of_keys(self.plugin, &keys)
            {
                parts.pop();
                (smaller, needed_in_a_row) = (Some((level, keys)), 0);
            }
        }
        Ok(smaller.map(|(_, keys)| keys))
    }

    fn keys_if_spare(
        &self,
        part: &Part,
        optimum: Cost,
        control: &Control,
    ) -> Result<Option<Value>, Limit> {
        control.check()?;
        let Some((keys, game)) = self.without(part) else { return Ok(None) };
        let report = game.solve_with(&control.part(Some(optimum)).wanting(Wanted::Cost));
        match report.map(|report| report.outcome) {
            Ok(Outcome::Solved(solution)) if solution.cost == optimum => Ok(Some(keys)),
            Ok(Outcome::GaveUp { limit, .. }) if limit != Limit::Cost => Err(limit),
            _ => Ok(None),
        }
    }

    /// The board without a part, if that is a valid one with the same goal.
    fn without(&self, part: &Part) -> Option<(Value, Game)> {
        let mut spec = self.spec.clone();
        if !self.editor.as_ref().is_some_and(|editor| editor.take_away(&mut spec, &part.cells)) {
            self.letter_on(&part.cells)?;
            spec.board.fill(&part.cells, &self.floor);
        }
        let keys = Value::Object(spec.all_keys());
        let game = self.plugin.build_from(&keys).ok()?;
        let (before, after) = (self.scene()?, game.scene()?);
        let pieces = before.pieces.len() - usize::from(part.what == PartKind::Piece);
        let is_meant = after.pieces.len() == pieces
            && (after.tiles != before.tiles
                || after.walls != before.walls
                || pieces < before.pieces.len())
            && game.conventions().target() == self.game().conventions().target();
        is_meant.then_some((keys, game))
    }
}

fn index(scene: &Scene, cell: Cell) -> Option<usize> {
    (cell.row() < scene.rows && cell.col() < scene.cols)
        .then(|| cell.row() * scene.cols + cell.col())
}

/// The solid cells; but if no floor is at the edge, not those of the wall that runs around the board.
fn inner_walls(scene: &Scene) -> Vec<Cell> {
    let cells = || Cell::all(scene.rows, scene.cols).zip(scene.tiles.iter().copied());
    let is_edge = |cell: Cell| {
        [0, scene.rows - 1].contains(&cell.row()) || [0, scene.cols - 1].contains(&cell.col())
    };
    let mut is_outer = vec![false; scene.tiles.len()];
    if cells().all(|(cell, tile)| tile != Tile::Free || !is_edge(cell)) {
        // From the edge, it spreads over what is outside, and onto the walls that touch that.
        let mut open = Vec::from_iter(cells().map(|(cell, _)| cell).filter(|&cell| is_edge(cell)));
        while let Some(cell) = open.pop() {
            if let Some(at) = index(scene, cell)
                && !std::mem::replace(&mut is_outer[at], true)
                && scene.tiles[at] == Tile::Outside
            {
                open.extend((0..9).map(|around| cell.offset(around / 3 - 1, around % 3 - 1)));
            }
        }
    }
    let inner =
        cells().zip(is_outer).filter(|&((_, tile), is_outer)| tile == Tile::Solid && !is_outer);
    inner.map(|((cell, _), _)| cell).collect()
}
