//! Checks a spec: each piece is connected, and the goal shows some pieces in their own shapes.

use std::collections::BTreeMap;

use puzzle_core::input::printable;
use puzzle_core::{Cell, SpecError, WordGrid, Words, sort};

use crate::rules::{Anchors, Ground, Piece, SlidingBlocks};

pub(crate) const MAX_SIDE: usize = 32;
const MAX_NAME: usize = 16;

/// A spec of `sliding-blocks`.
#[derive(serde::Deserialize, schemars::JsonSchema)]
pub struct Spec {
    /// Up to 32 by 32. `.` is empty, `#` a wall, and `-` a gate that only pieces named in `goal` may
    /// enter. Any other character is one connected piece, and its case matters. On a board
    /// with no `.`, the empty cells may be `0`, `_` or `-`.
    board: Words,
    /// Rows of the same size that show where some pieces must end; `.` is anything. On a 5 by 4
    /// board with one 2 by 2 piece, that piece must by default reach the bottom centre.
    goal: Option<Words>,
    /// `moves`, where a piece may take any path for a cost of 1 (the default); `slides`, where it
    /// goes straight; or `steps`, where it goes one cell.
    metric: Option<Metric>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Metric {
    Moves,
    Slides,
    Steps,
}

impl Metric {
    pub(crate) fn name(self) -> &'static str {
        ["moves", "slides", "steps"][self as usize]
    }

    /// Whether one move may have these two steps in a row.
    pub(crate) fn allows_after<T: PartialEq>(self, last: T, next: T) -> bool {
        self == Self::Moves || (self == Self::Slides && last == next)
    }
}

/// The cells of each piece, in reading order.
type Drawn<'a> = BTreeMap<&'a str, Vec<Cell>>;

impl Spec {
    pub(crate) fn build(self) -> Result<SlidingBlocks, SpecError> {
        let board = self.board.read("board")?;
        let (rows, cols, corner) = (board.rows(), board.cols(), Cell::new(0, 0));
        if rows.max(cols) > MAX_SIDE {
            let message =
                format!("the board is {rows}x{cols}, but a side has at most {MAX_SIDE} cells");
            return Err(board.error_at(corner, message));
        }
        let goal = self.goal.map(|goal| goal.read("goal")).transpose()?;
        let empty = empty_mark(&board, goal.as_ref())?;
        let drawn = pieces_of(&board, empty);
        drawn.iter().try_for_each(|(name, cells)| check_piece(&board, name, cells))?;
        let ground: Vec<Ground> =
            board.cells().map(|cell| ground(cell.1, empty).unwrap_or(Ground::Floor)).collect();
        let goals = match goal {
            Some(goal) => goals(&goal, &board, &drawn, &ground, empty)?,
            None => usual_goal(&board, &drawn)?,
        };

        let piece = |(&name, cells): (&&str, &Vec<Cell>)| {
            let goal = goals.iter().find(|(other, _)| *other == name).map(|&(_, anchor)| anchor);
            (Piece { name: name.into(), shape: shape(cells), goal }, cells[0])
        };
        let mut pieces: Vec<(Piece, Cell)> = drawn.iter().map(piece).collect();
        sort::by_key(&mut pieces, |(piece, _)| {
            (piece.goal.is_none(), piece.goal, piece.shape.clone())
        });
        let (pieces, anchors): (Vec<Piece>, Vec<Cell>) = pieces.into_iter().unzip();
        let (start, metric) = (Anchors(anchors.into()), self.metric.unwrap_or(Metric::Moves));
        Ok(SlidingBlocks { rows, cols, ground, pieces, start, metric })
    }
}

/// What a board writes for an empty cell. With no `.`, no piece could move, so it must be another mark.
fn empty_mark(board: &WordGrid, goal: Option<&WordGrid>) -> Result<&'static str, SpecError> {
    let has = |grid: &WordGrid, mark: &str| grid.cells().any(|(_, text)| text == mark);
    // Whoever writes `.` in the goal means a gate by `-`.
    let has_gates = has(board, "-") && goal.is_some_and(|goal| has(goal, "."));
    if has(board, ".") || has(board, "") || has_gates {
        return Ok(".");
    }
    match Vec::from_iter(["0", "_", "-"].into_iter().filter(|mark| has(board, mark)))[..] {
        [mark] => Ok(mark),
        _ => Err(board
            .error_at(Cell::new(0, 0), "nothing shows which cells are empty, so no piece can move")
            .help("write `.` for an empty cell")),
    }
}

