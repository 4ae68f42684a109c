//! What a state looks like. A puzzle describes it once, for every kind of picture.

use std::sync::Arc;

use crate::{Cell, Direction, Floor};

/// A board and the pieces on it. Only the pieces, the items and the stamps may differ between the scenes of one
/// puzzle. A picture takes a scene for each move, so a clone shares the parts that can fill a large board.
///
/// ```
/// # use puzzle_grid as puzzle_core;
/// # use puzzle_core::{Board, Cell};
/// # use puzzle_core::scene::{Colour, Piece, Scene};
/// # let floor = Board::from("..#").read(".#")?.floor("#");
/// # let (goal, robot) = (Cell::new(0, 1), Cell::new(0, 0));
/// let scene = Scene::of(&floor).goal(goal, Colour::Red).piece(Piece::disc("R", robot, Colour::Red));
/// # assert_eq!(scene.pieces.len(), 1);
/// # Ok::<(), puzzle_core::SpecError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Scene {
    /// The number of rows.
    pub rows: usize,
    /// The number of columns.
    pub cols: usize,
    /// What each cell is, in reading order.
    pub tiles: Arc<Vec<Tile>>,
    /// Thin walls, each on one side of a cell.
    pub walls: Vec<(Cell, Direction)>,
    /// What is painted on the floor.
    pub marks: Vec<(Cell, Mark, Colour)>,
    /// What moves. Pieces with the same label are interchangeable.
    pub pieces: Vec<Piece>,
    /// What lies on the floor, and may come and go: a key, or fire. Each is drawn as a character, and
    /// a cell has at most one.
    pub items: Vec<(Cell, char, Colour)>,
    /// Gaps in the frame, each on one side of a cell at the edge.
    pub exits: Vec<(Cell, Direction)>,
    /// Texts on the floor, such as what a cell costs. Three characters fit.
    pub labels: Arc<Vec<(Cell, String, Colour)>>,
    /// Signs of up to three characters that are printed on the board and play no part in this game.
    /// Only a picture for checking the board shows them.
    pub signs: Vec<(Cell, String, Colour)>,
    /// What the signs mean, in a line.
    pub sign_legend: &'static str,
    /// Pixel art. A later sprite is drawn over an earlier one.
    pub sprites: Arc<Vec<Sprite>>,
    /// Where each sprite is, by its place in that list. A picture that can show sprites shows them in
    /// place of the pieces and the items, and a text picture shows only those.
    pub stamps: Vec<(Cell, usize)>,
}

impl Scene {
    /// A rectangle with no pieces, whose cells are what `tile` says.
    pub fn new(rows: usize, cols: usize, mut tile: impl FnMut(Cell) -> Tile) -> Self {
        // Whole rows are far faster to add than cells.
        let mut tiles = Vec::with_capacity(rows * cols);
        for row in 0..rows {
            tiles.extend((0..cols).map(|col| tile(Cell::new(row, col))));
        }
        Self::of_tiles(rows, cols, Arc::new(tiles))
    }

    fn of_tiles(rows: usize, cols: usize, tiles: Arc<Vec<Tile>>) -> Self {
        let (walls, marks, pieces, items, exits, labels, signs, sign_legend) = Default::default();
        let (sprites, stamps) = Default::default();
        Self {
            rows,
            cols,
            tiles,
            walls,
            marks,
            pieces,
            items,
            exits,
            labels,
            signs,
            sign_legend,
            sprites,
            stamps,
        }
    }

    /// The free and solid cells of a floor.
    pub fn of(floor: &Floor) -> Self {
        let tile = |&free: &u8| if free == 0 { Tile::Solid } else { Tile::Free };
        let tiles = floor.tiles.get_or_init(|| Arc::new(floor.free.iter().map(tile).collect()));
        Self::of_tiles(floor.rows(), floor.cols(), Arc::clone(tiles))
    }

