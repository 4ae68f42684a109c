//! Checks a spec, which gives its pieces as `letters` or as a list of `cars`.

mod cars;
mod doubts;
mod letters;

use puzzle_core::{Board, Cell, Direction, SpecError};

use self::cars::Car;
pub(crate) use self::letters::LETTERS;
use crate::rules::{MAX_PIECES, Name, Offsets, Piece, RushHour};

pub(crate) const MAX_SIDE: usize = 16;

/// A spec of `rush-hour`.
#[derive(serde::Deserialize, schemars::JsonSchema)]
#[schemars(extend("oneOf" = [{"required": ["board"]}, {"required": ["cars"]}]))]
pub struct Spec {
    /// Up to 16 by 16. `.` or `o` is empty and `x` is a wall; any other letter is a piece, and its
    /// case matters. A square board may be one long row.
    board: Option<Board>,
    /// In place of `board`: each car as `[name, H or V, column, row, length]`, counted from 1.
    cars: Option<Vec<Car>>,
    /// With `cars`, the board's side. By default the smallest, from 6, that holds them all.
    #[schemars(range(min = 1, max = 16))]
    size: Option<usize>,
    /// The letter of the piece to get out. By default `X` if there is one, otherwise `A`.
    target: Option<String>,
    /// The side by which the target leaves. By default `right`, or `bottom` if it is vertical.
    exit: Option<Exit>,
    /// `moves`, where a slide of any length costs 1 (the default); or `steps`, where each cell costs 1.
    metric: Option<Metric>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Metric {
    Moves,
    Steps,
}

/// In the order of [`Direction::ALL`].
#[derive(Clone, Copy, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Exit {
    Top,
    Right,
    Bottom,
    Left,
}

/// What stands on a board at the start.
#[derive(Default)]
struct Lot {
    rows: usize,
    cols: usize,
    walls: Vec<Cell>,
    /// Each piece, with its offset along its lane.
    pieces: Vec<(Piece, usize)>,
}

impl Lot {
    fn park(&mut self, name: Name, first: Cell, forward: Direction, length: usize) {
        let (offset, lane) =
            if forward.is_vertical() { (first.row(), self.rows) } else { (first.col(), self.cols) };
        let origin = first.steps(forward.opposite(), offset);
        self.pieces
            .push((Piece { name, origin, forward, length, last_offset: lane - length }, offset));
    }

    fn find(&self, name: &str) -> Option<usize> {
        self.pieces.iter().position(|(piece, _)| Some(piece.name) == Name::new(name))
    }
}

impl Spec {
    pub(crate) fn build(self) -> Result<RushHour, SpecError> {
        let (lot, letters) = match (self.board, self.cars, self.size) {
            (None, Some(cars), size) => (cars::park(&cars, size)?, None),
            (Some(board), None, None) => {
                let letters = letters::Letters::read(board)?;
                (letters.lot()?, Some(letters))
            }
            (Some(_), cars, _) => {
                let key = if cars.is_some() { "cars" } else { "size" };
                let message = format!("`{key}` cannot be used together with `board`");
                return Err(SpecError::new(message).key(key));
            }
            (None, None, _) => {
                return Err(SpecError::new("there is no `board`: that key is missing"));
            }
        };
        let target = match &self.target {
            Some(name) => lot.find(name).ok_or_else(|| {
                let names: Vec<String> =
                    lot.pieces.iter().map(|piece| piece.0.name.to_string()).collect();
                let error = SpecError::unknown("piece", name, &[]).key("target");
                error.help(format!("the pieces are: {}", names.join(" ")))
            })?,
            None => lot.find("X").or_else(|| lot.find("A")).ok_or_else(|| {
                let message = "there is no piece `X` or `A` to be the target";
                let error = letters.as_ref().map(|grid| grid.error_at(Cell::new(0, 0), message));
                error.unwrap_or_else(|| SpecError::new(message)).help(
                    "give the target one of those capital letters, or set `target` to its letter",
                )
            })?,
        };
        let Piece { name, forward, .. } = lot.pieces[target].0;
        let exit = self.exit.map_or(forward, |side| Direction::ALL[side as usize]);
        if exit.is_vertical() != forward.is_vertical() {
            let message = format!("the target `{name}` cannot slide toward this exit");
            return Err(SpecError::new(message).key("exit"));
        }

        letters.iter().try_for_each(doubts::about_o)?;
        if self.target.is_none() {
            doubts::about_target(&lot, target, letters.as_ref())?;
        }
        let Lot { rows, cols, walls, pieces } = lot;
        let mut start = Offsets([0; MAX_PIECES]);
        start.0.iter_mut().zip(&pieces).for_each(|(slot, &(_, offset))| *slot = offset as u8);
        let goal = if exit == forward { pieces[target].0.last_offset } else { 0 };
        let pieces = pieces.into_iter().map(|(piece, _)| piece).collect();
        let metric = self.metric.unwrap_or(Metric::Moves);
        Ok(RushHour { rows, cols, walls, pieces, target, exit, goal, start, metric })
    }
}
