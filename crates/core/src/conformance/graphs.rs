//! The promises of the graphs that a puzzle gives the engine, at each stage of their refinement.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::fmt::Debug;

use super::survey::Survey;
use super::{Fault, answer, require};
use crate::engine::{Control, Cost, Options};
use crate::puzzle::{Facts, Inspected, Puzzle, Side, inspect};

const ADMISSIBLE: &str = "a lower bound never overestimates";
const REVERSED: &str = "a backward graph is the reverse of the forward one";

pub(super) fn check<P: Puzzle>(puzzle: &P, survey: &Survey<P::State>) -> Result<(), Fault> {
    let control = Control::new(&Options { max_memory: Some(1 << 28), ..Options::default() });
    let mut result = Ok(());
    inspect(puzzle, &control, &mut |graphs| result = Probe::new(graphs, survey).check());
    result
}

struct Probe<'a, S> {
    graphs: &'a mut dyn Inspected<S>,
    survey: &'a Survey<S>,
    /// The key of each state of the survey.
    keys: Vec<usize>,
    /// The first state of the survey that has each key.
    owners: HashMap<usize, usize>,
}

impl<'a, S: Debug> Probe<'a, S> {
    fn new(graphs: &'a mut dyn Inspected<S>, survey: &'a Survey<S>) -> Self {
        let keys: Vec<usize> = survey.states.iter().map(|state| graphs.key_of(state)).collect();
        let owners = keys.iter().enumerate().rev().map(|(at, &key)| (key, at)).collect();
        Self { graphs, survey, keys, owners }
    }

    /// Tells the graphs of ever more expanded states, as a hard search would. A graph may build a
    /// table over many calls, so it is asked again even after it has said no.
    fn check(mut self) -> Result<(), Fault> {
        const MAX_STAGES: usize = 32;

        self.check_index()?;
        self.check_keys()?;
        self.check_stage()?;
        let calls = (0..=16).flat_map(|power| std::iter::repeat_n(1_u64 << power, 256));
        let mut stages = 0;
        for expanded in calls.chain([u64::MAX; MAX_STAGES]) {
            if stages < MAX_STAGES && self.graphs.refine(expanded) {
                stages += 1;
                self.check_stage().map_err(|(promise, evidence)| {
                    (promise, format!("after refinement {stages}, {evidence}"))
                })?;
            } else if expanded == u64::MAX {
                break;
            }
        }
        Ok(())
    }

    fn check_stage(&mut self) -> Result<(), Fault> {
        self.check_bounds()?;
        if self.graphs.has_backward() { self.check_backward() } else { Ok(()) }
    }

    fn check_index(&self) -> Result<(), Fault> {
        let mut first_with: HashMap<usize, usize> = HashMap::new();
        for (at, (state, &key)) in self.survey.states.iter().zip(&self.keys).enumerate() {
            let Some((index, count)) = self.graphs.facts(Side::Forward, key).index else { break };
            require(index < count, "a dense index is in range", || {
                format!("state {state:?} has index {index}, and the count is {count}")
            })?;
            let other = *first_with.entry(index).or_insert(at);
            require(self.keys[other] == key, "a dense index is one-to-one", || {
                let other = &self.survey.states[other];
                format!("states {other:?} and {state:?} both have index {index}")
            })?;
        }
        Ok(())
    }

    fn check_keys(&self) -> Result<(), Fault> {
        let Survey { states, to_go, is_complete } = self.survey;
        let describe =
            |at: usize| format!("{:?}, whose optimum is {}", states[at], answer(to_go[at]));
        for (at, key) in self.keys.iter().enumerate().filter(|_| *is_complete) {
            let twin = self.owners[key];
            require(to_go[at] == to_go[twin], "a canonical key keeps the optimum", || {
                format!(
                    "one key stands for state {}, and for state {}",
                    describe(twin),
                    describe(at)
                )
            })?;
        }
        Ok(())
    }

    fn check_bounds(&self) -> Result<(), Fault> {
        for ((state, &key), to_go) in
            self.survey.states.iter().zip(&self.keys).zip(&self.survey.to_go)
        {
            let Some(to_go) = *to_go else { continue };
            let bound = self.graphs.facts(Side::Forward, key).bound;
            require(bound.least().is_some_and(|least| least <= to_go), ADMISSIBLE, || {
                format!(
                    "state {state:?} has the bound {bound:?}, but reaches a goal at cost {to_go}"
                )
            })?;
        }
        Ok(())
    }

    /// Follows the forward graph over the states that are known to reach a goal, cheapest first.
    /// The backward graph must lead back over each of those edges.
    fn check_backward(&mut self) -> Result<(), Fault> {
        let (starts, ends) = (self.graphs.roots(Side::Forward), self.graphs.roots(Side::Backward));
        let mut queue: BinaryHeap<Reverse<(Cost, usize)>> =
            starts.iter().map(|&start| Reverse((0, start))).collect();
        let mut unvisited = self.owners.clone();
        unvisited.retain(|_, &mut at| self.survey.to_go[at].is_some());
        let solvable = unvisited.clone();
        while let Some(Reverse((spent, key))) = queue.pop() {
            let Some(at) = unvisited.remove(&key) else { continue };
            let state = &self.survey.states[at];
            let Facts { is_goal, bound, .. } = self.graphs.facts(Side::Backward, key);
            require(is_goal == starts.contains(&key), REVERSED, || {
                format!(
                    "its one goal must be the start, but `is_goal` is {is_goal} in state {state:?}"
                )
            })?;
            require(bound.least().is_some_and(|least| least <= spent), ADMISSIBLE, || {
                format!(
                    "state {state:?} has the backward bound {bound:?}, but is reached at cost {spent}"
                )
            })?;
            let is_end = self.graphs.facts(Side::Forward, key).is_goal;
            require(is_end == ends.contains(&key), REVERSED, || {
                format!("its roots must be the goals, but they differ in state {state:?}")
            })?;
            let edges = if is_end { Vec::new() } else { self.graphs.edges(Side::Forward, key) };
            for &(to, cost) in edges.iter().filter(|&&(to, _)| to != key) {
                let Some(&next) = solvable.get(&to) else { continue };
                let back = self.graphs.edges(Side::Backward, to);
                let (there, back) = (cheapest(&edges, to), cheapest(&back, key));
                require(there == back, REVERSED, || {
                    let (next, there) = (&self.survey.states[next], there.unwrap_or(cost));
                    let back = back.map_or("is missing".to_owned(), |cost| format!("costs {cost}"));
                    format!(
                        "the edge from state {state:?} to {next:?} costs {there}, and the one back {back}"
                    )
                })?;
                queue.push(Reverse((spent.saturating_add(cost), to)));
            }
        }
        Ok(())
    }
}

/// The least cost of those `edges` that lead to `key`.
fn cheapest(edges: &[(usize, Cost)], key: usize) -> Option<Cost> {
    edges.iter().filter(|&&(to, _)| to == key).map(|&(_, cost)| cost).min()
}
