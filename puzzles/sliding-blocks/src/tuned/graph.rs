//! The moves, on keys. A set of cells is one word, with a bit for each cell that is no wall.

use num_traits::PrimInt;
use puzzle_core::bits::ones;
use puzzle_core::tuned::{Estimate, Graph};
use puzzle_core::{Cell, Cost, Costs, Direction};

use super::codes::{Codes, Field, Key};
use super::places::Places;
use crate::rules::{Ground, Owners, SlidingBlocks};
use crate::spec::Metric;

pub(super) const MAX_PIECES: usize = 64;

pub(super) struct BlockGraph<Cells, const WORDS: usize> {
    /// The bits of the pieces that have goals, and what they must be.
    goal: (Key<WORDS>, Key<WORDS>),
    places: Vec<Place<Cells, WORDS>>,
    fields: Vec<Field>,
    /// The bits that stand for places, and those places.
    bits: Key<WORDS>,
    place_of_bit: [[u16; 64]; WORDS],
    metric: Metric,
}

struct Place<Cells, const WORDS: usize> {
    cells: Cells,
    /// For a step in each direction, the cells that the piece then covers; or all, if it cannot go.
    /// Then it stays, which matters only if there is no other piece to block it.
    ahead: [Cells; 4],
    next: [u16; 4],
    /// Its code, and that of its mirror image.
    codes: [Key<WORDS>; 2],
    /// The steps from here to its piece's goal.
    distance: u16,
}

/// A state, unpacked.
struct Held<Cells, const WORDS: usize> {
    places: [u16; MAX_PIECES],
    count: usize,
    cells: Cells,
    mirror: Key<WORDS>,
}

impl<Cells: PrimInt, const WORDS: usize> BlockGraph<Cells, WORDS> {
    /// The graph, unless some piece could never get to its goal.
    pub(super) fn new(puzzle: &SlidingBlocks, places: &Places, codes: &Codes) -> Option<Self> {
        let count = |so_far: &mut usize, &ground: &Ground| {
            Some(std::mem::replace(so_far, *so_far + usize::from(ground != Ground::Wall)))
        };
        let numbers: Vec<usize> = puzzle.ground.iter().scan(0, count).collect();
        let cells = |piece: usize, anchor: Cell| {
            let all = puzzle.pieces[piece].cells(anchor).filter_map(|cell| puzzle.index(cell));
            all.fold(Cells::zero(), |cells, at| cells | Cells::one() << numbers[at])
        };
        let place = |(number, &(piece, anchor)): (usize, &(usize, Cell))| {
            let next = Direction::ALL.map(|direction| places.get(piece, anchor.step(direction)));
            Place {
                cells: cells(piece, anchor),
                ahead: next
                    .map(|to| to.map_or(Cells::max_value(), |to| cells(piece, places.all[to].1))),
                next: next.map(|to| to.unwrap_or(number) as u16),
                codes: [number, places.mirrors[number]].map(|place| codes.key([place])),
                distance: 0,
            }
        };
        let mut graph = Self {
            goal: (Key([0; WORDS]), Key([0; WORDS])),
            places: places.all.iter().enumerate().map(place).collect(),
            fields: codes.fields.clone(),
            bits: codes.key(codes.bits.iter().copied()),
            place_of_bit: [[0; 64]; WORDS],
            metric: puzzle.metric,
        };
        let slots = graph.place_of_bit.as_flattened_mut().iter_mut();
        slots.zip(&codes.bits).for_each(|(slot, &place)| *slot = place as u16);
        graph.set_goals(puzzle, places, codes)?;
        Some(graph)
    }

    /// A piece with a goal is the only one of its kind, and such pieces come first.
    fn set_goals(&mut self, puzzle: &SlidingBlocks, places: &Places, codes: &Codes) -> Option<()> {
        let empty: Owners = vec![None; puzzle.ground.len()];
        let goals = puzzle.pieces.iter().map_while(|piece| piece.goal);
        for (piece, (goal, field)) in goals.zip(&codes.fields).enumerate() {
            let place = places.get(piece, goal)?;
            self.goal.0.0[field.word] |= field.mask << field.shift;
            self.goal.1 = self.goal.1 ^ codes.key([place]);
            for (anchor, path) in puzzle.reach(piece, goal, &empty, Metric::Moves) {
                self.places[places.find(piece, anchor)].distance = path.len() as u16;
            }
        }
        Some(())
    }

