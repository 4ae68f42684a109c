//! Plain search, one step at a time, with no pruning.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use puzzle_core::{Cost, Puzzle};

use crate::{Position, Sokoban};

/// Every position that the plain rules reach, the start first.
pub(super) struct Space {
    pub(super) positions: Vec<Position>,
    /// For each position, its steps: whether it pushes, where it leads and what it costs.
    pub(super) steps: Vec<Vec<(bool, usize, Cost)>>,
    pub(super) from_start: Vec<Option<Cost>>,
    pub(super) to_goal: Vec<Option<Cost>>,
}

impl Space {
    pub(super) fn of(puzzle: &Sokoban) -> Self {
        Self::weighted(puzzle, |_, cost| cost)
    }

    /// `weight` is told whether a step pushes, and what it costs.
    pub(super) fn weighted(puzzle: &Sokoban, weight: impl Fn(bool, Cost) -> Cost) -> Self {
        let (mut positions, mut steps) = (vec![puzzle.start()], Vec::new());
        let mut indexes = HashMap::from([(puzzle.start(), 0)]);
        while let Some(position) = positions.get(steps.len()).cloned() {
            let mut onward = Vec::new();
            puzzle.moves(&position, |step, next, cost| {
                let index = *indexes.entry(next.clone()).or_insert_with(|| {
                    positions.push(next);
                    positions.len() - 1
                });
                onward.push((step.pushes, index, weight(step.pushes, cost)));
            });
            steps.push(onward);
        }
        let mut reversed = vec![Vec::new(); steps.len()];
        for (from, onward) in steps.iter().enumerate() {
            onward.iter().for_each(|&(pushes, to, cost)| reversed[to].push((pushes, from, cost)));
        }
        let goals = (0..steps.len()).filter(|&at| puzzle.is_goal(&positions[at]));
        let (from_start, to_goal) = (costs(&steps, [0]), costs(&reversed, goals));
        Self { positions, steps, from_start, to_goal }
    }

    /// The number of optimal sequences of pushes from a position on an optimal way.
    pub(super) fn count(&self, from: usize, known: &mut HashMap<usize, u128>) -> u128 {
        let left = self.to_goal[from];
        if left == Some(0) {
            return 1;
        } else if let Some(&count) = known.get(&from) {
            return count;
        }
        let (mut walked, mut queue) = (HashSet::from([from]), vec![from]);
        let mut count = 0;
        while let Some(at) = queue.pop() {
            for &(pushes, to, cost) in &self.steps[at] {
                if self.to_goal[to].map(|rest| rest + cost) != self.to_goal[at] {
                    continue;
                } else if pushes {
                    count += self.count(to, known);
                } else if walked.insert(to) {
                    queue.push(to);
                }
            }
        }
        known.insert(from, count);
        count
    }
}

/// Dijkstra's algorithm.
fn costs(
    steps: &[Vec<(bool, usize, Cost)>],
    roots: impl IntoIterator<Item = usize>,
) -> Vec<Option<Cost>> {
    let mut costs = vec![None; steps.len()];
    let mut queue: BinaryHeap<_> = roots.into_iter().map(|root| Reverse((0, root))).collect();
    while let Some(Reverse((spent, at))) = queue.pop() {
        if costs[at].is_none() {
            costs[at] = Some(spent);
            let onward = steps[at].iter().filter(|step| costs[step.1].is_none());
            queue.extend(onward.map(|&(_, to, cost)| Reverse((spent + cost, to))));
        }
    }
    costs
}
