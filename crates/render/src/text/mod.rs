//! The present scene, as lines of text.

mod canvas;
mod paint;

use std::ops::Range;

use puzzle_core::Cell;
use puzzle_core::input::printable;
use puzzle_core::scene::{Mark, Scene};
use unicode_width::UnicodeWidthStr;

use self::canvas::{Canvas, Point};
use crate::Replay;
use crate::replay::xy;
use crate::tags::{Tags, on_floor};

/// How to draw a text picture. The default is plain text, with room for 64 cells a side.
#[derive(Clone, Debug, Default)]
pub struct View {
    /// Whether to use colour. A picture says the same without it.
    pub colour: bool,
    /// The columns and lines of a terminal that the picture must fit. With them, it may use
    /// underlines and reverse video.
    pub screen: Option<(usize, usize)>,
    /// The label of a piece to highlight.
    pub chosen: Option<String>,
    /// A board that does not fit shows the part around the chosen piece, or else around the last
    /// to move. This shifts that part by so many rows down and columns to the right.
    pub scroll: (i32, i32),
    /// Whether to number the rows and the columns, and to show the board's signs. A picture that
    /// must fit a screen has no room for that.
    pub numbers: bool,
    /// Cells to mark with a `?`.
    pub marked_cells: Vec<Cell>,
    /// Thin walls to mark so, each by the two cells that it is between.
    pub marked_walls: Vec<[Cell; 2]>,
}

/// The cells a side that a picture shows when no screen bounds it.
const ROOM: i32 = 64;

/// Where cells fall in a picture. A cell is a label between two characters, and thin walls go between
/// cells. Its *centre* is the last column of its label.
#[derive(Clone, Copy)]
struct Layout {
    /// The columns that the widest label takes.
    label: i32,
    pitch: Point,
    size: Point,
}

impl Layout {
    fn of(scene: &Scene, tags: &Tags<'_>) -> Self {
        let (cols, rows) = (scene.cols as i32, scene.rows as i32);
        let widths = scene.labels.iter().map(|(_, label, _)| on_floor(label).width());
        let label = widths.fold(tags.width(), usize::max) as i32;
        if scene.walls.is_empty() {
            Self { label, pitch: (label + 2, 1), size: ((label + 2) * cols + 2, rows + 2) }
        } else {
            Self { label, pitch: (label + 3, 2), size: ((label + 3) * cols + 1, 2 * rows + 1) }
        }
    }

    fn has_gaps(self) -> bool {
        self.pitch.1 == 2
    }

    fn centre(self, cell: Cell) -> Point {
        let (col, row) = xy(cell);
        (1 + self.label + self.pitch.0 * col, 1 + self.pitch.1 * row)
    }

    /// Puts numbers above and beside a `picture` of these cells, which starts at `corner`.
    fn numbered(
        self,
        picture: &str,
        corner: Point,
        rows: Range<usize>,
        cols: Range<usize>,
    ) -> String {
        let margin = rows.end.saturating_sub(1).to_string().len();
        let mut text = String::new();
        for col in cols {
            // A cell has room for two digits. The caption of a larger board gives the hundreds.
            let end = margin + 2 + (self.centre(Cell::new(0, col)).0 - corner.0) as usize;
            text += &format!("{:>1$}", col % 100, end - text.len().min(end));
        }
        text.push('\n');
        for (y, line) in (corner.1..).zip(picture.lines()).filter(|(_, line)| !line.is_empty()) {
            let row = rows.clone().find(|&row| self.centre(Cell::new(row, 0)).1 == y);
            text += &format!(
                "{:>margin$} {line}\n",
                row.map(|row| row.to_string()).unwrap_or_default()
            );
        }
        text
    }

    /// The rows and the columns whose cells have their centres on a canvas.
    fn cells_on(self, canvas: &Canvas, scene: &Scene) -> (Range<usize>, Range<usize>) {
        let within = |window: &Range<i32>, first: i32, pitch: i32, count: usize| {
            let reached = |at: i32| (((at - first + pitch - 1) / pitch).max(0) as usize).min(count);
            reached(window.start)..reached(window.end)
        };
        (
            within(&canvas.ys, 1, self.pitch.1, scene.rows),
            within(&canvas.xs, 1 + self.label, self.pitch.0, scene.cols),
        )
    }
}

