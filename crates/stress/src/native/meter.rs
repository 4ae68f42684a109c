//! The CPU time and the memory of a running process, with those that it has started.
//!
//! The system is asked every few milliseconds, so a figure may be a little low, but is never high. A
//! figure that is taken when a process ends would not do: on Linux it includes the memory of its parent.

use std::collections::HashMap;
use std::time::Duration;

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::{End, Limits, Run};

/// How often all processes are listed, to find the new members of the family.
const CENSUS: Duration = Duration::from_millis(60);
/// A solution that uses no CPU time for this long is waiting for something that will not come.
const IDLE: Duration = Duration::from_secs(10);
/// However busy the machine, a solution gets at least one part in so many of a core.
const LEAST_SHARE: u32 = 20;

pub(crate) struct Meter<'a> {
    system: &'a mut System,
    family: Family,
    last_census: Duration,
    last_busy: Duration,
}

/// A process and those that it has started.
#[derive(Default)]
struct Family(HashMap<Pid, Member>);

#[derive(Default)]
struct Member {
    /// When it started, in seconds, once it has been seen. The system reuses ids, and this tells their
    /// owners apart.
    started: Option<u64>,
    /// The milliseconds of CPU time that it was last seen to have used.
    used: u64,
}

impl Family {
    /// Adds a process if its parent is a member. On Windows an orphan keeps its parent's id, which may
    /// since have gone to a member; but then it is older than that member.
    fn adopt(&mut self, pid: Pid, parent: Pid, started: u64) {
        let parent_started = self.0.get(&parent).and_then(|parent| parent.started);
        if parent_started.is_some_and(|parent_started| parent_started <= started) {
            self.0.entry(pid).or_insert(Member { started: Some(started), used: 0 });
        }
    }
}

impl<'a> Meter<'a> {
    pub(crate) fn new(system: &'a mut System) -> Self {
        let (last_census, last_busy) = (Duration::ZERO, Duration::ZERO);
        Self { system, family: Family::default(), last_census, last_busy }
    }

    /// Updates the figures of a run that began `now` ago, and says if it has passed a limit.
    pub(crate) fn look(
        &mut self,
        head: u32,
        now: Duration,
        limits: Limits,
        run: &mut Run,
    ) -> Option<End> {
        self.family.0.entry(Pid::from_u32(head)).or_default();
        if now > self.last_census + CENSUS {
            self.last_census = now;
            self.census();
        }
        let pids = Vec::from_iter(self.family.0.keys().copied());
        let figures = ProcessRefreshKind::nothing().without_tasks().with_cpu().with_memory();
        self.system.refresh_processes_specifics(ProcessesToUpdate::Some(&pids), true, figures);
        let mut memory = 0;
        for (&pid, member) in &mut self.family.0 {
            if let Some(process) = self.system.process(pid)
                && *member.started.get_or_insert(process.start_time()) == process.start_time()
            {
                member.used = process.accumulated_cpu_time().max(member.used);
                memory += process.memory();
            }
        }
        let time = Duration::from_millis(self.family.0.values().map(|member| member.used).sum());
        if run.time.replace(time) != Some(time) {
            self.last_busy = now;
        }
        run.memory = run.memory.max(Some(memory).filter(|&bytes| bytes > 0));

        let is_stuck =
            now > self.last_busy + IDLE || now.saturating_sub(IDLE) / LEAST_SHARE > limits.time;
        if limits.memory.is_some_and(|most| memory > most) {
            Some(End::OutOfMemory)
        } else {
            (limits.is_cpu_time && (time > limits.time || is_stuck)).then_some(End::OutOfTime)
        }
    }

    /// Adds the children of the family to it. Theirs follow at the next census.
    fn census(&mut self) {
        let nothing = ProcessRefreshKind::nothing().without_tasks();
        self.system.refresh_processes_specifics(ProcessesToUpdate::All, true, nothing);
        for (&pid, process) in self.system.processes() {
            if let Some(parent) = process.parent() {
                self.family.adopt(pid, parent, process.start_time());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_process_that_is_older_than_its_parent_is_a_stranger() {
        let [head, child, stranger] = [1, 2, 3].map(Pid::from_u32);
        let mut family = Family([(head, Member { started: Some(100), used: 0 })].into());
        family.adopt(child, head, 100);
        family.adopt(stranger, head, 99);
        assert!(family.0.contains_key(&child) && !family.0.contains_key(&stranger));
    }
}
