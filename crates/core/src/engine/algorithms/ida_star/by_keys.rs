//! IDA* on any graph.
//!
//! Most puzzles reach a state in a great many ways, so it keeps a transposition table (Reinefeld and
//! Marsland, 1994). That also lets it prove a board unsolvable. When the table has taken half of the
//! spare memory, new states are stored only for as long as they are on the stack.

use std::ops::Range;

use super::probe::{BATCH, Expand, Node, Probe, Threshold};
use crate::engine::cost::Cost;
use crate::engine::driver::{Statistics, Step, Stepped, Stop};
use crate::engine::limits::{Buffer, Control};
use crate::engine::options::Algorithm;
use crate::engine::space::{Children, NONE, Run, StateId, StateSpace};

pub(crate) struct IdaStar<'a> {
    probe: Probe<Position>,
    roots: Vec<(Position, Cost)>,
    table: Transpositions<'a>,
}

#[derive(Clone, Copy)]
struct Position {
    id: StateId,
    /// How many states were stored once it and its siblings were.
    stored: u32,
}

struct Transpositions<'a> {
    /// For each stored state, the least cost of a way to it, and the last iteration that came that way.
    visits: Buffer<(Cost, u64)>,
    iteration: u64,
    /// The table stops growing when no more than this many bytes are spare.
    least_spare: usize,
    /// Once it has, how many states stay.
    lasting: Option<usize>,
    has_overflowed: bool,
    children: Children,
    control: &'a Control,
}

impl<'a> IdaStar<'a> {
    pub(crate) fn new(space: &mut dyn StateSpace, control: &'a Control) -> Result<Self, Stop> {
        let mut children = Children::new(control);
        space.restart(false, &mut children)?;
        space.look_up(true, &mut children)?;
        let mut visits: Buffer<(Cost, u64)> = Buffer::new(control);
        for (&id, &g) in children.ids.iter().zip(children.costs()) {
            match visits.get_mut(id as usize) {
                Some((known, _)) => *known = g.min(*known),
                None => visits.push((g, 0))?,
            }
        }
        let (mut probe, mut roots) = (Probe::new(control), Vec::new());
        for (id, &(g, _)) in (0..).zip(visits.iter()) {
            if let Some(heuristic) = space.facts(id).bound.least() {
                probe.threshold.next = probe.threshold.next.min(g.saturating_add(heuristic));
                roots.push((Position { id, stored: visits.len() as u32 }, g));
            }
        }
        let table = Transpositions {
            visits,
            iteration: 0,
            least_spare: control.spare_bytes() / 2,
            lasting: None,
            has_overflowed: false,
            children,
            control,
        };
        Ok(Self { probe, roots, table })
    }

    /// Begins the next iteration, with the roots that are within its threshold.
    fn deepen(&mut self, lower_bound: Cost) -> Result<(), Stop> {
        if self.probe.threshold.next == Threshold::NO_NEXT {
            return Err(Stop::emptied(self.table.has_overflowed));
        }
        let (threshold, table) = (self.probe.threshold.next.max(lower_bound), &mut self.table);
        table.iteration += 1;
        let roots = self.roots.iter().copied();
        let within = roots.clone().filter(|&(root, g)| g <= threshold && table.visit(root.id, g));
        self.probe.start(within, threshold);
        let beyond = roots.map(|(_, g)| g).filter(|&g| g > threshold);
        self.probe.threshold.next = beyond.min().unwrap_or(Threshold::NO_NEXT);
        Ok(())
    }
}

impl Step for IdaStar<'_> {
    fn step(&mut self, space: &mut dyn StateSpace, statistics: &mut Statistics) -> Stepped {
        statistics.algorithm = Algorithm::IdaStar;
        if self.probe.is_over() {
            self.deepen(statistics.lower_bound)?;
        }
        if !statistics.prove(self.probe.threshold.now) {
            return Ok(None);
        }
        let (before, mut expander) = (self.probe.expanded, (&mut self.table, &mut *space));
        while !self.probe.is_over() && self.probe.expanded - before < BATCH as u64 / 4 {
            self.probe.advance(BATCH, &mut expander)?;
        }
        statistics.expanded += self.probe.expanded - before;
        let stack = self.probe.stack();
        let Some(goal) = stack.last().filter(|_| self.probe.has_goal) else { return Ok(None) };
        let ids = self.probe.way_back(stack.len() - 1).map(|place| stack[place].position.id);
        Ok(Some(space.path(&Vec::from_iter(ids), goal.g)?))
    }
}

