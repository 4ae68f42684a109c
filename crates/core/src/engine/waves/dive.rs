//! The first layer of A*, as waves.
//!
//! Call each row and column gained toward the goal a unit of *progress*. If no move gains it for less
//! than some *price*, the price of all that is missing is an admissible heuristic. A solution meets it
//! only if each of its moves pays just that price. With those moves alone, and all of them free, a
//! search goes straight for the goal. On an open board it often gets there, and visits few tiles.

use puzzle_grid::Cell;
use puzzle_grid::tiling::Tiling;

use super::table::{Place, WaveMove, Waves};
use crate::engine::cost::Cost;

pub(super) struct Dive<'a> {
    pub(super) waves: Waves<'a>,
    /// The tiles between the root and the goal.
    pub(super) tiling: Tiling,
    /// No solution costs less, and each one of these waves costs so much.
    pub(super) cost: Cost,
}

impl<'a> Dive<'a> {
    /// The dive toward the first goal, if that has a heuristic.
    pub(super) fn of(waves: &Waves<'a>, root: Place) -> Option<Self> {
        let &(target, _) = waves.goals.first().filter(|_| waves.deadline.is_none())?;
        let offset_to = |cell: Cell| {
            (cell.row() as i32 - root.cell.row() as i32, cell.col() as i32 - root.cell.col() as i32)
        };
        let way = offset_to(target);
        let progress = |(down, right)| i64::from(down * way.0.signum() + right * way.1.signum());
        let is_ahead =
            |r#move: &&WaveMove<'_>| r#move.from == r#move.to && progress(r#move.offset) > 0;
        let ahead = waves.moves.iter().filter(is_ahead);
        let prices = ahead.map(|r#move| r#move.cost as i64 / progress(r#move.offset));
        let price = prices.min().filter(|&price| price > 0)?;

        let extra = |r#move: &WaveMove<'_>| r#move.cost as i64 - price * progress(r#move.offset);
        let extras = least_extras(waves, root, &extra)?;

        let goals = waves.goal_places(extras.len()).filter_map(|goal| {
            let extra = (*extras.get(usize::from(goal.plane))?)?;
            Some((price * progress(offset_to(goal.cell)) + extra, goal))
        });
        let (cost, Place { cell: nearest, .. }) =
            goals.clone().min().filter(|&(cost, ..)| cost > 0)?;
        let is_straight = |r#move: &&WaveMove<'_>| {
            let [from, to] = [r#move.from, r#move.to].map(|plane| extras[usize::from(plane)]);
            from.is_some_and(|before| to == Some(before + extra(r#move)))
        };
        let moves = waves.moves.iter().filter(is_straight).map(|r#move| r#move.clone().cost(0));
        let mut straight = Waves::on(waves.floor).moves(moves);
        for (_, Place { cell, plane }) in goals.filter(|&(least, ..)| least == cost) {
            straight = straight.goal_in(plane, cell);
        }
        let is_on_board = waves.tiling().locate(nearest).is_some();
        is_on_board.then(|| Self {
            waves: straight,
            tiling: Tiling::between(root.cell, nearest),
            cost: cost as Cost,
        })
    }
}

/// A change of plane may cost more or less than its progress. For each plane, this is the least that the
/// moves to it cost `extra` (Bellman-Ford); unless a cycle makes that endless.
fn least_extras(
    waves: &Waves<'_>,
    root: Place,
    extra: &dyn Fn(&WaveMove<'_>) -> i64,
) -> Option<Vec<Option<i64>>> {
    let mut extras: Vec<Option<i64>> = vec![None; waves.planes(&[root])];
    extras[usize::from(root.plane)] = Some(0);
    for _ in 0..=extras.len() {
        let mut is_settled = true;
        for r#move in &waves.moves {
            let Some(before) = extras[usize::from(r#move.from)] else { continue };
            let (known, sum) = (&mut extras[usize::from(r#move.to)], before + extra(r#move));
            if known.is_none_or(|known| sum < known) {
                (*known, is_settled) = (Some(sum), false);
            }
        }
        if is_settled {
            return Some(extras);
        }
    }
    None
}
