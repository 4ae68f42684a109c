//! The moves, and a bound that follows them: the higher of two views.

use puzzle_core::tuned::{DepthFirst, Estimate, Graph, TokenDatabase, TokenEntry};
use puzzle_core::{Bound, Control, Cost, Costs, Direction, Limit};

use super::detours::{self, State};
use super::estimate::Plan;
use super::groups::Group;
use super::view::{Sum, View};
use crate::shape::Shape;

/// The tiles in a group, from the cheapest tables to the best.
const GROUP_SIZES: [usize; 3] = [4, 5, 6];
/// After so many states, or with tables that took as long, it pays to find the long detours.
const PRICE_OF_DETOURS: u64 = 1 << 18;

pub(super) struct TileGraph<const N: usize, const G: usize> {
    /// Where the gap ends, which is also its name.
    gap: u8,
    /// For each cell of the gap and each set of directions, those slides that are possible.
    onward: Vec<[Onward; 16]>,
    detours: &'static [State],
    /// From each cell to each other.
    distances: Vec<[u8; N]>,
    views: [View<N>; 2],
    /// The group sizes that are better than that in use, each with the groups of both views.
    upgrades: Vec<(usize, Vec<Group>)>,
    expanded: u64,
    plan: Plan,
}

#[derive(Clone, Copy, Default)]
struct Onward {
    slides: [Slide; 4],
    count: u8,
}

#[derive(Clone, Copy, Default)]
struct Slide {
    from: u8,
    /// Its place in [`Direction::ALL`].
    direction: u8,
    /// Its label in each view.
    labels: [u8; 2],
}

#[derive(Clone, Copy)]
pub(super) struct Position<const N: usize, const G: usize> {
    tiles: [u8; N],
    sums: [Sum<G>; 2],
    gap: u8,
    /// Its state in `detours`.
    history: u16,
}

#[derive(Clone, Copy)]
pub(super) struct Move {
    entries: [TokenEntry; 2],
    tile: u8,
    from: u8,
    direction: u8,
}

impl<const N: usize, const G: usize> TileGraph<N, G> {
    pub(super) fn new(shape: Shape, gap: usize) -> Self {
        let views = [false, true].map(|is_transposed| View::new(shape, gap, is_transposed));
        let onward = |gap: usize| -> [Onward; 16] {
            let slides = (0..).zip(Direction::ALL).filter_map(|(direction, way)| {
                let from = shape.neighbour(gap, way.opposite())?;
                let labels = views.each_ref().map(|view| view.label(from, gap));
                Some(Slide { from: from as u8, direction, labels })
            });
            let mut all = [Onward::default(); 16];
            for slide in slides {
                for (_, onward) in
                    all.iter_mut().enumerate().filter(|way| way.0 >> slide.direction & 1 == 1)
                {
                    onward.slides[usize::from(onward.count)] = slide;
                    onward.count += 1;
                }
            }
            all
        };
        let upgrade = |&size: &usize| {
            let mut groups = views[0].partition(size);
            let more: Vec<Group> = views[1]
                .partition(size)
                .into_iter()
                .filter(|group| !groups.contains(group))
                .collect();
            groups.extend(more);
            (size, groups)
        };
        Self {
            gap: gap as u8,
            onward: (0..shape.area()).map(onward).collect(),
            detours: &detours::SHORT.0,
            distances: (0..shape.area())
                .map(|from| std::array::from_fn(|to| shape.distance(from, to) as u8))
                .collect(),
            upgrades: GROUP_SIZES.iter().filter(|_| G > 0).map(upgrade).collect(),
            views,
            expanded: 0,
            plan: Plan::new(shape, gap),
        }
    }

    fn gap_of(&self, key: &[u8; N]) -> usize {
        key.iter().position(|&tile| tile == self.gap).unwrap_or(0)
    }

    #[inline(always)]
    fn slides(&self, gap: u8, history: u16) -> &[Slide] {
        let allowed = self.detours[usize::from(history)].allowed % 16;
        let onward = &self.onward[usize::from(gap)][usize::from(allowed)];
        &onward.slides[..onward.count.into()]
    }

    fn upgrade_tables(&mut self, newly_expanded: u64, control: &Control) -> Result<bool, Limit> {
        for (at, (size, groups)) in self.upgrades.iter().enumerate().rev() {
            let Some(tables) = TokenDatabase::shared(groups, newly_expanded, control)? else {
                continue;
            };
            let table = |wanted: &Group| {
                groups.iter().copied().zip(tables.iter().cloned()).find(|pair| pair.0 == *wanted)
            };
            for view in &mut self.views {
                view.set_groups(view.partition(*size).iter().filter_map(table).collect());
            }
            self.upgrades.drain(..=at);
            return Ok(true);
        }
        Ok(false)
    }