impl Replay {
    /// Draws the board as it is now, with the way that the pieces came. Every line ends with a
    /// newline. If only a part fits, the last line says which.
    pub fn text(&self, view: &View) -> String {
        let tags = Tags::of(self);
        let layout = Layout::of(&self.start, &tags);
        let room = |count: usize| count.clamp(1, 1 << 16) as i32;
        let (width, lines) = match view.screen {
            Some((width, lines)) => (room(width), room(lines)),
            None => (layout.pitch.0 * ROOM + 2, layout.pitch.1 * ROOM + 2),
        };
        let is_squashed = view.screen.is_some() && layout.has_gaps() && lines < layout.size.1;
        // A squashed picture starts one line early, so that the top wall has a line to underline.
        let (top, scale) = if is_squashed { (-1, 2) } else { (0, 1) };
        let height = (layout.size.1 - top) / scale;
        let is_part = width < layout.size.0 || lines < height;

        let (x, y) = layout.centre(self.focus(view));
        let x = x.saturating_add(view.scroll.1.saturating_mul(layout.pitch.0));
        let y = y.saturating_add(view.scroll.0.saturating_mul(layout.pitch.1));
        let ys = around(y.saturating_sub(top) / scale, (lines - i32::from(is_part)).max(1), height);
        let ys = top + scale * ys.start..top + scale * ys.end;
        let mut canvas = Canvas::new(around(x, width, layout.size.0), ys);
        paint::paint(self, view, layout, tags, &mut canvas);

        let (rows, cols) = layout.cells_on(&canvas, &self.start);
        let corner = (canvas.xs.start, canvas.ys.start);
        let mut text = if is_squashed { canvas.squash() } else { canvas }.text();
        if view.numbers && view.screen.is_none() {
            text = layout.numbered(&text, corner, rows.clone(), cols.clone());
        }
        if !is_part {
            // A board with no frame leaves the frame's lines empty.
            text = text.trim_matches('\n').to_owned() + "\n";
        } else if lines > 1 {
            let span = |range: Range<usize>| {
                format!("{}-{}", range.start, range.end.max(range.start + 1) - 1)
            };
            let (all_rows, all_cols) = (self.start.rows, self.start.cols);
            let part =
                format!("rows {} of {all_rows}, columns {} of {all_cols}", span(rows), span(cols));
            text.extend(part.chars().take(width as usize).chain(['\n']));
        }
        text
    }

    /// What a text picture cannot show, in a line: the names behind the letters, and whose the goal
    /// is. It is empty if there is nothing to say.
    pub fn legend(&self) -> String {
        let tags = Tags::of(self);
        let mut entries: Vec<String> =
            tags.abbreviated().map(|(tag, label)| format!("{tag} {label}")).collect();
        let owner = paint::goal_colour(&self.start).and_then(|colour| tags.owner(colour));
        entries.extend(owner.map(|label| format!("( ) goal of {label}")));
        if self.start.marks.iter().any(|mark| mark.1 != Mark::Goal && tags.owner(mark.2).is_some())
        {
            entries.push("a letter by / or \\ is the piece of its colour".to_owned());
        }
        printable(&entries.join(", ")).into_owned()
    }

    fn focus(&self, view: &View) -> Cell {
        let chosen = self.pieces().find(|piece| Some(&piece.label) == view.chosen.as_ref());
        let moved = || self.steps.last()?.changes.iter().find_map(|change| change.to.as_ref());
        let gone = || self.steps.last()?.changes.first()?.from.as_ref();
        // Among crates and cars, a round piece is the one that the player steers.
        let steered = || self.pieces().min_by_key(|piece| !piece.is_disc);
        chosen
            .or_else(moved)
            .or_else(steered)
            .or_else(gone)
            .map_or(Cell::new(0, 0), |piece| piece.cells[0])
    }
}

/// At most `room` of `0..size`, with `focus` as near its middle as can be.
fn around(focus: i32, room: i32, size: i32) -> Range<i32> {
    let start = focus.saturating_sub(room / 2).min(size - room).max(0);
    start..size.min(start + room)
}
