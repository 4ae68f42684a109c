//! Makes up games on the published tiles, for `puzzle gen`.

use puzzle_core::generate::{Generator, Random, Size};
use puzzle_core::{Cell, sort};
use serde::{Serialize, Serializer};

use crate::tiles::{self, BOARD_SIDE, ROBOTS, Target};

const SIZE: Size = Size::square(BOARD_SIDE);
/// A tile's number is its group plus this many times its face.
const GROUPS: usize = 4;

/// Games as they are set up from the box: a tile of each group, four robots, a printed target.
pub(crate) struct Boards;

#[derive(Clone)]
pub(crate) struct Draft {
    tiles: [usize; GROUPS],
    robots: [Cell; 4],
    target: Target,
}

impl Draft {
    /// Changes the face of one tile. The target stays, if the new board has it.
    fn turn_tile(&mut self, random: &mut Random) {
        let tile = &mut self.tiles[random.below(GROUPS)];
        *tile = any_face(*tile % GROUPS, random);
        let (_, printed) = tiles::assemble(self.tiles);
        let is_same = |target: &&Target| {
            (target.colour, target.shape) == (self.target.colour, self.target.shape)
        };
        self.target = *printed.iter().find(is_same).unwrap_or(&printed[0]);
    }
}

fn any_face(group: usize, random: &mut Random) -> usize {
    group + GROUPS * random.below(tiles::COUNT / GROUPS)
}

fn any_target(tiles: [usize; GROUPS], random: &mut Random) -> Target {
    let (_, printed) = tiles::assemble(tiles);
    printed[random.below(printed.len())]
}

impl Generator for Boards {
    type Draft = Draft;

    fn default_size(&self) -> Size {
        SIZE
    }

    fn check_size(&self, size: Size) -> Result<(), String> {
        if size == SIZE { Ok(()) } else { Err(format!("the game's tiles make a {SIZE} board")) }
    }

    /// Two robots may land on one cell, or one in the centre. The rules refuse such a draft.
    fn draft(&self, size: Size, random: &mut Random) -> Draft {
        let mut tiles: [usize; GROUPS] = std::array::from_fn(|group| any_face(group, random));
        random.shuffle(&mut tiles);
        let robots = std::array::from_fn(|_| random.cell(size));
        Draft { tiles, robots, target: any_target(tiles, random) }
    }

    fn tweak(&self, draft: &mut Draft, random: &mut Random) {
        let [robot, other] = [(); 2].map(|()| random.below(draft.robots.len()));
        match random.below(10) {
            0 => draft.target = any_target(draft.tiles, random),
            1 => draft.robots.swap(robot, other),
            2..4 => draft.turn_tile(random),
            _ => draft.robots[robot] = random.cell(SIZE),
        }
    }
}

impl Serialize for Draft {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Keys {
            tiles: [&'static str; GROUPS],
            #[serde(serialize_with = "as_map")]
            robots: Vec<(&'static str, Cell)>,
            target: Face,
        }
        #[derive(Serialize)]
        struct Face {
            colour: &'static str,
            shape: &'static str,
            at: Cell,
        }

        let (labels, Target { colour, shape, at }) = (tiles::labels(), self.target);
        let mut robots = Vec::from_iter(ROBOTS.into_iter().zip(self.robots));
        sort::ascending(&mut robots);
        let keys = Keys {
            tiles: self.tiles.map(|tile| labels[tile]),
            robots,
            target: Face { colour, shape, at },
        };
        keys.serialize(serializer)
    }
}

fn as_map<S: Serializer>(robots: &[(&str, Cell)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(robots.iter().copied())
}
