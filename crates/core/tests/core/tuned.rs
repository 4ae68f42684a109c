//! The core's packed graphs against the plain moves that they stand for.

use std::collections::{BTreeSet, HashSet};
use std::fmt::Debug;
use std::hash::Hash;

use proptest::prelude::*;
use puzzle_core::tuned::{DominoMoves, Roads, Search, Searched};
use puzzle_core::{
    Board, Cell, Cost, Direction, Domino, Dominoes, Floor, Options, Puzzle, SpecError, solve,
};

/// A floor, with a free cell to start from and any cell to end on.
fn floors() -> impl Strategy<Value = (Floor, Cell, Cell)> {
    (1..12_usize, 1..12_usize).prop_flat_map(|(rows, cols)| {
        let walls = prop::collection::vec(prop::bool::weighted(0.2), rows * cols);
        (walls, 0..rows * cols, 0..rows * cols).prop_map(move |(mut walls, start, goal)| {
            walls[start] = false;
            let row = |row: &[bool]| row.iter().map(|&wall| if wall { '#' } else { '.' }).collect();
            let text = walls.chunks(cols).map(row).collect::<Vec<String>>().join("\n");
            let cell = |at: usize| Cell::new(at / cols, at % cols);
            (Board::from(&*text).read(".#").unwrap().floor("#"), cell(start), cell(goal))
        })
    })
}

/// Dijkstra's algorithm on the rules.
fn plain<P: Puzzle<State: Hash + Debug>>(puzzle: &P) -> Option<Cost> {
    let (mut states, mut seen) = (vec![puzzle.start()], HashSet::new());
    let mut queue = BTreeSet::from([(0, 0)]);
    while let Some((spent, at)) = queue.pop_first() {
        let state = states[at].clone();
        if puzzle.is_goal(&state) {
            return Some(spent);
        } else if seen.insert(state.clone()) {
            puzzle.moves(&state, |_, next, cost| {
                queue.insert((spent + cost, states.len()));
                states.push(next);
            });
        }
    }
    None
}

fn engine<P: Puzzle>(puzzle: &P) -> Option<Cost> {
    solve(puzzle, &Options::default()).unwrap().outcome.solved().map(|solution| solution.cost)
}

type Car = (Cell, Option<Direction>);

struct Drive(Floor, Car, Cell, [Cost; 2]);

impl Puzzle for Drive {
    type Spec = Self;
    type State = Car;
    type Move = Direction;

    fn new(spec: Self) -> Result<Self, SpecError> {
        Ok(spec)
    }

    fn start(&self) -> Car {
        self.1
    }

    fn is_goal(&self, car: &Car) -> bool {
        car.0 == self.2
    }

    fn moves(&self, &(cell, heading): &Car, mut visit: impl FnMut(Direction, Car, Cost)) {
        self.0.drive(cell, heading, |to, next, turns| {
            visit(to, (next, Some(to)), self.3[usize::from(turns)]);
        });
    }

    fn search(&self, search: Search<'_, Self>) -> Searched {
        Roads::to(self.2, &self.0).search(search, |turns| self.3[usize::from(turns)])
    }
}

struct Tumble(Dominoes, Domino, Cell, [Cost; 2]);

impl Puzzle for Tumble {
    type Spec = Self;
    type State = Domino;
    type Move = usize;

    fn new(spec: Self) -> Result<Self, SpecError> {
        Ok(spec)
    }

    fn start(&self) -> Domino {
        self.1
    }

    fn is_goal(&self, &domino: &Domino) -> bool {
        self.0.cells(domino).contains(&self.2)
    }

    fn moves(&self, &domino: &Domino, mut visit: impl FnMut(usize, Domino, Cost)) {
        let mut offer = |next: Domino, cost| visit(next.index(), next, cost);
        for (_, next) in self.0.lengthwise(domino).into_iter().filter(|it| self.0.fits(it.1)) {
            offer(next, self.3[0]);
        }
        for (_, next, turns) in self.0.sideways(domino).into_iter().filter(|it| self.0.fits(it.1)) {
            offer(next, self.3[0]);
            turns.into_iter().for_each(|(_, turned)| offer(turned, self.3[1]));
        }
    }

    fn search(&self, search: Search<'_, Self>) -> Searched {
        DominoMoves { places: &self.0, goal: self.2, shift: self.3[0], turn: self.3[1] }
            .search(search)
    }
}

proptest! {
    #![proptest_config(crate::seeded(1500))]

    #[test]
    fn roads_have_the_optimum_of_driving((floor, start, goal) in floors(), heading in 0..8_usize, costs in [0..4_u64, 0..7_u64]) {
        let puzzle = Drive(floor, (start, Direction::ALL.get(heading).copied()), goal, costs);
        prop_assert_eq!(engine(&puzzle), plain(&puzzle));
    }

    #[test]
    fn domino_moves_have_the_optimum_of_all_eight_moves((floor, start, goal) in floors(), costs in [0..4_u64, 0..4_u64]) {
        let places = Dominoes::on(&floor);
        let beside = Direction::ALL.map(|it| start.step(it)).into_iter().find(|&it| floor.is_free(it));
        if let Some(start) = beside.and_then(|beside| places.covering([start, beside])) {
            let puzzle = Tumble(places, start, goal, costs);
            prop_assert_eq!(engine(&puzzle), plain(&puzzle));
        }
    }
}
