//! The rules of a game, laid out for the size of one level.

use std::ops::Range;

use puzzle_core::Direction;

use super::agenda::Event;
use crate::expansion::{self, CellRule, Condition, Effect, Plane, Planes, Rulebook};
use crate::parser::{Commands, ObjectId};

pub(crate) struct Program {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    /// The words in one plane.
    pub(super) words: usize,
    /// The planes of the level's map. After them are planes that never change, for [`Pattern::tests`].
    pub(super) bits: Vec<u64>,
    /// One for each of the rulebook's.
    pub(super) rules: Vec<Rule>,
    /// How many tests these have.
    pub(super) watches: usize,
    /// The layers to which some rule gives a movement.
    pub(super) is_pushed: Vec<bool>,
}

pub(super) struct Rule {
    /// The runs of cells in its brackets, in order. It has none if it can have no effect in this level.
    pub(super) patterns: Box<[Pattern]>,
    /// The pattern that is least likely to be found.
    pub(super) rarest: usize,
    pub(super) direction: Direction,
    pub(super) commands: Commands,
    pub(super) rigid_group: u8,
    pub(super) group: Range<usize>,
}

/// A run of cells. Its *position* is that of its top or left cell.
pub(super) struct Pattern {
    /// Clauses, of which all must hold, and the least likely is first. One of them keeps the run on the board.
    pub(super) tests: Box<[Test]>,
    /// One clause, which holds where the writes would change something. It is none where they always do,
    /// or where the rule has other effects.
    pub(super) has_effect: Option<Box<[Test]>>,
    pub(super) writes: Box<[Write]>,
    /// For a rigid rule, the layers that it steers in each cell, by that cell's offset.
    pub(super) steered: Box<[(usize, Box<[u8]>)]>,
    pub(super) length: usize,
    /// Whether an ellipsis joins it to the pattern before it.
    pub(super) follows_gap: bool,
}

/// Whether a cell is in a plane, or is not. A *clause* is some tests in a row, of which one must hold.
#[derive(Clone, Copy)]
pub(super) struct Test {
    /// The bit of the board that it reads at position 0.
    pub(super) bit: u32,
    /// Its place among all tests, and what could make it hold.
    pub(super) watch: u32,
    pub(super) event: Event,
    pub(super) is_negated: bool,
    pub(super) ends_clause: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Write {
    pub(super) offset: u32,
    pub(super) slot: u16,
    pub(super) effect: Effect,
}

impl Program {
    /// `objects` has the objects of each cell.
    pub(crate) fn new(book: &Rulebook, rows: usize, objects: &[Vec<ObjectId>]) -> Self {
        let (planes, cols, words) =
            (&book.planes, objects.len() / rows, objects.len().div_ceil(64));
        let mut bits = vec![0; planes.count() * words];
        let mut population = vec![0; planes.objects];
        for plane in (0..planes.layers).flat_map(|layer| [planes.empty(layer), planes.still(layer)])
        {
            bits[usize::from(plane) * words..][..words].fill(u64::MAX);
        }
        for (cell, objects) in objects.iter().enumerate() {
            for &object in objects {
                population[usize::from(object)] += 1;
                for plane in [object, planes.empty(planes.slot(object))] {
                    bits[usize::from(plane) * words + cell / 64] ^= 1 << (cell % 64);
                }
            }
        }
        let is_pushed = vec![false; planes.layers];
        let program = Self { rows, cols, words, bits, rules: Vec::new(), watches: 0, is_pushed };
        let mut builder = Builder { program, planes, population, fits: Vec::new() };
        let rules = book.rules.iter().map(|rule| builder.rule(rule)).collect();
        // A window on the last plane reads past its end.
        builder.program.bits.extend(vec![0; words + 1]);
        Self { rules, ..builder.program }
    }

    pub(crate) fn cells(&self) -> usize {
        self.rows * self.cols
    }

    /// How far apart the numbers of two neighbours are.
    #[inline]
    pub(super) fn stride(&self, direction: Direction) -> usize {
        if direction.is_vertical() { 1 } else { self.rows }
    }
}

struct Builder<'a> {
    program: Program,
    planes: &'a Planes,
    /// How many of each object the map has.
    population: Vec<usize>,
    /// For each of the planes that never change, the size of the run that fits at its positions.
    fits: Vec<(usize, usize)>,
}

