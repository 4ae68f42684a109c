//! The search for a solution that follows a packing order.

use puzzle_core::tuned::{FeatureSpace, RankedMove};
use puzzle_core::{Cost, Limit};

use super::Side;
use super::features::{Features, Focus};
use super::macros::{Macro, connectivity, parts_around};
use super::order::PackingOrder;
use crate::tuned::board::{Bits, BoxMove, Key, Map, Routes, Square, Stop, Way};
use crate::tuned::deadlocks::Deadlocks;
use crate::tuned::pruning::boxes_to_push;

pub(super) struct Packing<'s, 'a, const W: usize> {
    pub(super) map: &'a Map<W>,
    pub(super) side: &'s mut Side<'a, W>,
    pub(super) deadlocks: &'s mut Deadlocks<'a, W>,
    pub(super) order: PackingOrder<W>,
    pub(super) focus: Focus,
    /// The most box moves that a solution may have.
    pub(super) max_cost: Cost,
    pub(super) routes: Routes<W>,
    pub(super) work: u64,
}

impl<const W: usize> Packing<'_, '_, W> {
    /// Whether no solution that is cheap enough goes on from here.
    fn is_dead(&mut self, key: &Key<W>, spent: Cost) -> Result<bool, Limit> {
        let (boxes, player) = (key.boxes, key.player());
        let bound = self.side.bounds.of(boxes, player);
        let left = bound.and_then(|(bound, movable)| bound.rematch(movable, player));
        let region = self.map.reach(boxes, Bits::only(player));
        Ok(left.is_none_or(|left| spent + left > self.max_cost)
            || self.deadlocks.has_dead_corral(self.side.way, boxes, region)?)
    }

    /// The features of a position, and its macro moves, each with the features after it.
    fn survey(&mut self, key: &Key<W>, spent: Cost) -> Option<(Features, Vec<(Macro, Features)>)> {
        let Self { map, deadlocks, order, max_cost, routes, .. } = self;
        let Side { way, ref mut bounds, ref hotspots, doorways } = *self.side;
        let (boxes, region) = (key.boxes, map.reach(key.boxes, Bits::only(key.player())));
        let (bound, movable) = bounds.of(boxes, key.player())?;
        let left = bound.rematch(movable, key.player())?;
        let mut next_stages: Vec<(Square, usize)> = Vec::new();
        let stage = order.stage(boxes, &mut next_stages);
        let loose = boxes - order.boxes(stage);
        let now = Features {
            stages: order.len() - stage,
            out_of_plan: order.out_of_plan(stage, boxes),
            connectivity: connectivity(map, boxes),
            doors: (loose & doorways).len(),
            hotspots: loose.squares().map(|at| hotspots.conflicts(at, loose)).sum::<usize>() / 2,
            total: (spent + left) as usize,
            left: left as usize,
            opens_corral: false,
        };

        let corrals = map.floor - boxes - region;
        let movers =
            if way == Way::Push { boxes_to_push(map, (boxes, region), map.goals) } else { boxes };
        let mut moves: Vec<(Macro, Features)> = Vec::new();
        for from in (movers & movable & map.around(region)).squares() {
            let others_left = left as i32 - bound.potential(from, key.player());
            let left_at =
                |square, player| (others_left + bound.potential(square, player)).max(0) as Cost;
            let allows = |box_move: BoxMove, boxes, stop: &Stop<W>| {
                let total =
                    || spent + Cost::from(stop.length) + 1 + left_at(box_move.to, box_move.player);
                !deadlocks.is_fatal(way, box_move, boxes)
                    && (*max_cost == Cost::MAX || total() <= *max_cost)
            };
            let [first, stops @ ..] = routes.find((map, way), (boxes, region), from, allows) else {
                continue;
            };
            if stops.is_empty() {
                continue;
            }
            // The features without this box, to which each stop adds its part.
            let (others, loose_others) = (boxes - Bits::only(from), loose - Bits::only(from));
            let troubles = |square: Square, is_loose: bool| match is_loose {
                true => {
                    (usize::from(doorways.has(square)), hotspots.conflicts(square, loose_others))
                }
                false => (0, 0),
            };
            let (own_doors, own_hotspots) = troubles(from, loose.has(from));
            let other_parts = now.connectivity - parts_around(map, others, first);
            let others_stage = order.stage(others, &mut next_stages);
            for stop in stops {
                let packed = next_stages.iter().find(|next| next.0 == stop.square);
                let stage = packed.map_or(others_stage, |next| next.1);
                let (doors, hotspots) = troubles(stop.square, packed.is_none());
                let left = left_at(stop.square, stop.player);
                let next = Features {
                    stages: order.len() - stage,
                    out_of_plan: order.out_of_plan(stage, others | Bits::only(stop.square)),
                    connectivity: other_parts + parts_around(map, others, stop),
                    doors: now.doors - own_doors + doors,
                    hotspots: now.hotspots - own_hotspots + hotspots,
                    total: (spent + Cost::from(stop.length) + left) as usize,
                    left: left as usize,
                    opens_corral: stop.region.meets(corrals),
                };
                moves.push((Macro::new(from, stop), next));
            }
        }
        Some((now, moves))
    }
}

impl<const W: usize> FeatureSpace for Packing<'_, '_, W> {
    type Key = Key<W>;
    type Move = Macro;

    fn is_goal(&self, key: &Key<W>) -> bool {
        let (map, way) = (self.map, self.side.way);
        key.boxes == map.targets(way) && Key::roots(map, way.reversed()).contains(key)
    }

    fn play(&self, key: &Key<W>, played: Macro) -> (Key<W>, Cost) {
        let boxes = played.applied_to(key.boxes);
        let region = self.map.reach(boxes, Bits::only(played.player()));
        (Key::plain(boxes, region), played.length.into())
    }

    fn expand(
        &mut self,
        key: &Key<W>,
        spent: Cost,
        moves: &mut Vec<RankedMove<Macro>>,
    ) -> Result<Option<u64>, Limit> {
        self.work += 1;
        if self.is_dead(key, spent)? {
            return Ok(None);
        }
        let Some((now, mut listed)) = self.survey(key, spent) else { return Ok(None) };
        sort_by_rank(&mut listed, self.focus);
        // Only the moves that an advisor wants are tested for deadlocks now.
        let mut is_live: Vec<Option<bool>> = vec![None; listed.len()];
        for advises in self.focus.advisors() {
            for (&(played, next), is_live) in listed.iter().zip(&mut is_live) {
                if next.stages > now.stages || !advises(&now, &next) {
                    continue;
                } else if is_live.is_none() {
                    let (after, cost) = self.play(key, played);
                    *is_live = Some(!self.is_dead(&after, spent + cost)?);
                }
                if *is_live == Some(true) {
                    break;
                }
            }
        }
        for ((played, next), is_live) in listed.into_iter().zip(is_live) {
            if is_live != Some(false) {
                moves.push(RankedMove::new(played, is_live.is_some(), next.rank(self.focus)));
            }
        }
        Ok(Some(now.cell(self.focus)))
    }
}

/// It is apart from [`Packing`], so that it is not compiled for each width.
fn sort_by_rank(listed: &mut [(Macro, Features)], focus: Focus) {
    listed.sort_by_cached_key(|(_, next)| next.rank(focus));
}
