//! Makes up levels, for `puzzle gen`. The boxes start on their goals and are pulled away, so a fresh
//! draft can always be solved.

use puzzle_core::edit::CellMap;
use puzzle_core::generate::{AnyGenerator, Generator, Random, Size};
use puzzle_core::{Cell, Direction};
use serde::ser::{Serialize, Serializer};

const MAX_SIDE: usize = 24;
/// A level has a box for so many cells inside its wall, but no more than can be solved quickly.
const CELLS_PER_BOX: usize = 12;
const MAX_BOXES: usize = 5;

pub(crate) struct Boards {
    pub(crate) boxes: Option<usize>,
}

#[derive(Clone)]
pub(crate) struct Draft {
    /// With the outer wall.
    is_floor: CellMap<bool>,
    goals: Vec<Cell>,
    boxes: Vec<Cell>,
    player: Cell,
}

impl Draft {
    /// Where the player can walk, if `boxes` are in the way.
    fn reach(&self, boxes: &[Cell]) -> CellMap<bool> {
        let (mut reached, mut open) =
            (CellMap::new(self.is_floor.size(), |_| false), vec![self.player]);
        while let Some(cell) = open.pop() {
            if self.is_floor[cell] && !reached[cell] && !boxes.contains(&cell) {
                reached[cell] = true;
                open.extend(Direction::ALL.map(|direction| cell.step(direction)));
            }
        }
        reached
    }

    /// Walks to some box and pulls it a few cells, if any can be pulled.
    fn pull(&mut self, random: &mut Random) {
        let is_free = self.reach(&self.boxes);
        let can_pull =
            |from: Cell, way| is_free[from.step(way)] && is_free[from.step(way).step(way)];
        let pulls = (0..self.boxes.len()).flat_map(|index| Direction::ALL.map(|way| (index, way)));
        let pulls: Vec<(usize, Direction)> =
            pulls.filter(|&(index, way)| can_pull(self.boxes[index], way)).collect();
        let Some(&(index, way)) = random.pick(&pulls) else { return };
        for _ in 0..random.between(1, 3) {
            if can_pull(self.boxes[index], way) {
                self.boxes[index] = self.boxes[index].step(way);
                self.player = self.boxes[index].step(way);
            }
        }
    }
}

fn inner_cells(size: Size) -> impl Iterator<Item = Cell> {
    (1..size.rows - 1).flat_map(move |row| (1..size.cols - 1).map(move |col| Cell::new(row, col)))
}

impl Generator for Boards {
    type Draft = Draft;

    fn default_size(&self) -> Size {
        Size::square(9)
    }

    fn check_size(&self, size: Size) -> Result<(), String> {
        let fits = size.rows.min(size.cols) >= 3 && (5..=MAX_SIDE).contains(&size.longer_side());
        let sizes = || format!("with its wall, a level is from 3x5 to {MAX_SIDE}x{MAX_SIDE}");
        fits.then_some(()).ok_or_else(sizes)
    }

    fn draft(&self, size: Size, random: &mut Random) -> Draft {
        let mut cells: Vec<Cell> = inner_cells(size).collect();
        random.shuffle(&mut cells);
        let count = self.boxes.unwrap_or((cells.len() / CELLS_PER_BOX).clamp(1, MAX_BOXES));
        cells.truncate(cells.len() - random.between(cells.len() / 8, cells.len() / 4));
        let (goals, player) = (cells[..count].to_vec(), cells[count]);
        let mut is_floor = CellMap::new(size, |_| false);
        cells.into_iter().for_each(|cell| is_floor[cell] = true);
        let mut draft = Draft { is_floor, boxes: goals.clone(), goals, player };
        (0..6 * count).for_each(|_| draft.pull(random));
        draft
    }

    fn with_pieces(&self, size: Size, count: usize) -> Result<Box<dyn AnyGenerator>, String> {
        let most = inner_cells(size).count() / 2;
        if !(1..=most).contains(&count) {
            return Err(format!("it has room for 1 to {most} boxes"));
        }
        Ok(Box::new(Self { boxes: Some(count) }))
    }

    /// Pulls on, moves a goal, or adds or removes a wall. The last two may leave no solution.
    fn tweak(&self, draft: &mut Draft, random: &mut Random) {
        let Size { rows, cols } = draft.is_floor.size();
        let inside = Size { rows: rows - 2, cols: cols - 2 };
        let cell = random.cell(inside).offset(1, 1);
        if random.percent(35)
            || draft.goals.contains(&cell)
            || draft.boxes.contains(&cell)
            || cell == draft.player
        {
            (0..random.between(1, 3)).for_each(|_| draft.pull(random));
        } else if random.percent(20) {
            let goal = random.below(draft.goals.len());
            draft.goals[goal] = cell;
            draft.is_floor[cell] = true;
        } else {
            draft.is_floor[cell] = !draft.is_floor[cell];
        }
    }
}

impl Serialize for Draft {
    /// Floor that the player can never reach is drawn as wall.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_reached = self.reach(&[]);
        let letters = CellMap::new(is_reached.size(), |cell| {
            let is_goal = self.goals.contains(&cell);
            let [plain, on_goal] = match self.boxes.contains(&cell) {
                true => ['$', '*'],
                false if cell == self.player => ['@', '+'],
                false if is_reached[cell] => [' ', '.'],
                false => ['#', '.'],
            };
            if is_goal { on_goal } else { plain }
        });
        serializer.collect_map([("board", letters.lines())])
    }
}
