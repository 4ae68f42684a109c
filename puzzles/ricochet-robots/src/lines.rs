//! The unbroken lines along which robots slide, and distances in whole slides.

use std::collections::VecDeque;
use std::ops::Range;

use puzzle_core::{Direction, sort};

use crate::layout::{Layout, Spot};

pub(crate) const FAR: u32 = u32::MAX;

/// A run of spots from wall to wall, through any barriers. A robot on it can slide either way.
pub(crate) struct Line {
    /// A loop is listed twice round, so that every way along it is a part of the list.
    pub(crate) spots: Vec<Spot>,
    pub(crate) is_loop: bool,
}

/// The lines of some robots. It lets each take the lines of all, which only shortens distances.
pub(crate) struct Lines<'a> {
    pub(crate) layout: &'a Layout,
    pub(crate) all: Vec<Line>,
}

impl<'a> Lines<'a> {
    pub(crate) fn of(layout: &'a Layout, robots: Range<usize>) -> Self {
        let mut all: Vec<Line> = Vec::new();
        // Without barriers, all robots have the same lines.
        for robot in robots.take(if layout.has_barriers() { usize::MAX } else { 1 }) {
            let mut is_listed = vec![[false; 2]; layout.spot_count()];
            for spot in layout.spots().filter(|&spot| layout.barrier(spot).is_none()) {
                for forward in [Direction::Right, Direction::Down] {
                    if is_listed[usize::from(spot)][usize::from(forward.is_vertical())] {
                        continue;
                    }
                    let way = |heading: Direction| {
                        layout
                            .way(robot, spot, heading)
                            .take_while(move |&at| at != (spot, heading))
                    };
                    let mut ahead: Vec<(Spot, Direction)> =
                        [(spot, forward)].into_iter().chain(way(forward)).collect();
                    let is_loop = layout.way(robot, spot, forward).nth(ahead.len() - 1).is_some();
                    let mut steps =
                        if is_loop { ahead.clone() } else { way(forward.opposite()).collect() };
                    if !is_loop {
                        steps.reverse();
                    }
                    steps.append(&mut ahead);
                    steps.iter().for_each(|&(spot, heading)| {
                        is_listed[usize::from(spot)][usize::from(heading.is_vertical())] = true
                    });
                    if steps.len() > 1 {
                        all.push(Line {
                            spots: steps.into_iter().map(|(spot, _)| spot).collect(),
                            is_loop,
                        });
                    }
                }
            }
        }
        if layout.has_barriers() {
            sort::by(&mut all, |a, b| a.spots.cmp(&b.spots));
            all.dedup_by(|a, b| a.spots == b.spots);
        }
        Self { layout, all }
    }

    pub(crate) fn can_stand(&self, spot: Spot) -> bool {
        self.layout.barrier(spot).is_none()
    }

    /// For each spot, the fewest slides to `target` for a robot that may stop anywhere.
    pub(crate) fn stopping_anywhere(&self, target: Spot) -> Vec<u32> {
        self.distances(target, |line| &line.spots, |_| [].as_slice())
    }

    /// For each spot, the fewest slides to `target` for a robot that only walls stop.
    pub(crate) fn stopping_at_walls(&self, target: Spot) -> Vec<u32> {
        let end = |line: &Line, at: usize| if line.is_loop { 0..0 } else { at..at + 1 };
        self.distances(
            target,
            |line| &line.spots[end(line, 0)],
            |line| &line.spots[end(line, line.spots.len() - 1)],
        )
    }

    /// Distances, where a slide along a line can end on the spots that `stops` or `more` list.
    fn distances(
        &self,
        target: Spot,
        stops: impl Fn(&Line) -> &[Spot],
        more: impl Fn(&Line) -> &[Spot],
    ) -> Vec<u32> {
        let mut arrivals: Vec<(Spot, usize)> = Vec::new();
        for (index, line) in self.all.iter().enumerate() {
            arrivals.extend(stops(line).iter().chain(more(line)).map(|&spot| (spot, index)));
        }
        arrivals.sort_unstable();

        let mut distances = vec![FAR; self.layout.spot_count()];
        let mut is_done = vec![false; self.all.len()];
        distances[usize::from(target)] = 0;
        let mut queue: VecDeque<Spot> = VecDeque::from([target]);
        while let Some(stop) = queue.pop_front() {
            let first = arrivals.partition_point(|&(spot, _)| spot < stop);
            for &(_, line) in arrivals[first..]
                .iter()
                .take_while(|&&(spot, _)| spot == stop && self.can_stand(stop))
            {
                if std::mem::replace(&mut is_done[line], true) {
                    continue;
                }
                for &spot in &self.all[line].spots {
                    if distances[usize::from(spot)] == FAR {
                        distances[usize::from(spot)] = distances[usize::from(stop)] + 1;
                        queue.push_back(spot);
                    }
                }
            }
        }
        distances
    }
}
