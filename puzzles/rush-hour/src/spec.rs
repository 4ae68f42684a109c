//! From letters to pieces.

use puzzle_core::{Board, Cell, Direction, Grid, SpecError};

use crate::rules::{MAX_PIECES, Offsets, Piece, RushHour};

pub(crate) const MAX_SIDE: usize = 16;
const PIECE_LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnpqrstuvwyz";
const _: () = assert!(PIECE_LETTERS.len() == MAX_PIECES);

/// A spec of `rush-hour`.
#[derive(serde::Deserialize, schemars::JsonSchema)]
pub struct Spec {
    /// Up to 16 by 16. `.` or `o` is empty and `x` is a wall; any other letter is a piece, and its
    /// case matters. A square board may be one long row.
    board: Board,
    /// The letter of the piece to get out. By default `X` if there is one, and else `A`.
    target: Option<String>,
    /// `moves`, where a slide of any length costs 1 (the default); or `steps`, where each cell does.
    metric: Option<Metric>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Metric {
    Moves,
    Steps,
}

/// A grid, seen as a square if it is one long row.
struct Lot {
    grid: Grid,
    rows: usize,
    cols: usize,
}

impl Lot {
    fn new(grid: Grid) -> Result<Self, SpecError> {
        let (mut rows, mut cols) = (grid.rows(), grid.cols());
        if rows == 1 && cols > MAX_SIDE {
            let length = cols;
            (rows, cols) = (length.isqrt(), length.isqrt());
            if rows * cols != length {
                let message = format!("this line has {length} letters, which do not fill a square");
                return Err(grid.error_at(grid.last_cell(), message).help("a 6 by 6 board has 36"));
            }
        }
        if rows.max(cols) > MAX_SIDE {
            let message =
                format!("the board is {rows} by {cols}, and the most is {MAX_SIDE} by {MAX_SIDE}");
            return Err(grid.error_at(grid.last_cell(), message));
        }
        Ok(Self { grid, rows, cols })
    }

    fn find_all(&self, letter: char) -> Vec<Cell> {
        let indexes =
            self.grid.find_all(letter).map(|cell| cell.row() * self.grid.cols() + cell.col());
        indexes.map(|index| Cell::new(index / self.cols, index % self.cols)).collect()
    }

    fn error_at(&self, cell: Cell, message: String) -> SpecError {
        let index = cell.row() * self.cols + cell.col();
        let written = Cell::new(index / self.grid.cols(), index % self.grid.cols());
        self.grid
            .error_at(written, message)
            .help("a piece is one straight run of two or more cells, with a letter of its own")
    }

    /// The piece on `cells`, which are in reading order, and its offset along its lane.
    fn piece(&self, letter: char, cells: &[Cell]) -> Result<(Piece, usize), SpecError> {
        let first = cells[0];
        let Some(&second) = cells.get(1) else {
            return Err(
                self.error_at(first, format!("piece `{letter}` has only one cell, at {first}"))
            );
        };
        let forward = if second.col() == first.col() { Direction::Down } else { Direction::Right };
        if let Some((at, &stray)) =
            cells.iter().enumerate().find(|&(at, &cell)| cell != first.steps(forward, at))
        {
            let touches = cells[..at].iter().any(|cell| cell.distance(stray) == 1);
            let fault = if touches { "bent" } else { "split" };
            return Err(self.error_at(stray, format!("piece `{letter}` is {fault}, at {stray}")));
        }
        let (offset, lane) =
            if forward.is_vertical() { (first.row(), self.rows) } else { (first.col(), self.cols) };
        let origin = first.steps(forward.opposite(), offset);
        Ok((
            Piece { letter, origin, forward, length: cells.len(), last_offset: lane - cells.len() },
            offset,
        ))
    }
}

impl Spec {
    pub(crate) fn build(self) -> Result<RushHour, SpecError> {
        let lot = Lot::new(self.board.read(&format!(".ox{PIECE_LETTERS}"))?)?;
        let mut pieces: Vec<Piece> = Vec::new();
        let mut start = Offsets([0; MAX_PIECES]);
        for letter in PIECE_LETTERS.chars() {
            let cells = lot.find_all(letter);
            if !cells.is_empty() {
                let (piece, offset) = lot.piece(letter, &cells)?;
                start.0[pieces.len()] = offset as u8;
                pieces.push(piece);
            }
        }

        let named = |name: &str| pieces.iter().position(|piece| name.chars().eq([piece.letter]));
        let target = match &self.target {
            Some(name) => named(name).ok_or_else(|| {
                let letters: Vec<String> =
                    pieces.iter().map(|piece| piece.letter.to_string()).collect();
                SpecError::unknown("piece", name, &[])
                    .key("target")
                    .help(format!("the pieces are: {}", letters.join(" ")))
            })?,
            None => named("X").or_else(|| named("A")).ok_or_else(|| {
                let error = lot
                    .grid
                    .error_at(Cell::new(0, 0), "there is no piece `X` or `A` to be the target");
                error.help("give the target one of those letters, or name it with `target:`")
            })?,
        };
        let metric = self.metric.unwrap_or(Metric::Moves);
        Ok(RushHour {
            rows: lot.rows,
            cols: lot.cols,
            walls: lot.find_all('x'),
            pieces,
            target,
            start,
            metric,
        })
    }
}
