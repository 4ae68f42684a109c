//! What a position looks like.

use puzzle_core::scene::{Colour, Gesture, Mark, Piece, Scene, Tile};
use puzzle_core::{Cell, Direction};

use crate::layout::{Layout, Slant};
use crate::rules::{Move, Position, RicochetRobots};
use crate::tiles;

const COLOURS: [(&str, Colour); 9] = [
    ("red", Colour::Red),
    ("green", Colour::Green),
    ("blue", Colour::Blue),
    ("yellow", Colour::Yellow),
    ("silver", Colour::Grey),
    ("purple", Colour::Purple),
    ("orange", Colour::Orange),
    ("teal", Colour::Teal),
    ("brown", Colour::Brown),
];

pub(crate) fn colour_named(name: &str) -> Option<Colour> {
    COLOURS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, colour)| colour)
}

/// A robot that is named after a colour has it, and the others take those that are left.
fn robot_colours(puzzle: &RicochetRobots) -> Vec<Colour> {
    let named: Vec<Option<Colour>> = puzzle.names.iter().map(|name| colour_named(name)).collect();
    let mut spare = COLOURS
        .into_iter()
        .map(|(_, colour)| colour)
        .filter(|&colour| !named.contains(&Some(colour)));
    named.iter().map(|colour| colour.or_else(|| spare.next()).unwrap_or(Colour::Grey)).collect()
}

/// The cells and the walls.
pub(crate) fn of_layout(layout: &Layout) -> Scene {
    let mut scene = Scene::new(layout.rows, layout.cols, |_: Cell| Tile::Free);
    for (spot, cell) in layout.spots().map(|spot| (spot, layout.cell(spot))) {
        for side in [Direction::Right, Direction::Down] {
            if layout.step(spot, side).is_none() && layout.contains(cell.step(side)) {
                scene = scene.wall(cell, side);
            }
        }
    }
    scene
}

pub(crate) fn draw(puzzle: &RicochetRobots, position: &Position) -> Scene {
    let (layout, colours) = (&puzzle.layout, robot_colours(puzzle));
    let mut scene = of_layout(layout);
    for spot in layout.spots() {
        let cell = layout.cell(spot);
        if let Some(barrier) = layout.barrier(spot) {
            let mark = if barrier.slant == Slant::Rising { Mark::Slash } else { Mark::Backslash };
            let colour =
                barrier.robot.map(|robot| colours[robot]).or_else(|| colour_named(&barrier.colour));
            scene = scene.mark(cell, mark, colour.unwrap_or(Colour::Grey));
        }
    }
    scene = scene.goal(
        layout.cell(puzzle.target),
        if puzzle.contenders == 1 { colours[0] } else { Colour::Purple },
    );
    for target in puzzle.printed.iter().filter(|other| other.at != layout.cell(puzzle.target)) {
        let colour = colour_named(target.colour).unwrap_or(Colour::Purple);
        scene.signs.push((target.at, target.sign(), colour));
        scene.sign_legend = tiles::LEGEND;
    }
    for (robot, name) in puzzle.names.iter().enumerate() {
        scene =
            scene.piece(Piece::disc(&**name, layout.cell(position.spots[robot]), colours[robot]));
    }
    scene
}

pub(crate) fn gesture(puzzle: &RicochetRobots, position: &Position, r#move: &Move) -> Gesture {
    let robot = puzzle.names.iter().position(|name| *name == r#move.robot).unwrap_or(0);
    let way = puzzle.way(position, robot, r#move.direction).take(4 * puzzle.layout.spot_count());
    let corners =
        way.filter(|&(spot, heading)| puzzle.layout.deflect(robot, spot, heading) != heading);
    Gesture::toward(r#move.direction)
        .of(&*r#move.robot)
        .via(corners.map(|(spot, _)| puzzle.layout.cell(spot)).collect())
}