    /// Adds a thin wall on one side of a cell.
    pub fn wall(mut self, cell: Cell, side: Direction) -> Self {
        self.walls.push((cell, side));
        self
    }

    /// Opens the frame on one side of a cell at the edge.
    pub fn exit(mut self, cell: Cell, side: Direction) -> Self {
        self.exits.push((cell, side));
        self
    }

    /// Paints a mark on a cell.
    pub fn mark(mut self, cell: Cell, mark: Mark, colour: Colour) -> Self {
        self.marks.push((cell, mark, colour));
        self
    }

    /// Marks a cell as a goal.
    pub fn goal(self, cell: Cell, colour: Colour) -> Self {
        self.mark(cell, Mark::Goal, colour)
    }

    /// Writes a short text on a cell.
    pub fn label(mut self, cell: Cell, text: impl Into<String>, colour: Colour) -> Self {
        Arc::make_mut(&mut self.labels).push((cell, text.into(), colour));
        self
    }

    /// Lays an item on a cell.
    pub fn item(mut self, cell: Cell, glyph: char, colour: Colour) -> Self {
        self.items.push((cell, glyph, colour));
        self
    }

    /// Adds a piece.
    pub fn piece(mut self, piece: Piece) -> Self {
        self.pieces.push(piece);
        self
    }
}

/// What a cell is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    /// Floor.
    Free,
    /// A wall that fills the cell.
    Solid,
    /// No part of the board.
    Outside,
}

/// Something painted on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Where a piece should end.
    Goal,
    /// A diagonal like `/`.
    Slash,
    /// A diagonal like `\`.
    Backslash,
}

/// A colour, by name. Each kind of picture picks its own shade.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Colour {
    Red,
    Green,
    Blue,
    Yellow,
    Purple,
    Orange,
    Teal,
    Brown,
    Grey,
}

/// Red, green and blue.
pub type Rgb = [u8; 3];

/// A square of pixels that fills a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sprite {
    /// What it shows, for those who cannot see it. It may be empty.
    pub name: String,
    /// The pixels on a side.
    pub side: usize,
    /// In reading order. Where there is none, what is below shows through.
    pub pixels: Vec<Option<Rgb>>,
}

/// Something that moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    /// Its name. Pictures show the names whole if each is up to two characters or three digits, and
    /// else one letter of each.
    pub label: String,
    /// The cells that it covers.
    pub cells: Vec<Cell>,
    /// Its colour.
    pub colour: Colour,
    /// Whether it is round.
    pub is_disc: bool,
}

impl Piece {
    /// A round piece on one cell.
    pub fn disc(label: impl Into<String>, cell: Cell, colour: Colour) -> Self {
        Self { is_disc: true, ..Self::block(label, [cell], colour) }
    }

    /// A square-cornered piece on adjoining cells.
    pub fn block(
        label: impl Into<String>,
        cells: impl IntoIterator<Item = Cell>,
        colour: Colour,
    ) -> Self {
        Self { label: label.into(), cells: cells.into_iter().collect(), colour, is_disc: false }
    }
}

/// How a move is played and shown. In `play`, a move with no direction gets a number key.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Gesture {
    /// The label of the piece that the player must choose first, where there is a choice.
    pub piece: Option<String>,
    /// The arrow key. Of several moves with the same piece and direction, it plays the first.
    pub direction: Option<Direction>,
    /// The corners on the chosen piece's way, if that is not straight.
    pub via: Vec<Cell>,
}

impl Gesture {
    /// A move that an arrow key plays.
    pub fn toward(direction: Direction) -> Self {
        Self { direction: Some(direction), ..Self::default() }
    }

    /// The move belongs to the piece with this label.
    pub fn of(self, label: impl Into<String>) -> Self {
        Self { piece: Some(label.into()), ..self }
    }

    /// The piece turns at these cells on its way.
    pub fn via(self, corners: Vec<Cell>) -> Self {
        Self { via: corners, ..self }
    }
}
