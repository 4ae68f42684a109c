//! Edges between numbered states, kept so that they can be followed backward.

use crate::engine::{Buffer, Control, Limit, NONE};

pub(super) struct Links<'a> {
    /// For each state, the last link that leads to it.
    last: Buffer<u32>,
    /// Where each link comes from, and the link before it that leads to the same state.
    links: Buffer<(u32, u32)>,
    control: &'a Control,
}

impl<'a> Links<'a> {
    pub(super) fn new(states: usize, control: &'a Control) -> Result<Self, Limit> {
        Ok(Self {
            last: Buffer::filled(states, NONE, control)?,
            links: Buffer::new(control),
            control,
        })
    }

    pub(super) fn add(&mut self, from: usize, to: usize) -> Result<(), Limit> {
        let before = std::mem::replace(&mut self.last[to], self.links.len() as u32);
        self.links.push((from as u32, before))
    }

    /// For each state, the fewest links on a way to one of `goals`; or [`NONE`], if it has no way.
    pub(super) fn steps_to(self, goals: &[u32]) -> Result<Buffer<u32>, Limit> {
        let mut steps = Buffer::filled(self.last.len(), NONE, self.control)?;
        let mut queue: Buffer<u32> = Buffer::new(self.control);
        for &goal in goals {
            steps[goal as usize] = 0;
            queue.push(goal)?;
        }
        let mut next = 0;
        while let Some(&to) = queue.get(next) {
            self.control.check_at(next)?;
            next += 1;
            let link = |at: u32| self.links.get(at as usize);
            let last = link(self.last[to as usize]);
            for &(from, _) in std::iter::successors(last, |&&(_, before)| link(before)) {
                if steps[from as usize] == NONE {
                    steps[from as usize] = steps[to as usize] + 1;
                    queue.push(from)?;
                }
            }
        }
        Ok(steps)
    }
}
