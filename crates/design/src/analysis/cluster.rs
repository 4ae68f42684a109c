//! All the positions that can be reached from the start of a board.

use std::ops::ControlFlow;

use puzzle_core::explore::{AnyRules, AnyState, Buffer, Positions, Turn, turns};
use puzzle_core::{Control, Cost, Game, Limit};

use super::edges::{Edges, FAR};
use super::fingerprint::{hash, sum};
use super::plain;

/// The positions of a board, each with its distance to a goal. They are numbered from 0, breadth first.
pub struct Cluster<'a> {
    rules: &'a dyn AnyRules,
    positions: Box<dyn Positions + 'a>,
    /// Whether an edge takes in the minor moves before it.
    has_turns: bool,
    edges: Edges,
    starts: Vec<(u32, Cost)>,
    distances: Buffer<Cost>,
    /// Those that a cap on the cost lets play reach.
    count: usize,
}

impl<'a> Cluster<'a> {
    /// Follows every move from the start of a game, and then every edge back from the goals.
    pub fn explore(game: &'a Game, control: &Control) -> Result<Self, Limit> {
        let rules = game.rules();
        let own = rules.positions(control);
        let has_turns = own.is_some();
        let mut positions = own.unwrap_or_else(|| plain::positions(rules, control));
        let mut starts = Vec::new();
        for (state, cost) in rules.starts() {
            starts.push((positions.number(&state)?, cost));
        }

        let (mut edges, mut goals) = (Edges::new(control)?, Buffer::new(control));
        let mut count = 0;
        while let batch = positions.expand()?
            && !batch.positions.is_empty()
        {
            edges.extend(&batch, control)?;
            for &(is_goal, _) in batch.positions {
                if is_goal {
                    goals.push_plain((count as u32, 0))?;
                }
                count += 1;
            }
        }
        let distances = match goals.is_empty() {
            true => Buffer::filled(count, FAR, control)?,
            false => edges.reversed(control)?.distances(&goals, control)?,
        };
        let mut cluster = Self { rules, positions, has_turns, edges, starts, distances, count };
        if let Some(cap) = rules.cost_cap() {
            cluster.keep_within(cap, control)?;
        }
        Ok(cluster)
    }

    /// A position is dead if the way to it leaves too little of the cap for the way on.
    fn keep_within(&mut self, cap: Cost, control: &Control) -> Result<(), Limit> {
        let depths = self.depths(control)?;
        self.count = depths.iter().filter(|&&depth| depth <= cap).count();
        for (distance, depth) in self.distances.iter_mut().zip(depths.iter()) {
            if distance.saturating_add(*depth) > cap {
                *distance = FAR;
            }
        }
        Ok(())
    }

    /// How many positions can be reached.
    pub fn count(&self) -> usize {
        self.count
    }

    /// From how many of them no goal can.
    pub fn dead(&self) -> usize {
        self.count - self.distances.iter().filter(|&&distance| distance != FAR).count()
    }

    /// The least cost from a position to a goal, unless it is dead.
    pub fn distance(&self, position: u32) -> Option<Cost> {
        Some(self.distances[position as usize]).filter(|&distance| distance != FAR)
    }

    /// The greatest distance that a position has, up to `most`.
    pub fn farthest(&self, most: Cost) -> Option<Cost> {
        self.distances.iter().copied().filter(|&distance| distance <= most.min(FAR - 1)).max()
    }

    /// The positions at a distance.
    pub fn at(&self, distance: Cost) -> impl Iterator<Item = u32> {
        let distances = self.distances.iter().enumerate();
        distances.filter(move |&(_, &own)| own == distance).map(|(position, _)| position as u32)
    }

    /// One of the states of a position.
    pub fn state(&self, position: u32) -> AnyState {
        self.positions.state(position)
    }

    /// The least cost from the start to each position.
    pub(super) fn depths(&self, control: &Control) -> Result<Buffer<Cost>, Limit> {
        self.edges.distances(&self.starts, control)
    }

    /// The optimal ways on from a state that is at this `distance`.
    pub(super) fn best(
        &mut self,
        state: &AnyState,
        distance: Cost,
        control: &Control,
    ) -> Result<Vec<Turn>, Limit> {
        if self.rules.is_goal(state) {
            return Ok(Vec::new());
        }
        let mut all = Vec::new();
        if self.has_turns {
            all = turns(self.rules, state, &mut |_, _| ControlFlow::Continue(true), control)?;
        } else {
            self.rules.moves(state, &mut |r#move, state, cost| {
                all.push(Turn { moves: vec![r#move], state, cost });
            });
        }
        let mut best = Vec::new();
        for turn in all {
            let next = self.positions.number(&turn.state)? as usize;
            let left = self.distances.get(next).copied().unwrap_or(FAR);
            if left.saturating_add(turn.cost) == distance {
                best.push(turn);
            }
        }
        Ok(best)
    }

    /// A hash that is the same from whichever position it was explored, if all moves can be undone.
    pub(crate) fn fingerprint(&self) -> u64 {
        let of_distances = sum(self.distances.iter().map(hash));
        hash((of_distances, self.edges.count()))
    }
}
