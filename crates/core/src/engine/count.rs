//! Finds every optimal solution, once the optimum is known.
//!
//! Keys merge symmetric states, and so would merge solutions. They serve only to find out, fast,
//! which states lie on an optimal path. The solutions are then traced over the real states.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::memory::{NONE, heap_bytes};
use super::meter::{Meter, Stop};
use super::replay::turns;
use super::solutions::Edge;
use super::{Graph, HashMap, Limit, Solution, Solutions};
use crate::{Cost, Puzzle};

/// The plain collections here hold up to this many times their contents while they grow.
const SLACK: usize = 3;

pub(super) fn all<P: Puzzle, G: Graph>(
    puzzle: &P,
    start: &P::State,
    graph: &G,
    key: &impl Fn(&P::State) -> G::Key,
    one: Solution<P::Move>,
    meter: &mut Meter<'_>,
) -> Result<Solutions<P::Move>, Stop> {
    meter.hold(graph.bytes())?;
    let on_path = optimal_keys(graph, one.cost, meter)?;

    let state_bytes = 2 * (SLACK * (size_of::<P::State>() + 32) + heap_bytes(start));
    let mut states: Vec<(P::State, Cost)> = vec![(start.clone(), 0)];
    let mut indexes: HashMap<P::State, usize> = HashMap::from_iter([(start.clone(), 0)]);
    let mut edges: Vec<Vec<Edge<P::Move>>> = Vec::new();
    let mut is_goal: Vec<bool> = Vec::new();
    while let Some((state, spent)) = states.get(edges.len()).cloned() {
        meter.tick()?;
        meter.hold(state_bytes)?;
        is_goal.push(puzzle.is_goal(&state));
        let mut onward: Vec<Edge<P::Move>> = Vec::new();
        for turn in if puzzle.is_goal(&state) { Vec::new() } else { turns(puzzle, &state) } {
            let spent = spent.saturating_add(turn.cost);
            if on_path.get(&key(&turn.state)) == Some(&spent) {
                meter.hold(
                    SLACK * (size_of::<Edge<P::Move>>() + size_of_val(turn.moves.as_slice())),
                )?;
                let to = *indexes.entry(turn.state).or_insert_with_key(|state| {
                    states.push((state.clone(), spent));
                    states.len() - 1
                });
                onward.push(Edge { to, moves: turn.moves });
            }
        }
        edges.push(onward);
    }
    Solutions::new(one, edges, is_goal, meter)
}

/// The keys on the paths that cost `optimum`, each with the cost of the way to it.
fn optimal_keys<G: Graph>(
    graph: &G,
    optimum: Cost,
    meter: &mut Meter<'_>,
) -> Result<HashMap<G::Key, Cost>, Stop> {
    struct Visit<K> {
        key: K,
        spent: Cost,
        /// The head of the list, in `links`, of the visits that reach this one at that cost.
        parents: u32,
    }
    struct Link {
        parent: u32,
        next: u32,
    }

    let roots = graph.roots();
    let visit_bytes =
        SLACK * (2 * size_of::<Visit<G::Key>>() + 16) + 2 * roots.first().map_or(0, heap_bytes);
    let mut indexes: HashMap<G::Key, u32> = roots.iter().cloned().zip(0..).collect();
    let mut queue: BinaryHeap<Reverse<(Cost, u32)>> =
        (0..roots.len() as u32).map(|root| Reverse((0, root))).collect();
    let mut visits: Vec<Visit<G::Key>> =
        roots.into_iter().map(|key| Visit { key, spent: 0, parents: NONE }).collect();
    let mut links: Vec<Link> = Vec::new();
    let mut ends: Vec<u32> = Vec::new();

    while let Some(Reverse((spent, parent))) = queue.pop() {
        let visit = &visits[parent as usize];
        if visit.spent < spent {
            continue;
        }
        if graph.is_goal(&visit.key) {
            ends.push(parent);
            continue;
        }
        meter.tick()?;
        meter.count(1)?;
        let (visit_count, link_count) = (visits.len(), links.len());
        graph.edges(&visit.key.clone(), |key, cost| {
            let Some(spent) = spent.checked_add(cost).filter(|&spent| spent <= optimum) else {
                return;
            };
            if graph.lower_bound(&key).least().is_none_or(|rest| rest > optimum - spent) {
                return;
            }
            let index = *indexes.entry(key).or_insert_with_key(|key| {
                visits.push(Visit { key: key.clone(), spent, parents: NONE });
                queue.push(Reverse((spent, visits.len() as u32 - 1)));
                visits.len() as u32 - 1
            });
            let visit = &mut visits[index as usize];
            if spent < visit.spent {
                (visit.spent, visit.parents) = (spent, NONE);
                queue.push(Reverse((spent, index)));
            }
            if spent == visit.spent {
                links.push(Link { parent, next: visit.parents });
                visit.parents = links.len() as u32 - 1;
            }
        });
        meter.hold(
            (visits.len() - visit_count) * visit_bytes
                + (links.len() - link_count) * 2 * size_of::<Link>(),
        )?;
        if links.len() > NONE as usize / 2 {
            return Err(Stop::Limit(Limit::Memory));
        }
    }

    drop(indexes);
    let mut on_path: HashMap<G::Key, Cost> = HashMap::default();
    while let Some(index) = ends.pop() {
        let visit = &visits[index as usize];
        if on_path.insert(visit.key.clone(), visit.spent).is_none() {
            let parents = std::iter::successors(links.get(visit.parents as usize), |link| {
                links.get(link.next as usize)
            });
            ends.extend(parents.map(|link| link.parent));
        }
    }
    Ok(on_path)
}
