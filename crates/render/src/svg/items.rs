//! What lies on the floor, and comes and goes.

use std::fmt::Write;

use puzzle_core::scene::{Colour, Sprite};

use super::markup::{Animations, CELL, escape, point, shade};
use super::motion::{Motion, centre};
use crate::items::{Item, Items};
use crate::pixels;
use crate::tags::glyph_of;

/// A cell with fewer pixels a side has no room for a character.
const LEGIBLE: f64 = 10.0;

/// A tint and a character for each item. A cell will be `pixels` wide.
pub(super) fn items(
    items: &Items,
    motion: &Motion<'_>,
    pixels: f64,
    animations: &mut Animations,
) -> String {
    let (mut svg, items) = (String::new(), Vec::from_iter(items.glyphs()));
    let kind = |&(item, _, colour): &(&Item, char, Colour)| (item.came, item.went, colour);
    for group in items.chunk_by(|a, b| kind(a) == kind(b)) {
        let (life, shade) = (life(group[0].0, motion, animations), shade(group[0].2));
        let (mut tint, mut glyphs) = (String::new(), String::new());
        for &(item, glyph, _) in group {
            let (at, glyph) = (point(centre(&[item.cell])), glyph_of(glyph).to_string());
            let _ = write!(tint, "M{at}m-10-10h20v20h-20z");
            if pixels >= LEGIBLE {
                let _ = write!(
                    glyphs,
                    r#"<text transform="translate({at})" y="4">{}</text>"#,
                    escape(&glyph)
                );
            }
        }
        let _ = writeln!(
            svg,
            r#"<g{life} fill="{shade}" font-size="12"><path fill-opacity=".3" d="{tint}"/>{glyphs}</g>"#
        );
    }
    svg
}

/// The stamps of each sprite in turn.
pub(super) fn stamps(
    items: &Items,
    sprites: &[Sprite],
    motion: &Motion<'_>,
    animations: &mut Animations,
) -> String {
    let mut svg = String::new();
    for (sprite, stamps) in sprites.iter().zip(items.stamps(sprites.len())) {
        let (paths, side) = (pixels::paths(sprite), sprite.side.max(1));
        for group in stamps
            .chunk_by(|a, b| (a.came, a.went) == (b.came, b.went))
            .filter(|_| !paths.is_empty())
        {
            let (life, scale) = (life(group[0], motion, animations), CELL / side as f64);
            let _ =
                write!(svg, r#"<g{life} transform="scale({scale})" shape-rendering="crispEdges">"#);
            for (colour, path) in &paths {
                let stamp = |item: &&Item| {
                    format!("M{} {}{path}", item.cell.col() * side, item.cell.row() * side)
                };
                let _ = write!(
                    svg,
                    r#"<path fill="{colour}" d="{}"/>"#,
                    String::from_iter(group.iter().map(stamp))
                );
            }
            svg += "</g>\n";
        }
    }
    svg
}

/// The attributes that show an item only while it is there.
fn life(
    &Item { came, went, .. }: &Item,
    motion: &Motion<'_>,
    animations: &mut Animations,
) -> String {
    let time = |moves: usize| moves.checked_sub(1).map_or(0.0, |last| motion.middles[last]);
    let changes = [((came > 0).then_some(0), 0), (Some(came), 1), (went, 0)].into_iter();
    let frames = changes.filter_map(|(moves, to)| Some((time(moves?), format!("opacity:{to}"))));
    animations.jump(frames) + if came > 0 { r#" opacity="0""# } else { "" }
}
