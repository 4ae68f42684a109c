//! Refuses boards that seem to be written with other letters in mind.

use puzzle_core::{Cell, Direction, SpecError};

use super::Lot;
use super::letters::Letters;
use crate::rules::{Name, Piece};

/// The game's trucks are `O` to `R`, so a board in lower case may have one named `o`.
pub(super) fn about_o(letters: &Letters) -> Result<(), SpecError> {
    let cells = letters.find_all('o');
    if cells.len() < 2 || letters.find_all('.').is_empty() || letters.forward('o', &cells).is_err()
    {
        return Ok(());
    }
    let error = letters.error_at(cells[0], "`o` may be an empty cell, or a piece");
    Err(error.help("if it is a piece, give it another letter; if not, write `.`"))
}

/// The exit of a published board is on its middle row, and some call the car there `P`, `R` or `x`.
pub(super) fn about_target(
    lot: &Lot,
    target: usize,
    letters: Option<&Letters>,
) -> Result<(), SpecError> {
    let (chosen, offset) = &lot.pieces[target];
    let middle = (lot.rows - 1) / 2;
    let is_in_middle =
        |piece: &Piece| piece.forward == Direction::Right && piece.origin.row() == middle;
    let (is_x, is_in_place) = (chosen.name == Name('X', None), is_in_middle(chosen));
    let is_rival = |piece: &&Piece| {
        let is_named_so = matches!(piece.name, Name('P' | 'R' | 'p' | 'r', None));
        match (is_x, is_in_place) {
            _ if piece.name == chosen.name => false,
            (true, true) => false,
            (true, false) => is_in_middle(piece) && (is_named_so || piece.name == Name('A', None)),
            (false, true) => is_in_middle(piece) && is_named_so,
            (false, false) => is_in_middle(piece) || is_named_so,
        }
    };
    let is_wall_pair =
        |cell: &Cell| cell.row() == middle && lot.walls.contains(&cell.step(Direction::Right));

    let (name, rivals) = (chosen.name, lot.pieces.iter().map(|(piece, _)| piece).filter(is_rival));
    let (rival, help) = if !(is_x || is_in_place) && lot.walls.iter().any(is_wall_pair) {
        (
            Name('x', None),
            format!("`x` is a wall, so write `XX` for that car; or set `target` to `{name}`"),
        )
    } else if let Some(rival) = rivals.min_by_key(|piece| !is_in_middle(piece)) {
        (rival.name, format!("set `target` to `{}` or `{name}`", rival.name))
    } else {
        return Ok(());
    };
    let message = format!("the target may be `{name}`, or `{rival}`");
    let error =
        letters.zip(chosen.cells(*offset).next()).map(|(grid, at)| grid.error_at(at, &message));
    Err(error.unwrap_or_else(|| SpecError::new(message).key("cars").item(target)).help(help))
}
