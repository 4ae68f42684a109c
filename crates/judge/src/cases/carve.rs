//! Corridors with dead ends, carved by a puzzle's own moves.
//!
//! On an open board, a solution that loses a state finds another way that is as short. In a
//! corridor that its pieces only just fit, every state counts.

use puzzle_core::edit::CellMap;
use puzzle_core::generate::Random;
use puzzle_core::scene::Piece;
use puzzle_core::{Cell, Game};
use puzzle_design::LetterBoard;

use super::case::solution;
use super::problem::Problem;

/// Plays about on `ground`, then walls up what no piece passed over.
pub(super) fn carve(
    problem: &Problem,
    mut ground: LetterBoard,
    random: &mut Random,
) -> Option<LetterBoard> {
    let (layout, size) = (problem.layout, ground.size());
    let game = problem.uncapped_game(&ground)?;
    let mut carver = Carver { game, depth: 0, swept: CellMap::new(size, |_| false) };
    let (reach, is_aimless) = (size.rows + size.cols, random.percent(30));
    let leg = |carver: &mut Carver, random: &mut Random| {
        if is_aimless {
            return carver.wander(random.between(reach / 4, reach), random);
        }
        // Edges and corners are where most special cases lie.
        let mut line = |side: usize| [0, side - 1, random.below(side)][random.below(3)];
        let waypoint = Cell::new(line(size.rows), line(size.cols));
        carver.approach(waypoint, random);
    };

    (0..random.between(1, 3)).for_each(|_| leg(&mut carver, random));
    carver.finish();
    for _ in 0..random.between(2, 2 + reach / 8) {
        carver.rewind(random);
        leg(&mut carver, random);
        if random.percent(15) {
            carver.finish();
        }
    }

    let density = [100, 100, 90, 60][random.below(4)];
    for cell in ground.cells() {
        if ground[cell] == layout.free && !carver.swept[cell] && random.percent(density) {
            ground[cell] = layout.wall;
        }
    }
    Some(ground)
}

struct Carver {
    game: Game,
    /// The number of moves that can be taken back.
    depth: usize,
    /// Where a piece has been.
    swept: CellMap<bool>,
}

impl Carver {
    /// Plays random moves, and tends to repeat the last, so that the corridor gets somewhere.
    fn wander(&mut self, moves: usize, random: &mut Random) {
        let inertia = [50, 75, 90, 95][random.below(4)];
        let mut last = String::new();
        for _ in 0..moves {
            if !(random.percent(inertia) && self.play(&last)) {
                let choices = self.game.choices();
                let Some(choice) = random.pick(&choices) else {
                    return;
                };
                last.clone_from(&choice.name);
                self.play(&last);
            }
        }
    }

    /// Plays moves that bring the pieces nearer to a cell, for as long as there are any.
    fn approach(&mut self, waypoint: Cell, random: &mut Random) {
        let distance = |game: &Game| -> usize {
            pieces(game)
                .iter()
                .flat_map(|piece| &piece.cells)
                .map(|cell| cell.distance(waypoint))
                .sum()
        };
        let inertia = [60, 90, 100][random.below(3)];
        let mut last: Option<String> = None;
        loop {
            let mut names: Vec<String> =
                self.game.choices().into_iter().map(|choice| choice.name).collect();
            random.shuffle(&mut names);
            let now = distance(&self.game);
            let repeat = last.filter(|_| random.percent(inertia));
            last = repeat.into_iter().chain(names).find(|name| {
                if self.game.play(name).is_none() {
                    return false;
                }
                let is_nearer = distance(&self.game) < now;
                self.game.undo();
                is_nearer
            });
            if !last.as_ref().is_some_and(|name| self.play(name)) {
                return;
            }
        }
    }

    /// Plays on to the goal, if there is a way.
    fn finish(&mut self) {
        for name in solution(&self.game).into_iter().flat_map(|solution| solution.moves) {
            self.play(&name);
        }
    }

    /// Goes back to some earlier state, or to the start.
    fn rewind(&mut self, random: &mut Random) {
        let fork = if random.percent(30) { 0 } else { random.below(self.depth) };
        while self.depth > fork && self.game.undo() {
            self.depth -= 1;
        }
    }

    /// Plays a move if it is legal. Each piece sweeps the rectangle around its old and new cells,
    /// which covers a step, a slide and a turn alike.
    fn play(&mut self, name: &str) -> bool {
        let before = pieces(&self.game);
        if self.game.play(name).is_none() {
            return false;
        }
        self.depth += 1;
        for (old, new) in before.iter().zip(pieces(&self.game)) {
            let span = |line: fn(Cell) -> usize| {
                let lines = || old.cells.iter().chain(&new.cells).copied().map(line);
                lines().min().unwrap_or(0)..lines().max().map_or(0, |last| last + 1)
            };
            for row in span(Cell::row) {
                span(Cell::col).for_each(|col| self.swept[Cell::new(row, col)] = true);
            }
        }
        true
    }
}

fn pieces(game: &Game) -> Vec<Piece> {
    game.scene().map(|scene| scene.pieces).unwrap_or_default()
}
