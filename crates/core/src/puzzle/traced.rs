//! Builds the graph of the optimal solutions, and counts them.

use std::ops::Range;

use num_bigint::BigUint;
use puzzle_grid::sort;

use super::links::Links;
use super::solutions::{All, Edge, Ways, part};
use super::turns::Turn;
use super::values::MoveList;
use crate::engine::{Buffer, Control, Cost, Limit, NONE, Stop};

/// The graph of the solutions, while it is built one state after another. It may have cycles.
pub(super) struct Traced {
    states: Buffer<Range<u32>>,
    edges: Buffer<Edge>,
    /// What each edge comes to in the second metric.
    second_costs: Buffer<Cost>,
    moves: Box<dyn MoveList>,
    goals: Buffer<u32>,
}

impl Traced {
    pub(super) fn new(moves: Box<dyn MoveList>, control: &Control) -> Self {
        let (states, edges) = (Buffer::new(control), Buffer::new(control));
        Self {
            states,
            edges,
            second_costs: Buffer::new(control),
            moves,
            goals: Buffer::new(control),
        }
    }

    /// Adds an edge to the state that is being built.
    pub(super) fn add_edge(
        &mut self,
        start: usize,
        to: u32,
        turn: &Turn,
        second_cost: Option<Cost>,
    ) -> Result<(), Limit> {
        let first = self.moves.len() as u32;
        turn.moves.iter().try_for_each(|r#move| self.moves.push(r#move))?;
        second_cost.map_or(Ok(()), |cost| self.second_costs.push(cost))?;
        self.edges.push(Edge { start: start as u32, to, moves: first..self.moves.len() as u32 })
    }

    pub(super) fn end_state(&mut self, is_goal: bool) -> Result<(), Limit> {
        if is_goal {
            self.goals.push(self.states.len() as u32)?;
        }
        let start = self.states.last().map_or(0, |before| before.end);
        self.states.push(start..self.edges.len() as u32)
    }

    /// Keeps only the solutions that come to least in the second metric.
    pub(super) fn break_ties(self, control: &Control) -> Result<Self, Limit> {
        let Self { states, edges, second_costs, moves, goals } = self;
        let mut left = Buffer::filled(states.len(), Cost::MAX, control)?;
        goals.iter().for_each(|&goal| left[goal as usize] = 0);
        let by = |left: &[Cost], edge: u32| {
            second_costs[edge as usize].saturating_add(left[edges[edge as usize].to as usize])
        };
        // Bellman-Ford. Nearly all edges lead to a later state, so it takes few passes.
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (from, onward) in states.iter().enumerate().rev() {
                control.check_at(from)?;
                let least = onward.clone().map(|edge| by(&left, edge)).fold(left[from], Cost::min);
                has_changed |= std::mem::replace(&mut left[from], least) > least;
            }
        }

        // The states that are still reached get new numbers.
        let (mut kept, mut reached) = (Self::new(moves, control), Buffer::new(control));
        let mut numbers = Buffer::filled(states.len(), NONE, control)?;
        reached.push(0)?;
        while let Some(&from) = reached.get(kept.states.len()) {
            control.check_at(kept.states.len())?;
            for index in states[from].clone().filter(|&edge| by(&left, edge) == left[from]) {
                let edge = edges[index as usize].clone();
                let number = &mut numbers[edge.to as usize];
                if *number == NONE {
                    *number = reached.len() as u32;
                    reached.push(edge.to as usize)?;
                }
                kept.edges.push(Edge { to: *number, ..edge })?;
            }
            kept.end_state(states[from].is_empty() && left[from] == 0)?;
        }
        Ok(kept)
    }

    /// Counts the solutions. If they are endless, it keeps only those with the fewest turns.
    pub(super) fn count(mut self, control: &Control) -> Result<All, Stop> {
        let mut links = Links::new(self.states.len(), control)?;
        for (from, onward) in self.states.iter().enumerate() {
            control.check_at(from)?;
            part(&self.edges, onward)
                .iter()
                .try_for_each(|edge| links.add(from, edge.to as usize))?;
        }
        let turns_left = links.steps_to(&self.goals)?;
        if turns_left.contains(&NONE) {
            let promise = "states that share a key do not all reach the goal at one cost";
            return Err(Stop::broken(promise));
        }
        let count = self.count_paths(control)?;
        for (from, onward) in self.states.iter_mut().enumerate().filter(|_| count.is_none()) {
            control.check_at(from)?;
            let edges = &mut self.edges[onward.start as usize..onward.end as usize];
            onward.end = onward.start + put_detours_last(edges, &turns_left, from) as u32;
        }
        let count = count.map(|count| count.to_string());
        Ok((Ways { count, states: self.states.keep(), edges: self.edges.keep() }, self.moves))
    }

    /// The number of paths from the start to the goals, unless there is a cycle. It takes the
    /// states in topological order (Kahn's algorithm).
    fn count_paths(&self, control: &Control) -> Result<Option<BigUint>, Limit> {
        let mut waiting_for = Buffer::filled(self.states.len(), 0_u32, control)?;
        self.edges.iter().for_each(|edge| waiting_for[edge.to as usize] += 1);
        let mut paths = Buffer::filled(self.states.len(), BigUint::ZERO, control)?;
        let (mut ready, mut done) = (Buffer::new(control), 0);
        if waiting_for[0] == 0 {
            paths[0] = BigUint::from(1_u8);
            ready.push(0)?;
        }
        // The numbers themselves can be large. A vector's room is up to twice its contents.
        let bytes = |number: &BigUint| number.bits().div_ceil(128) as usize * 32;
        let (mut digits, mut digit_bytes) = (control.reservation(), bytes(&paths[0]));
        let mut total = BigUint::ZERO;
        while let Some(&state) = ready.get(done) {
            control.check_at(done)?;
            done += 1;
            let (here, onward) = (std::mem::take(&mut paths[state]), &self.states[state]);
            if onward.is_empty() {
                total += &here;
            }
            for to in part(&self.edges, onward).iter().map(|edge| edge.to as usize) {
                digit_bytes -= bytes(&paths[to]);
                paths[to] += &here;
                digit_bytes += bytes(&paths[to]);
                waiting_for[to] -= 1;
                if waiting_for[to] == 0 {
                    ready.push(to)?;
                }
            }
            digit_bytes -= bytes(&here);
            digits.resize(digit_bytes)?;
        }
        Ok((done == self.states.len()).then_some(total))
    }
}

/// Returns how many of a state's edges lead nearer to the goal.
fn put_detours_last(edges: &mut [Edge], turns_left: &[u32], from: usize) -> usize {
    let is_detour = |edge: &Edge| turns_left[edge.to as usize] >= turns_left[from];
    sort::by_key(edges, is_detour);
    edges.partition_point(|edge| !is_detour(edge))
}
