//! The whole solution at once, for a picture that stands still.

use std::fmt::Write;

use super::markup::{point, polyline, round, shade, units};
use super::motion::{Leg, Motion, Point, distance};

/// With more strokes than this, numbers would hide the board.
const MOST_NUMBERED: usize = 40;

/// An arrow for each stroke; and, to lie over the pieces, the numbers of their moves.
pub(super) fn route(motion: &Motion<'_>) -> (String, String) {
    let strokes = strokes(motion);
    let (mut arrows, mut numbers) = (String::new(), String::new());
    for own in strokes.chunk_by(|a, b| a.sprite == b.sprite) {
        let line = polyline(own.iter().flat_map(|stroke| stroke.points.iter().copied()));
        let heads: String = own.iter().map(head).collect();
        let shade = shade(motion.sprites[own[0].sprite].piece.colour);
        let _ = writeln!(arrows, r#"<path stroke="{shade}" d="{line}{heads}"/>"#);
    }
    let mut taken: Vec<Point> =
        motion.sprites.iter().map(|sprite| sprite.poses[0].centre).collect();
    for stroke in strokes.iter().filter(|_| strokes.len() <= MOST_NUMBERED) {
        // A number sits on its stroke, clear of the other numbers and of the pieces' letters.
        let (from, to) = (stroke.points[0], stroke.points[1]);
        let places = [0.5, 0.65, 0.35, 0.8, 0.2].map(|share| between(from, to, share));
        let is_clear = |&place: &Point| taken.iter().all(|&other| distance(place, other) > 0.42);
        let Some((x, y)) = places.into_iter().find(is_clear) else { continue };
        taken.push((x, y));
        let (x, y, number) = (units(x), units(y), stroke.number);
        let shade = shade(motion.sprites[stroke.sprite].piece.colour);
        let _ = writeln!(
            numbers,
            r##"<circle cx="{x}" cy="{y}" r="4.2" fill="#fff" stroke="{shade}"/><text x="{x}" y="{}">{number}</text>"##,
            round(y + 1.9, 1)
        );
    }
    (arrows, numbers)
}

/// The legs, sprite by sprite. Successive moves that go on in a straight line are one stroke.
fn strokes(motion: &Motion<'_>) -> Vec<Leg> {
    let mut legs: Vec<&Leg> = motion.legs.iter().collect();
    // Where a disc walks about to push blocks, its way would hide theirs.
    let is_of_block = |leg: &&Leg| !motion.sprites[leg.sprite].piece.is_disc;
    if legs.iter().any(is_of_block) {
        legs.retain(is_of_block);
    }
    legs.sort_by_key(|leg| leg.sprite);
    let mut movers: Vec<usize> = legs.iter().map(|leg| leg.sprite).collect();
    movers.dedup();
    let goes_on = |a: &&Leg, b: &&Leg| match (&a.points[..], &b.points[..]) {
        (&[from, by], &[_, to]) if (a.sprite, a.number + 1) == (b.sprite, b.number) => {
            distance(from, by) + distance(by, to) - distance(from, to) < 1e-6
        }
        _ => false,
    };
    let join = |run: &[&Leg]| {
        let points = run[0].points[..1].iter().chain(&run[run.len() - 1].points[1..]);
        // Pieces that take the same way keep to lanes of their own.
        let lane = [0.0, 0.13, -0.13][movers.partition_point(|&mover| mover < run[0].sprite) % 3];
        Leg { points: points.map(|&(x, y)| (x + lane, y + lane)).collect(), ..*run[0] }
    };
    legs.chunk_by(goes_on).map(join).collect()
}

/// The path data of the arrowhead at the end of a stroke.
fn head(stroke: &Leg) -> String {
    let [.., from, tip] = stroke.points[..] else { return String::new() };
    let (x, y) = between(tip, from, 0.16 / distance(from, tip).max(0.01));
    let (across, down) = (tip.1 - y, x - tip.0);
    format!("M{} {} {}", point((x + across, y + down)), point(tip), point((x - across, y - down)))
}

fn between(from: Point, to: Point, share: f64) -> Point {
    (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
}