impl Transpositions<'_> {
    /// Notes a way to a stored state. Returns whether the search must go on from there.
    fn visit(&mut self, id: StateId, g: Cost) -> bool {
        let (known, visit) = (&mut self.visits[id as usize], (g, self.iteration));
        let is_new = g <= known.0 && visit != *known;
        if is_new {
            *known = visit;
        }
        is_new
    }

    /// Pushes those children of the last expansion that are within the threshold. Their parents are at
    /// these places on the stack.
    fn push_children(
        &mut self,
        space: &mut dyn StateSpace,
        places: &[usize],
        stack: &mut Vec<Node<Position>>,
        threshold: &mut Threshold,
    ) -> Result<(), Stop> {
        space.look_up(false, &mut self.children)?;
        if !space.costs().allows_all(self.children.costs()) {
            return Err(Stop::wrong_cost(space.costs()));
        }
        let (mut useful, mut ways) = (Vec::new(), Vec::new());
        for (children, &parent) in self.children.by_parent().zip(places) {
            for child in children {
                let g = stack[parent].g.saturating_add(self.children.costs[child]);
                let known = self.visits.get(self.children.ids[child] as usize);
                if known.is_none_or(|&(least, _)| g <= least) {
                    useful.push(child as u32);
                    ways.push((parent as u32, g));
                }
            }
        }
        let (mut heuristics, mut runs, first) = (Vec::new(), Vec::new(), stack.len());
        for children in useful.chunks(64) {
            self.control.check()?;
            space.lower_bounds(children, &mut heuristics);
        }
        for ((child, (parent, g)), heuristic) in useful.into_iter().zip(ways).zip(heuristics) {
            match heuristic.map(|heuristic| g.saturating_add(heuristic)) {
                None => {}
                Some(Threshold::NO_NEXT) => self.has_overflowed = true,
                Some(f) if f > threshold.now => threshold.next = threshold.next.min(f),
                Some(_) => {
                    runs.push(Run { child, slot: runs.len() as u32, len: 1 });
                    stack.push(Node { position: Position { id: NONE, stored: 0 }, g, parent });
                }
            }
        }
        space.wait(&runs, runs.len())?;
        let stored = space.store_waiting(0..runs.len(), &mut self.children)?;
        self.visits.extend(stored - self.visits.len(), &(Cost::MAX, 0))?;
        for (child, node) in (0..).zip(stack.split_off(first)) {
            let id = self.children.ids[child];
            if self.visit(id, node.g) {
                stack.push(Node { position: Position { id, stored: stored as u32 }, ..node });
            }
        }
        Ok(())
    }
}

impl Expand<Position> for (&mut Transpositions<'_>, &mut (dyn StateSpace + '_)) {
    fn expand(
        &mut self,
        stack: &mut Vec<Node<Position>>,
        parents: Range<usize>,
        threshold: &mut Threshold,
    ) -> Result<bool, Stop> {
        let (table, space) = (&mut *self.0, &mut *self.1);
        if let Some((lasting, top)) = table.lasting.zip(stack.last()) {
            let count = lasting.max(top.position.stored as usize);
            space.truncate(count);
            table.visits.truncate(count);
        } else if table.control.spare_bytes() <= table.least_spare {
            table.lasting = Some(table.visits.len());
        }

        let id = |place: usize| stack[place].position.id;
        let is_cheapest = |&place: &usize| stack[place].g <= table.visits[id(place) as usize].0;
        let places = Vec::from_iter(parents.filter(is_cheapest));
        let (ids, mut done) = (Vec::from_iter(places.iter().map(|&place| id(place))), 0);
        while done < ids.len() {
            let expansion = space.expand(&ids[done..], &mut table.children)?;
            if expansion.has_goal {
                stack.truncate(places[done + expansion.count] + 1);
                return Ok(true);
            }
            table.push_children(space, &places[done..], stack, threshold)?;
            done += expansion.count;
        }
        Ok(false)
    }
}
