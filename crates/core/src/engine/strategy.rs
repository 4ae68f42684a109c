//! Picks the algorithm for a graph, and changes course as its search goes on. Every choice is made by
//! counts, and never by the clock.

use super::algorithms::astar::AStar;
use super::algorithms::beam::Beam;
use super::algorithms::dijkstra::Dijkstra;
use super::algorithms::ida_star::by_keys::IdaStar;
use super::cost::{Bound, Cost, Costs};
use super::driver::{Driver, Statistics, Step, Stepped, Stop};
use super::findings::{Known, Path};
use super::limits::{Control, Limit};
use super::options::{Algorithm, Wanted};
use super::outcome::SearchError;
use super::space::{Children, StateSpace, array_size};

/// On an array, breadth-first search takes a small fraction of A*'s time for each state. So A* gets to
/// visit one state in this many. If it needs more, its heuristic prunes too little.
const ARRAY_SHARE: usize = 64;
/// Most boards are solved within this many states, and never start a backward search.
const HEAD_START: u64 = 2000;
/// In the search for any solution, the states that each algorithm may expand in the first round.
const FIRST_BUDGET: u64 = 1 << 18;

/// The graphs of one board.
pub(crate) trait Graphs {
    fn forward(&mut self) -> &mut dyn StateSpace;

    /// The same edges reversed, from the goals.
    fn backward(&mut self) -> Option<&mut dyn StateSpace> {
        None
    }

    /// Runs IDA* in place, if the graph can.
    fn search_in_place(&mut self, _driver: &mut Driver<'_>) -> Option<Result<Path, Stop>> {
        None
    }

    /// Forgets the states of both graphs.
    fn clear(&mut self) {
        self.forward().clear();
        if let Some(backward) = self.backward() {
            backward.clear();
        }
    }

    /// Gives both graphs a chance to improve their heuristics. Returns whether either has.
    fn refine(&mut self, expanded: u64) -> Result<bool, Limit> {
        if self.forward().refine(expanded)? {
            return Ok(true);
        }
        self.backward().map_or(Ok(false), |backward| backward.refine(expanded))
    }
}

/// Finds a cheapest path, with the algorithm that the options name, or else the best. For a graph
/// with a heuristic, that is the `informed` one.
pub(crate) fn find_cheapest(
    graphs: &mut dyn Graphs,
    informed: Algorithm,
    driver: &mut Driver<'_>,
) -> Result<Path, Stop> {
    let control = driver.control();
    let chosen = control.options().algorithm;
    let has_equal_roots = graphs.forward().roots().iter().all(|&(cost, _)| cost == 0);
    let costs = if has_equal_roots { graphs.forward().costs() } else { Costs::Any };
    if let Some(unsuitable) = chosen.filter(|chosen| !chosen.suits(costs)) {
        return Err(Stop::Error(SearchError::Refused(unsuitable)));
    } else if has_equal_roots
        && matches!(chosen, None | Some(Algorithm::IdaStar))
        && let Some(result) = graphs.search_in_place(driver)
    {
        return result;
    }
    let known = Known { needs_proof: control.wanted() != Wanted::Any, ..Known::default() };
    let mut exact = Exact { searches: None, informed, known, control };
    driver.run(&mut |statistics| exact.step(graphs, statistics))
}

/// An exact search. It takes turns with the graph's own work, and starts again if that improves the
/// heuristic.
struct Exact<'a> {
    searches: Option<Searches<'a>>,
    informed: Algorithm,
    known: Known,
    control: &'a Control,
}

/// A search from the start and, for A*, one from the goals. They take turns, and the first to finish
/// wins. They do not meet in the middle, as in a bidirectional search. The gain is that many boards are
/// far easier in one direction than in the other.
struct Searches<'a> {
    forward: Box<dyn Step + 'a>,
    backward: Option<AStar<'a>>,
    /// The states that each has expanded.
    expanded: [u64; 2],
    is_astar: bool,
    /// After so many states, breadth-first search takes over.
    patience: u64,
}

impl<'a> Exact<'a> {
    fn step(&mut self, graphs: &mut dyn Graphs, statistics: &mut Statistics) -> Stepped {
        let chosen = self.control.options().algorithm;
        // Who names an algorithm wants to see that one work.
        if chosen.is_none() || !self.known.needs_proof {
            let offered = self.assist(graphs.forward(), statistics)?;
            if offered.is_some() || statistics.lower_bound > statistics.max_cost {
                return Ok(offered);
            }
        }
        let is_informed = matches!(chosen, None | Some(Algorithm::AStar | Algorithm::IdaStar));
        if graphs.refine(if is_informed { statistics.expanded } else { 0 })? && is_informed {
            self.searches = None;
        }
        let searches = match self.searches.take() {
            Some(searches) if searches.expanded[0] < searches.patience => searches,
            Some(impatient) => {
                drop(impatient);
                self.start(Algorithm::Bfs, graphs)?
            }
            None => {
                let algorithm = chosen.unwrap_or_else(|| self.best_algorithm(graphs.forward()));
                statistics.algorithm = algorithm;
                self.start(algorithm, graphs)?
            }
        };
        let Searches { forward, backward, expanded: [ahead, behind], is_astar, .. } =
            self.searches.insert(searches);

        let before = statistics.expanded;
        let Some(space) = graphs.backward().filter(|_| *is_astar && *behind + HEAD_START < *ahead)
        else {
            let result = forward.step(graphs.forward(), statistics);
            *ahead += statistics.expanded - before;
            return result;
        };
        let backward = match backward {
            Some(backward) => backward,
            None => backward.insert(AStar::new(space, Cost::MAX, self.control)?),
        };
        let result = backward.step(space, statistics);
        *behind += statistics.expanded - before;
        result
    }

