//! Which characters stand for tiles, walls, trails, marks and pieces.

use anstyle::{Ansi256Color, Color, Effects, Style};
use puzzle_core::input::printable;
use puzzle_core::scene::{Colour, Mark, Piece, Scene, Tile};
use puzzle_core::{Cell, Direction};

use super::canvas::{Canvas, TRAIL, WALL};
use super::{Layout, View};
use crate::Replay;
use crate::replay::same_shape;
use crate::tags::{Tags, glyph_of, on_floor};

/// The most moves that a trail goes back, which bounds the time to draw one picture.
const TRAIL_MOVES: usize = 2000;

struct Painter<'a> {
    replay: &'a Replay,
    scene: &'a Scene,
    view: &'a View,
    layout: Layout,
    tags: Tags<'a>,
    canvas: &'a mut Canvas,
}

pub(super) fn paint(
    replay: &Replay,
    view: &View,
    layout: Layout,
    tags: Tags<'_>,
    canvas: &mut Canvas,
) {
    let mut painter = Painter { replay, scene: &replay.start, view, layout, tags, canvas };
    painter.tiles();
    painter.walls();
    painter.exits();
    painter.signs();
    painter.trails();
    painter.marks();
    painter.labels();
    painter.items();
    replay.pieces().for_each(|piece| painter.piece(piece));
    painter.marked();
}

/// The colour of the goals, if they all have the same.
pub(super) fn goal_colour(scene: &Scene) -> Option<Colour> {
    let mut colours = scene.marks.iter().filter(|mark| mark.1 == Mark::Goal).map(|mark| mark.2);
    colours.next().filter(|&first| colours.all(|colour| colour == first))
}

