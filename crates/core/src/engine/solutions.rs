//! All optimal solutions, as a graph of the states that they pass through.

use std::collections::VecDeque;

use num_bigint::BigUint;

use super::Solution;
use super::meter::{Meter, Stop};
use crate::Cost;

/// Every optimal solution of a board. A solution ends when it first reaches a goal.
#[derive(Clone, Debug)]
pub struct Solutions<M> {
    first: Solution<M>,
    count: Option<String>,
    /// For each state, the ways on. State 0 is the start, there is no cycle, and the states with
    /// no way on are the goals.
    edges: Vec<Vec<Edge<M>>>,
}

#[derive(Clone, Debug)]
pub(super) struct Edge<M> {
    pub(super) to: usize,
    pub(super) moves: Vec<M>,
}

impl<M> Solutions<M> {
    pub(super) fn new(
        first: Solution<M>,
        mut edges: Vec<Vec<Edge<M>>>,
        is_goal: Vec<bool>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let left = turns_left(&edges, &is_goal);
        if left.contains(&usize::MAX) {
            return Err(Stop::broken(
                "states that share a key do not all reach the goal at one cost",
            ));
        }
        let count = count_paths(&edges, meter)?;
        if count.is_none() {
            for (from, onward) in edges.iter_mut().enumerate() {
                onward.retain(|edge| left[edge.to] < left[from]);
            }
        }
        Ok(Self { first, count: count.map(|count| count.to_string()), edges })
    }

    /// What each of them costs.
    pub fn cost(&self) -> Cost {
        self.first.cost
    }

    /// The one that [`solve`](crate::solve) finds.
    pub fn first(&self) -> &Solution<M> {
        &self.first
    }

    /// How many there are, in decimal, since it can be huge. It is `None` if a cycle of free moves
    /// makes the number endless.
    pub fn count(&self) -> Option<&str> {
        self.count.as_deref()
    }

    /// The moves of each. Of an endless number, it gives those with the fewest moves.
    pub fn iter(&self) -> impl Iterator<Item = Vec<&M>> {
        // The way taken so far: each state on it, and which of its edges was followed.
        let mut way: Vec<(usize, usize)> = Vec::new();
        let mut resume = Some(0);
        std::iter::from_fn(move || {
            let mut state = resume.take()?;
            while let Some(edge) = self.edges[state].first() {
                way.push((state, 0));
                state = edge.to;
            }
            let moves =
                way.iter().flat_map(|&(state, choice)| &self.edges[state][choice].moves).collect();
            while let Some((state, choice)) = way.pop() {
                if let Some(edge) = self.edges[state].get(choice + 1) {
                    way.push((state, choice + 1));
                    resume = Some(edge.to);
                    break;
                }
            }
            Some(moves)
        })
    }

    pub(crate) fn map<N>(self, change: impl Fn(&M) -> N) -> Solutions<N> {
        let all = |moves: &[M]| -> Vec<N> { moves.iter().map(&change).collect() };
        let edge = |edge: Edge<M>| Edge { to: edge.to, moves: all(&edge.moves) };
        Solutions {
            first: Solution { cost: self.first.cost, moves: all(&self.first.moves) },
            count: self.count,
            edges: self
                .edges
                .into_iter()
                .map(|onward| onward.into_iter().map(edge).collect())
                .collect(),
        }
    }
}

/// The number of paths from state 0 to the states with no way on, unless there is a cycle.
fn count_paths<M>(edges: &[Vec<Edge<M>>], meter: &mut Meter<'_>) -> Result<Option<BigUint>, Stop> {
    let mut waiting_for = vec![0_usize; edges.len()];
    edges.iter().flatten().for_each(|edge| waiting_for[edge.to] += 1);
    let mut ways = vec![BigUint::ZERO; edges.len()];
    ways[0] = BigUint::from(1_u8);
    let mut ready: VecDeque<usize> = (waiting_for[0] == 0).then_some(0).into_iter().collect();
    let mut total = BigUint::ZERO;
    while let Some(state) = ready.pop_front() {
        meter.tick()?;
        let here = std::mem::take(&mut ways[state]);
        if edges[state].is_empty() {
            total += &here;
        }
        for edge in &edges[state] {
            ways[edge.to] += &here;
            waiting_for[edge.to] -= 1;
            if waiting_for[edge.to] == 0 {
                ready.push_back(edge.to);
            }
        }
    }
    Ok(waiting_for.iter().all(|&count| count == 0).then_some(total))
}

/// For each state, the fewest edges to a goal; `usize::MAX` if there is no way.
fn turns_left<M>(edges: &[Vec<Edge<M>>], is_goal: &[bool]) -> Vec<usize> {
    let mut sources: Vec<Vec<usize>> = vec![Vec::new(); edges.len()];
    for (from, onward) in edges.iter().enumerate() {
        onward.iter().for_each(|edge| sources[edge.to].push(from));
    }
    let mut left: Vec<usize> =
        is_goal.iter().map(|&is_goal| if is_goal { 0 } else { usize::MAX }).collect();
    let mut queue: VecDeque<usize> = (0..edges.len()).filter(|&state| is_goal[state]).collect();
    while let Some(state) = queue.pop_front() {
        for &source in &sources[state] {
            if left[source] == usize::MAX {
                left[source] = left[state] + 1;
                queue.push_back(source);
            }
        }
    }
    left
}
