//! Feature space search (Shoham and Schaeffer, "The FESS algorithm", 2020). It proves nothing.
//!
//! The features of a state put it in a *cell*. The cells take turns, so progress in any feature gets
//! its share of the effort. In its turn, a cell plays the lightest move that is left in any of its
//! states. A move weighs as much as all the moves that led to it, plus 1 unless it is advised.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::hash::Hash;
use std::ops::Bound::{Excluded, Unbounded};

use super::exploration::Explored;
use crate::engine::adapter::store::Store;
use crate::engine::cost::Cost;
use crate::engine::limits::{Buffer, Control, Limit, Reservation};
use crate::engine::space::{NONE, StateId};

/// What [`Fess`] searches.
pub trait FeatureSpace {
    /// A state.
    type Key: Clone + Eq + Hash;
    /// A move, which may stand for many of the puzzle's. The smaller, the better: all are kept.
    type Move: Copy;

    /// Whether the search ends at `key`.
    fn is_goal(&self, key: &Self::Key) -> bool;

    /// Where a move leads, and what it costs.
    fn play(&self, key: &Self::Key, r#move: Self::Move) -> (Self::Key, Cost);

    /// Lists the moves from a state that cost `g` to reach, and returns its cell; or nothing for
    /// a dead end. The lowest cell gets every second turn.
    fn expand(
        &mut self,
        key: &Self::Key,
        g: Cost,
        moves: &mut Vec<RankedMove<Self::Move>>,
    ) -> Result<Option<u64>, Limit>;
}

/// A move in a [`FeatureSpace`].
#[derive(Clone, Copy, Debug)]
pub struct RankedMove<M> {
    r#move: M,
    weight: u32,
    rank: u64,
}

impl<M> RankedMove<M> {
    /// Of moves that are equally light, the one of lowest `rank` is played first.
    pub fn new(r#move: M, is_advised: bool, rank: u64) -> Self {
        Self { r#move, weight: u32::from(!is_advised), rank }
    }

    /// Puts the best first. It is apart from [`Fess`], so that it is not compiled for each key.
    fn sort(moves: &mut [Self]) {
        moves.sort_by_key(|ranked| (ranked.weight, ranked.rank));
    }
}

/// A search of a [`FeatureSpace`] for any way to a goal. It works a little at a time, and its memory
/// counts against the limit.
pub struct Fess<K, M> {
    roots: Vec<K>,
    store: Store<K>,
    /// For each stored key, the last of its states.
    latest: Buffer<u32>,
    /// A key has a state for each time that it was expanded.
    states: Buffer<State>,
    /// The moves of each state, the best first.
    moves: Buffer<RankedMove<M>>,
    /// Each state that has moves left is in its cell.
    cells: BTreeMap<u64, BinaryHeap<Reverse<Waiting>>>,
    cells_room: Reservation,
    /// The last cell to have had a turn in the round.
    last_cell: u64,
    turns: u64,
    reopens: bool,
    listed: Vec<RankedMove<M>>,
    control: Control,
}

#[derive(Clone, Copy)]
struct State {
    key: StateId,
    /// The state that it was reached from.
    parent: u32,
    g: Cost,
    weight: u32,
    /// The moves that are left.
    next_move: u32,
    end_of_moves: u32,
}

/// The weight and the rank of a state's next move, and that state. The newest wins a tie.
type Waiting = (u32, u64, Reverse<u32>);

impl<K: Clone + Eq + Hash, M: Copy> Fess<K, M> {
    /// A search that has tried nothing yet. If it `reopens`, it expands a state again when it finds a
    /// cheaper way there. That is needed where the moves depend on the cost so far.
    pub fn new(roots: Vec<K>, reopens: bool, control: &Control) -> Self {
        Self {
            roots,
            store: Store::new(control),
            latest: Buffer::new(control),
            states: Buffer::new(control),
            moves: Buffer::new(control),
            cells: BTreeMap::new(),
            cells_room: control.reservation(),
            last_cell: 0,
            turns: 0,
            reopens,
            listed: Vec::new(),
            control: control.clone(),
        }
    }

    /// Plays this many more moves, unless it ends before. After it has reached a goal, it can go on
    /// to other goals.
    pub fn advance(
        &mut self,
        moves: u64,
        space: &mut impl FeatureSpace<Key = K, Move = M>,
    ) -> Result<Explored<K>, Limit> {
        for _ in 0..moves {
            self.control.check()?;
            let (key, parent, g, weight) = if let Some(root) = self.roots.pop() {
                (root, NONE, 0, 0)
            } else if let Some((parent, ranked)) = self.take_turn() {
                let State { key, g, weight, .. } = self.states[parent];
                let (key, cost) = space.play(self.store.key(key), ranked.r#move);
                (key, parent as u32, g.saturating_add(cost), weight + ranked.weight)
            } else {
                return Ok(Explored::Exhausted);
            };
            let (key, index) = (self.store.add(key, NONE)?, self.states.len());
            match self.latest.get_mut(key as usize) {
                None => self.latest.push(index as u32)?,
                Some(old) if self.reopens && g < self.states[*old as usize].g => {
                    *old = index as u32
                }
                Some(_) => continue,
            }
            let state = State { key, parent, g, weight, next_move: NONE, end_of_moves: NONE };
            self.states.push_plain(state)?;
            if space.is_goal(self.store.key(key)) {
                let parent = |state: &&State| self.states.get(state.parent as usize);
                let way_back = std::iter::successors(Some(&state), parent);
                let mut path =
                    Vec::from_iter(way_back.map(|state| self.store.key(state.key).clone()));
                path.reverse();
                return Ok(Explored::Reached { path, cost: g });
            }
            self.expand(index, space)?;
        }
        Ok(Explored::Paused)
    }

    fn expand(
        &mut self,
        index: usize,
        space: &mut impl FeatureSpace<Key = K, Move = M>,
    ) -> Result<(), Limit> {
        self.listed.clear();
        let state = &mut self.states[index];
        let cell = space.expand(self.store.key(state.key), state.g, &mut self.listed)?;
        RankedMove::sort(&mut self.listed);
        let (Some(cell), Some(best)) = (cell, self.listed.first()) else { return Ok(()) };
        state.next_move = self.moves.len() as u32;
        self.listed.iter().try_for_each(|&ranked| self.moves.push_plain(ranked))?;
        state.end_of_moves = self.moves.len() as u32;
        self.cells_room.grow(2 * size_of::<Waiting>())?;
        let waiting = (state.weight + best.weight, best.rank, Reverse(index as u32));
        self.cells.entry(cell).or_default().push(Reverse(waiting));
        Ok(())
    }

    /// Takes the lightest move of the cell whose turn it is. Returns it with its state.
    fn take_turn(&mut self) -> Option<(usize, RankedMove<M>)> {
        self.turns += 1;
        let mut cell = *self.cells.first_key_value()?.0;
        if self.turns.is_multiple_of(2) {
            let mut later = self.cells.range((Excluded(self.last_cell), Unbounded));
            cell = later.next().map_or(cell, |(&later, _)| later);
            self.last_cell = cell;
        }
        let heap = self.cells.get_mut(&cell)?;
        let Reverse((.., Reverse(index))) = heap.pop()?;
        let state = &mut self.states[index as usize];
        let ranked = self.moves[state.next_move as usize];
        state.next_move += 1;
        if state.next_move < state.end_of_moves {
            let next = &self.moves[state.next_move as usize];
            heap.push(Reverse((state.weight + next.weight, next.rank, Reverse(index))));
        } else if heap.is_empty() {
            self.cells.remove(&cell);
        }
        Some((index as usize, ranked))
    }
}
