//! Sets up a game as at the table: pick four tiles, drop the robots, tap a target.

use std::collections::BTreeMap;

use puzzle_core::edit::{Edit, EditableSpec, Editor, Letters, Part, Tool};
use puzzle_core::scene::{Colour, Piece, Scene};
use puzzle_core::{Cell, Direction, Puzzle};
use serde::Serialize;

use crate::rules::RicochetRobots;
use crate::scene::{colour_named, of_layout};
use crate::spec::MAX_SIDE;
use crate::tiles::{self, ANY, BOARD_SIDE, ROBOTS, Target};

const CORNERS: [&str; 4] = ["top left", "top right", "bottom right", "bottom left"];
/// The choice after the tiles. It keeps their walls, so that those can be changed one by one.
const WALLS_ONLY: &str = "walls only";
const HALF: usize = BOARD_SIDE / 2;

#[derive(Default)]
pub(crate) struct Tools;

impl Editor for Tools {
    /// The walls of tiles are printed on them, so those have no tool.
    fn tools(&self, spec: &EditableSpec) -> Vec<Tool> {
        let robot = |name: &str| {
            let colour = colour_named(name).unwrap_or(Colour::Grey);
            Tool::new(name, |icon, cell| icon.piece(Piece::disc(name, cell, colour)))
                .with_help("Tap the cell for this robot. A tap on the robot takes it away.")
        };
        let target = Tool::new("target", |icon, cell| icon.goal(cell, Colour::Purple)).with_help(
            "Tap its cell. If no target is printed there, tap again for the next robot.",
        );
        let wall = Tool::new("wall", |icon, cell| {
            icon.wall(cell, Direction::Right).wall(cell, Direction::Down)
        });
        let wall = (!has_tiles(spec)).then(|| wall.between_cells());
        ROBOTS.into_iter().map(robot).chain([target]).chain(wall).collect()
    }

    fn can_resize(&self, spec: &EditableSpec) -> bool {
        !has_tiles(spec)
    }

    /// A game ID of DriftingDroids.
    fn as_word(&self, spec: &EditableSpec) -> Option<String> {
        let Setup { tiles, robots, target, .. } = Setup::of(&game_of(spec)?);
        let digits = |cell: &Cell| format!("{:X}{:X}", cell.row(), cell.col());
        let tiles = String::from_iter(tiles?.map(|tile| format!("{tile:X}")));
        let names = ROBOTS.get(..robots.len())?;
        let cells: Option<String> =
            names.iter().map(|name| robots.get(*name).map(digits)).collect();
        let colour = names.iter().position(|name| *name == target.robot).unwrap_or(0xf);
        Some(format!("{tiles}+{:X}{colour:X}+{}+{}", names.len(), cells?, digits(&target.at)))
    }

    fn keys(&self) -> &[&str] {
        &["id", "tiles", "size", "walls", "robots", "target"]
    }

    fn open(&self, spec: &mut EditableSpec) -> bool {
        change(spec, |_| ())
    }

    fn apply(&self, spec: &mut EditableSpec, edit: &Edit, _: &dyn Letters) {
        change(spec, |setup| match *edit {
            Edit::Paint(ref tool, ref cells) => match (tool.as_str(), &cells[..]) {
                ("wall", &[one, other]) if setup.tiles.is_none() => {
                    setup.toggle_wall(one.min(other), one.max(other))
                }
                ("target", &[.., cell]) => setup.aim(cell),
                (robot, &[.., cell]) if ROBOTS.contains(&robot) => setup.drop_robot(robot, cell),
                _ => {}
            },
            Edit::Drag(from, to)
                if from != to && setup.robots.values().any(|&robot| robot == from) =>
            {
                setup
                    .robots
                    .values_mut()
                    .filter(|robot| **robot == from)
                    .for_each(|robot| *robot = to);
            }
            Edit::Drag(from, to)
                if from == setup.target.at || from == to && setup.printed(to).is_some() =>
            {
                setup.aim(to)
            }
            Edit::Resize(rows, cols) => setup.resize([rows.min(MAX_SIDE), cols.min(MAX_SIDE)]),
            Edit::Pick(corner, choice) => match tiles::BY_LABEL.get(choice) {
                Some(&tile) => setup.lay_tile(corner, tile),
                None => setup.tiles = None,
            },
            Edit::Clear => (setup.tiles, setup.walls) = (None, Vec::new()),
            _ => {}
        });
    }

    fn draw(&self, spec: &EditableSpec, letters: &dyn Letters) -> Scene {
        let scene = spec.scene.clone().unwrap_or_else(|| letters.draw(spec));
        with_symbols(scene, &game_of(spec).map(|game| game.printed).unwrap_or_default())
    }

