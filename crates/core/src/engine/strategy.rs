//! Picks the algorithm for a graph, and changes course as its search goes on. Every choice is made by
//! counts, and never by the clock.

use super::algorithms::astar::AStar;
use super::algorithms::dijkstra::Dijkstra;
use super::algorithms::ida_star::by_keys::IdaStar;
use super::cost::{Bound, Cost, Costs};
use super::driver::{Driver, Statistics, Step, Stepped, Stop};
use super::finder::Finder;
use super::findings::Path;
use super::limits::{Control, Limit};
use super::options::{Algorithm, Wanted};
use super::outcome::SearchError;
use super::space::{Shape, StateSpace, array_size};

/// On an array, a search with no heuristic takes a small fraction of A*'s time for each state. So A* gets
/// to visit one state in so many, with unit costs and with others. If it needs more, it prunes too little.
const ARRAY_SHARE: [usize; 2] = [64, 16];
/// Most boards are solved within this many states, and never start a backward search.
const HEAD_START: u64 = 2000;

/// The graphs of one board.
pub(crate) trait Graphs {
    fn forward(&mut self) -> &mut dyn StateSpace;

    /// The same edges reversed, from the goals.
    fn backward(&mut self) -> Option<&mut dyn StateSpace> {
        None
    }

    /// Runs IDA* in place, if the graph can.
    fn search_in_place(
        &mut self,
        _finder: &mut Finder<'_>,
        _driver: &mut Driver<'_>,
    ) -> Option<Result<Path, Stop>> {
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

/// Finds a cheapest path or, if that is wanted, any. At a limit, `finder` keeps the best one so far.
pub(crate) fn find(
    graphs: &mut dyn Graphs,
    informed: Algorithm,
    finder: &mut Finder<'_>,
    driver: &mut Driver<'_>,
) -> Result<Path, Stop> {
    let mut ended = search(graphs, informed, finder, driver);
    graphs.clear();
    if let Err(Stop::Limit(limit)) = ended {
        ended = finder.take_last_turn(graphs.forward(), limit, driver).and(ended);
    }
    finder.stop(graphs.forward());
    let statistics = &mut driver.statistics;
    if let Ok(path) = &ended
        && Algorithm::ALL.contains(&statistics.algorithm)
    {
        statistics.lower_bound = path.cost;
    }
    ended
}

/// Runs the algorithm that the options name, or else the best. For a graph with a heuristic, that is the
/// `informed` one.
fn search(
    graphs: &mut dyn Graphs,
    informed: Algorithm,
    finder: &mut Finder<'_>,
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
        && let Some(result) = graphs.search_in_place(finder, driver)
    {
        return result;
    }
    let mut exact = Exact { searches: None, informed, control };
    driver.run(&mut |statistics| match finder.take_turn(graphs.forward(), statistics)? {
        None if statistics.lower_bound <= statistics.max_cost => exact.step(graphs, statistics),
        found => Ok(found),
    })
}

/// An exact search. It starts again if the graph improves its heuristic.
struct Exact<'a> {
    searches: Option<Searches<'a>>,
    informed: Algorithm,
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
    /// After so many states, the search with no heuristic takes over.
    patience: u64,
}

impl<'a> Exact<'a> {
    fn step(&mut self, graphs: &mut dyn Graphs, statistics: &mut Statistics) -> Stepped {
        let chosen = self.control.options().algorithm;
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
        let Searches { forward, backward, expanded: [ahead, behind], is_astar, patience } =
            self.searches.insert(searches);

        let before = statistics.expanded;
        let Some(space) = graphs.backward().filter(|_| *is_astar && *behind + HEAD_START < *ahead)
        else {
            let result = forward.step(graphs.forward(), statistics);
            *ahead += statistics.expanded - before;
            let is_full = matches!(result, Err(Stop::Limit(Limit::Memory)));
            if is_full && *is_astar && may_hand_over(graphs.forward(), self.control) {
                *patience = 0;
                return Ok(None);
            }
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

    fn best_algorithm(&self, space: &dyn StateSpace) -> Algorithm {
        // A* visits a few states for each step of its way, even where the heuristic is good.
        let is_of_use = |&(_, bound): &(Cost, Bound)| match bound {
            Bound::AtLeast(steps) => {
                space.costs() == Costs::Any || steps <= self.patience(space) / 2
            }
            other => other == Bound::DeadEnd,
        };
        let has_heuristic = space.roots().iter().any(is_of_use);
        if has_heuristic { self.informed } else { Algorithm::uninformed(space.costs()) }
    }

    /// The states that A* may expand before the search with no heuristic takes over.
    fn patience(&self, space: &dyn StateSpace) -> u64 {
        let may_choose = self.control.options().algorithm.is_none();
        // A* is not taken up again, so all states must fit, each with its parent and its place in the array.
        let room = self.control.spare_bytes() / (space.key_bytes() + 8);
        let count = array_size(space, self.control).filter(|&count| may_choose && count <= room);
        let share = ARRAY_SHARE[usize::from(space.costs() != Costs::Unit)];
        count.map_or(u64::MAX, |count| (count / share + 64) as u64)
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

/// Whether a search that needs less memory for each state can take over from an A* that has run out of it:
/// a frontier search, or one on an array.
fn may_hand_over(space: &dyn StateSpace, control: &Control) -> bool {
    control.options().algorithm.is_none()
        && control.wanted() != Wanted::Any
        && !control.was_crowded_out()
        && (space.shape() != Shape::Unknown || space.dense_count().is_some())
}