impl Painter<'_> {
    fn ink(&self, colour: Colour) -> Style {
        Style::new().fg_color(self.view.colour.then(|| shade(colour)))
    }

    fn tile(&self, cell: Cell) -> Tile {
        let is_on_board = cell.row() < self.scene.rows && cell.col() < self.scene.cols;
        let index = is_on_board.then(|| cell.row() * self.scene.cols + cell.col());
        index.and_then(|index| self.scene.tiles.get(index).copied()).unwrap_or(Tile::Outside)
    }

    /// Fills a cell with a text between two characters.
    fn fill(&mut self, cell: Cell, [left, right]: [char; 2], text: &str, style: Style) {
        let ((x, y), width) = (self.layout.centre(cell), self.layout.label);
        self.canvas.put((x - width, y), left, style);
        self.canvas.write(x + 1 - width..x + 1, y, text, style);
        self.canvas.put((x + 1, y), right, style);
    }

    fn tiles(&mut self) {
        let grey = Style::new().fg_color(self.view.colour.then_some(Ansi256Color(243).into()));
        let (rows, cols) = self.layout.cells_on(self.canvas, self.scene);
        let wider = |cells: std::ops::Range<usize>| cells.start.saturating_sub(1)..=cells.end;
        for cell in wider(rows).flat_map(|row| wider(cols.clone()).map(move |c| Cell::new(row, c)))
        {
            let (x, y) = self.layout.centre(cell);
            match self.tile(cell) {
                Tile::Free => self.canvas.put((x, y), '·', grey),
                Tile::Solid => {
                    let joins = |down, right| {
                        self.layout.has_gaps() && self.tile(cell.offset(down, right)) == Tile::Solid
                    };
                    let (right, down) = (joins(0, 1), joins(1, 0));
                    let corner = right && down && joins(1, 1);
                    for (y, is_solid, goes_on) in [(y, true, right), (y + 1, down, corner)] {
                        for x in (x - self.layout.label..=x + 1 + i32::from(goes_on))
                            .filter(|_| is_solid)
                        {
                            self.canvas.put((x, y), '█', grey);
                        }
                    }
                }
                _ => {}
            }
        }
    }

    /// The thin walls, and a frame if the board has no wall of its own around it.
    fn walls(&mut self) {
        let Scene { rows, cols, .. } = *self.scene;
        let sides = (0..rows).flat_map(|row| [0, cols.max(1) - 1].map(|col| Cell::new(row, col)));
        let ends = (0..cols).flat_map(|col| [0, rows.max(1) - 1].map(|row| Cell::new(row, col)));
        let is_open = sides.chain(ends).any(|cell| self.tile(cell) == Tile::Free);

        let side_of = |(left, top), (right, bottom), side| match side {
            Direction::Up => ((left, top), (right, top), Style::new()),
            Direction::Down => ((left, bottom), (right, bottom), Style::new()),
            Direction::Left => ((left, top), (left, bottom), Style::new()),
            Direction::Right => ((right, top), (right, bottom), Style::new()),
        };
        let layout = self.layout;
        let last = (layout.size.0 - 1, layout.size.1 - 1);
        let frame = Direction::ALL.map(|side| side_of((0, 0), last, side));
        let thin = self.scene.walls.iter().map(|&(cell, side)| {
            let (x, y) = layout.centre(cell);
            side_of((x - 1 - layout.label, y - 1), (x + 2, y + 1), side)
        });
        self.canvas.lines(&WALL, frame.into_iter().filter(|_| is_open).chain(thin));
    }

    fn exits(&mut self) {
        for &(cell, side) in &self.scene.exits {
            let (x, y) = self.layout.centre(cell);
            match side {
                Direction::Up => self.canvas.stamp((x, y - 1), [' ', '↑', ' '], Style::new()),
                Direction::Down => self.canvas.stamp((x, y + 1), [' ', '↓', ' '], Style::new()),
                Direction::Left => {
                    self.canvas.put((x - 1 - self.layout.label, y), '←', Style::new())
                }
                Direction::Right => self.canvas.put((x + 2, y), '→', Style::new()),
            }
        }
    }

    fn signs(&mut self) {
        for (cell, sign, colour) in self.scene.signs.iter().filter(|_| self.view.numbers) {
            let ((x, y), ink) = (self.layout.centre(*cell), self.ink(*colour));
            let start = x - i32::from(sign.chars().count() > 1);
            for (x, glyph) in (start..).zip(printable(sign).chars().take(3)) {
                self.canvas.put((x, y), glyph, ink);
            }
        }
    }

    /// A lone cell's whole way is a beam or a track. The ways of more would tangle, so they show
    /// the last turn only.
    fn trails(&mut self) {
        let mut pieces = self.scene.pieces.iter().chain(self.replay.pieces());
        let is_lone =
            self.replay.pieces().count() <= 1 && pieces.all(|piece| piece.cells.len() == 1);
        let steps = self.replay.turns().rev().take(if is_lone { TRAIL_MOVES } else { 1 }).flatten();
        let mut lines = Vec::new();
        for change in steps.flat_map(|step| &step.changes) {
            let (Some(from), Some(to)) = (&change.from, &change.to) else { continue };
            let shifted = from.cells.iter().zip(&to.cells);
            for (first, last) in shifted.filter(|_| same_shape(&from.cells, &to.cells)) {
                let via = change.via.iter().filter(|_| *first == from.cells[0]);
                let way = [first].into_iter().chain(via).chain([last]);
                let points: Vec<_> = way.map(|&cell| self.layout.centre(cell)).collect();
                lines.extend(points.windows(2).map(|pair| (pair[0], pair[1], self.ink(to.colour))));
            }
        }
        // No character draws a diagonal step, so a dot marks where it began.
        for &(from, _, ink) in lines.iter().filter(|(a, b, _)| a.0 != b.0 && a.1 != b.1) {
            self.canvas.put(from, '•', ink);
        }
        self.canvas.lines(&TRAIL, lines.into_iter());
    }

    fn marks(&mut self) {
        let are_goals_alike = goal_colour(self.scene).is_some();
        for &(cell, mark, colour) in &self.scene.marks {
            let ((x, y), ink) = (self.layout.centre(cell), self.ink(colour));
            let owner =
                self.tags.owner(colour).map(|label| self.tags.text(label).to_ascii_lowercase());
            if mark == Mark::Goal {
                let text = owner.filter(|_| !are_goals_alike).unwrap_or_default();
                self.fill(cell, ['(', ')'], &text, ink);
            } else {
                let width = self.layout.label;
                owner.inspect(|text| self.canvas.write(x + 2 - width..x + 2, y, text, ink));
                self.canvas.put(
                    (x + 1 - width, y),
                    if mark == Mark::Slash { '/' } else { '\\' },
                    ink,
                );
            }
        }
    }

    fn labels(&mut self) {
        for (cell, label, colour) in self.scene.labels.iter() {
            let ((x, y), ink) = (self.layout.centre(*cell), self.ink(*colour));
            self.canvas.write(x + 1 - self.layout.label..x + 1, y, &on_floor(label), ink);
        }
    }

    /// A piece keeps its label beside the mark.
    fn marked(&mut self) {
        let ink = if self.view.colour { Style::new().bold().invert() } else { Style::new() };
        for &cell in &self.view.marked_cells {
            let (x, y) = self.layout.centre(cell);
            let is_piece = self.replay.pieces().any(|piece| piece.cells.contains(&cell));
            self.canvas.put((x + i32::from(is_piece), y), '?', ink);
        }
        for wall in &self.view.marked_walls {
            let [(x, y), (_, other_y)] =
                [wall[0].min(wall[1]), wall[0].max(wall[1])].map(|cell| self.layout.centre(cell));
            self.canvas.put(if y == other_y { (x + 2, y) } else { (x, y + 1) }, '?', ink);
        }
    }

    fn items(&mut self) {
        for (item, glyph, colour) in
            self.replay.items.glyphs().filter(|(item, ..)| item.went.is_none())
        {
            let ink = if self.view.colour { self.ink(colour).bold() } else { Style::new() };
            self.canvas.put(self.layout.centre(item.cell), glyph_of(glyph), ink);
        }
    }

    fn piece(&mut self, piece: &Piece) {
        let is_chosen = self.view.chosen.as_ref() == Some(&piece.label);
        let style = match (self.view.colour, is_chosen) {
            (true, _) => {
                let text = Ansi256Color(if is_chosen { 231 } else { 16 });
                Style::new().bg_color(Some(shade(piece.colour))).fg_color(Some(text.into())).bold()
            }
            (false, true) if self.view.screen.is_some() => Effects::INVERT.into(),
            (false, _) => Style::new(),
        };
        let ends = match (is_chosen, piece.is_disc) {
            (true, _) => ['«', '»'],
            (false, true) => [' ', ' '],
            (false, false) => ['[', ']'],
        };
        for &cell in &piece.cells {
            let (x, y) = self.layout.centre(cell);
            let joins = |side| piece.cells.binary_search(&cell.step(side)).is_ok();
            if self.layout.has_gaps() && joins(Direction::Right) {
                self.canvas.put((x + 2, y), '=', style);
            }
            if self.layout.has_gaps() && joins(Direction::Down) {
                self.canvas.stamp((x, y + 1), [' ', '‖', ' '], style);
            }
            let end = |side, end| if joins(side) { '=' } else { end };
            let is_on_goal =
                self.scene.marks.iter().any(|mark| (mark.0, mark.1) == (cell, Mark::Goal));
            let (left, right) = if is_on_goal {
                ('(', ')')
            } else {
                (end(Direction::Left, ends[0]), end(Direction::Right, ends[1]))
            };
            self.fill(cell, [left, right], &self.tags.text(&piece.label), style);
        }
    }
}

/// Middle shades, which show on dark and light terminals alike.
fn shade(colour: Colour) -> Color {
    Color::from(match colour {
        Colour::Red => 196,
        Colour::Green => 34,
        Colour::Blue => 33,
        Colour::Yellow => 178,
        Colour::Purple => 135,
        Colour::Orange => 208,
        Colour::Teal => 37,
        Colour::Brown => 137,
        _ => 246,
    })
}