    #[inline(always)]
    fn unpack(&self, key: &Key<WORDS>) -> Held<Cells, WORDS> {
        let mut held = Held {
            places: [0; MAX_PIECES],
            count: 0,
            cells: Cells::zero(),
            mirror: Key([0; WORDS]),
        };
        let mut hold = |number: usize| {
            let place = &self.places[number];
            held.places[held.count % MAX_PIECES] = number as u16;
            (held.cells, held.mirror) = (held.cells | place.cells, held.mirror ^ place.codes[1]);
            held.count += 1;
        };
        for &Field { word, shift, mask, first } in &self.fields {
            hold(first + (key.0[word % WORDS] >> shift & mask) as usize);
        }
        for word in 0..WORDS {
            for bit in ones(key.0[word] & self.bits.0[word]) {
                hold(self.place_of_bit[word][bit].into());
            }
        }
        held
    }
}

impl<Cells: PrimInt, const WORDS: usize> Place<Cells, WORDS> {
    /// A bit for each direction in which a piece can step from here, if `others` are taken.
    #[inline(always)]
    fn open(&self, others: Cells) -> u64 {
        let is_open = |way: usize| u64::from((self.ahead[way] & others).is_zero()) << way;
        is_open(0) | is_open(1) | is_open(2) | is_open(3)
    }
}

impl<Cells: PrimInt, const WORDS: usize> Graph for BlockGraph<Cells, WORDS> {
    type Key = Key<WORDS>;

    #[inline(always)]
    fn is_goal(&self, key: &Key<WORDS>) -> bool {
        (0..WORDS).all(|word| key.0[word] & self.goal.0.0[word] == self.goal.1.0[word])
    }

    #[inline(always)]
    fn edges(&self, key: &Key<WORDS>, mut visit: impl FnMut(Key<WORDS>, Cost)) {
        let held = self.unpack(key);
        let mut movable = 0_u64;
        for (piece, &number) in held.places[..held.count].iter().enumerate() {
            let place = &self.places[usize::from(number)];
            movable |= u64::from(place.open(held.cells ^ place.cells) != 0) << piece;
        }
        // The places that a piece has reached and not yet left, each with the ways that it may go on.
        let mut stack = [(0_u16, 0_u8); 128];
        for piece in ones(movable) {
            let from = &self.places[usize::from(held.places[piece])];
            let (others, rest) =
                (held.cells ^ from.cells, [*key ^ from.codes[0], held.mirror ^ from.codes[1]]);
            let anchor = |place: &Place<Cells, WORDS>| place.cells & !(place.cells - Cells::one());
            let (mut seen, mut place, mut ways, mut height) =
                (anchor(from), from, from.open(others), 0);
            loop {
                for way in ones(ways) {
                    let number = place.next[way % 4];
                    let to = &self.places[usize::from(number)];
                    if (seen & anchor(to)).is_zero() {
                        seen = seen | anchor(to);
                        visit((rest[0] ^ to.codes[0]).min(rest[1] ^ to.codes[1]), 1);
                        let allowed = match self.metric {
                            Metric::Moves => !(1 << (way ^ 2)),
                            Metric::Slides => 1 << way,
                            Metric::Steps => 0,
                        };
                        let onward = to.open(others) & allowed;
                        stack[height % 128] = (number, onward as u8);
                        height += usize::from(onward != 0);
                    }
                }
                let Some(below) = height.checked_sub(1) else { break };
                let (number, onward) = stack[below % 128];
                (place, ways, height) = (&self.places[usize::from(number)], onward.into(), below);
            }
        }
    }

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    /// Pieces near their goals are good. The empty cells tell the niches apart.
    fn estimate(&self, key: &Key<WORDS>) -> Option<Estimate> {
        let held = self.unpack(key);
        let distances =
            held.places[..held.count].iter().map(|&place| self.places[usize::from(place)].distance);
        let distance: Cost = distances.map(Cost::from).sum();
        let cells = (held.cells & Cells::from(u64::MAX)?).to_u64()?;
        Some(Estimate::new(distance).in_niche(cells.rotate_left(distance as u32)))
    }
}
