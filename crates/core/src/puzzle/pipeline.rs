//! From a puzzle's graphs to a report: search, shorten, replay, and count.

use puzzle_grid::sort;

use super::any_puzzle::{Request, Searched, WaveRequest};
use super::count::find_all;
use super::replay::{Follower, replay};
use super::solutions::Found;
use crate::engine::{
    Algorithm, Driver, Finder, Graphs, Outcome, Path, Place, Report, SearchError, StateSpace, Stop,
    Wanted, Watcher, find,
};

/// The states that a search for any solution spends on breaking ties.
const TIE_BUDGET: u64 = 1 << 14;

/// Searches the `waves` if they apply, and else the `graphs`. Each comes with the follower of its paths.
pub(super) fn run(
    request: Request<'_>,
    graphs: &mut dyn Graphs,
    follower: &dyn Follower,
    waves: Option<(&WaveRequest<'_>, &dyn Follower)>,
) -> Searched {
    if let Some(inspect) = request.inspector {
        inspect(graphs, waves.map(|(waves, _)| waves));
        return unsolvable(&request);
    }
    let (mut driver, mut best) = (driver(&request), None);
    let waves = waves
        .and_then(|(waves, follower)| Some((&waves.waves, roots_in(waves, &request)?, follower)));
    let found = admit(&request, &driver).and_then(|()| match waves {
        Some((waves, roots, follower)) => {
            let path = waves.find_cheapest(&roots, &mut driver)?;
            let found = replay(&request, &path, follower, None, request.control)?;
            costing(found, &path, &request, &driver)
        }
        None => find_one(&request, graphs, follower, &mut driver, &mut best),
    });
    let found =
        found.and_then(|first| find_others(&request, graphs, first, &mut driver, &mut best));
    Searched(report(found, best, &driver))
}

pub(super) fn unsolvable(request: &Request<'_>) -> Searched {
    Searched(report(Err(Stop::Exhausted), None, &driver(request)))
}

fn driver<'a>(request: &Request<'a>) -> Driver<'a> {
    let cap = request.puzzle.cost_cap().map(|cap| cap.saturating_sub(request.cost_before));
    let mut driver = Driver::new(request.control, request.base(), cap);
    let chosen = request.control.options().algorithm;
    driver.statistics.algorithm = chosen.unwrap_or(Algorithm::uninformed(request.puzzle.costs()));
    driver
}

/// Fails if the start or the tables alone are beyond a limit.
fn admit(request: &Request<'_>, driver: &Driver<'_>) -> Result<(), Stop> {
    driver.admit_start()?;
    request.control.reserve(request.table_bytes)?.keep();
    Ok(())
}

