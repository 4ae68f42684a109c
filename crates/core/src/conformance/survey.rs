//! A plain search that shares nothing with the engine, and uses nothing but the four rules.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use crate::engine::Cost;
use crate::puzzle::{AnyPuzzle, AnyState};

pub(super) const MAX_STATES: usize = 20_000;

pub(super) struct Survey {
    /// The states found, from the start on. Those beyond a goal are left out.
    pub(super) states: Vec<AnyState>,
    /// For each state, the least cost to a goal by way of the states that were expanded.
    pub(super) to_go: Vec<Option<Cost>>,
    /// Whether every state was expanded, so that those costs are exact. If not, they may be high.
    pub(super) is_complete: bool,
}

impl Survey {
    /// Explores outward from `seeds`, of which the first are the starts.
    pub(super) fn of(puzzle: &dyn AnyPuzzle, seeds: Vec<AnyState>) -> Self {
        let mut states: Vec<AnyState> = Vec::new();
        let mut indexes: HashMap<AnyState, usize> = HashMap::new();
        let mut sources: Vec<Vec<(usize, Cost)>> = Vec::new();
        let mut enter =
            |state: AnyState, source: Option<(usize, Cost)>, states: &mut Vec<AnyState>| {
                let index = *indexes.entry(state).or_insert_with_key(|state| {
                    states.push(state.clone());
                    sources.push(Vec::new());
                    states.len() - 1
                });
                sources[index].extend(source);
            };
        seeds.into_iter().for_each(|seed| enter(seed, None, &mut states));
        let (seed_count, mut next) = (states.len(), 0);
        while next < states.len() && (states.len() < MAX_STATES || next < seed_count) {
            let state = states[next].clone();
            if !puzzle.is_goal(&state) {
                puzzle.moves(&state, &mut |_, to, cost| enter(to, Some((next, cost)), &mut states));
            }
            next += 1;
        }

        let mut to_go: Vec<Option<Cost>> = vec![None; states.len()];
        let goals = (0..states.len()).filter(|&index| puzzle.is_goal(&states[index]));
        let mut queue: BinaryHeap<Reverse<(Cost, usize)>> =
            goals.map(|index| Reverse((0, index))).collect();
        while let Some(Reverse((cost, index))) = queue.pop() {
            if to_go[index].is_none() {
                to_go[index] = Some(cost);
                for &(source, step) in &sources[index] {
                    queue.push(Reverse((cost.saturating_add(step), source)));
                }
            }
        }
        Self { is_complete: next == states.len(), states, to_go }
    }
}
