//! The graph for any board: the rules, with interchangeable robots sorted and a lower bound.

use puzzle_core::tuned::{Graph, Search, Searched};
use puzzle_core::{Bound, Control, Cost, Costs, Direction, Limit, Puzzle};

use crate::bound::Bounds;
use crate::layout::Spot;
use crate::rules::{Position, RicochetRobots};

pub(crate) fn search(puzzle: &RicochetRobots, search: Search<'_, RicochetRobots>) -> Searched {
    let layout = &puzzle.layout;
    let has_barrier = |robot: usize| {
        layout
            .spots()
            .any(|spot| layout.barrier(spot).is_some_and(|barrier| barrier.robot == Some(robot)))
    };
    let first = usize::from(puzzle.contenders == 1);
    let alike: Vec<usize> =
        (first..puzzle.names.len()).filter(|&robot| !has_barrier(robot)).collect();

    let mut stops = vec![[0; 4]; if layout.has_barriers() { 0 } else { layout.spot_count() }];
    let spots: Vec<Spot> = layout.spots().take(stops.len()).collect();
    for (&early, &late) in spots.iter().zip(spots.iter().rev()) {
        for (spot, direction) in [
            (early, Direction::Up),
            (early, Direction::Left),
            (late, Direction::Down),
            (late, Direction::Right),
        ] {
            let stop = layout
                .step(spot, direction)
                .map_or(spot, |next| stops[usize::from(next)][direction as usize]);
            stops[usize::from(spot)][direction as usize] = stop;
        }
    }

    let bounds = Bounds::new(puzzle, search.control());
    let graph = General { puzzle, alike: &alike, stops, bounds };
    search.run_on_all_cores(graph, |&position| sorted(position, &alike))
}

/// The position with the robots in `alike` in order of their spots.
#[inline]
fn sorted(mut position: Position, alike: &[usize]) -> Position {
    for end in 1..alike.len() {
        for pair in alike[..=end].windows(2).rev() {
            if position.spots[pair[0]] < position.spots[pair[1]] {
                break;
            }
            position.spots.swap(pair[0], pair[1]);
            position.must_turn.swap(pair[0], pair[1]);
        }
    }
    position
}

struct General<'a> {
    puzzle: &'a RicochetRobots,
    /// Robots that may trade places with no change to the game: all are helpers or all contenders,
    /// and no barrier has the colour of any.
    alike: &'a [usize],
    /// On a board without barriers, where walls stop a slide from each spot in each direction.
    stops: Vec<[Spot; 4]>,
    bounds: Bounds<'a>,
}

impl General<'_> {
    /// Where a robot stops in each direction, on a board without barriers.
    #[inline]
    fn straight_stops(&self, from: Spot, robots: &[Spot]) -> [Spot; 4] {
        let [mut up, mut right, mut down, mut left] = self.stops[usize::from(from)];
        let stride = self.puzzle.layout.spot(puzzle_core::Cell::new(1, 0));
        for &other in robots {
            if (left..from).contains(&other) {
                left = other + 1;
            } else if other > from && other <= right {
                right = other - 1;
            } else if other != from
                && self.stops[usize::from(other)][0] == self.stops[usize::from(from)][0]
            {
                // Two spots are on one column's line if the same wall stops both going up.
                if other < from {
                    up = up.max(other + stride)
                } else {
                    down = down.min(other - stride)
                }
            }
        }
        [up, right, down, left]
    }
}

impl Graph for General<'_> {
    type Key = Position;

    fn is_goal(&self, position: &Position) -> bool {
        self.puzzle.is_goal(position)
    }

    fn edges(&self, position: &Position, mut visit: impl FnMut(Position, Cost)) {
        let robots = &position.spots[..self.puzzle.names.len()];
        for (robot, &from) in robots.iter().enumerate() {
            let straight = (!self.stops.is_empty()).then(|| self.straight_stops(from, robots));
            for direction in Direction::ALL {
                let slide = match straight {
                    Some(stops) => {
                        Some((stops[direction as usize], false)).filter(|&(stop, _)| stop != from)
                    }
                    None => self.puzzle.slide(position, robot, direction),
                };
                if let Some(next) =
                    slide.and_then(|slide| self.puzzle.moved(*position, robot, slide))
                {
                    visit(sorted(next, self.alike), 1);
                }
            }
        }
    }

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    fn lower_bound(&self, position: &Position) -> Bound {
        let for_runner = |runner: usize| {
            let mut spots = position.spots;
            spots[..=runner].rotate_right(1);
            match self.bounds.get(spots[0], &spots[1..self.puzzle.names.len()]) {
                Bound::AtLeast(moves) => Some(moves),
                _ => None,
            }
        };
        (0..self.puzzle.contenders)
            .filter_map(for_runner)
            .min()
            .map_or(Bound::DeadEnd, Bound::AtLeast)
    }

    fn refine(&mut self, expanded: u64, control: &Control) -> Result<bool, Limit> {
        self.bounds.refine(expanded, control)
    }
}