/// What a cell is, unless it is a piece.
fn ground(text: &str, empty: &str) -> Option<Ground> {
    match text {
        _ if text == empty => Some(Ground::Floor),
        "" | "." => Some(Ground::Floor),
        "-" => Some(Ground::Gate),
        "#" => Some(Ground::Wall),
        _ => None,
    }
}

fn pieces_of<'a>(grid: &'a WordGrid, empty: &str) -> Drawn<'a> {
    let mut drawn = Drawn::new();
    for (cell, name) in grid.cells().filter(|(_, text)| ground(text, empty).is_none()) {
        drawn.entry(name).or_default().push(cell);
    }
    drawn
}

fn shape(cells: &[Cell]) -> Vec<(i32, i32)> {
    let from_first = |of: fn(Cell) -> usize, cell: Cell| of(cell) as i32 - of(cells[0]) as i32;
    cells.iter().map(|&cell| (from_first(Cell::row, cell), from_first(Cell::col, cell))).collect()
}

fn check_piece(board: &WordGrid, name: &str, cells: &[Cell]) -> Result<(), SpecError> {
    if name.chars().count() > MAX_NAME
        || name.contains(|c: char| c.is_whitespace() || c.is_control())
    {
        let message = format!("the name of a piece is one word of up to {MAX_NAME} characters");
        return Err(board.error_at(cells[0], message));
    }
    let (mut apart, mut joined) = (cells[1..].to_vec(), vec![cells[0]]);
    while let Some(cell) = joined.pop() {
        joined.extend(apart.extract_if(.., |other| other.distance(cell) == 1));
    }
    apart.first().map_or(Ok(()), |&cell| {
        let message =
            format!("this cell of `{}` does not touch the rest of that piece", printable(name));
        Err(board
            .error_at(cell, message)
            .help("give each piece its own letter, and write `.` for an empty cell"))
    })
}

/// Where the anchors of some pieces must end. The goal may repeat the board's walls and gates.
fn goals<'a>(
    goal: &WordGrid,
    board: &WordGrid,
    drawn: &Drawn<'a>,
    ground: &[Ground],
    empty: &str,
) -> Result<Vec<(&'a str, Cell)>, SpecError> {
    let (wanted, corner) = (pieces_of(goal, empty), Cell::new(0, 0));
    let size = |grid: &WordGrid| format!("{}x{}", grid.rows(), grid.cols());
    if size(goal) != size(board) {
        let message = format!("the goal is {}, but the board is {}", size(goal), size(board));
        return Err(goal.error_at(corner, message));
    } else if wanted.is_empty() {
        let error = goal.error_at(corner, "the goal shows no piece");
        return Err(error.help("draw a piece where it must end, with its letter from the board"));
    }
    let anchor = |(name, cells): (&str, Vec<Cell>)| {
        let shown: String = name.chars().take(MAX_NAME).collect();
        let error = |cell: Cell, fault: &str| {
            goal.error_at(cell, format!("`{}` {fault}", printable(&shown)))
        };
        let is_wall = |cell: &&Cell| ground[cell.row() * board.cols() + cell.col()] == Ground::Wall;
        match (drawn.get_key_value(name), cells.iter().find(is_wall)) {
            (None, _) => Err(error(cells[0], "is not a piece of the board")
                .help("write `.` where anything may be")),
            (Some((_, own)), _) if shape(own) != shape(&cells) => {
                Err(error(cells[0], "has another shape on the board")
                    .help("draw the whole piece; it cannot turn"))
            }
            (_, Some(&wall)) => Err(error(wall, "cannot end here, because the board has a wall")),
            (Some((&name, _)), None) => Ok((name, cells[0])),
        }
    };
    wanted.into_iter().map(anchor).collect()
}

fn usual_goal<'a>(board: &WordGrid, drawn: &Drawn<'a>) -> Result<Vec<(&'a str, Cell)>, SpecError> {
    let mut squares =
        drawn.iter().filter(|piece| shape(piece.1) == [(0, 0), (0, 1), (1, 0), (1, 1)]);
    match (board.rows(), board.cols(), squares.next(), squares.next()) {
        (5, 4, Some((&name, _)), None) => Ok(vec![(name, Cell::new(3, 1))]),
        _ => Err(board
            .error_at(Cell::new(0, 0), "there is no `goal`, and only a 5x4 board with one 2x2 piece has a default")
            .help("add rows of the same size that show where some pieces must end: as the key `goal`, or under a line `Goal`. If these rows are only part of the board, remove the blank line in it")),
    }
}
