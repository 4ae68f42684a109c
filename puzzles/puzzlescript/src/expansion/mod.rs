//! Expands the written rules into plain ones, which test and set the slots of cells.

mod absences;
mod cells;
mod planes;
mod variants;

use std::ops::Range;

use puzzle_core::Direction;

use self::cells::Unfit;
pub(crate) use self::cells::{CellRule, Condition, Effect};
pub(crate) use self::planes::{Plane, Planes};
use self::variants::{Total, Variant, variants};
use crate::parser::{self, Commands, Fault, Names, Script};

const MAX_RIGID_GROUPS: u8 = 30;

/// The rules of a game, for any of its levels.
pub(crate) struct Rulebook {
    pub(crate) planes: Planes,
    pub(crate) rules: Vec<Rule>,
    /// The rules that run before the objects move, and the late ones.
    pub(crate) phases: [Vec<Block>; 2],
    /// The commands that any rule has.
    pub(crate) commands: Commands,
    pub(crate) has_rigid_rules: bool,
}

/// Whole groups of rules that follow each other.
pub(crate) struct Block {
    pub(crate) rules: Range<usize>,
    pub(crate) is_loop: bool,
}

pub(crate) struct Rule {
    pub(crate) direction: Direction,
    /// For each pair of brackets, its runs of cells between ellipses.
    pub(crate) rows: Vec<Vec<Vec<CellRule>>>,
    pub(crate) commands: Commands,
    pub(crate) is_rigid: bool,
    /// The rules that repeat together with it.
    pub(crate) group: Range<usize>,
    /// The number of its group among those with a rigid rule, from 1; or else 0.
    pub(crate) rigid_group: u8,
}

impl Rulebook {
    pub(crate) fn of(script: &mut Script) -> Result<Self, Fault> {
        let Script { names, rules: written, loops, .. } = script;
        let mut total = Total::default();
        for rule in written.iter_mut() {
            absences::simplify(rule, names).map_err(|message| Fault::new(rule.offset, message))?;
            total.add(rule, names)?;
        }

        let (rules, phases, commands, mut rigid_groups) = Default::default();
        let mut book =
            Self { planes: Planes::of(names), rules, phases, commands, has_rigid_rules: false };
        for is_late in [false, true] {
            let (mut first, mut last_loop) = (0, None);
            for group in written.chunk_by(|_, next| next.joins_group) {
                let own_loop = Some(loops.partition_point(|rules| rules.end <= first))
                    .filter(|&place| loops.get(place).is_some_and(|rules| rules.start <= first));
                first += group.len();
                let rules = book.add_group(group, is_late, names, &mut rigid_groups)?;
                let blocks = &mut book.phases[usize::from(is_late)];
                match blocks.last_mut() {
                    _ if rules.is_empty() => continue,
                    Some(block) if own_loop == last_loop => block.rules.end = rules.end,
                    _ => blocks.push(Block { rules, is_loop: own_loop.is_some() }),
                }
                last_loop = own_loop;
            }
        }
        book.has_rigid_rules = rigid_groups > 0;
        Ok(book)
    }

    /// Adds those rules of a group that are in one phase, and returns their places.
    fn add_group(
        &mut self,
        group: &[parser::Rule],
        is_late: bool,
        names: &Names,
        rigid_groups: &mut u8,
    ) -> Result<Range<usize>, Fault> {
        let first = self.rules.len();
        for written in group.iter().filter(|rule| rule.is_late == is_late) {
            self.add_rule(written, names)?;
        }
        let (places, rules) = (first..self.rules.len(), &mut self.rules[first..]);
        let is_rigid = rules.iter().any(|rule| rule.is_rigid);
        *rigid_groups += u8::from(is_rigid);
        if *rigid_groups > MAX_RIGID_GROUPS {
            let message =
                format!("a game has at most {MAX_RIGID_GROUPS} groups with a `rigid` rule");
            return Err(Fault::new(group[0].offset, message));
        }
        for rule in rules {
            (rule.group, rule.rigid_group) =
                (places.clone(), if is_rigid { *rigid_groups } else { 0 });
        }
        Ok(places)
    }

    fn add_rule(&mut self, written: &parser::Rule, names: &Names) -> Result<(), Fault> {
        let fault = |a, b, what: &str| {
            let [a, b] = [a, b].map(|name| &names[name].text);
            Fault::new(written.offset, format!("`{a}` and `{b}` are on one layer, so {what}"))
        };
        let (first, mut overlap) = (self.rules.len(), None);
        for variant in variants(written, names)? {
            match self.rows_of(&variant, written.is_late, names) {
                Ok(rows) => self.rules.push(Rule {
                    direction: variant.direction,
                    rows,
                    commands: written.commands,
                    is_rigid: written.is_rigid,
                    group: 0..0,
                    rigid_group: 0,
                }),
                Err(Unfit::Contradiction) => {}
                Err(Unfit::Overlap(a, b)) => overlap = Some((a, b)),
                Err(Unfit::Collision(a, b)) => {
                    return Err(fault(a, b, "this rule cannot put both in one cell"));
                }
            }
        }
        self.commands = self.commands.with(written.commands);
        match overlap.filter(|_| self.rules.len() == first) {
            Some((a, b)) => Err(fault(a, b, "this rule can never find both in one cell")),
            None => Ok(()),
        }
    }

    fn rows_of(
        &self,
        variant: &Variant,
        is_late: bool,
        names: &Names,
    ) -> Result<Vec<Vec<Vec<CellRule>>>, Unfit> {
        let mut rows = Vec::new();
        for (row, cells) in variant.left.iter().enumerate() {
            let mut runs: Vec<Vec<CellRule>> = Vec::new();
            for (place, left) in cells.iter().enumerate().filter(|(_, cell)| !cell.is_ellipsis) {
                let right = variant.right.get(row).map(|cells| &cells[place]);
                let mut cell = CellRule::new(left, right, is_late, names, &self.planes)?;
                // With several brackets, an earlier one may have changed the cell since it matched.
                if variant.left.len() == 1 {
                    cell.drop_idle_effects();
                }
                match runs.last_mut() {
                    Some(run) if !cells[place - 1].is_ellipsis => run.push(cell),
                    _ => runs.push(vec![cell]),
                }
            }
            rows.push(runs);
        }
        Ok(rows)
    }
}
