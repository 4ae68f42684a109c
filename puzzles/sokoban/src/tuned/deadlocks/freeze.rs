//! Boxes that hold each other in place for good.

use crate::tuned::board::{Bits, Map, Way};

/// Those of `boxes` that cannot move at all while the others stand.
#[inline(always)]
fn stuck<const W: usize>(map: &Map<W>, way: Way, boxes: Bits<W>) -> Bits<W> {
    let free = map.floor - boxes;
    let [up, right, down, left] = map.all_movable(way, free, free);
    boxes - (up | right | down | left)
}

/// The boxes that can never move: lift off every box that could, until none is left that can.
pub(crate) fn frozen<const W: usize>(map: &Map<W>, way: Way, mut boxes: Bits<W>) -> Bits<W> {
    loop {
        let fewer = stuck(map, way, boxes);
        if fewer == boxes {
            return boxes;
        }
        boxes = fewer;
    }
}

/// Whether one of the [`frozen`] boxes is off its target.
#[inline(never)]
pub(crate) fn is_frozen<const W: usize>(map: &Map<W>, way: Way, mut boxes: Bits<W>) -> bool {
    while !(boxes - map.targets(way)).is_empty() {
        let fewer = stuck(map, way, boxes);
        if fewer == boxes {
            return true;
        }
        boxes = fewer;
    }
    false
}

/// For each direction, squares on which a box that arrives that way can move on. Such a move freezes
/// nothing.
#[inline(never)]
pub(super) fn loose_arrivals<const W: usize>(
    map: &Map<W>,
    way: Way,
    boxes: Bits<W>,
) -> [Bits<W>; 4] {
    let free = map.floor - boxes;
    let [up, right, down, left] = map.all_movable(way, free, free);
    // The square that the box has left is free too.
    let onward = map.all_movable(way, free, if way == Way::Push { map.floor } else { free });
    let (upright, across) = (up | down, left | right);
    [onward[0] | across, onward[1] | upright, onward[2] | across, onward[3] | upright]
}