    /// Gives the graph its turn. Returns its solution, once that is good enough.
    fn assist(&mut self, space: &mut dyn StateSpace, statistics: &mut Statistics) -> Stepped {
        let known = &mut self.known;
        Statistics {
            expanded: known.expanded,
            lower_bound: known.lower_bound,
            max_cost: known.max_cost,
            ..
        } = *statistics;
        let assisted = space.assist(known);
        if known.is_unsolvable {
            return Err(Stop::Exhausted);
        }
        statistics.lower_bound = known.lower_bound;
        let is_enough = |best: &mut Path| !known.needs_proof || best.cost <= statistics.lower_bound;
        let Some(path) = known.best.take_if(is_enough) else {
            return Ok(assisted.map(|()| None)?);
        };
        statistics.algorithm = Algorithm::Assisted;
        Ok(Some(path))
    }

    fn best_algorithm(&self, space: &dyn StateSpace) -> Algorithm {
        // A* visits a few states for each step of its way, even where the heuristic is good.
        let is_of_use = |&(_, bound): &(Cost, Bound)| match bound {
            Bound::AtLeast(steps) => steps <= self.patience(space) / 2,
            other => other == Bound::DeadEnd,
        };
        let has_heuristic = space.roots().iter().any(is_of_use);
        if has_heuristic { self.informed } else { Algorithm::uninformed(space.costs()) }
    }

    /// The states that A* may expand before breadth-first search takes over.
    fn patience(&self, space: &dyn StateSpace) -> u64 {
        let may_use_bfs =
            self.control.options().algorithm.is_none() && space.costs() == Costs::Unit;
        let count = array_size(space, self.control).filter(|_| may_use_bfs);
        count.map_or(u64::MAX, |count| (count / ARRAY_SHARE + 64) as u64)
    }

    fn start(&self, algorithm: Algorithm, graphs: &mut dyn Graphs) -> Result<Searches<'a>, Stop> {
        let control = self.control;
        graphs.clear();
        let (space, is_astar) = (graphs.forward(), algorithm == Algorithm::AStar);
        let forward: Box<dyn Step> = match algorithm {
            Algorithm::AStar => Box::new(AStar::new(space, Cost::MAX, control)?),
            Algorithm::IdaStar => Box::new(IdaStar::new(space, control)?),
            _ => Box::new(Dijkstra::new(space, control)?),
        };
        let patience = if is_astar { self.patience(space) } else { u64::MAX };
        Ok(Searches { forward, backward: None, expanded: [0; 2], is_astar, patience })
    }
}

/// Finds a path, which is optimal if its cost is the driver's lower bound.
///
/// An exact search and a beam take turns, each round with more work. The exact search answers the easy
/// boards, proves a board unsolvable, and gives the lower bound.
pub(crate) fn find_any(
    graphs: &mut dyn Graphs,
    informed: Algorithm,
    driver: &mut Driver<'_>,
) -> Result<Path, Stop> {
    let control = driver.control();
    let is_full =
        |stop: &Stop| matches!(stop, Stop::Limit(Limit::Memory)) && !control.was_crowded_out();
    let (space, mut roots) = (graphs.forward(), Children::new(control));
    space.restart(false, &mut roots)?;
    let is_guided = |root| space.estimate(root).0.is_some_and(|estimate| estimate.distance > 0);
    let mut may_widen = (0..roots.len).any(is_guided);
    let (mut may_prove, mut budget) = (true, FIRST_BUDGET);
    while may_prove || may_widen {
        if may_prove {
            let allowed = if may_widen { budget } else { u64::MAX };
            match driver.within(allowed, |driver| find_cheapest(graphs, informed, driver)) {
                None => {}
                Some(Err(stop)) if is_full(&stop) => may_prove = false,
                Some(Ok(path)) if driver.statistics.algorithm != Algorithm::Assisted => {
                    driver.statistics.lower_bound = path.cost;
                    return Ok(path);
                }
                Some(ended) => return ended,
            }
        }
        if may_widen {
            let width = budget / driver.statistics.lower_bound.max(16);
            graphs.clear();
            let (space, width) = (graphs.forward(), width.try_into().unwrap_or(usize::MAX));
            let mut beam = Beam::new(space, width.max(1), control)?;
            match driver.run(&mut |statistics| beam.step(space, statistics)) {
                Err(Stop::Exhausted) => may_widen = beam.was_too_narrow,
                Err(stop) if is_full(&stop) => may_widen = false,
                ended => return ended,
            }
        }
        budget = budget.saturating_mul(4);
    }
    Err(Limit::Memory.into())
}
