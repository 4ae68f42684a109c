//! IDA* on positions, with moves in place. Only a puzzle that asks for it compiles it.

use super::depth_first::DepthFirst;
use super::parallel::{Ended, iterate};
use super::probe::Threshold;
use crate::engine::driver::{Driver, Stop};
use crate::engine::findings::Path;
use crate::engine::options::Algorithm;

/// Runs one iteration after another. Between two, the graph may refine its bound.
pub(crate) fn search_in_place<G: DepthFirst>(
    graph: &mut G,
    roots: &[G::Key],
    driver: &mut Driver<'_>,
) -> Result<Path, Stop> {
    driver.statistics.algorithm = Algorithm::IdaStar;
    if let Some(goal) = roots.iter().find(|root| graph.is_goal(root)) {
        return Ok(Path::new(vec![goal.clone()], 0, None));
    }
    let (mut threshold, mut last_size) = (driver.statistics.lower_bound, 0);
    let mut positions: Vec<G::Position> = Vec::new();
    loop {
        let before = driver.statistics.expanded;
        if graph.refine(before, driver.control())? || positions.is_empty() {
            let bound = |root: &G::Key| graph.lower_bound(root).least();
            threshold = threshold.max(roots.iter().filter_map(bound).min().ok_or(Stop::Exhausted)?);
            let alive = roots.iter().filter(|root| bound(root).is_some());
            positions = alive.map(|root| graph.position(root)).collect();
        }
        match iterate(graph, &positions, threshold, last_size, driver)? {
            Ended::Found(way, cost) => {
                let keys = way.iter().map(|position| graph.key(position));
                return Ok(Path::new(keys.collect(), cost, None));
            }
            Ended::CutOff(Threshold::NO_NEXT) => return Err(Stop::Exhausted),
            Ended::CutOff(next) => {
                (threshold, last_size) = (next, driver.statistics.expanded - before)
            }
        }
    }
}
