//! The whole replay, as one animated picture.
//!
//! Attributes draw the start and the route, and CSS animations override them. So whatever does not
//! animate, or is asked not to, still shows the solution.

mod board;
mod items;
mod markup;
mod motion;
mod pieces;
mod route;
mod sheet;

use std::fmt::Write;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use self::markup::{Animations, CELL, escape, round};
use self::motion::Motion;
pub use self::sheet::sheet;
use crate::Replay;
use crate::tags::Tags;

// In pixels.
const MARGIN: f64 = 16.0;
const LINE: f64 = 18.0;
const CHARACTER: f64 = 7.9;
const LEAST_WIDTH: f64 = 320.0;

/// The most lines of a title or a caption.
const MOST_LINES: usize = 6;
/// With more turns than this, their names would pass too fast to read.
const MOST_NAMED: usize = 1000;

impl Replay {
    /// Draws a self-contained SVG document that plays the moves in a loop, with a title above the
    /// board and a caption below. Where animation is off, it shows the start and the route.
    pub fn svg(&self, title: &str, caption: &str) -> String {
        self.draw(title, caption, false)
    }

    /// As [`svg`](Self::svg), with the numbers of the rows and the columns, and the board's signs.
    pub fn numbered_svg(&self, title: &str, caption: &str) -> String {
        self.draw(title, caption, true)
    }

    fn draw(&self, title: &str, caption: &str, has_numbers: bool) -> String {
        let motion = Motion::of(self);
        let mut animations = Animations::new(motion.seconds);

        let (rows, cols) = (self.start.rows as f64, self.start.cols as f64);
        let cell = (512.0 / rows.max(cols)).floor().clamp(1.0, 56.0);
        let mut layers = self.layers(&motion, cell, &mut animations);
        let mut border = if self.start.exits.is_empty() { 0.0 } else { 6.0 };
        if has_numbers {
            layers += &board::numbers(&self.start, cell);
            border = 24.0;
        }
        let inner = (cols * cell + 2.0 * border).max(LEAST_WIDTH);
        let room = (inner / CHARACTER) as usize;
        let (heading, caption) = (wrap(title, room), wrap(caption, room));
        let top = MARGIN + LINE * heading.len() as f64 + 8.0 + border;
        let below = top + rows * cell + 8.0 + border.min(6.0);
        let ticker = self.ticker(&motion, below, inner, &mut animations);
        let below = below + if ticker.is_empty() { 0.0 } else { LINE };
        let (width, height) = (inner + 2.0 * MARGIN, below + LINE * caption.len() as f64 + 12.0);
        let (left, scale) = ((width - cols * cell) / 2.0, round(cell / CELL, 4));

        let (title, css) = (escape(title), animations.css());
        let (heading, caption) = (paragraph(&heading, MARGIN - 4.0), paragraph(&caption, below));
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="ui-monospace,Menlo,Consolas,monospace" font-size="13">
<title>{title}</title>
<style>
{css}
</style>
<rect width="{width}" height="{height}" rx="8" fill="#fff"/>
<g fill="#1f2630"><g font-weight="bold">{heading}</g>{ticker}</g>
<g fill="#59636e">{caption}</g>
<g transform="translate({left} {top}) scale({scale})" text-anchor="middle" font-weight="bold" stroke-linejoin="round">
{layers}</g>
</svg>
"##
        )
    }

    /// The board and all that is on it, from the bottom up. A cell will be `cell` pixels wide.
    fn layers(&self, motion: &Motion<'_>, cell: f64, animations: &mut Animations) -> String {
        let tags = Tags::of(self);
        let (mut trails, mut pieces) = (String::new(), String::new());
        // Among cars or crates, trails would only tangle.
        let has_trails =
            motion.sprites.len() == 1 || motion.sprites.iter().all(|sprite| sprite.piece.is_disc);
        let has_pixel_art = !self.start.sprites.is_empty();
        for sprite in motion.sprites.iter().filter(|_| !has_pixel_art) {
            if has_trails {
                trails += &pieces::trail(sprite, animations);
            }
            pieces += &pieces::piece(sprite, &tags.text(&sprite.piece.label), animations);
        }
        let (arrows, numbers) = route::route(motion);
        let shown = [(0.0, 1)].into_iter().chain(motion.starts.first().map(|&time| (time, 0)));
        let until_play = animations.jump(shown.map(|(time, to)| (time, format!("opacity:{to}"))));
        // On a large board, lines must still be a few pixels wide.
        let [wide, thin] = [2.2_f64, 1.5].map(|units| round(units.max(2.5 * CELL / cell), 1));
        let board = board::board(&self.start)
            + &match has_pixel_art {
                true => items::stamps(&self.items, &self.start.sprites, motion, animations),
                false => items::items(&self.items, motion, cell, animations),
            };
        format!(
            r##"{board}<g fill="none" stroke-width="{wide}" opacity=".55">
{trails}</g>
<g{until_play} id="route" fill="none" stroke-width="{thin}" stroke-linecap="round">
{arrows}</g>
<g id="pieces" fill="#fff" font-size="9">
{pieces}</g>
<g{until_play} fill="#1f2630" font-size="5.4" stroke-width=".8">
{numbers}</g>
"##
        )
    }

    /// A line that names the turn being played: a strip of lines that jumps behind a slot.
    fn ticker(&self, motion: &Motion<'_>, y: f64, width: f64, all: &mut Animations) -> String {
        let count = self.turns().count();
        if !(1..=MOST_NAMED).contains(&count) {
            return String::new();
        }
        let names = self.steps.iter().filter_map(|step| step.name.as_ref());
        let moves = (1..).zip(names).map(|(at, name)| format!("{at}/{count} {name}"));
        let lines: Vec<String> = [format!("0/{count}")].into_iter().chain(moves).collect();
        let times = [0.0].into_iter().chain(motion.starts.iter().copied()).zip(0..);
        let jumps = all.jump(times.map(|(time, line)| {
            (time, format!("transform:translateY({}px)", LINE * f64::from(-line)))
        }));
        let (width, strip) = (width + MARGIN, paragraph(&lines, 0.0));
        format!(r#"<svg y="{y}" width="{width}" height="{LINE}"><g{jumps}>{strip}</g></svg>"#)
    }
}

fn paragraph(lines: &[String], top: f64) -> String {
    let mut svg = String::new();
    for (index, line) in lines.iter().enumerate() {
        let y = top + LINE * index as f64 + 13.0;
        let _ = write!(svg, r#"<text x="{MARGIN}" y="{y}">{}</text>"#, escape(line));
    }
    svg
}

/// Breaks a text at its spaces, or anywhere in a longer word, and cuts it short if it is long.
fn wrap(text: &str, room: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    let mut rest = text.trim();
    while !rest.is_empty() && lines.len() < MOST_LINES {
        let mut used = 0;
        let overflow = rest.char_indices().find(|(_, c)| {
            used += c.width().unwrap_or(1);
            used >= room
        });
        let end = match overflow {
            Some((end, _)) if rest.width() > room => rest[..end].rfind(' ').unwrap_or(end),
            _ => rest.len(),
        };
        let is_cut = lines.len() + 1 == MOST_LINES && end < rest.len();
        lines.push(rest[..end].to_owned() + if is_cut { "…" } else { "" });
        rest = rest[end..].trim_start();
    }
    lines
}
