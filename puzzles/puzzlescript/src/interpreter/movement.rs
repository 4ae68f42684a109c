//! Moves the objects that the rules have set in motion.

use puzzle_core::Direction;
use puzzle_core::bits::ones;

use super::board::Board;
use super::program::Program;
use crate::Key;
use crate::expansion::Planes;

/// Moves all that can move on a layer. It sweeps the columns until nothing does, so the first to come to
/// a cell gets it. What is blocked keeps its movement. Returns whether anything is.
#[inline]
pub(super) fn resolve(layer: usize, program: &Program, planes: &Planes, board: &mut Board) -> bool {
    let (slot, still, empty) =
        (planes.movement_slot(layer), planes.still(layer), planes.empty(layer));
    loop {
        let (mut has_moved, mut is_blocked) = (false, false);
        for word in 0..program.words {
            for cell in ones(!board.word(still, word)).map(|bit| word * 64 + bit) {
                let key =
                    Key::ALL[usize::from(board.value(slot, cell) - planes.movements(layer).start)];
                if let Key::Arrow(direction) = key {
                    let Some(to) = neighbour(cell, direction, program)
                        .filter(|&to| board.value(layer, to) == empty)
                    else {
                        is_blocked = true;
                        continue;
                    };
                    board.set(layer, to, board.value(layer, cell));
                    board.set(layer, cell, empty);
                    has_moved = true;
                }
                board.set(slot, cell, still);
            }
        }
        if !(has_moved && is_blocked) {
            return is_blocked;
        }
    }
}

/// Takes away every movement on a layer.
pub(super) fn stop(layer: usize, program: &Program, planes: &Planes, board: &mut Board) {
    for word in 0..program.words {
        for bit in ones(!board.word(planes.still(layer), word)) {
            board.set(planes.movement_slot(layer), word * 64 + bit, planes.still(layer));
        }
    }
}

#[inline]
fn neighbour(cell: usize, direction: Direction, program: &Program) -> Option<usize> {
    let row = || (cell as u32 % program.rows as u32) as usize;
    match direction {
        Direction::Up => (row() > 0).then(|| cell - 1),
        Direction::Down => (row() + 1 < program.rows).then_some(cell + 1),
        Direction::Left => cell.checked_sub(program.rows),
        Direction::Right => Some(cell + program.rows).filter(|&cell| cell < program.cells()),
    }
}

/// Which rigid groups answer for which movements. If such a movement is blocked, its group is banned,
/// and the tick starts again.
pub(super) struct Rigid {
    layers: usize,
    /// The number of a group for each layer of each cell, or 0. Like PuzzleScript, it joins the numbers of
    /// several groups with a bitwise or.
    groups: Vec<u8>,
    /// The cells that have a number.
    marked: Vec<usize>,
    /// A bit for each number.
    banned: u32,
}

impl Rigid {
    pub(super) fn new(cells: usize, layers: usize) -> Self {
        Self { layers, groups: vec![0; cells * layers], marked: Vec::new(), banned: 0 }
    }

    #[inline]
    pub(super) fn bans(&self, group: u8) -> bool {
        self.banned >> group & 1 == 1
    }

    #[inline]
    pub(super) fn lift_bans(&mut self) {
        self.banned = 0;
    }

    /// Makes a group answer for some layers of a cell, unless each has a group. Returns whether it did.
    pub(super) fn mark(&mut self, cell: usize, layers: &[u8], group: u8) -> bool {
        let groups = &mut self.groups[cell * self.layers..][..self.layers];
        let is_new = layers.iter().any(|&layer| groups[usize::from(layer)] == 0);
        if is_new {
            layers.iter().for_each(|&layer| groups[usize::from(layer)] |= group);
            self.marked.push(cell);
        }
        is_new
    }

    /// Bans the group of the lowest blocked layer in each cell, and forgets the marks. Returns whether a
    /// ban is new.
    #[inline]
    pub(super) fn ban_blocked(&mut self, planes: &Planes, board: &Board) -> bool {
        let before = self.banned;
        for cell in self.marked.drain(..) {
            let groups = &mut self.groups[cell * self.layers..][..self.layers];
            let is_blocked = |&layer: &usize| {
                groups[layer] != 0
                    && board.value(planes.movement_slot(layer), cell) != planes.still(layer)
            };
            if let Some(layer) = (0..self.layers).find(is_blocked) {
                self.banned |= 1 << groups[layer];
            }
            groups.fill(0);
        }
        self.banned != before
    }
}
