//! The rules, plainly.

use std::fmt;
use std::sync::Arc;

use puzzle_core::scene::{Gesture, Scene};
use puzzle_core::tuned::{Search, Searched};
use puzzle_core::{Cell, Conventions, Cost, Costs, Direction, Puzzle, SpecError};

use crate::spec::{Metric, Spec};
use crate::{notation, scene, tuned};

/// A board of `sliding-blocks`.
pub struct SlidingBlocks {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    /// In reading order.
    pub(crate) ground: Vec<Ground>,
    /// Those that are alike stand together.
    pub(crate) pieces: Vec<Piece>,
    pub(crate) start: Anchors,
    pub(crate) metric: Metric,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ground {
    Floor,
    Gate,
    Wall,
}

pub(crate) struct Piece {
    pub(crate) name: Arc<str>,
    /// How far down and right each of its cells is from its *anchor*, which is the first of them.
    pub(crate) shape: Vec<(i32, i32)>,
    /// Where its anchor must end.
    pub(crate) goal: Option<Cell>,
}

impl Piece {
    pub(crate) fn cells(&self, anchor: Cell) -> impl Iterator<Item = Cell> {
        self.shape.iter().map(move |&(down, right)| anchor.offset(down, right))
    }

    /// Whether the two can change places with no effect on the game.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.shape == other.shape && self.goal == other.goal
    }
}

/// Where each piece is: the first of its cells, in reading order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Anchors(pub(crate) Box<[Cell]>);

/// A move of `sliding-blocks`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    /// The name of the piece.
    pub piece: Arc<str>,
    /// The way that it goes, a cell at a time.
    pub path: Vec<Direction>,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = self.path.iter().map(|&direction| char::from(b"urdl"[direction as usize]));
        write!(f, "{}:{}", self.piece, String::from_iter(letters))
    }
}

/// The piece on each cell, if there is one.
pub(crate) type Owners = Vec<Option<usize>>;

impl SlidingBlocks {
    /// The place of a cell in reading order, if it is on the board.
    pub(crate) fn index(&self, cell: Cell) -> Option<usize> {
        (cell.row() < self.rows && cell.col() < self.cols)
            .then(|| cell.row() * self.cols + cell.col())
    }

    pub(crate) fn owners(&self, anchors: &Anchors) -> Owners {
        let mut owners: Owners = vec![None; self.ground.len()];
        for (number, (piece, &anchor)) in self.pieces.iter().zip(&anchors.0).enumerate() {
            piece
                .cells(anchor)
                .filter_map(|cell| self.index(cell))
                .for_each(|at| owners[at] = Some(number));
        }
        owners
    }

    pub(crate) fn fits(&self, piece: usize, anchor: Cell, owners: &Owners) -> bool {
        let is_open = |at: usize| match self.ground[at] {
            _ if owners[at].is_some_and(|owner| owner != piece) => false,
            Ground::Floor => true,
            Ground::Gate => self.pieces[piece].goal.is_some(),
            Ground::Wall => false,
        };
        self.pieces[piece].cells(anchor).all(|cell| self.index(cell).is_some_and(is_open))
    }

    /// Where one move can take a piece, each with a shortest path. The first is where it is.
    pub(crate) fn reach(
        &self,
        piece: usize,
        from: Cell,
        owners: &Owners,
        metric: Metric,
    ) -> Vec<(Cell, Vec<Direction>)> {
        let (mut found, mut done) = (vec![(from, Vec::<Direction>::new())], 0);
        let mut is_found = vec![false; self.ground.len()];
        while let Some((anchor, path)) = found.get(done).cloned() {
            for direction in Direction::ALL {
                let next = anchor.step(direction);
                if path.last().is_none_or(|&last| metric.allows_after(last, direction))
                    && self.fits(piece, next, owners)
                    && next != from
                    && let Some(at) = self.index(next)
                    && !std::mem::replace(&mut is_found[at], true)
                {
                    found.push((next, [&path[..], &[direction]].concat()));
                }
            }
            done += 1;
        }
        found
    }
}

impl Puzzle for SlidingBlocks {
    type Spec = Spec;
    type State = Anchors;
    type Move = Move;

    fn new(spec: Spec) -> Result<Self, SpecError> {
        spec.build()
    }

    fn start(&self) -> Anchors {
        self.start.clone()
    }

    fn is_goal(&self, anchors: &Anchors) -> bool {
        self.pieces
            .iter()
            .zip(&anchors.0)
            .all(|(piece, &at)| piece.goal.is_none_or(|goal| goal == at))
    }

    fn moves(&self, anchors: &Anchors, mut visit: impl FnMut(Move, Anchors, Cost)) {
        let owners = self.owners(anchors);
        for (number, (piece, &from)) in self.pieces.iter().zip(&anchors.0).enumerate() {
            for (to, path) in self.reach(number, from, &owners, self.metric).into_iter().skip(1) {
                let mut next = anchors.clone();
                next.0[number] = to;
                visit(Move { piece: Arc::clone(&piece.name), path }, next, 1);
            }
        }
    }

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    fn metric(&self) -> &'static str {
        self.metric.name()
    }

    fn canonical(&self, mut anchors: Anchors) -> Anchors {
        let mut first = 0;
        for alike in self.pieces.chunk_by(Piece::is_like) {
            anchors.0[first..][..alike.len()].sort_unstable();
            first += alike.len();
        }
        anchors
    }

    fn search(&self, search: Search<'_, Self>) -> Searched {
        tuned::search(self, search)
    }

    fn scene(&self, anchors: &Anchors) -> Option<Scene> {
        Some(scene::draw(self, anchors))
    }

    fn gesture(&self, anchors: &Anchors, r#move: &Move) -> Gesture {
        scene::gesture(self, anchors, r#move).unwrap_or_default()
    }

    fn conventions(&self) -> &impl Conventions<Move> {
        self
    }
}

impl Conventions<Move> for SlidingBlocks {
    fn split_moves(&self, text: &str) -> Option<Result<Vec<String>, String>> {
        Some(notation::read(self, text))
    }

    fn counts(&self, moves: &[Move]) -> Vec<(&'static str, Cost)> {
        notation::counts(self.metric, moves)
    }
}
