//! DriftingDroids saved games: `!DriftingDroids_game!CRC!DATA!`.
//!
//! `DATA` is Base64, and `CRC` is the CRC-32 of that text in hex digits. It holds a length in four
//! bytes, and then a zlib stream of the fields that [`Fields::game`] reads. Numbers are big-endian.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use puzzle_core::input::Level;
use puzzle_core::{Cell, Direction, SpecError};

use crate::layout::Layout;
use crate::spec::MAX_SIDE;
use crate::tiles::{self, ANY, ROBOTS};

pub(crate) const MARK: &str = "!DriftingDroids_game!";

pub(crate) struct SavedGame {
    pub(crate) layout: Layout,
    /// The tiles that it was made from. Its walls may have been changed since.
    pub(crate) tiles: Option<[usize; 4]>,
    pub(crate) robots: Vec<(String, Cell)>,
    /// A robot's name, or [`ANY`].
    pub(crate) colour: &'static str,
    pub(crate) target: Cell,
}

/// The saved games in a text. Mail programs and forums may have broken each into lines.
pub(crate) fn find(text: &str) -> Vec<Level> {
    let level = |(at, _)| {
        let length: usize = text[at..].split_inclusive('!').take(4).map(str::len).sum();
        Level::at(at).value("id", at, &text[at..at + length])
    };
    text.match_indices(MARK).map(level).collect()
}

pub(crate) fn parse(text: &str) -> Result<SavedGame, SpecError> {
    let damaged = |cause: &str| {
        let error = SpecError::new(format!("the saved game is damaged: {cause}")).key("id");
        error.help("copy it again, from the first `!` to the last")
    };
    let text: String = text.split_whitespace().collect();
    let ["", _, checksum, data, ""] = text.splitn(6, '!').collect::<Vec<_>>()[..] else {
        return Err(damaged("it must have three parts, with `!` around each"));
    };
    if u32::from_str_radix(checksum, 16) != Ok(crc32fast::hash(data.as_bytes())) {
        return Err(damaged("its checksum does not match"));
    }
    let inflate = |packed: Vec<u8>| {
        let most = 16 * MAX_SIDE * MAX_SIDE;
        miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(packed.get(4..)?, most).ok()
    };
    let bytes = BASE64_STANDARD.decode(data).ok().and_then(inflate);
    let game = bytes.and_then(|bytes| Fields(&bytes).game());
    game.ok_or_else(|| damaged("its data is not a board with robots and a target"))
}

struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    fn byte(&mut self) -> Option<usize> {
        self.0.split_off_first().map(|&byte| byte.into())
    }

    fn number(&mut self) -> Option<usize> {
        usize::try_from(i32::from_be_bytes(self.bytes(4)?.try_into().ok()?)).ok()
    }

    fn game(mut self) -> Option<SavedGame> {
        let _version = self.byte().filter(|&version| version == 0)?;
        let mut side = || self.number().filter(|side| (1..=MAX_SIDE).contains(side));
        let (cols, rows) = (side()?, side()?);
        let cell = |index: usize| Cell::new(index / cols, index % cols);
        let names = ROBOTS.get(..self.byte()?)?;
        let robots = names.iter().map(|&name| Some((name.to_owned(), cell(self.number()?))));
        let robots = robots.collect::<Option<_>>()?;
        let tiles = [self.byte()?, self.byte()?, self.byte()?, self.byte()?];
        let mut layout = Layout::new(rows, cols);
        for side in Direction::ALL {
            let walls = self.bytes(rows * cols)?.iter().enumerate().filter(|(_, wall)| **wall != 0);
            walls.for_each(|(index, _)| layout.add_wall(cell(index), side));
        }
        // Each printed target has a cell, a robot and a shape. So has the one in play, after them.
        let printed = self.number()?;
        self.bytes(printed.checked_mul(6)?)?;
        let target = cell(self.number()?);
        let colour = match self.byte()? {
            0xff => ANY,
            robot => names.get(robot)?,
        };
        let tiles = Some(tiles).filter(|tiles| tiles.iter().all(|&tile| tile < tiles::COUNT));
        Some(SavedGame { layout, tiles, robots, colour, target })
    }
}
