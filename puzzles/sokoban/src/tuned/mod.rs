//! The game as the engine searches it: one push at a time, on bit sets, from both ends.
//!
//! | Job | Modules |
//! | --- | --- |
//! | The level and its positions | `bits`, `frame`, `map`, `keys` |
//! | Pushes and pulls | `graph` |
//! | The matching bound | `bound`, from `sides`, `matching` and `slope` |
//! | Tables for hard levels | `learner` pays for `study`, which finds `traps`, and for `endgame` |
//!
//! Only dead ends are pruned, so every optimal sequence of pushes stays in the graph.

mod bits;
mod bound;
mod endgame;
mod frame;
mod graph;
mod keys;
mod learner;
mod map;
mod matching;
mod sides;
mod slope;
mod study;
#[cfg(test)]
mod tests;
mod traps;

use std::cell::RefCell;

use puzzle_core::tuned::{Search, Searched};

use self::bound::{Distances, Estimator};
use self::frame::Frame;
use self::graph::Shoves;
use self::keys::Keys;
use self::learner::Learner;
use self::map::{Map, Way};
use self::sides::Sides;
use self::slope::Slope;
use self::study::Study;
use crate::rules::{Position, Sokoban};
use crate::spec::Metric;

pub(crate) fn search(puzzle: &Sokoban, search: Search<'_, Sokoban>) -> Searched {
    let frame = Frame::around(&puzzle.warehouse);
    // The plain rules see at once that a stray is hopeless, and take short steps on any board.
    if puzzle.warehouse.has_strays() || frame.stride() >= 64 {
        return search.run_rules();
    }
    match frame.size().div_ceil(64) {
        ..=1 => race::<1>(puzzle, frame, search),
        2 => race::<2>(puzzle, frame, search),
        3..=4 => race::<4>(puzzle, frame, search),
        5..=12 => race::<12>(puzzle, frame, search),
        13..=48 => race::<48>(puzzle, frame, search),
        _ => search.run_rules(),
    }
}

fn race<const W: usize>(puzzle: &Sokoban, frame: Frame, search: Search<'_, Sokoban>) -> Searched {
    with_graphs::<W, _>(puzzle, frame, search.start(), |forward, backward| {
        let keys = forward.keys;
        // When moves count, the endgame table alone is the faster way to work from the goal.
        let rival = (puzzle.metric == Metric::Pushes).then_some(backward);
        search.race(Learner::new(forward, backward), rival, |position| keys.of(position))
    })
}

/// Calls `work` with the graph of pushes from `start`, and with its reverse.
fn with_graphs<const W: usize, T>(
    puzzle: &Sokoban,
    frame: Frame,
    start: &Position,
    work: impl for<'a> FnOnce(Shoves<'a, W>, Shoves<'a, W>) -> T,
) -> T {
    let mut map: Map<W> = Map::new(frame, &puzzle.warehouse, start);
    let sides = Sides::new(&map);
    let flat = Slope::flat(&map);
    let [pushes, pulls] =
        [Way::Push, Way::Pull].map(|way| Distances::new(&map, &sides, &flat, way));
    map.live = pushes.live(&map, &sides) & pulls.live(&map, &sides);

    let keys = Keys { map: &map, metric: puzzle.metric };
    let study = RefCell::new(Study::new(&map));
    let [pushes, pulls] =
        [pushes, pulls].map(|distances| RefCell::new(Estimator::new(&map, &sides, distances)));
    let graph =
        |way, estimator| Shoves { way, keys, start: keys.of(start), estimator, study: &study };
    work(graph(Way::Push, &pushes), graph(Way::Pull, &pulls))
}