    fn parts(&self, spec: &EditableSpec) -> Vec<Part> {
        let laid = game_of(spec).and_then(|puzzle| tiles_of(&puzzle));
        let labels = tiles::labels();
        let part = |(corner, name): (usize, &str)| {
            let choices =
                tiles::BY_LABEL.map(|tile| (labels[tile].to_owned(), picture(tile, corner)));
            let chosen =
                laid.and_then(|laid| tiles::BY_LABEL.iter().position(|&tile| tile == laid[corner]));
            let walls =
                |laid: [usize; 4]| Scene { signs: Vec::new(), ..picture(laid[corner], corner) };
            let last = laid.map(|laid| (WALLS_ONLY.to_owned(), walls(laid)));
            Part {
                name: name.to_owned(),
                choices: choices.into_iter().chain(last).collect(),
                chosen,
            }
        };
        CORNERS.into_iter().enumerate().map(part).collect()
    }

    fn take_away(&self, spec: &mut EditableSpec, cells: &[Cell]) -> bool {
        change(spec, |setup| match *cells {
            [one, other] => {
                setup.toggle_wall(one.min(other), one.max(other));
                setup.tiles = None;
            }
            _ => setup.robots.retain(|_, cell| !cells.contains(cell)),
        })
    }

    fn next_round(&self, spec: &mut EditableSpec, end: &Scene) -> bool {
        let robots = end.pieces.iter().map(|robot| (robot.label.clone(), robot.cells[0]));
        change(spec, |setup| setup.robots = by_name(robots))
    }
}

/// A game, in whichever form it was given.
struct Setup {
    tiles: Option<[usize; 4]>,
    size: [usize; 2],
    /// Each is to the right of its cell, or below it.
    walls: Vec<(Cell, Direction)>,
    robots: BTreeMap<String, Cell>,
    target: Aim,
}

#[derive(Serialize)]
struct Aim {
    robot: String,
    at: Cell,
}

/// `collect` would compile a sort of its own.
fn by_name(robots: impl Iterator<Item = (String, Cell)>) -> BTreeMap<String, Cell> {
    let mut map = BTreeMap::new();
    map.extend(robots);
    map
}

/// Changes a valid game, unless that would spoil it. Returns whether it did.
fn change(spec: &mut EditableSpec, change: impl FnOnce(&mut Setup)) -> bool {
    let Some(mut setup) = game_of(spec).as_ref().map(Setup::of) else { return false };
    change(&mut setup);
    let mut changed = spec.clone();
    setup.write(&mut changed);
    // The real game keeps its rule when it is written as walls.
    if setup.tiles.is_none() && game_of(spec).is_some_and(|old| old.must_ricochet) {
        changed.set("must_ricochet", true);
    }
    game_of(&changed).map(|_| *spec = changed).is_some()
}

impl Setup {
    fn of(puzzle: &RicochetRobots) -> Self {
        let RicochetRobots { layout, names, start, .. } = puzzle;
        let robots =
            names.iter().zip(start.spots).map(|(name, spot)| (name.to_string(), layout.cell(spot)));
        let robot = if puzzle.contenders == 1 { &names[0] } else { ANY }.to_owned();
        Self {
            tiles: tiles_of(puzzle),
            size: [layout.rows, layout.cols],
            walls: of_layout(layout).walls,
            robots: by_name(robots),
            target: Aim { robot, at: layout.cell(puzzle.target) },
        }
    }

    fn write(&self, spec: &mut EditableSpec) {
        Tools.keys().iter().for_each(|key| spec.remove(key));
        if let Some(laid) = self.tiles {
            spec.set("tiles", laid.map(|tile| tiles::labels()[tile]));
        } else {
            let side = |side: Direction| if side == Direction::Right { "E" } else { "S" };
            let walls = self.walls.iter().map(|&(cell, way)| (cell.row(), cell.col(), side(way)));
            spec.set("size", self.size);
            spec.set("walls", Vec::from_iter(walls));
        }
        spec.set("robots", &self.robots);
        spec.set("target", &self.target);
    }

    fn printed(&self, at: Cell) -> Option<Target> {
        tiles::assemble(self.tiles?).1.into_iter().find(|target| target.at == at)
    }

    /// A printed target is for the robot of its colour. Any other passes to the next robot at a second tap.
    fn aim(&mut self, at: Cell) {
        let mut names = self.robots.keys().map(String::as_str).chain([ANY]);
        let robot = match self.printed(at) {
            Some(target) => names.find(|name| name.eq_ignore_ascii_case(target.colour)),
            None if at == self.target.at => {
                names.cycle().skip_while(|name| *name != self.target.robot).nth(1)
            }
            None => Some(self.target.robot.as_str()),
        };
        self.target = Aim { robot: robot.unwrap_or(ANY).to_owned(), at };
    }

    /// A robot that is dropped on itself leaves the game.
    fn drop_robot(&mut self, name: &str, at: Cell) {
        let known = self.robots.keys().find(|known| known.eq_ignore_ascii_case(name));
        let name = known.map_or(name, String::as_str).to_owned();
        if self.robots.insert(name.clone(), at) == Some(at) {
            self.robots.remove(&name);
        }
    }