impl Builder<'_> {
    fn rule(&mut self, rule: &expansion::Rule) -> Rule {
        let side = if rule.direction.is_vertical() { self.program.rows } else { self.program.cols };
        let runs = || rule.rows.iter().flatten();
        let has_effects = runs().flatten().any(|cell| !cell.effects.is_empty());
        let has_other_effects = rule.is_rigid || rule.commands != Commands::NONE;
        let (mut patterns, mut rarest) = (Vec::new(), (usize::MAX, 0));
        if (has_effects || has_other_effects) && runs().all(|run| run.len() <= side) {
            for (place, run) in rule.rows.iter().flat_map(|row| row.iter().enumerate()) {
                let conditions = run.iter().flat_map(|cell| &cell.conditions);
                let likelihood = conditions.map(|condition| self.likelihood(condition)).min();
                rarest = rarest.min((likelihood.unwrap_or(usize::MAX), patterns.len()));
                patterns.push(self.pattern(run, rule, place > 0, has_other_effects));
            }
        }
        Rule {
            patterns: patterns.into(),
            rarest: rarest.1,
            direction: rule.direction,
            commands: rule.commands,
            rigid_group: rule.rigid_group,
            group: rule.group.clone(),
        }
    }

    fn pattern(
        &mut self,
        run: &[CellRule],
        rule: &expansion::Rule,
        follows_gap: bool,
        has_other_effects: bool,
    ) -> Pattern {
        let (length, stride) = (run.len(), self.program.stride(rule.direction));
        let is_backward = matches!(rule.direction, Direction::Up | Direction::Left);
        let (mut conditions, mut writes, mut steered) = (Vec::new(), Vec::new(), Vec::new());
        let mut always_changes = has_other_effects;
        for (place, cell) in run.iter().enumerate() {
            let offset = stride * if is_backward { length - 1 - place } else { place };
            conditions.extend(cell.conditions.iter().map(|condition| (condition, offset)));
            for &effect in &cell.effects {
                let slot = self.planes.slot(effect.value);
                if let Some(layer) = slot.checked_sub(self.planes.layers) {
                    self.program.is_pushed[layer] |= effect.value != self.planes.still(layer);
                }
                always_changes |=
                    cell.conditions.iter().any(|condition| self.ensures_change(condition, effect));
                writes.push(Write { offset: offset as u32, slot: slot as u16, effect });
            }
            if rule.is_rigid && !cell.steered.is_empty() {
                steered.push((offset, cell.steered.as_slice().into()));
            }
        }

        conditions.sort_by_key(|(condition, _)| self.likelihood(condition));
        let mut tests = Vec::new();
        for (condition, offset) in conditions {
            let (planes, is_negated) = match condition {
                Condition::Is(plane) => (std::slice::from_ref(plane), false),
                Condition::IsNot(plane) => (std::slice::from_ref(plane), true),
                Condition::IsOneOf(planes) => (&**planes, false),
            };
            for (place, &plane) in planes.iter().enumerate() {
                tests.push(Test {
                    ends_clause: place + 1 == planes.len(),
                    ..self.test(plane, offset, is_negated)
                });
            }
        }
        tests.push(self.fit(if rule.direction.is_vertical() { (length, 1) } else { (1, length) }));
        let would_change = |&Write { offset, effect, .. }: &Write| {
            self.test(
                effect.only_from.unwrap_or(effect.value),
                offset as usize,
                effect.only_from.is_none(),
            )
        };
        let has_effect = (!always_changes).then(|| writes.iter().map(would_change).collect());
        Pattern {
            tests: tests.into(),
            has_effect,
            writes: writes.into(),
            steered: steered.into(),
            length,
            follows_gap,
        }
    }

    fn ensures_change(&self, condition: &Condition, Effect { value, only_from }: Effect) -> bool {
        match (condition, only_from) {
            (&Condition::Is(old), Some(from)) => old == from,
            (&Condition::Is(old), None) => {
                old != value && self.planes.slot(old) == self.planes.slot(value)
            }
            (&Condition::IsNot(other), None) => other == value,
            _ => false,
        }
    }

    /// A guess at how often a condition holds, or comes to hold. It changes only the speed.
    fn likelihood(&self, condition: &Condition) -> usize {
        let (planes, most) = (self.planes, 2 * self.program.cells());
        let of_plane = |&plane: &Plane| match planes.slot(plane).checked_sub(planes.layers) {
            Some(layer) if plane != planes.still(layer) => 1,
            _ => self.population.get(usize::from(plane)).map_or(most, |count| 2 * count),
        };
        match condition {
            Condition::Is(plane) => of_plane(plane),
            Condition::IsOneOf(objects) => {
                objects.iter().map(of_plane).sum::<usize>() + objects.len()
            }
            Condition::IsNot(object) if usize::from(*object) < planes.objects => {
                most - of_plane(object) + 2
            }
            Condition::IsNot(empty) => {
                planes.members(planes.slot(*empty)).iter().map(of_plane).sum::<usize>() + 2
            }
        }
    }

    fn test(&mut self, plane: Plane, offset: usize, is_negated: bool) -> Test {
        self.program.watches += 1;
        Test {
            bit: (usize::from(plane) * self.program.words * 64 + offset) as u32,
            watch: self.program.watches as u32 - 1,
            event: if is_negated { Event::loss(plane) } else { Event::gain(plane) },
            is_negated,
            ends_clause: true,
        }
    }

    /// The test that a run of so many rows and columns lies on the board.
    fn fit(&mut self, size: (usize, usize)) -> Test {
        let known = self.fits.iter().position(|&other| other == size);
        let plane = self.planes.count() + known.unwrap_or(self.fits.len());
        if known.is_none() {
            self.fits.push(size);
            let Program { rows, cols, words, ref mut bits, .. } = self.program;
            bits.resize((plane + 1) * words, 0);
            for cell in (0..=cols - size.1).flat_map(|col| col * rows..=col * rows + rows - size.0)
            {
                bits[plane * words + cell / 64] |= 1 << (cell % 64);
            }
        }
        self.test(plane as Plane, 0, false)
    }
}
