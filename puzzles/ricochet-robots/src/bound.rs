//! Lower bounds on the moves that are left, in three strengths.
//!
//! # Why none of them overestimates
//!
//! Take any solution and read it backward from the goal, following only the robots that matter.
//! At first that is the *runner*, which ends on the target. When a followed robot is stopped by one
//! that is not yet followed, follow that *blocker* too, from there back to the start. Count only
//! the moves of followed robots, and ignore the others even as obstacles. Once as many robots are
//! followed as a table has room for, let them stop anywhere in all earlier moves, since some robot
//! outside the table might have stopped them. Each step drops moves or conditions and adds none, so
//! the shortest play of that shape is no longer than the solution. A table holds that shortest play:
//!
//! - **One robot.** The runner stops anywhere.
//! - **Two.** Either only walls ever stop the runner; or it and one helper stop anywhere, the helper
//!   then stops the runner, and from there only walls do.
//! - **Three.** Either the runner and at most one helper do it all, stopped by walls and by each
//!   other; or three robots stop anywhere, the third then stops one of the other two, and those two
//!   do the rest, in which the helper stops the runner at least once.
//!
//! Which robots play those parts is not known, so the bound is the least over all choices.
//! `must_ricochet` only forbids solutions, so it can be ignored.

use puzzle_core::tuned::large_table;
use puzzle_core::{Bound, Control, Cost, Direction, Limit, Reservation};

use crate::layout::{Layout, Spot};
use crate::lines::{FAR, Lines};
use crate::rules::RicochetRobots;
use crate::table::{Rows, fold_onto_upper_half};

/// The spots of a small board, which alone has room for a table of three robots.
const SPOTS: usize = 256;
/// The entries of that table for one spot of the runner. The spare ones keep the same entry of
/// different planes from crowding into one set of the cache.
const PLANE: usize = SPOTS * SPOTS + 320;

pub(crate) struct Bounds<'a> {
    puzzle: &'a RicochetRobots,
    runner_lines: Lines<'a>,
    /// By the runner's spot.
    one: Vec<u32>,
    /// By the runner's spot, and then a helper's. It is empty until it is built, as is the next.
    two: Vec<u8>,
    /// By the runner's spot, and then two helpers', the lower first.
    three: Vec<u8>,
    room: Reservation,
}

impl<'a> Bounds<'a> {
    pub(crate) fn new(puzzle: &'a RicochetRobots, control: &Control) -> Self {
        let runner_lines = Lines::of(&puzzle.layout, 0..puzzle.contenders);
        let one = match puzzle.names.len() {
            1 => runner_lines.stopping_at_walls(puzzle.target),
            _ => runner_lines.stopping_anywhere(puzzle.target),
        };
        Self {
            puzzle,
            runner_lines,
            one,
            two: Vec::new(),
            three: Vec::new(),
            room: control.reservation(),
        }
    }

    /// The bound if the robot on `runner` is to take the target.
    #[inline(always)]
    pub(crate) fn get<S: Copy + Into<usize>>(&self, runner: S, helpers: &[S]) -> Bound {
        let mut least = u8::MAX;
        if let Some(table) = self.three.as_chunks::<PLANE>().0.get(runner.into()) {
            for (index, &first) in helpers.iter().enumerate() {
                for &second in &helpers[index + 1..] {
                    least = least.min(
                        table[first.into().min(second.into()) * SPOTS
                            + first.into().max(second.into())],
                    );
                }
            }
        } else if !self.two.is_empty() {
            let row = &self.two[runner.into() * self.one.len()..];
            least = helpers.iter().fold(least, |least, &helper| least.min(row[helper.into()]));
        }
        match least {
            u8::MAX => match self.one[runner.into()] {
                FAR => Bound::DeadEnd,
                _ if !self.two.is_empty() => Bound::AtLeast(u8::MAX.into()),
                moves => Bound::AtLeast(moves.into()),
            },
            moves => Bound::AtLeast(Cost::from(moves)),
        }
    }

