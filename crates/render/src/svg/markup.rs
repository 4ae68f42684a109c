//! Numbers, text, colours and animations, as SVG and CSS write them.

use std::fmt::Write;

use puzzle_core::input::printable;
use puzzle_core::scene::Colour;

use super::motion::Point;

/// The user units in a cell.
pub(super) const CELL: f64 = 20.0;

/// A number with at most so many decimals.
pub(super) fn round(value: f64, decimals: i32) -> f64 {
    let scale = 10_f64.powi(decimals);
    // Adding zero turns -0 into 0.
    (value * scale).round() / scale + 0.0
}

/// A length in cells, in user units.
pub(super) fn units(cells: f64) -> f64 {
    round(cells * CELL, 1)
}

pub(super) fn point((x, y): Point) -> String {
    format!("{} {}", units(x), units(y))
}

/// The data of a path through some points.
pub(super) fn polyline(points: impl Iterator<Item = Point>) -> String {
    let mut points: Vec<String> = points.map(point).collect();
    points.dedup();
    format!("M{}", points.join(" "))
}

/// Any text, as the content of an element.
pub(super) fn escape(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

pub(super) fn shade(colour: Colour) -> &'static str {
    match colour {
        Colour::Red => "#d93a3f",
        Colour::Green => "#2b9348",
        Colour::Blue => "#2f6fde",
        Colour::Yellow => "#d49a00",
        Colour::Purple => "#8a4fc7",
        Colour::Orange => "#e8701a",
        Colour::Teal => "#12949a",
        Colour::Brown => "#96633a",
        _ => "#77808c",
    }
}

/// The animations of a picture. They all last as long, and so stay in step.
pub(super) struct Animations {
    seconds: f64,
    count: usize,
    css: String,
}

impl Animations {
    pub(super) fn new(seconds: f64) -> Self {
        Self { seconds, count: 0, css: String::new() }
    }

    /// Adds an animation that goes smoothly through `frames`, each a time and a declaration.
    /// Returns the attribute that applies it, which is empty if nothing changes.
    pub(super) fn glide(&mut self, frames: impl Iterator<Item = (f64, String)>) -> String {
        self.add("linear", frames.collect())
    }

    /// The same, for an animation that jumps from frame to frame.
    pub(super) fn jump(&mut self, frames: impl Iterator<Item = (f64, String)>) -> String {
        self.add("step-end", frames.collect())
    }

    fn add(&mut self, timing: &str, mut frames: Vec<(f64, String)>) -> String {
        if frames.iter().all(|frame| frame.1 == frames[0].1) {
            return String::new();
        }
        frames.insert(0, (0.0, frames[0].1.clone()));
        frames.push((self.seconds, frames[frames.len() - 1].1.clone()));
        self.count += 1;
        let (name, seconds) = (format!("a{}", self.count), round(self.seconds, 2));
        let _ = write!(self.css, ".{name}{{animation:{name} {seconds}s {timing} infinite}}");
        let _ = write!(self.css, "@keyframes {name}{{");
        for run in frames.chunk_by(|a, b| a.1 == b.1) {
            let ends = [&run[0], &run[run.len() - 1]];
            let [first, last] = ends.map(|frame| round(100.0 * frame.0 / self.seconds, 4));
            let until = if first < last { format!(",{last}%") } else { String::new() };
            let _ = write!(self.css, "{first}%{until}{{{}}}", run[0].1);
        }
        self.css += "}\n";
        format!(r#" class="{name}""#)
    }

    pub(super) fn css(&self) -> String {
        format!(
            "{}@media (prefers-reduced-motion:reduce){{*{{animation:none!important}}}}",
            self.css
        )
    }
}
