//! What moves: the pieces, and the trails that they leave.

use puzzle_core::Direction;
use puzzle_core::scene::Piece;

use super::markup::{Animations, escape, point, polyline, round, shade, units};
use super::motion::{Sprite, centre, distance};

/// A piece at its start, with the animations that take it on.
pub(super) fn piece(sprite: &Sprite<'_>, tag: &str, animations: &mut Animations) -> String {
    let (first, poses) = (sprite.poses[0], || sprite.poses.iter());
    let travel = animations.glide(poses().map(|pose| {
        let (x, y) = (units(pose.centre.0), units(pose.centre.1));
        (pose.time, format!("transform:translate({x}px,{y}px)"))
    }));
    let turn = animations.glide(poses().map(|pose| {
        let degrees = round(90.0 * pose.turns, 0);
        (pose.time, format!("transform:rotate({degrees}deg);color:{}", shade(pose.colour)))
    }));
    let is_late = first.time > 0.0;
    let changes = [(is_late.then_some(0.0), 0), (Some(first.time), 1), (sprite.gone, 0)];
    let changes =
        changes.into_iter().filter_map(|(time, to)| Some((time?, format!("opacity:{to}"))));
    let life = animations.jump(changes);

    let (at, shade, shape) = (point(first.centre), shade(first.colour), shape(sprite.piece));
    let size = if tag.chars().count() > 2 { r#" font-size="7""# } else { "" };
    let tag = if sprite.piece.label.is_empty() { String::new() } else { escape(tag) };
    // The centre of a bent piece may be beside it.
    let (middle, cells) = (centre(&sprite.piece.cells), sprite.piece.cells.iter());
    let away = |point: &(f64, f64)| distance(*point, middle);
    let nearest = cells.map(|&cell| centre(&[cell])).min_by(|a, b| away(a).total_cmp(&away(b)));
    let (x, y) = nearest.filter(|_| !is_rectangle(sprite.piece)).unwrap_or(middle);
    let shift = match (x - middle.0, y - middle.1) {
        (0.0, 0.0) => String::new(),
        shift => format!(r#" transform="translate({})""#, point(shift)),
    };
    let svg = format!(
        r#"<g{travel} transform="translate({at})"><g{turn} color="{shade}">{shape}</g><text y="3.2"{size}{shift}>{tag}</text></g>"#
    );
    let hidden = if is_late { r#" opacity="0""# } else { "" };
    if life.is_empty() { svg + "\n" } else { format!("<g{life}{hidden}>{svg}</g>\n") }
}

fn is_rectangle(Piece { cells, .. }: &Piece) -> bool {
    let width = cells.iter().take_while(|cell| cell.row() == cells[0].row()).count();
    (0..)
        .zip(cells)
        .all(|(at, &cell)| cell == cells[0].offset(at / width as i32, at % width as i32))
        && cells.len().is_multiple_of(width)
}

/// A piece's outline, about its centre.
fn shape(piece: &Piece) -> String {
    if piece.is_disc {
        return r#"<circle r="7.4" fill="currentColor"/>"#.to_owned();
    }
    let (middle, mut path) = (centre(&piece.cells), String::new());
    for &cell in &piece.cells {
        let (x, y) = centre(&[cell]);
        let corner = point((x - middle.0 - 0.25, y - middle.1 - 0.25));
        let reach =
            |side| if piece.cells.binary_search(&cell.step(side)).is_ok() { 30 } else { 10 };
        let mut sizes = vec![(reach(Direction::Right), 10), (10, reach(Direction::Down))];
        sizes.dedup();
        path.extend(sizes.iter().map(|(wide, high)| format!("M{corner}h{wide}v{high}h-{wide}z")));
    }
    format!(r#"<path fill="currentColor" stroke="currentColor" stroke-width="5.6" d="{path}"/>"#)
}

/// The line that grows behind a piece. It is hidden where animation is off.
pub(super) fn trail(sprite: &Sprite<'_>, animations: &mut Animations) -> String {
    let so_far = sprite.poses.iter().scan((sprite.poses[0].centre, 0.0), |(last, sum), pose| {
        *sum += distance(std::mem::replace(last, pose.centre), pose.centre);
        Some((pose.time, *sum))
    });
    let total = so_far.clone().last().map_or(0.0, |(_, sum)| sum);
    let grow = animations.glide(
        so_far.map(|(time, sum)| (time, format!("stroke-dashoffset:{}px", units(total - sum)))),
    );
    if grow.is_empty() {
        return grow;
    }
    let (path, length) = (polyline(sprite.poses.iter().map(|pose| pose.centre)), units(total));
    let (shade, gap) = (shade(sprite.piece.colour), units(total + 1.0));
    format!(
        r#"<path{grow} stroke="{shade}" stroke-dasharray="{length} {gap}" stroke-dashoffset="{length}" d="{path}"/>"#
    ) + "\n"
}
