//! A window of styled characters onto a picture that may be far larger.

use std::fmt::Write;
use std::ops::Range;

use anstyle::{Effects, Style};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// A column and a line of the whole picture.
pub(super) type Point = (i32, i32);

/// A line's glyph for each set of arms: up is 1, right 2, down 4 and left 8.
pub(super) type Pen = [char; 16];

pub(super) const WALL: Pen =
    [' ', '╹', '╺', '┗', '╻', '┃', '┏', '┣', '╸', '┛', '━', '┻', '┓', '┫', '┳', '╋'];
pub(super) const TRAIL: Pen =
    [' ', '•', '•', '╰', '•', '│', '╭', '├', '•', '╯', '─', '┴', '╮', '┤', '┬', '┼'];

/// The second column of a wide character.
const COVERED: char = '\0';

pub(super) struct Canvas {
    pub(super) xs: Range<i32>,
    pub(super) ys: Range<i32>,
    glyphs: Vec<(char, Style)>,
}

impl Canvas {
    pub(super) fn new(xs: Range<i32>, ys: Range<i32>) -> Self {
        Self { glyphs: vec![(' ', Style::new()); xs.len() * ys.len()], xs, ys }
    }

    fn index(&self, (x, y): Point) -> Option<usize> {
        (self.xs.contains(&x) && self.ys.contains(&y))
            .then(|| (y - self.ys.start) as usize * self.xs.len() + (x - self.xs.start) as usize)
    }

    pub(super) fn put(&mut self, point: Point, glyph: char, style: Style) {
        if let Some(index) = self.index(point) {
            self.glyphs[index] = (glyph, style);
        }
    }

    /// Writes three characters, with the middle one at a point.
    pub(super) fn stamp(&mut self, (x, y): Point, glyphs: [char; 3], style: Style) {
        (x - 1..).zip(glyphs).for_each(|(x, glyph)| self.put((x, y), glyph, style));
    }

    /// Writes a text at the right of some columns, and blanks before it.
    pub(super) fn write(&mut self, xs: Range<i32>, y: i32, text: &str, style: Style) {
        let mut x = xs.end - text.width() as i32;
        xs.for_each(|x| self.put((x, y), ' ', style));
        for glyph in text.chars() {
            let columns = x..x + glyph.width().unwrap_or(1) as i32;
            x = columns.end;
            if columns.clone().all(|x| self.xs.contains(&x)) {
                columns.zip([glyph, COVERED]).for_each(|(x, shown)| self.put((x, y), shown, style));
            }
        }
    }

    /// Draws lines that join where they meet. One that is not along a row or a column is left out.
    pub(super) fn lines(&mut self, pen: &Pen, lines: impl Iterator<Item = (Point, Point, Style)>) {
        let mut arms = vec![0; self.glyphs.len()];
        for (a, b, style) in lines.filter(|(a, b, _)| (a.0 == b.0) != (a.1 == b.1)) {
            let (first, last) = (a.min(b), a.max(b));
            let (back, on) = if a.0 == b.0 { (1, 4) } else { (8, 2) };
            for y in first.1.max(self.ys.start)..(last.1 + 1).min(self.ys.end) {
                for x in first.0.max(self.xs.start)..(last.0 + 1).min(self.xs.end) {
                    let Some(index) = self.index((x, y)) else { continue };
                    arms[index] |= if (x, y) == first { 0 } else { back };
                    arms[index] |= if (x, y) == last { 0 } else { on };
                    self.glyphs[index] = (pen[arms[index]], style);
                }
            }
        }
    }

    /// Halves the height: each wall on an even line becomes an underline of the line above it.
    /// The window must start on an odd line.
    pub(super) fn squash(self) -> Self {
        let width = self.xs.len();
        let mut glyphs: Vec<(char, Style)> = Vec::new();
        for pair in self.glyphs.chunks(2 * width) {
            glyphs.extend(pair[..width].iter().enumerate().map(|(x, &(glyph, style))| {
                let is_walled = pair.get(width + x).is_some_and(|below| below.0 == '━');
                (glyph, if is_walled { style | Effects::UNDERLINE } else { style })
            }));
        }
        Self { ys: 0..(glyphs.len() / width) as i32, xs: self.xs, glyphs }
    }

    /// The lines, each with its newline and with no blanks at its end.
    pub(super) fn text(&self) -> String {
        let mut text = String::new();
        for line in self.glyphs.chunks(self.xs.len().max(1)) {
            let end =
                line.iter().rposition(|&cell| cell != (' ', Style::new())).map_or(0, |at| at + 1);
            for run in line[..end].chunk_by(|a, b| a.1 == b.1) {
                let glyphs: String =
                    run.iter().map(|cell| cell.0).filter(|&cell| cell != COVERED).collect();
                let style = run[0].1;
                let _ = write!(text, "{style}{glyphs}{style:#}");
            }
            text.push('\n');
        }
        text
    }
}
