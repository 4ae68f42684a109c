//! The letters of a board of walls, terrain and lettered pieces.

use crate::{Board, Grid, SpecError};

/// The letters of a plain grid puzzle, whose spec needs only a `board`. They are all that it takes
/// to make its boards. They must be ASCII: in a registration, any other letter stops the build.
///
/// ```
/// # use puzzle_grid as puzzle_core;
/// // Floor, walls, mud, one `S`, at least one `G`, and any number of coins.
/// let field = puzzle_core::Layout::new('.', '#').terrain("~").pieces("SG").any_number("G$");
/// assert_eq!(field.letters(), ".#~SG$");
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
#[expect(missing_docs, reason = "the method that sets a field describes it")]
pub struct Layout {
    pub free: u8,
    pub wall: u8,
    pub pieces: &'static str,
    pub terrain: &'static str,
    pub any_number: &'static str,
    pub sets: &'static [&'static str],
    /// The thickness of the wall around the board.
    pub border: usize,
    pub has_free_ends: bool,
}

impl Layout {
    /// A board of free cells and walls.
    pub const fn new(free: char, wall: char) -> Self {
        assert!(free.is_ascii() && wall.is_ascii(), "a board's letters are ASCII");
        let (free, wall) = (free as u8, wall as u8);
        let (pieces, terrain, any_number) = ("", "", "");
        Self { free, wall, pieces, terrain, any_number, sets: &[], border: 0, has_free_ends: false }
    }

    /// Each of these letters goes on a cell of its own. Write a letter twice to have it twice.
    pub const fn pieces(self, pieces: &'static str) -> Self {
        Self { pieces: ascii(pieces), ..self }
    }

    /// Any number of each of these letters go on cells of their own, besides the `pieces`.
    pub const fn any_number(self, letters: &'static str) -> Self {
        Self { any_number: ascii(letters), ..self }
    }

    /// The first of these sets of pieces is on the board, or the first two, and so on: a key with its
    /// door, say, as in `&["aA", "bB"]`.
    pub const fn sets(self, sets: &'static [&'static str]) -> Self {
        let mut unchecked = sets;
        while let [set, rest @ ..] = unchecked {
            ascii(set);
            unchecked = rest;
        }
        Self { sets, ..self }
    }

    /// Other kinds of floor, such as mud or the digits of a cost. They cover a few free cells, or all.
    pub const fn terrain(self, letters: &'static str) -> Self {
        Self { terrain: ascii(letters), ..self }
    }

    /// The outermost cells are all walls.
    pub const fn bordered(self) -> Self {
        Self { border: 1, ..self }
    }

    /// The top left and the bottom right cell are no walls.
    pub const fn free_ends(self) -> Self {
        Self { has_free_ends: true, ..self }
    }

    /// Each letter that a board may have, once.
    pub fn letters(&self) -> String {
        let others = [self.terrain, self.pieces, self.any_number, &self.sets.concat()].concat();
        let mut letters = String::new();
        for letter in [self.free, self.wall].into_iter().chain(others.bytes()).map(char::from) {
            if !letters.contains(letter) {
                letters.push(letter);
            }
        }
        letters
    }

    /// Reads a board in these letters. It must have all the pieces, and no more of them than it may.
    pub fn read(&self, board: Board) -> Result<Grid, SpecError> {
        let grid = board.read(&self.letters())?;
        for letter in self.pieces.chars() {
            let count = self.pieces.matches(letter).count();
            let Err(error) = grid.find_exactly(letter, count) else { continue };
            if !self.any_number.contains(letter) {
                return Err(error);
            } else if grid.find_all(letter).nth(count - 1).is_none() {
                return Err(error.help(format!("a board has at least {count} `{letter}`")));
            }
        }
        Ok(grid)
    }

    /// Whether its cells are numbers, and not letters.
    pub fn is_numeric(&self) -> bool {
        self.letters().bytes().all(|letter| letter.is_ascii_digit())
    }
}

const fn ascii(letters: &'static str) -> &'static str {
    assert!(letters.is_ascii(), "a board's letters are ASCII");
    letters
}
