//! The parent of each stored state.
//!
//! In breadth-first order, the parents of neighbouring states are close together. So those of the older
//! states are packed, as one byte each.

use super::ranks::Ranks;
use crate::engine::limits::{Buffer, Control, Limit};
use crate::engine::space::{NONE, StateId};

const BLOCK: usize = 28;
/// The offset of a parent that does not fit.
const FAR: u8 = u8::MAX;

pub(super) struct Parents {
    /// The first parent of each block, and how much higher each of its parents is.
    blocks: Buffer<(StateId, [u8; BLOCK])>,
    /// The packed states whose offsets do not fit, in order, each with its parent.
    far: Buffer<(StateId, StateId)>,
    /// The parents of the states after the packed ones, and then filler.
    pub(super) recent: Buffer<StateId>,
}

impl Parents {
    pub(super) fn new(control: &Control) -> Self {
        Self {
            blocks: Buffer::new(control),
            far: Buffer::new(control),
            recent: Buffer::new(control),
        }
    }

    /// How many states are packed.
    #[inline(always)]
    pub(super) fn packed(&self) -> usize {
        self.blocks.len() * BLOCK
    }

    #[inline]
    pub(super) fn get(&self, id: StateId) -> StateId {
        let Some((first, offsets)) = self.blocks.get(id as usize / BLOCK) else {
            return self.recent[id as usize - self.packed()];
        };
        match offsets[id as usize % BLOCK] {
            FAR => self.far[self.far.partition_point(|&(state, _)| state < id)].1,
            offset => first.wrapping_add(offset.into()),
        }
    }

    /// Packs the whole blocks of the first so many states, and drops the filler.
    pub(super) fn pack(&mut self, states: usize) -> Result<(), Limit> {
        let recent = states - self.packed();
        for parents in self.recent[..recent].as_chunks::<BLOCK>().0 {
            let (first_id, mut offsets) = ((self.blocks.len() * BLOCK) as StateId, [FAR; BLOCK]);
            for ((id, &parent), offset) in (first_id..).zip(parents).zip(&mut offsets) {
                match u8::try_from(parent.wrapping_sub(parents[0])) {
                    Ok(near) if near != FAR => *offset = near,
                    _ => self.far.push_plain((id, parent))?,
                }
            }
            self.blocks.push_plain((parents[0], offsets))?;
        }
        self.recent.copy_within(recent - recent % BLOCK..recent, 0);
        self.recent.shrink(recent % BLOCK);
        Ok(())
    }

    /// Keeps only the states from `kept` on, and the ancestors of those from `open` on, out of `count`.
    /// It shows the old id of each to `keep`, in order.
    pub(super) fn thin(
        &mut self,
        [kept, open, count]: [usize; 3],
        keep: &mut dyn FnMut(usize),
        control: &Control,
    ) -> Result<(), Limit> {
        let mut words = Buffer::filled(Ranks::words(count), (0, 0), control)?;
        let mut staying = Ranks(&mut words);
        for id in (0..count).rev() {
            control.check_at(id)?;
            if (id >= open || staying.contains(id))
                && let parent = self.get(id as StateId)
                && parent != NONE
            {
                staying.insert(parent as usize);
            }
        }
        (kept..count).for_each(|id| staying.insert(id));
        staying.count();

        let mut thinned = Self::new(control);
        for (new_id, id) in staying.members().enumerate() {
            control.check_at(new_id)?;
            // A state that is no ancestor may get a wrong parent. No path leads through it.
            let parent = self.get(id as StateId);
            let parent = if parent == NONE { NONE } else { staying.rank(parent as usize) };
            thinned.recent.push_plain(parent)?;
            keep(id);
            if thinned.recent.len() >= 1 << 16 {
                thinned.pack(new_id + 1)?;
            }
        }
        *self = thinned;
        Ok(())
    }
}
