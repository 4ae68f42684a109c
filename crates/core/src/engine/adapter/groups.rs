//! Puts children into groups, so that the open list takes many at a time.

use crate::engine::cost::{Cost, are_all};
use crate::engine::space::Group;

/// The children that are left after so many groups each make one of their own.
const MOST_GROUPS: usize = 12;

/// Adds the groups of some children that stay in order and have no heuristic. They are numbered from `first`.
pub(super) fn add_runs(costs: &[Cost], first: usize, groups: &mut Vec<Group>) {
    let group = |children, cost| Group { children, cost, heuristic: Some(0) };
    match costs.first() {
        // Most graphs have one cost besides the step, and this test is faster than finding runs.
        Some(&cost) if are_all(costs, cost) => groups.push(group(first..first + costs.len(), cost)),
        _ => {
            groups.extend((first..).zip(costs).map(|(child, &cost)| group(child..child + 1, cost)))
        }
    }
}

/// An order of some children in which they make few `groups`, as numbered from `first`. Within a group, their order stays.
pub(super) fn sort(
    costs: &[Cost],
    heuristics: &[Option<Cost>],
    first: usize,
    groups: &mut Vec<Group>,
) -> Vec<u16> {
    let (mut order, mut len) = (vec![0; costs.len() + 1], 0);
    let mut rest = Vec::from_iter(0..costs.len() as u16);
    let class = |child: u16| (costs[usize::from(child)], heuristics[usize::from(child)]);
    while let Some((cost, heuristic)) =
        rest.first().copied().map(class).filter(|_| groups.len() < MOST_GROUPS)
    {
        let (start, mut left) = (len, 0);
        // Each child is written to both lists, since a branch here could not be predicted.
        for at in 0..rest.len() {
            let child = rest[at];
            let (own_cost, own_heuristic) = class(child);
            let belongs = (own_cost == cost) & (own_heuristic == heuristic);
            (order[len], rest[left]) = (child, child);
            (len, left) = (len + usize::from(belongs), left + usize::from(!belongs));
        }
        rest.truncate(left);
        groups.push(Group { children: first + start..first + len, cost, heuristic });
    }
    order.truncate(len);
    for (place, (cost, heuristic)) in (first + len..).zip(rest.iter().copied().map(class)) {
        groups.push(Group { children: place..place + 1, cost, heuristic });
    }
    order.append(&mut rest);
    order
}
