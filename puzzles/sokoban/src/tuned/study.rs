//! Finds traps by playing the level with only two of its boxes, then three, and so on.
//!
//! Take any few boxes of a solution and ignore the rest: they go from some of the starting squares
//! to some of the goals. So call a position of a few boxes *useful* if it lies on such a way. A
//! push from a useful position to a useless one is a dead end whatever the other boxes do, and
//! such a pull never gets back to the start.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::bits::{Bits, Square};
use super::map::{Map, Way};
use super::traps::Traps;

/// The most sets of starting squares, times the words in a set, that are listed in one go.
const MAX_SEEDS: usize = 200_000;

/// The work is done a little at a time, so that the engine keeps an eye on its limits.
pub(super) struct Study<'a, const W: usize> {
    map: &'a Map<W>,
    /// By [`Way`].
    traps: [Traps<W>; 2],
    /// How many boxes are in play.
    size: usize,
    stage: Stage,
    players: HashMap<Bits<W>, Players<W>, FixedState>,
    /// Boxes and the player's region. Those before `done` have been dealt with.
    queue: Vec<(Bits<W>, Bits<W>)>,
    done: usize,
    /// The positions dealt with since the study began.
    work: u64,
    has_news: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// About to take one more box.
    Resting,
    /// Pushing from the start, to find the positions that can be reached.
    Reaching,
    /// Pulling from the goals, to find which of those are useful.
    Returning,
    /// Trying each push from the useful positions.
    Probing,
    Over,
}

/// Where the player may be, for one set of boxes.
#[derive(Clone, Copy)]
struct Players<const W: usize> {
    reached: Bits<W>,
    useful: Bits<W>,
}

impl<'a, const W: usize> Study<'a, W> {
    pub(super) fn new(map: &'a Map<W>) -> Self {
        Self {
            map,
            traps: [(); 2].map(|()| Traps::new(map.frame.size())),
            size: 1,
            stage: Stage::Resting,
            players: HashMap::default(),
            queue: Vec::new(),
            done: 0,
            work: 0,
            has_news: false,
        }
    }

    #[inline]
    pub(super) fn traps(&self, way: Way) -> &Traps<W> {
        &self.traps[way as usize]
    }

    /// Whether it would do more on this budget.
    pub(super) fn wants(&self, budget: u64) -> bool {
        self.work < budget && self.stage != Stage::Over
    }

    /// Does a short spell of work, unless `budget` positions have been dealt with in all. Returns
    /// whether it finished a number of boxes that gave new traps.
    pub(super) fn advance(&mut self, budget: u64, max_bytes: usize) -> bool {
        for _ in 0..512 / W {
            if !self.wants(budget) {
                break;
            }
            if self.bytes() > max_bytes {
                return self.rest(Stage::Over);
            }
            self.work += 1;
            match (self.queue.get(self.done), self.stage) {
                (Some(&(boxes, region)), _) => {
                    self.done += 1;
                    self.explore(boxes, region);
                }
                (None, Stage::Resting) => self.take_another_box(max_bytes),
                (None, Stage::Reaching) => self.begin(Stage::Returning, Way::Pull),
                (None, Stage::Returning) => (self.stage, self.done) = (Stage::Probing, 0),
                (None, _) => return self.rest(Stage::Resting),
            }
        }
        false
    }

    fn rest(&mut self, stage: Stage) -> bool {
        (self.stage, self.players, self.queue) = (stage, HashMap::default(), Vec::new());
        std::mem::take(&mut self.has_news)
    }

    fn take_another_box(&mut self, max_bytes: usize) {
        self.size += 1;
        let boxes = self.map.goals.len();
        let seeds = (0..self.size.min(boxes))
            .fold(1_usize, |ways, taken| ways.saturating_mul(boxes - taken) / (taken + 1));
        let most = (MAX_SEEDS / W).min(max_bytes / 8 / size_of::<[Bits<W>; 5]>());
        let trap_bytes = 8 * self.map.frame.size() * size_of::<[Bits<W>; 5]>();
        if self.size >= boxes || seeds > most || trap_bytes > max_bytes {
            self.stage = Stage::Over;
        } else {
            self.begin(Stage::Reaching, Way::Push);
        }
    }

    /// Queues the positions in which a search this way begins.
    fn begin(&mut self, stage: Stage, way: Way) {
        (self.stage, self.done) = (stage, 0);
        self.queue.clear();
        let map = self.map;
        each_subset(map.targets(way.reversed()), self.size, Bits::NONE, &mut |boxes| {
            for region in map.regions(boxes, map.last_players(way.reversed())) {
                let player = region.first().unwrap_or_default();
                self.arrive(boxes, player, || region);
            }
        });
    }

    fn explore(&mut self, boxes: Bits<W>, region: Bits<W>) {
        let map = self.map;
        let way = if self.stage == Stage::Returning { Way::Pull } else { Way::Push };
        map.shoves(way, boxes, region, |shove| {
            if self.traps(way).catch(shove, boxes) {
                return;
            }
            let next = shove.applied_to(boxes);
            if !self.arrive(next, shove.player, || map.reach_after(shove, next, region)) {
                self.traps[way as usize].add(shove, boxes);
                self.has_news = true;
            }
        });
    }

    /// Notes a position, and queues it if it is new. Returns `false` if it is known to be useless.
    #[inline]
    fn arrive(&mut self, boxes: Bits<W>, player: Square, region: impl FnOnce() -> Bits<W>) -> bool {
        let seen = if self.stage == Stage::Reaching {
            let unseen = Players { reached: Bits::NONE, useful: Bits::NONE };
            &mut self.players.entry(boxes).or_insert(unseen).reached
        } else {
            match self.players.get_mut(&boxes) {
                Some(players) if self.stage == Stage::Probing => return players.useful.has(player),
                Some(players) if players.reached.has(player) => &mut players.useful,
                _ => return false,
            }
        };
        if !seen.has(player) {
            let region = region();
            *seen = *seen | region;
            self.queue.push((boxes, region));
        }
        true
    }

    pub(super) fn bytes(&self) -> usize {
        let words = 4 * self.players.capacity() + 2 * self.queue.capacity();
        words * size_of::<Bits<W>>() + self.traps.iter().map(Traps::bytes).sum::<usize>()
    }
}

/// Calls `visit` with each way to add `more` of `squares` to `chosen`.
fn each_subset<const W: usize>(
    mut squares: Bits<W>,
    more: usize,
    chosen: Bits<W>,
    visit: &mut impl FnMut(Bits<W>),
) {
    if more == 0 {
        return visit(chosen);
    }
    for square in squares.squares().take((squares.len() + 1).saturating_sub(more)) {
        squares = squares - Bits::only(square);
        each_subset(squares, more - 1, chosen | Bits::only(square), visit);
    }
}