    /// Builds the next table, once the search has cost about as much as that will.
    pub(crate) fn refine(&mut self, expanded: u64, control: &Control) -> Result<bool, Limit> {
        const ENTRIES_A_STATE: u64 = 200;
        self.room.resize(self.two.len() + self.three.len() + 64 * self.one.len())?;
        let (layout, robots) = (&self.puzzle.layout, self.puzzle.names.len());
        let is_due = |entries: usize| {
            entries as u64 / ENTRIES_A_STATE <= expanded
                && entries <= (control.spare_bytes() / 3).min(1 << 24)
        };
        if self.two.is_empty() && robots >= 2 && is_due(layout.spot_count().saturating_pow(2)) {
            self.two = self.two_robots(control)?;
        } else if self.three.is_empty()
            && robots >= 3
            && layout.is_small()
            && !layout.has_barriers()
            && is_due(SPOTS.pow(3))
        {
            self.three = self.three_robots(control)?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn by_walls_alone(&self) -> Vec<u8> {
        let distances = self.runner_lines.stopping_at_walls(self.puzzle.target);
        distances.into_iter().map(|moves| u8::try_from(moves).unwrap_or(u8::MAX)).collect()
    }

    /// For each pair of spots, the slides between them for any robot that may stop anywhere.
    fn fetch_costs(&self, control: &Control) -> Result<Vec<u8>, Limit> {
        let width = self.one.len();
        let mut bytes = vec![u8::MAX; width * width];
        bytes.iter_mut().step_by(width + 1).for_each(|same_spot| *same_spot = 0);
        let lines = Lines::of(&self.puzzle.layout, 0..self.puzzle.names.len());
        Rows { bytes: &mut bytes, width, stride: width }.allow_free_slides(&lines, control)?;
        Ok(bytes)
    }

    fn two_robots(&self, control: &Control) -> Result<Vec<u8>, Limit> {
        let (width, alone) = (self.one.len(), self.by_walls_alone());
        let _with_fetch_costs = control.reserve(2 * width * width)?;
        let mut bytes = vec![u8::MAX; width * width];
        let mut rows = Rows { bytes: &mut bytes, width, stride: width };
        rows.allow_blocked_slide(&self.runner_lines, &self.fetch_costs(control)?, |stop| {
            alone[usize::from(stop)]
        });
        rows.allow_free_slides(&self.runner_lines, control)?;
        for (row, &alone) in bytes.chunks_exact_mut(width).zip(&alone) {
            row.iter_mut().for_each(|moves| *moves = alone.min(*moves));
        }
        Ok(bytes)
    }

    fn three_robots(&self, control: &Control) -> Result<Vec<u8>, Limit> {
        let _table = control.reserve(SPOTS * PLANE)?;
        let (lines, alone) = (&self.runner_lines, self.by_walls_alone());
        let fetch = self.fetch_costs(control)?;
        let pairs = exact_pairs(&self.puzzle.layout, &alone);
        let mut bytes = large_table(SPOTS * PLANE, u8::MAX);
        // The table is built from the end of a solution to its start. The blocked slide comes first
        // here; the free slides of different robots may then come in any order.
        for helper in 0..SPOTS {
            control.check()?;
            let mut rows =
                Rows { bytes: &mut bytes[helper * SPOTS..], width: SPOTS, stride: PLANE };
            rows.allow_blocked_slide(lines, &fetch, |stop| {
                pairs[usize::from(stop) * SPOTS + helper]
            });
        }
        for (plane, pairs) in bytes.chunks_exact_mut(PLANE).zip(pairs.chunks_exact(SPOTS)) {
            let mut rows = Rows { bytes: plane, width: SPOTS, stride: SPOTS };
            rows.allow_blocked_slide(lines, &fetch, |stop| pairs[usize::from(stop)]);
            rows.allow_free_slides(lines, control)?;
            fold_onto_upper_half(plane, SPOTS);
        }
        for first in 0..SPOTS {
            let skipped = first / 32 * 32;
            let bytes = &mut bytes[first * SPOTS + skipped..];
            Rows { bytes, width: SPOTS - skipped, stride: PLANE }
                .allow_free_slides(lines, control)?;
        }
        for ((plane, pairs), &alone) in
            bytes.chunks_exact_mut(PLANE).zip(pairs.chunks_exact(SPOTS)).zip(&alone)
        {
            for (first, (row, &pair)) in plane.chunks_exact_mut(SPOTS).zip(pairs).enumerate() {
                let upper = row.iter_mut().zip(pairs).skip(first / 32 * 32);
                upper.for_each(|(moves, &other_pair)| {
                    *moves = pair.min(alone).min(other_pair).min(*moves)
                });
            }
        }
        Ok(bytes)
    }
}

/// By the runner's spot and then a helper's: the fewest moves for those two alone, in which the
/// helper stops the runner at least once. `alone` has the runner's moves once only walls stop it.
fn exact_pairs(layout: &Layout, alone: &[u8]) -> Vec<u8> {
    let mut table = vec![u8::MAX; SPOTS * SPOTS];
    // For each cost, pairs that have it; and whether only a slide into the helper may lead there.
    let mut levels: Vec<Vec<([Spot; 2], bool)>> = vec![Vec::new(); usize::from(u8::MAX) + 1];
    for stop in layout.spots() {
        let blockers =
            Direction::ALL.into_iter().filter_map(|direction| layout.step(stop, direction));
        levels[usize::from(alone[usize::from(stop)])]
            .extend(blockers.map(|blocker| ([stop, blocker], true)));
    }
    for moves in 1..u8::MAX {
        for (pair, is_last_block) in std::mem::take(&mut levels[usize::from(moves - 1)]) {
            for mover in 0..if is_last_block { 1 } else { 2 } {
                let (stop, other) = (pair[mover], pair[1 - mover]);
                let is_stopped = |&direction: &Direction| {
                    layout.step(stop, direction).map_or(!is_last_block, |next| next == other)
                };
                for direction in Direction::ALL.into_iter().filter(is_stopped) {
                    for (from, _) in layout
                        .way(0, stop, direction.opposite())
                        .take_while(|&(from, _)| from != other)
                    {
                        let before = if mover == 0 { [from, other] } else { [other, from] };
                        let entry =
                            &mut table[usize::from(before[0]) * SPOTS + usize::from(before[1])];
                        if *entry == u8::MAX {
                            *entry = moves;
                            levels[usize::from(moves)].push((before, false));
                        }
                    }
                }
            }
        }
    }
    table
}
