//! The promises of the graphs that a puzzle gives the engine, at each stage of their refinement.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashMap, HashSet};

use super::fault::{Fault, as_expect, require};
use super::survey::Survey;
use super::waves;
use crate::engine::{
    Children, Control, Cost, Facts, Graphs, Limit, Options, Shape, StateId, StateSpace, Wanted,
};
use crate::puzzle::{AnyPuzzle, AnyState, Request, WaveRequest};

const ADMISSIBLE: &str = "a lower bound never overestimates";
const REVERSIBLE: &str = "each move can be undone";
const ACYCLIC: &str = "no moves lead back";
const REVERSED: &str = "a backward graph is the reverse of the forward one";

pub(super) fn check(puzzle: &dyn AnyPuzzle, survey: &Survey) -> Result<(), Fault> {
    let options =
        Options { wanted: Wanted::Count, max_memory: Some(1 << 29), ..Options::default() };
    let (control, starts, result) = (Control::new(&options), puzzle.starts(), RefCell::new(Ok(())));
    let inspect = |graphs: &mut dyn Graphs, table: Option<&WaveRequest<'_>>| {
        let waves_agree = table.map_or(Ok(()), |table| waves::check(puzzle, table));
        *result.borrow_mut() = waves_agree.and_then(|()| check_stages(graphs, survey, &control));
    };
    if !starts.is_empty() {
        let mut request = Request::new(puzzle, &starts, &control);
        request.inspector = Some(&inspect);
        puzzle.search(request);
    }
    result.into_inner()
}

/// Tells the graphs of ever more expanded states, as a hard search would. A graph may build a table over
/// many calls, so it is asked again even after it has said no.
fn check_stages(graphs: &mut dyn Graphs, survey: &Survey, control: &Control) -> Result<(), Fault> {
    const MAX_STAGES: usize = 32;

    let forward = Keys::of(graphs.forward(), survey, control)?;
    let backward = graphs.backward().map(|space| Keys::of(space, survey, control)).transpose()?;
    forward.check_index(graphs.forward())?;
    forward.check_optimums()?;
    forward.check_shape(graphs.forward())?;
    let check_stage = |graphs: &mut dyn Graphs| {
        forward.check_bounds(graphs.forward())?;
        backward.as_ref().map_or(Ok(()), |backward| check_backward(graphs, &forward, backward))
    };
    check_stage(graphs)?;
    let calls = (0..=16).flat_map(|power| std::iter::repeat_n(1_u64 << power, 256));
    let mut stages = 0;
    for expanded in calls.chain([u64::MAX; MAX_STAGES]) {
        control.publish(expanded, 0);
        if stages < MAX_STAGES && graphs.refine(expanded) == Ok(true) {
            stages += 1;
            check_stage(graphs).map_err(|(promise, evidence)| {
                (promise, format!("after refinement {stages}, {evidence}"))
            })?;
        } else if expanded == u64::MAX {
            break;
        }
    }
    Ok(())
}

/// The states of a survey, as keys of one graph. A state goes by its place in the survey.
struct Keys<'a> {
    survey: &'a Survey,
    ids: Vec<StateId>,
    roots: Vec<StateId>,
    /// The first state that has each key.
    owners: HashMap<StateId, usize>,
    control: &'a Control,
}

impl<'a> Keys<'a> {
    fn of(
        space: &mut dyn StateSpace,
        survey: &'a Survey,
        control: &'a Control,
    ) -> Result<Self, Fault> {
        let mut roots = Children::new(control);
        space
            .restart(false, &mut roots)
            .and_then(|()| space.look_up(true, &mut roots))
            .map_err(no_room)?;
        let ids = survey.states.iter().map(|state| space.id_of(state.as_any(), true));
        let ids: Vec<StateId> = ids.collect::<Result<_, _>>().map_err(no_room)?;
        let owners = ids.iter().enumerate().rev().map(|(at, &id)| (id, at)).collect();
        Ok(Self { survey, ids, roots: roots.ids, owners, control })
    }

    fn state(&self, at: usize) -> &AnyState {
        &self.survey.states[at]
    }

    /// The least cost of an edge from a state to each state of the survey, by its key's first.
    fn edges(&self, space: &mut dyn StateSpace, at: usize) -> Result<BTreeMap<usize, Cost>, Fault> {
        let mut children = Children::new(self.control);
        space.expand(&[self.ids[at]], &mut children).map_err(no_room)?;
        space.look_up(false, &mut children).map_err(no_room)?;
        let mut edges = BTreeMap::new();
        for (id, &cost) in children.ids.iter().zip(children.costs()) {
            if let Some(&to) = self.owners.get(id) {
                let least = edges.entry(to).or_insert(cost);
                *least = cost.min(*least);
            }
        }
        Ok(edges)
    }

    fn check_index(&self, space: &dyn StateSpace) -> Result<(), Fault> {
        const IN_RANGE: &str = "a dense index is in range";
        const USED: &str = "what a key has used is below 255";
        const UNIQUE: &str = "a dense index is one-to-one";

        let Some(count) = space.dense_count() else { return Ok(()) };
        let mut first_with: HashMap<(usize, Option<u8>), (StateId, &AnyState)> = HashMap::new();
        for (state, &id) in self.survey.states.iter().zip(&self.ids) {
            let Some((index, used)) = space.facts(id).dense_index else { break };
            let fits = index < count;
            require!(fits, IN_RANGE, "state {state:?} has index {index}, and the count is {count}");
            require!(used != Some(u8::MAX), USED, "state {state:?} has used 255");
            let (owner, other) = *first_with.entry((index, used)).or_insert((id, state));
            require!(owner == id, UNIQUE, "states {other:?} and {state:?} both have index {index}");
        }
        Ok(())
    }

