//! From a puzzle's graphs to a report: search, shorten, replay, and count.

use super::any_puzzle::{Request, Searched};
use super::count::find_all;
use super::replay::{Follower, replay};
use super::solutions::Found;
use crate::engine::{
    Algorithm, Driver, Graphs, Limit, Outcome, Report, SearchError, Stop, Wanted, find_any,
    find_cheapest,
};

/// The states that a search for any solution spends on breaking ties.
const TIE_BUDGET: u64 = 1 << 14;

pub(super) fn run(request: Request<'_>, graphs: &mut dyn Graphs, follow: Follower<'_>) -> Searched {
    if let Some(inspect) = request.inspector {
        inspect(graphs);
        return unsolvable(&request);
    }
    let mut driver = driver(&request);
    let found = find_one(&request, graphs, follow, &mut driver)
        .and_then(|first| find_others(&request, graphs, first, &mut driver));
    Searched(report(found, &driver))
}

pub(super) fn unsolvable(request: &Request<'_>) -> Searched {
    Searched(report(Err(Stop::Exhausted), &driver(request)))
}

fn driver<'a>(request: &Request<'a>) -> Driver<'a> {
    let cap = request.puzzle.cost_cap().map(|cap| cap.saturating_sub(request.cost_before));
    let mut driver = Driver::new(request.control, request.base(), cap);
    let chosen = request.control.options().algorithm;
    driver.statistics.algorithm = chosen.unwrap_or(Algorithm::uninformed(request.puzzle.costs()));
    driver
}

fn find_one(
    request: &Request<'_>,
    graphs: &mut dyn Graphs,
    follow: Follower<'_>,
    driver: &mut Driver<'_>,
) -> Result<Found, Stop> {
    let (control, wanted) = (request.control, request.control.wanted());
    driver.admit_start()?;
    control.reserve(request.table_bytes)?.keep();
    let find = if wanted == Wanted::Any { find_any } else { find_cheapest };
    let mut path = find(graphs, request.informed, driver)?;
    graphs.clear();

    let was_in_time = wanted == Wanted::Any || control.check().is_ok();
    if wanted != Wanted::Cost {
        path = graphs.forward().shorten(&path).unwrap_or(path);
    }
    // A solution is not thrown away because the time ran out while it was made better.
    let is_late = was_in_time && control.check() == Err(Limit::Timeout);
    let control = if is_late { &control.overtime() } else { control };
    let mut found = replay(request, graphs.forward(), &path, follow, control)?;

    // A beam may have taken the dearer of two moves between the same states.
    let most = path.cost.saturating_add(request.base());
    let least = if wanted == Wanted::Any { driver.proved().min(most) } else { most };
    if !(least..=most).contains(&found.cost) {
        let cost = found.cost;
        return Err(Stop::broken(format!("a solution of cost {most} replays at cost {cost}")));
    }
    found.lower_bound = Some(least).filter(|&least| least < found.cost);
    Ok(found)
}

/// Finds the other solutions of the same cost, if they are wanted or may win a tie.
fn find_others(
    request: &Request<'_>,
    graphs: &mut dyn Graphs,
    first: Found,
    driver: &mut Driver<'_>,
) -> Result<Found, Stop> {
    let has_ties = request.puzzle.conventions().second_metric().is_some();
    let mut all = |driver: &mut Driver<'_>| find_all(request, graphs.forward(), first.cost, driver);
    let best =
        |all| Found::first_of(first.cost, all, request.puzzle.new_move_list(request.control));
    match request.control.wanted() {
        Wanted::Any if has_ties && first.lower_bound.is_none() => {
            match driver.within(TIE_BUDGET, all) {
                Some(Ok(all)) => Ok(Found { all: None, ..best(all)? }),
                _ => Ok(Found { lower_bound: Some(first.cost), ..first }),
            }
        }
        Wanted::Moves if has_ties => Ok(Found { all: None, ..best(all(driver)?)? }),
        Wanted::Any | Wanted::Cost | Wanted::Moves => Ok(first),
        // Until the ties are broken, the first solution is not known to be optimal.
        Wanted::Count | Wanted::List(_) if has_ties => Ok(best(all(driver)?)?),
        Wanted::Count | Wanted::List(_) => match all(driver) {
            Err(Stop::Limit(limit)) => Ok(Found { all: Some(Err(limit)), ..first }),
            all => Ok(Found { all: Some(Ok(all?)), ..first }),
        },
    }
}

fn report(found: Result<Found, Stop>, driver: &Driver<'_>) -> Result<Report<Found>, SearchError> {
    let outcome = match found {
        Ok(found) => Outcome::Solved(found),
        Err(Stop::Exhausted) => Outcome::Unsolvable,
        Err(Stop::Limit(limit)) => Outcome::GaveUp { limit, lower_bound: driver.proved() },
        Err(Stop::Error(error)) => return Err(error),
    };
    Ok(Report { outcome, stats: driver.stats() })
}
