//! The promises of the graphs that a puzzle gives the engine, at each stage of their refinement.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::survey::Survey;
use super::{Fault, answer, require};
use crate::engine::{Control, Cost, Options};
use crate::puzzle::{Facts, Inspected, Puzzle, Side, inspect};

const ADMISSIBLE: &str = "a lower bound never overestimates";
const REVERSED: &str = "a backward graph is the reverse of the forward one";

pub(super) fn check<P: Puzzle>(puzzle: &P, survey: &Survey<P::State>) -> Result<(), Fault> {
    let control = Control::new(&Options { max_memory: Some(1 << 28), ..Options::default() });
    let mut result = Ok(());
    let Survey { states, to_go, is_complete } = survey;
    inspect(puzzle, &control, states, &mut |graphs| {
        result = Probe::new(graphs, to_go, *is_complete).check();
    });
    result
}

struct Probe<'a> {
    graphs: &'a mut dyn Inspected,
    /// As in the [`Survey`].
    to_go: &'a [Option<Cost>],
    is_complete: bool,
    /// The key of each state of the survey.
    keys: Vec<usize>,
    /// The first state of the survey that has each key.
    owners: HashMap<usize, usize>,
}

impl<'a> Probe<'a> {
    fn new(graphs: &'a mut dyn Inspected, to_go: &'a [Option<Cost>], is_complete: bool) -> Self {
        let keys: Vec<usize> = (0..to_go.len()).map(|at| graphs.key_of(at)).collect();
        let owners = keys.iter().enumerate().rev().map(|(at, &key)| (key, at)).collect();
        Self { graphs, to_go, is_complete, keys, owners }
    }

    fn state(&self, at: usize) -> String {
        format!("{:?}", self.graphs.state(at))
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
        for (at, &key) in self.keys.iter().enumerate() {
            let Some((index, count)) = self.graphs.facts(Side::Forward, key).index else { break };
            require(index < count, "a dense index is in range", || {
                format!("state {} has index {index}, and the count is {count}", self.state(at))
            })?;
            let other = *first_with.entry(index).or_insert(at);
            require(self.keys[other] == key, "a dense index is one-to-one", || {
                let (other, state) = (self.state(other), self.state(at));
                format!("states {other} and {state} both have index {index}")
            })?;
        }
        Ok(())
    }

    fn check_keys(&self) -> Result<(), Fault> {
        let describe =
            |at: usize| format!("{}, whose optimum is {}", self.state(at), answer(self.to_go[at]));
        for (at, key) in self.keys.iter().enumerate().filter(|_| self.is_complete) {
            let twin = self.owners[key];
            require(
                self.to_go[at] == self.to_go[twin],
                "a canonical key keeps the optimum",
                || {
                    let (twin, state) = (describe(twin), describe(at));
                    format!("one key stands for state {twin}, and for state {state}")
                },
            )?;
        }
        Ok(())
    }

    fn check_bounds(&self) -> Result<(), Fault> {
        for (at, (&key, to_go)) in self.keys.iter().zip(self.to_go).enumerate() {
            let Some(to_go) = *to_go else { continue };
            let bound = self.graphs.facts(Side::Forward, key).bound;
            require(bound.least().is_some_and(|least| least <= to_go), ADMISSIBLE, || {
                let state = self.state(at);
                format!("state {state} has the bound {bound:?}, but reaches a goal at cost {to_go}")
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
        unvisited.retain(|_, &mut at| self.to_go[at].is_some());
        let solvable = unvisited.clone();
        while let Some(Reverse((spent, key))) = queue.pop() {
            let Some(at) = unvisited.remove(&key) else { continue };
            let Facts { is_goal, bound, .. } = self.graphs.facts(Side::Backward, key);
            require(is_goal == starts.contains(&key), REVERSED, || {
                format!(
                    "its one goal must be the start, but they differ in state {}",
                    self.state(at)
                )
            })?;
            require(bound.least().is_some_and(|least| least <= spent), ADMISSIBLE, || {
                let state = self.state(at);
                format!(
                    "state {state} has the backward bound {bound:?}, but is {spent} from the start"
                )
            })?;
            let is_end = self.graphs.facts(Side::Forward, key).is_goal;
            require(is_end == ends.contains(&key), REVERSED, || {
                format!("its roots must be the goals, but they differ in state {}", self.state(at))
            })?;
            let edges = if is_end { Vec::new() } else { self.graphs.edges(Side::Forward, key) };
            for &(to, cost) in edges.iter().filter(|&&(to, _)| to != key) {
                let Some(&next) = solvable.get(&to) else { continue };
                let back = cheapest(&self.graphs.edges(Side::Backward, to), key);
                let there = cheapest(&edges, to).unwrap_or(cost);
                require(back == Some(there), REVERSED, || {
                    let (from, to) = (self.state(at), self.state(next));
                    let back = back.map_or("is missing".to_owned(), |cost| format!("costs {cost}"));
                    format!("the edge from {from} to {to} costs {there}, and the one back {back}")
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
