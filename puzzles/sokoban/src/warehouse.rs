//! A checked level: where the player can go, and what stands there.

use std::collections::VecDeque;

use puzzle_core::edit::CellMap;
use puzzle_core::generate::Size;
use puzzle_core::{Board, Cell, Direction, Floor, Grid, SpecError};

use crate::spec::{BOXES, GOALS, LETTERS, PLAYERS, WALLS};

/// Stands beyond the end of a short row.
const VOID: char = '~';

/// A level at its start. Every list of cells is in reading order.
pub(crate) struct Warehouse {
    /// Everything but the walls.
    pub(crate) floor: Floor,
    /// For each cell, whether the player could reach it if the boxes were gone. No such cell is on
    /// the edge of the board.
    inside: Vec<bool>,
    pub(crate) player: Cell,
    pub(crate) boxes: Vec<Cell>,
    pub(crate) goals: Vec<Cell>,
    /// Boxes on goals that can never move. They are in neither list above.
    pub(crate) fixtures: Vec<Cell>,
}

impl Warehouse {
    pub(crate) fn read(board: Board) -> Result<Self, SpecError> {
        let grid = board.read_ragged(LETTERS, VOID)?;
        let floor = grid.floor(WALLS);
        let player = only_player(&grid)?;
        let (mut boxes, mut goals) = (find(&grid, BOXES), find(&grid, GOALS));
        let mut fixtures = boxes.clone();
        fixtures.retain(|cell| goals.binary_search(cell).is_ok());
        let inside = enclosure(&grid, &floor, &wedged(&grid, &fixtures), player)?;
        require_equal_counts(&grid, &boxes, &goals)?;

        fixtures.retain(|&cell| !inside[floor.index(cell)]);
        boxes.retain(|cell| fixtures.binary_search(cell).is_err());
        goals.retain(|cell| fixtures.binary_search(cell).is_err());
        Ok(Self { floor, inside, player, boxes, goals, fixtures })
    }

    /// Whether `cell`, which is on the board, is one that the player and the boxes may use.
    pub(crate) fn is_inside(&self, cell: Cell) -> bool {
        self.inside[self.floor.index(cell)]
    }

    pub(crate) fn inside_cells(&self) -> impl Iterator<Item = Cell> {
        self.floor.cells().filter(|&cell| self.is_inside(cell))
    }

    /// Whether a box or a goal is walled off, so that there is no solution.
    pub(crate) fn has_strays(&self) -> bool {
        !self.boxes.iter().chain(&self.goals).all(|&cell| self.is_inside(cell))
    }

    /// For each cell, the pushes that a lone box needs from there to the nearest goal, if the
    /// player could jump. That is `u32::MAX` where no pushes will do.
    pub(crate) fn goal_distances(&self) -> Vec<u32> {
        let mut distances = vec![u32::MAX; self.inside.len()];
        if self.has_strays() {
            return distances;
        }
        self.goals.iter().for_each(|&goal| distances[self.floor.index(goal)] = 0);
        let mut queue: VecDeque<Cell> = self.goals.iter().copied().collect();
        while let Some(cell) = queue.pop_front() {
            for direction in Direction::ALL {
                let from = cell.step(direction);
                if self.is_inside(from)
                    && self.is_inside(from.step(direction))
                    && distances[self.floor.index(from)] == u32::MAX
                {
                    distances[self.floor.index(from)] = distances[self.floor.index(cell)] + 1;
                    queue.push_back(from);
                }
            }
        }
        distances
    }
}

fn find(grid: &Grid, letters: &str) -> Vec<Cell> {
    let mut cells: Vec<Cell> = letters.chars().flat_map(|letter| grid.find_all(letter)).collect();
    cells.sort();
    cells
}

fn only_player(grid: &Grid) -> Result<Cell, SpecError> {
    let error = match find(grid, PLAYERS)[..] {
        [player] => return Ok(player),
        [] => grid.error_at(Cell::new(0, 0), "this level has no player"),
        [first, second, ..] => {
            grid.error_at(second, format!("a second player at {second}; the first is at {first}"))
        }
    };
    Err(error.help("a level has exactly one `@`, or `+` if the player starts on a goal"))
}

fn require_equal_counts(grid: &Grid, boxes: &[Cell], goals: &[Cell]) -> Result<(), SpecError> {
    if boxes.len() == goals.len() {
        return Ok(());
    }
    let (more, fewer) = if boxes.len() > goals.len() { (boxes, goals) } else { (goals, boxes) };
    let spare = more.iter().rfind(|cell| fewer.binary_search(cell).is_err());
    let counted = |cells: &[Cell], one: &str, many: &str| {
        format!("{} {}", cells.len(), if cells.len() == 1 { one } else { many })
    };
    let message = format!(
        "this level has {} but {}",
        counted(boxes, "box", "boxes"),
        counted(goals, "goal", "goals")
    );
    Err(grid
        .error_at(spare.copied().unwrap_or(Cell::new(0, 0)), message)
        .help("give each box one goal; `*` is a box on a goal, and `+` the player on a goal"))
}

/// Those of `boxes` that walls and each other hold in place. They are as good as walls.
fn wedged(grid: &Grid, boxes: &[Cell]) -> CellMap<bool> {
    let mut is_wedged = CellMap::new(Size { rows: grid.rows(), cols: grid.cols() }, |_| false);
    boxes.iter().for_each(|&cell| is_wedged[cell] = true);
    let mut doubtful = boxes.to_vec();
    while let Some(cell) = doubtful.pop() {
        let is_solid = |direction: Direction| {
            let next = cell.step(direction);
            grid.get(next).is_some_and(|letter| WALLS.contains(letter) || is_wedged[next])
        };
        let is_held = |axis: Direction| is_solid(axis) || is_solid(axis.opposite());
        if is_wedged[cell] && !(is_held(Direction::Up) && is_held(Direction::Left)) {
            is_wedged[cell] = false;
            let neighbours = Direction::ALL.map(|direction| cell.step(direction));
            doubtful.extend(neighbours.into_iter().filter(|&next| is_wedged.contains(next)));
        }
    }
    is_wedged
}

/// For each cell, whether `player` can reach it; or an error at the nearest way out.
fn enclosure(
    grid: &Grid,
    floor: &Floor,
    is_wedged: &CellMap<bool>,
    player: Cell,
) -> Result<Vec<bool>, SpecError> {
    let mut inside = vec![false; floor.cell_count()];
    inside[floor.index(player)] = true;
    let mut queue = VecDeque::from([player]);
    while let Some(cell) = queue.pop_front() {
        for next in Direction::ALL.map(|direction| cell.step(direction)) {
            if grid.get(next).is_none_or(|letter| letter == VOID) {
                return Err(grid
                    .error_at(cell, format!("the wall is open: the player can leave at {cell}"))
                    .help("close it with `#`, and check that no row has lost its leading spaces"));
            }
            if floor.is_free(next) && !inside[floor.index(next)] && !is_wedged[next] {
                inside[floor.index(next)] = true;
                queue.push_back(next);
            }
        }
    }
    Ok(inside)
}