    /// The total of one view after a move; and the group that changes, with its new part.
    #[inline(always)]
    fn after(
        &self,
        view: usize,
        position: &Position<N, G>,
        r#move: &Move,
    ) -> (u16, Option<(usize, u8)>) {
        let (sum, tile) = (&position.sums[view], usize::from(r#move.tile) % N);
        match &self.views[view].tables[tile] {
            Some((table, group)) => {
                let part = table.distance(r#move.entries[view]);
                (sum.total + u16::from(part) - u16::from(sum.parts[*group]), Some((*group, part)))
            }
            None => {
                let distance = |cell: u8| u16::from(self.distances[tile][usize::from(cell)]);
                (sum.total + distance(position.gap) - distance(r#move.from), None)
            }
        }
    }
}

impl<const N: usize, const G: usize> Graph for TileGraph<N, G> {
    type Key = [u8; N];

    fn is_goal(&self, key: &[u8; N]) -> bool {
        *key == std::array::from_fn(|cell| cell as u8)
    }

    fn edges(&self, key: &[u8; N], mut visit: impl FnMut([u8; N], Cost)) {
        let gap = self.gap_of(key);
        for slide in self.slides(gap as u8, 0) {
            let mut next = *key;
            next.swap(gap, slide.from.into());
            visit(next, 1);
        }
    }

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    fn lower_bound(&self, key: &[u8; N]) -> Bound {
        match self.views.each_ref().map(|view| view.sum::<G>(key)) {
            [Some(one), Some(other)] => Bound::AtLeast(one.total.max(other.total).into()),
            _ => Bound::DeadEnd,
        }
    }

    fn estimate(&self, key: &[u8; N]) -> Option<Estimate> {
        if !self.views[0].has_tables() {
            return Some(self.plan.estimate(key, &self.distances));
        }
        let guesses = self.views.iter().map(|view| view.guess(key)).sum();
        Some(self.plan.estimate_by_tables(key, &self.distances, guesses))
    }

    fn refine(&mut self, expanded: u64, control: &Control) -> Result<bool, Limit> {
        let newly = expanded.saturating_sub(std::mem::replace(&mut self.expanded, expanded));
        let has_changed = self.upgrade_tables(newly, control)?;
        // A search of keys uses no detours, and that of positions has only its roots now.
        if expanded > PRICE_OF_DETOURS || (G > 0 && self.upgrades.is_empty()) {
            self.detours = &detours::LONG.0;
        }
        Ok(has_changed)
    }
}

impl<const N: usize, const G: usize> DepthFirst for TileGraph<N, G> {
    type Position = Position<N, G>;
    type Move = Move;

    fn position(&self, key: &[u8; N]) -> Position<N, G> {
        let sum =
            |view: &View<N>| view.sum(key).expect("the engine drops a root that is a dead end");
        let (sums, gap) = (self.views.each_ref().map(sum), self.gap_of(key) as u8);
        Position { tiles: *key, sums, gap, history: 0 }
    }

    fn key(&self, position: &Position<N, G>) -> [u8; N] {
        position.tiles
    }

    #[inline(always)]
    fn moves(&self, position: &Position<N, G>, mut visit: impl FnMut(Move, Cost)) {
        for &Slide { from, direction, labels } in self.slides(position.gap, position.history) {
            let tile = position.tiles[usize::from(from) % N];
            let mut entries = [TokenEntry::default(); 2];
            for view in 0..2 {
                if let Some((table, group)) = &self.views[view].tables[usize::from(tile) % N] {
                    entries[view] =
                        table.after(position.sums[view].entries[*group], labels[view].into());
                }
            }
            visit(Move { entries, tile, from, direction }, 1);
        }
    }

    #[inline(always)]
    fn bound_after(&self, position: &Position<N, G>, r#move: &Move) -> Cost {
        self.after(0, position, r#move).0.max(self.after(1, position, r#move).0).into()
    }

    #[inline(always)]
    fn apply(&self, position: &mut Position<N, G>, r#move: &Move) {
        for view in 0..2 {
            let (total, changed) = self.after(view, position, r#move);
            let sum = &mut position.sums[view];
            sum.total = total;
            if let (Some((group, part)), Some((table, _))) =
                (changed, &self.views[view].tables[usize::from(r#move.tile) % N])
            {
                (sum.entries[group], sum.parts[group]) = (r#move.entries[view], part);
                table.prefetch_moves(r#move.entries[view]);
            }
        }
        position.tiles[usize::from(position.gap) % N] = r#move.tile;
        position.tiles[usize::from(r#move.from) % N] = self.gap;
        position.gap = r#move.from;
        position.history =
            self.detours[usize::from(position.history)].next[usize::from(r#move.direction % 4)];
    }
}
