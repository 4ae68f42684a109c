//! The whole replay as data, for a front end that draws it on its own. It is not a stable format.

use puzzle_core::scene::{self, Colour, Tile};
use puzzle_core::{Cell, Direction};
use schemars::JsonSchema;
use serde::Serialize;

use crate::items::Item;
use crate::tags::{Tags, glyph_of, on_floor};
use crate::{Replay, pixels, replay};

/// A board, and what each of some moves does to it. Every text is as pictures show it.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Film {
    rows: usize,
    cols: usize,
    /// Row by row: `.` is free, `#` is solid and a space is outside.
    tiles: String,
    walls: Vec<(Cell, Direction)>,
    exits: Vec<(Cell, Direction)>,
    /// Each has its colour last, as labels and signs do.
    marks: Vec<(Cell, Mark, String)>,
    labels: Vec<(Cell, String, String)>,
    signs: Vec<(Cell, String, String)>,
    /// After the glyph and the colour, the moves after which each came, and after which it went.
    items: Vec<(Cell, char, String, usize, Option<usize>)>,
    /// From the bottom up. If there are any, they are drawn in place of the items and the pieces.
    sprites: Vec<Sprite>,
    /// A piece's place in this list is its id.
    pieces: Vec<Piece>,
    steps: Vec<Vec<Change>>,
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Mark {
    Goal,
    Slash,
    Backslash,
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Piece {
    label: String,
    /// What is drawn on it.
    text: String,
    #[schemars(length(min = 1))]
    cells: Vec<Cell>,
    colour: String,
    is_disc: bool,
}

#[derive(Debug, Serialize, JsonSchema)]
struct Sprite {
    name: String,
    /// The pixels on a side.
    side: usize,
    /// Each colour, with a path that goes on from the top left corner, in pixels.
    paths: Vec<(String, String)>,
    /// Where it is, with the moves after which it came, and after which it went.
    stamps: Vec<(Cell, usize, Option<usize>)>,
}

/// What a move does to a piece.
#[derive(Debug, Serialize, JsonSchema)]
struct Change {
    id: usize,
    piece: Option<Piece>,
    /// The corners on the way of its first cell.
    via: Vec<Cell>,
}

impl From<&Replay> for Film {
    fn from(replay: &Replay) -> Self {
        let (start, tags) = (&replay.start, Tags::of(replay));
        let piece = |scene::Piece { label, cells, colour, is_disc }: &scene::Piece| Piece {
            label: label.clone(),
            text: if label.is_empty() { String::new() } else { tags.text(label) },
            cells: cells.clone(),
            colour: name(*colour),
            is_disc: *is_disc,
        };
        let change = |replay::Change { id, to, via, .. }: &replay::Change| Change {
            id: *id,
            piece: to.as_ref().map(piece),
            via: via.clone(),
        };
        let tile = |tile: &Tile| match tile {
            Tile::Free => '.',
            Tile::Solid => '#',
            Tile::Outside => ' ',
        };
        let mark = |&(cell, mark, colour): &(Cell, scene::Mark, Colour)| match mark {
            scene::Mark::Goal => (cell, Mark::Goal, name(colour)),
            scene::Mark::Slash => (cell, Mark::Slash, name(colour)),
            scene::Mark::Backslash => (cell, Mark::Backslash, name(colour)),
        };
        let text =
            |(cell, text, colour): &(Cell, String, Colour)| (*cell, on_floor(text), name(*colour));
        let item = |(item, glyph, colour): (&Item, char, Colour)| {
            (item.cell, glyph_of(glyph), name(colour), item.came, item.went)
        };
        let sprite = |(sprite, stamps): (&scene::Sprite, Vec<&Item>)| Sprite {
            name: sprite.name.clone(),
            side: sprite.side.max(1),
            paths: pixels::paths(sprite),
            stamps: stamps.iter().map(|item| (item.cell, item.came, item.went)).collect(),
        };
        let stamps = replay.items.stamps(start.sprites.len());
        Self {
            rows: start.rows,
            cols: start.cols,
            tiles: start.tiles.iter().map(tile).collect(),
            walls: start.walls.clone(),
            exits: start.exits.clone(),
            marks: start.marks.iter().map(mark).collect(),
            labels: start.labels.iter().map(text).collect(),
            signs: start.signs.iter().map(text).collect(),
            items: replay.items.glyphs().map(item).collect(),
            sprites: start.sprites.iter().zip(stamps).map(sprite).collect(),
            pieces: start.pieces.iter().map(piece).collect(),
            steps: replay
                .steps
                .iter()
                .map(|step| step.changes.iter().map(change).collect())
                .collect(),
        }
    }
}

fn name(colour: Colour) -> String {
    format!("{colour:?}").to_lowercase()
}
