//! A sprite as SVG paths.

use std::fmt::Write;

use puzzle_core::scene::{Rgb, Sprite};

/// Each colour of a sprite, with the data of a path that fills its pixels. A pixel is one unit wide, and
/// the path goes on from the sprite's top left corner.
pub(crate) fn paths(sprite: &Sprite) -> Vec<(String, String)> {
    // With each path, the corner of its last run of pixels.
    let mut paths: Vec<(Rgb, String, (isize, isize))> = Vec::new();
    for (y, row) in (0..).zip(sprite.pixels.chunks(sprite.side.max(1))) {
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b) {
            if let Some(colour) = run[0] {
                let place = paths.iter().position(|path| path.0 == colour).unwrap_or(paths.len());
                if place == paths.len() {
                    paths.push((colour, String::new(), (0, 0)));
                }
                let ((_, path, last), width) = (&mut paths[place], run.len());
                let _ = write!(path, "m{} {}h{width}v1h-{width}z", x - last.0, y - last.1);
                *last = (x, y);
            }
            x += run.len() as isize;
        }
    }
    let named = |([red, green, blue], path, _): (Rgb, String, _)| {
        (format!("#{red:02x}{green:02x}{blue:02x}"), path)
    };
    paths.into_iter().map(named).collect()
}
