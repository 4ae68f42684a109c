//! A search as learners write it. The engine cannot stand in for it, since it has none of their faults.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt::{self, Display, Write};

use foldhash::{HashMap, HashSet};
use puzzle_core::judge::{Mistake, Successor, Visits, WrongRules};
use puzzle_core::{Cost, Game};

/// The answer that a mistake gives. Where that depends on how the search is written, each `variant` is
/// another way.
pub(super) fn wrong_answer(mistake: &Mistake, game: Game, variant: u32) -> Option<Cost> {
    let mut answer = None;
    mistake.apply(game, &mut |rules| answer = SearchStyle::of(rules.visits, variant).search(rules));
    answer
}

/// How a plain search is written. With a wrong key, each choice changes its answers.
struct SearchStyle {
    /// Whether its queue is a heap.
    is_by_cost: bool,
    requeue: Requeue,
    /// It picks the order of the moves, and of equal costs in a heap.
    order: u32,
}

/// When a key that has been reached is queued again.
enum Requeue {
    Never,
    IfCheaper,
    IfNoDearer,
}

impl SearchStyle {
    fn of(visits: Visits, variant: u32) -> Self {
        let (is_by_cost, requeue, order) = match (visits, variant % 2) {
            (Visits::Right, _) => (true, Requeue::IfCheaper, 0),
            (Visits::First, _) => (false, Requeue::Never, variant),
            (Visits::Merged, 0) => (variant % 4 >= 2, Requeue::IfCheaper, variant / 4),
            (Visits::Merged, _) => (variant % 4 >= 2, Requeue::IfNoDearer, variant / 4),
        };
        Self { is_by_cost, requeue, order }
    }

    fn search(&self, rules: WrongRules<'_>) -> Option<Cost> {
        let (mut best, mut seen) = (HashMap::<u64, Cost>::default(), HashSet::default());
        let (mut reached, mut queue) = (Vec::new(), BinaryHeap::new());
        let mut steps: Vec<(u64, Successor)> = Vec::new();
        (rules.expand)(None, &mut |_, start| steps.push((0, start)));
        let (mut paid, mut answer, cap) = (0, None, rules.cost_cap.unwrap_or(Cost::MAX));
        loop {
            steps.sort_by_key(|&(rank, _)| rank);
            for (_, next) in steps.drain(..) {
                let cost = next.cost.saturating_add(paid);
                let is_wanted = best.get(&next.key).is_none_or(|&best| match self.requeue {
                    Requeue::Never => false,
                    Requeue::IfCheaper => cost < best,
                    Requeue::IfNoDearer => cost <= best,
                });
                // A second copy of an entry would change no answer, and only fill the queue.
                if is_wanted && cost <= cap && seen.insert((next.state, cost)) {
                    best.insert(next.key, cost);
                    let (at, is_last_first) = (reached.len(), self.order % 2 == 1);
                    let priority = (cost, if is_last_first { !at } else { at });
                    queue.push(Reverse((self.is_by_cost.then_some(priority), at)));
                    reached.push((next, cost));
                }
            }
            let Some(Reverse((_, at))) = queue.pop() else {
                return answer;
            };
            let (state, cost) = reached[at];
            if answer.is_some_and(|answer| answer <= cost) {
                continue;
            }
            paid = cost;
            if state.is_goal {
                answer = Some(cost);
                continue;
            }
            (rules.expand)(Some(state.id), &mut |name, next| match rules.visits {
                // The order cannot change a right search's answer, and names are slow to write.
                Visits::Right => steps.push((0, next)),
                Visits::Merged | Visits::First => steps.push((rank(name, self.order), next)),
            });
        }
    }
}

/// A hash of a move's name. It orders the moves alike in all states, and anew for each `order`.
fn rank(name: &dyn Display, order: u32) -> u64 {
    struct Rank(u64);

    impl Write for Rank {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            let mix =
                |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            self.0 = text.bytes().fold(self.0, |hash, byte| mix(hash.rotate_left(29), byte));
            Ok(())
        }
    }

    let mut rank = Rank(order.into());
    write!(rank, "{name}").map_or(0, |()| rank.0)
}
