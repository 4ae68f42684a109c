//! Sliding, and the edge of a floor.

use puzzle_core::{Board, Cell, Direction, Floor};
use rand::{Rng, SeedableRng};

fn floor_of(rows: &str) -> Floor {
    Board::from(rows).read(".#").unwrap().floor("#")
}

#[test]
fn a_slide_stops_where_stepping_does() {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    for round in 0..120 {
        let (rows, cols) = (rng.random_range(1..140), rng.random_range(1..140));
        let walls = [0.0, 0.01, 0.3][round % 3];
        let mut letter = |_| if rng.random_bool(walls) { '#' } else { '.' };
        let rows = Vec::from_iter((0..rows).map(|_| String::from_iter((0..cols).map(&mut letter))));
        let floor = floor_of(&rows.join("\n"));
        for cell in floor.cells().step_by(3) {
            for direction in Direction::ALL {
                let mut stop = cell;
                while floor.is_free(stop.step(direction)) {
                    stop = stop.step(direction);
                }
                assert_eq!(floor.slide(cell, direction), stop);
            }
        }
    }
}

#[test]
fn no_cell_off_the_board_is_free() {
    let floor = floor_of("...\n...");
    for down in -9..9 {
        for right in -9..9 {
            let inside = (0..2).contains(&down) && (0..3).contains(&right);
            assert_eq!(floor.is_free(Cell::new(0, 0).offset(down, right)), inside);
        }
    }
}