    fn check_optimums(&self) -> Result<(), Fault> {
        let Survey { states, to_go, is_complete } = self.survey;
        let describe =
            |at: usize| format!("{:?}, whose optimum is {}", states[at], as_expect(to_go[at]));
        for (at, id) in self.ids.iter().enumerate().filter(|_| *is_complete) {
            let twin = self.owners[id];
            if to_go[at] != to_go[twin] {
                let [twin, own] = [twin, at].map(describe);
                let evidence = format!("one key stands for state {twin}, and for state {own}");
                return Err(("a canonical key keeps the optimum", evidence));
            }
        }
        Ok(())
    }

    fn check_shape(&self, space: &mut dyn StateSpace) -> Result<(), Fault> {
        let shape = space.shape();
        let states = (0..self.ids.len()).filter(|_| shape != Shape::Unknown);
        let edges = states.map(|at| self.edges(space, at)).collect::<Result<Vec<_>, _>>()?;
        let firsts = (0..edges.len()).filter(|&at| self.owners[&self.ids[at]] == at);
        let pairs = firsts.clone().flat_map(|at| edges[at].keys().map(move |&to| (at, to)));
        if shape == Shape::Reversible {
            for (at, to) in pairs {
                let holds = edges[to].contains_key(&at) || space.facts(self.ids[to]).is_goal;
                let (from, to) = (self.state(at), self.state(to));
                require!(holds, REVERSIBLE, "no move leads from {to:?} back to {from:?}");
            }
            return Ok(());
        }
        // Kahn's algorithm takes away every state that no cycle leads to.
        let mut sources = vec![0_usize; edges.len()];
        pairs.for_each(|(_, to)| sources[to] += 1);
        let mut ready = Vec::from_iter(firsts.filter(|&at| sources[at] == 0));
        while let Some(at) = ready.pop() {
            for &to in edges[at].keys() {
                sources[to] -= 1;
                if sources[to] == 0 {
                    ready.push(to);
                }
            }
        }
        for (state, count) in self.survey.states.iter().zip(sources) {
            require!(count == 0, ACYCLIC, "state {state:?} is on a cycle, or after one");
        }
        Ok(())
    }

    fn check_bounds(&self, space: &dyn StateSpace) -> Result<(), Fault> {
        for (at, (&id, to_go)) in self.ids.iter().zip(&self.survey.to_go).enumerate() {
            let Some(to_go) = *to_go else { continue };
            let (state, bound) = (self.state(at), space.facts(id).bound);
            require!(
                bound.least().is_some_and(|least| least <= to_go),
                ADMISSIBLE,
                "state {state:?} has the bound {bound:?}, but reaches a goal at cost {to_go}"
            );
        }
        Ok(())
    }
}

fn no_room(limit: Limit) -> Fault {
    ("each spec is small enough to check", format!("its keys reach the limit `{limit}`"))
}

/// Follows the forward graph over the states that are known to reach a goal, cheapest first. The backward
/// graph must lead back over each of those edges.
fn check_backward(graphs: &mut dyn Graphs, ahead: &Keys<'_>, back: &Keys<'_>) -> Result<(), Fault> {
    let (mut queue, mut visited) = (BinaryHeap::from([Reverse((0, 0))]), HashSet::new());
    while let Some(Reverse((distance, at))) = queue.pop() {
        if ahead.survey.to_go[at].is_none() || !visited.insert(at) {
            continue;
        }
        let is_end = graphs.forward().facts(ahead.ids[at]).is_goal;
        let edges = ahead.edges(graphs.forward(), at)?;
        let Some(backward) = graphs.backward() else { break };
        let (Facts { is_goal, bound, .. }, state) = (backward.facts(back.ids[at]), ahead.state(at));
        let fits = is_goal == (at == 0);
        require!(
            fits,
            REVERSED,
            "its one goal must be the start, but they differ in state {state:?}"
        );
        require!(
            bound.least().is_some_and(|least| least <= distance),
            ADMISSIBLE,
            "state {state:?} has the backward bound {bound:?}, but is {distance} from the start"
        );
        let fits = is_end == back.roots.contains(&back.ids[at]);
        require!(fits, REVERSED, "its roots must be the goals, but they differ in state {state:?}");
        // The backward search ends at the start, and so needs no edge from there.
        let is_needed = |&(to, _): &(usize, Cost)| to != 0 && ahead.survey.to_go[to].is_some();
        for (to, cost) in edges.into_iter().filter(is_needed) {
            let (end, cost_back) = (ahead.state(to), back.edges(backward, to)?.get(&at).copied());
            require!(
                cost_back == Some(cost),
                REVERSED,
                "the edge from {state:?} to {end:?} costs {cost}, and the one back {}",
                cost_back.map_or("is missing".to_owned(), |cost| format!("costs {cost}"))
            );
            queue.push(Reverse((distance.saturating_add(cost), to)));
        }
    }
    Ok(())
}
