//! Where each kind of piece could go if it were alone, and the mirror image of each such place.

use std::ops::Range;

use puzzle_core::{Cell, sort};

use crate::rules::{Owners, Piece, SlidingBlocks};
use crate::spec::Metric;

pub(super) struct Places {
    pub(super) kinds: Vec<Kind>,
    /// The first piece of each place's kind, and its anchor. They are sorted.
    pub(super) all: Vec<(usize, Cell)>,
    /// The mirror image of each place; or that place itself, if the game has no symmetry.
    pub(super) mirrors: Vec<usize>,
    /// The kind of each piece.
    kind_of: Vec<usize>,
}

/// Some pieces that are alike, and their places.
pub(super) struct Kind {
    pub(super) pieces: Range<usize>,
    pub(super) places: Range<usize>,
}

impl Places {
    pub(super) fn new(puzzle: &SlidingBlocks) -> Self {
        let empty: Owners = vec![None; puzzle.ground.len()];
        let (mut kinds, mut all, mut kind_of) = (Vec::new(), Vec::new(), Vec::new());
        for alike in puzzle.pieces.chunk_by(Piece::is_like) {
            let (pieces, first) = (kind_of.len()..kind_of.len() + alike.len(), all.len());
            for &anchor in &puzzle.start.0[pieces.clone()] {
                if !all.contains(&(pieces.start, anchor)) {
                    let reach = puzzle.reach(pieces.start, anchor, &empty, Metric::Moves);
                    all.extend(reach.into_iter().map(|(anchor, _)| (pieces.start, anchor)));
                }
            }
            kind_of.resize(pieces.end, kinds.len());
            kinds.push(Kind { pieces, places: first..all.len() });
        }
        sort::ascending(&mut all);
        let mut places = Self { kinds, mirrors: (0..all.len()).collect(), all, kind_of };
        if let Some(mirrors) =
            SYMMETRIES.iter().find_map(|&symmetry| places.images(puzzle, symmetry))
        {
            places.mirrors = mirrors;
        }
        places
    }

    pub(super) fn get(&self, piece: usize, anchor: Cell) -> Option<usize> {
        self.all.binary_search(&(self.kinds[self.kind_of[piece]].pieces.start, anchor)).ok()
    }

    pub(super) fn find(&self, piece: usize, anchor: Cell) -> usize {
        self.get(piece, anchor).expect("a piece among others goes only where it could go alone")
    }

    /// The image of each place, if every kind has an image: one with as many pieces, and with the
    /// images of its places and its goal.
    fn images(&self, puzzle: &SlidingBlocks, symmetry: Symmetry) -> Option<Vec<usize>> {
        let cells = |piece: usize, anchor: Cell| -> Vec<Cell> {
            puzzle.pieces[piece].cells(anchor).collect()
        };
        let image = |piece: usize, anchor: Cell| {
            let flip = |cell: Cell| symmetry(cell, Cell::new(puzzle.rows - 1, puzzle.cols - 1));
            let mut image: Vec<Cell> = puzzle.pieces[piece].cells(anchor).map(flip).collect();
            sort::ascending(&mut image);
            image
        };
        let mut images: Vec<usize> = Vec::new();
        for Kind { pieces, places } in &self.kinds {
            let (piece, anchor) = self.all[places.start];
            let (shape, goal) =
                (image(piece, anchor), puzzle.pieces[piece].goal.map(|goal| image(piece, goal)[0]));
            let is_image = |other: &&Kind| {
                let twin = other.pieces.start;
                (other.pieces.len(), puzzle.pieces[twin].goal) == (pieces.len(), goal)
                    && cells(twin, shape[0]) == shape
            };
            let twin = self.kinds.iter().find(is_image)?.pieces.start;
            for &(_, anchor) in &self.all[places.clone()] {
                images.push(self.get(twin, image(piece, anchor)[0])?);
            }
        }
        Some(images)
    }
}

/// The image of a cell, given the last cell of the board. Each is its own inverse.
type Symmetry = fn(Cell, Cell) -> Cell;

const SYMMETRIES: [Symmetry; 4] = [
    |cell, last| Cell::new(cell.row(), last.col() - cell.col()),
    |cell, last| Cell::new(last.row() - cell.row(), cell.col()),
    |cell, _| Cell::new(cell.col(), cell.row()),
    |cell, last| Cell::new(last.col() - cell.col(), last.row() - cell.row()),
];
