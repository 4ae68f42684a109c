//! The features of a position, by which FESS sorts positions into cells and picks its moves.

use super::rank;

/// Which features an attempt cares for most.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Focus {
    /// The packing order.
    Order,
    /// A floor on which nothing is in the way.
    ClearFloor,
    /// Few box moves.
    FewMoves,
}

/// In each of the numbers, less is better.
#[derive(Clone, Copy)]
pub(super) struct Features {
    /// The stages of the packing order that are left.
    pub(super) stages: usize,
    /// The boxes that later stages would shut in.
    pub(super) out_of_plan: usize,
    /// The parts into which the boxes cut the floor.
    pub(super) connectivity: usize,
    /// The boxes that stand in a doorway or a corridor.
    pub(super) doors: usize,
    /// The pairs of boxes of which one blocks the other.
    pub(super) hotspots: usize,
    /// The least box moves of a solution by way of this position, and the part of them that is left.
    pub(super) total: usize,
    pub(super) left: usize,
    /// Whether the move to this position let the player into a corral.
    pub(super) opens_corral: bool,
}

/// Says whether it recommends a move from the first position to the second.
type Advisor = fn(&Features, &Features) -> bool;

const ADVISORS: [Advisor; 7] = [
    |now, next| next.stages < now.stages,
    |now, next| next.connectivity < now.connectivity,
    |now, next| next.connectivity <= now.connectivity && next.doors < now.doors,
    |now, next| next.connectivity <= now.connectivity && next.out_of_plan < now.out_of_plan,
    |now, next| next.connectivity <= now.connectivity && next.hotspots < now.hotspots,
    |_, next| next.opens_corral,
    |now, next| {
        next.connectivity <= now.connectivity && next.left < now.left && next.total == now.total
    },
];

impl Focus {
    /// Each picks one move, which then weighs nothing.
    pub(super) fn advisors(self) -> &'static [Advisor] {
        if self == Self::FewMoves { &ADVISORS } else { &ADVISORS[..6] }
    }
}

impl Features {
    pub(super) fn cell(&self, focus: Focus) -> u64 {
        let total = if focus == Focus::FewMoves { self.total } else { 0 };
        let [doors, hotspots] =
            if focus == Focus::ClearFloor { [self.doors, self.hotspots] } else { [0, 0] };
        rank([
            (self.stages, 10),
            (total, 14),
            (self.connectivity, 8),
            (self.out_of_plan, 8),
            (doors, 8),
            (hotspots, 8),
        ])
    }

    /// Of two moves, the one to the position of lower rank is tried first.
    pub(super) fn rank(&self, focus: Focus) -> u64 {
        let (stages, out_of_plan, connectivity) =
            ((self.stages, 9), (self.out_of_plan, 6), (self.connectivity, 6));
        let (doors, hotspots, total, left) =
            ((self.doors, 6), (self.hotspots, 8), (self.total, 14), (self.left, 14));
        rank(match focus {
            Focus::Order => [stages, out_of_plan, connectivity, doors, hotspots, total, left],
            Focus::ClearFloor => [stages, connectivity, out_of_plan, hotspots, doors, total, left],
            Focus::FewMoves => [stages, total, connectivity, out_of_plan, doors, hotspots, left],
        })
    }
}
