//! From a list of cars to pieces.

use puzzle_core::{Cell, Direction, SpecError};

use super::{Lot, MAX_SIDE};
use crate::rules::{MAX_PIECES, Name};

/// A name, an orientation, a column, a row and a length.
pub(super) type Car = (String, Orientation, u16, u16, u16);

#[derive(Clone, Copy, PartialEq, Eq, serde::Deserialize, schemars::JsonSchema)]
pub(super) enum Orientation {
    H,
    V,
}

pub(super) fn park(cars: &[Car], size: Option<usize>) -> Result<Lot, SpecError> {
    if size.is_some_and(|side| !(1..=MAX_SIDE).contains(&side)) {
        return Err(SpecError::new(format!("the side must be from 1 to {MAX_SIDE}")).key("size"));
    }
    let reach = |&(_, orientation, col, row, length): &Car| {
        let (along, across) = if orientation == Orientation::H { (col, row) } else { (row, col) };
        (usize::from(along) + usize::from(length)).saturating_sub(1).max(across.into())
    };
    let side = size.unwrap_or(cars.iter().map(reach).max().unwrap_or(0).clamp(6, MAX_SIDE));
    let mut lot = Lot { rows: side, cols: side, ..Lot::default() };
    for (index, car @ &(ref written, orientation, col, row, length)) in cars.iter().enumerate() {
        let refuse = |cause: String| Err(SpecError::new(cause).key("cars").item(index));
        let Some(name) = Name::new(written) else {
            return refuse("a car's name is one or two letters".to_owned());
        };
        if index == MAX_PIECES {
            return refuse(format!("a board has at most {MAX_PIECES} cars"));
        } else if lot.find(written).is_some() {
            return refuse(format!("there are two cars named `{name}`"));
        } else if length < 2 {
            return refuse(format!("car `{name}` must be 2 or more cells long"));
        } else if col == 0 || row == 0 {
            return refuse(format!("car `{name}` is off the board: columns and rows count from 1"));
        } else if reach(car) > side {
            return refuse(format!("car `{name}` does not fit on a board of {side} by {side}"));
        }
        let first = Cell::new(usize::from(row) - 1, usize::from(col) - 1);
        let forward =
            if orientation == Orientation::H { Direction::Right } else { Direction::Down };
        let covers = |cell: Cell| (0..length).any(|step| first.steps(forward, step.into()) == cell);
        if let Some((other, _)) = lot.pieces.iter().find(|(piece, at)| piece.cells(*at).any(covers))
        {
            return refuse(format!("cars `{}` and `{name}` overlap", other.name));
        }
        lot.park(name, first, forward, length.into());
    }
    Ok(lot)
}