/// At a limit, it leaves the best solution so far in `best`.
fn find_one(
    request: &Request<'_>,
    graphs: &mut dyn Graphs,
    follower: &dyn Follower,
    driver: &mut Driver<'_>,
    best: &mut Option<Found>,
) -> Result<Found, Stop> {
    let (control, wanted) = (request.control, request.control.wanted());
    let watch = |space: &mut dyn StateSpace, path: &Path| {
        let replayed = replay(request, path, follower, Some(space), control);
        if let (Ok(found), Some(on_best)) = (replayed, request.on_best) {
            on_best(found);
        }
    };
    let watcher = request.on_best.map(|_| &watch as Watcher<'_>);
    let finder = &mut Finder::new(control, request.base(), watcher);
    let (mut path, limit) = match find(graphs, request.informed, finder, driver) {
        Err(Stop::Limit(limit)) => {
            (finder.take_best(&mut driver.statistics).ok_or(limit)?, Some(limit))
        }
        path => (path?, None),
    };

    let was_in_time = limit.is_some() || wanted == Wanted::Any || control.check().is_ok();
    if wanted != Wanted::Cost {
        path = graphs.forward().shorten(&path).unwrap_or(path);
    }
    // A solution is not thrown away because the time ran out before it was made better.
    let is_late = was_in_time && control.check().is_err();
    let control = if is_late { &control.overtime() } else { control };
    let found = match (replay(request, &path, follower, Some(graphs.forward()), control), limit) {
        (Err(Stop::Limit(_)), Some(limit)) => return Err(limit.into()),
        (found, _) => found?,
    };
    let found = costing(found, &path, request, driver)?;
    match limit {
        Some(limit) if wanted != Wanted::Any && found.lower_bound.is_some() => {
            *best = Some(found);
            Err(limit.into())
        }
        _ => Ok(found),
    }
}

/// The places of the starts in order, if the waves can search from them.
fn roots_in(waves: &WaveRequest<'_>, request: &Request<'_>) -> Option<Vec<Place>> {
    let (starts, base) = (request.starts.iter(), request.base());
    let roots = starts.map(|(start, cost)| (*cost == base).then(|| (waves.place)(start.as_any())));
    let mut roots: Vec<Place> = roots.collect::<Option<_>>()?;
    sort::ascending(&mut roots);
    waves.waves.apply(&roots, request.control.options().algorithm).then_some(roots)
}

/// Checks that a solution replays at the cost of its path or, if only less is proved, between the two. A
/// beam may have taken the dearer of two moves between the same states.
fn costing(
    found: Found,
    path: &Path,
    request: &Request<'_>,
    driver: &Driver<'_>,
) -> Result<Found, Stop> {
    let most = path.cost.saturating_add(request.base());
    let (least, cost) = (driver.proved().min(most), found.cost);
    if !(least..=most).contains(&cost) {
        return Err(Stop::broken(format!("a solution of cost {most} replays at cost {cost}")));
    }
    Ok(Found { lower_bound: Some(least).filter(|&least| least < cost), ..found })
}

/// Finds the other solutions of the same cost, if they are wanted or may win a tie.
fn find_others(
    request: &Request<'_>,
    graphs: &mut dyn Graphs,
    first: Found,
    driver: &mut Driver<'_>,
    best: &mut Option<Found>,
) -> Result<Found, Stop> {
    let has_ties = request.puzzle.conventions().second_metric().is_some();
    let mut all = |driver: &mut Driver<'_>| find_all(request, graphs.forward(), first.cost, driver);
    let winner =
        |all| Found::first_of(first.cost, all, request.puzzle.new_move_list(request.control));
    match request.control.wanted() {
        Wanted::Any if has_ties && first.lower_bound.is_none() => {
            match driver.within(TIE_BUDGET, all) {
                Some(Ok(all)) => Ok(Found { all: None, ..winner(all)? }),
                _ => Ok(Found { lower_bound: Some(first.cost), ..first }),
            }
        }
        // Until the ties are broken, the first solution is not known to be optimal.
        wanted @ (Wanted::Moves | Wanted::Count | Wanted::List(_)) if has_ties => {
            let found = all(driver).and_then(|all| Ok(winner(all)?));
            let found = found.inspect_err(|_| *best = Some(first))?;
            Ok(if wanted == Wanted::Moves { Found { all: None, ..found } } else { found })
        }
        Wanted::Any | Wanted::Cost | Wanted::Moves => Ok(first),
        Wanted::Count | Wanted::List(_) => match all(driver) {
            Err(Stop::Limit(limit)) => Ok(Found { all: Some(Err(limit)), ..first }),
            all => Ok(Found { all: Some(Ok(all?)), ..first }),
        },
    }
}

fn report(
    found: Result<Found, Stop>,
    best: Option<Found>,
    driver: &Driver<'_>,
) -> Result<Report<Found>, SearchError> {
    let outcome = match found {
        Ok(found) => Outcome::Solved(found),
        Err(Stop::Exhausted) => Outcome::Unsolvable,
        Err(Stop::Limit(limit)) => Outcome::GaveUp { limit, lower_bound: driver.proved() },
        Err(Stop::Error(error)) => return Err(error),
    };
    Ok(Report { outcome, best, stats: driver.stats() })
}