    fn toggle_wall(&mut self, first: Cell, second: Cell) {
        let wall =
            (first, if first.row() == second.row() { Direction::Right } else { Direction::Down });
        match self.walls.iter().position(|other| *other == wall) {
            Some(at) => _ = self.walls.remove(at),
            None => self.walls.push(wall),
        }
    }

    fn resize(&mut self, size @ [rows, cols]: [usize; 2]) {
        let nearest = |cell: Cell| Cell::new(cell.row().min(rows - 1), cell.col().min(cols - 1));
        self.walls.retain(|&(cell, side)| nearest(cell.step(side)) == cell.step(side));
        (self.size, self.target.at) = (size, nearest(self.target.at));
        self.move_robots(|cell| nearest(cell) == cell);
    }

    /// The target stays the one with its colour and shape, if the new board has that.
    fn lay_tile(&mut self, corner: usize, tile: usize) {
        let (old, mut laid) = (self.printed(self.target.at), self.tiles.unwrap_or([0, 1, 2, 3]));
        laid[corner] = tile;
        let (_, printed) = tiles::assemble(laid);
        let is_same = |target: &&Target| {
            old.is_some_and(|old| (old.colour, old.shape) == (target.colour, target.shape))
        };
        (self.tiles, self.size) = (Some(laid), [BOARD_SIDE; 2]);
        self.aim(printed.iter().find(is_same).unwrap_or(&printed[0]).at);
        self.move_robots(|cell| cell.row().max(cell.col()) < BOARD_SIDE && !tiles::is_centre(cell));
    }

    /// Moves each robot whose cell is no longer allowed to the nearest that is free.
    fn move_robots(&mut self, is_allowed: impl Fn(Cell) -> bool) {
        let [rows, cols] = self.size;
        for (name, old) in self.robots.clone().into_iter().filter(|&(_, cell)| !is_allowed(cell)) {
            let cells = (0..rows * cols).map(|at| Cell::new(at / cols, at % cols));
            let free = cells.filter(|&cell| {
                is_allowed(cell) && self.robots.values().all(|&robot| robot != cell)
            });
            let new = free.min_by_key(|cell| cell.distance(old));
            self.robots.insert(name, new.unwrap_or(old));
        }
    }
}

fn game_of(spec: &EditableSpec) -> Option<RicochetRobots> {
    spec.build(RicochetRobots::new)
}

fn has_tiles(spec: &EditableSpec) -> bool {
    spec.keys.contains_key("tiles")
}

/// A board's tiles, which its printed targets tell.
fn tiles_of(puzzle: &RicochetRobots) -> Option<[usize; 4]> {
    let faces = Vec::from_iter((0..tiles::COUNT).map(|tile| tiles::assemble([tile; 4]).1));
    let laid = [0, 1, 2, 3].map(|corner| {
        faces.iter().position(|targets| {
            let mut own = targets.iter().filter(|target| within(target.at, corner).is_some());
            own.all(|target| puzzle.printed.contains(target))
        })
    });
    Some([laid[0]?, laid[1]?, laid[2]?, laid[3]?])
}

/// A cell's place on the tile in a corner, if it is on that.
fn within(cell: Cell, corner: usize) -> Option<Cell> {
    let (top, left) = [(0, 0), (0, HALF), (HALF, HALF), (HALF, 0)][corner];
    let (row, col) = (cell.row().checked_sub(top)?, cell.col().checked_sub(left)?);
    (row.max(col) < HALF).then(|| Cell::new(row, col))
}

/// A tile as it lies in a corner.
fn picture(tile: usize, corner: usize) -> Scene {
    let (layout, printed) = tiles::assemble([tile; 4]);
    let mut scene = of_layout(&crate::layout::Layout::new(HALF, HALF));
    let walls = of_layout(&layout).walls.into_iter();
    scene.walls.extend(walls.filter_map(|(cell, side)| Some((within(cell, corner)?, side))));
    let own = printed
        .into_iter()
        .filter_map(|target| Some(Target { at: within(target.at, corner)?, ..target }));
    with_symbols(scene, &Vec::from_iter(own))
}

/// Shows each target by its shape, and by its colour's initial.
fn with_symbols(mut scene: Scene, printed: &[Target]) -> Scene {
    let sign = |target: &Target| {
        let shape = tiles::SHAPES.iter().position(|&shape| shape == target.shape);
        let initial =
            target.sign().chars().take(1).filter(char::is_ascii_alphabetic).collect::<String>();
        let colour = colour_named(target.colour).unwrap_or(Colour::Purple);
        (target.at, initial + ["●", "▲", "■", "⬢", "✱"][shape.unwrap_or(0)], colour)
    };
    scene.signs = printed.iter().map(sign).collect();
    scene
}
