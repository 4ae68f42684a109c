//! Applies rules: one, a group, and all of a phase.

use std::ops::Range;

use puzzle_core::Limit;

use super::Machine;
use super::board::Board;
use super::movement::Rigid;
use super::program::{Pattern, Program, Rule};
use super::tuples::{Found, Row};
use crate::expansion::Block;
use crate::parser::Commands;

/// PuzzleScript repeats a group so often at most, and the loops of a phase so often in all.
const MAX_ROUNDS: usize = 200;

impl Machine {
    pub(super) fn run_phase(&mut self, program: &Program, blocks: &[Block]) -> Result<(), Limit> {
        // As in PuzzleScript, a change before a loop counts as one in its first round.
        let (mut has_changed, mut rounds) = (false, 0);
        for block in blocks {
            has_changed |= self.run_groups(program, block.rules.clone())?;
            while block.is_loop && has_changed {
                rounds += 1;
                if rounds > MAX_ROUNDS {
                    return Ok(());
                }
                has_changed = self.run_groups(program, block.rules.clone())?;
            }
        }
        Ok(())
    }

    /// Repeats each group in turn, until it changes nothing. Returns whether any has changed something.
    fn run_groups(&mut self, program: &Program, rules: Range<usize>) -> Result<bool, Limit> {
        let (mut next, mut has_changed) = (rules.start, false);
        while let Some(first) = self.board.agenda.first_awake(next..rules.end) {
            let group = program.rules[first].group.clone();
            next = group.end;
            if self.rigid.bans(program.rules[first].rigid_group) {
                continue;
            }
            let (mut awake, mut rounds, mut is_round_changed) = (Some(first), 1, false);
            while let Some(rule) = awake {
                self.meter.spend(program.words)?;
                if self.marks.find(program, rule, &mut self.board) {
                    is_round_changed |= self.apply(program, &program.rules[rule])?;
                    has_changed |= is_round_changed;
                }
                awake = self.board.agenda.first_awake(rule + 1..group.end);
                if awake.is_none() && std::mem::take(&mut is_round_changed) && rounds < MAX_ROUNDS {
                    (awake, rounds) = (self.board.agenda.first_awake(group.clone()), rounds + 1);
                }
            }
        }
        Ok(has_changed)
    }

    /// Applies a rule at each match that has been found, and still holds when its turn comes. Returns
    /// whether that changed something.
    fn apply(&mut self, program: &Program, rule: &Rule) -> Result<bool, Limit> {
        let [pattern] = &*rule.patterns else { return self.apply_to_tuples(program, rule) };
        self.queue(rule.commands);
        let Self { board, marks, positions, rigid, meter, .. } = self;
        let (is_one_cell, mut has_changed) = (pattern.length == 1, false);
        positions.clear();
        marks.list(0, !is_one_cell && !rule.direction.is_vertical(), program, positions);
        meter.spend(positions.len())?;
        for &position in &*positions {
            if !has_changed || is_one_cell || pattern.matches_at(board, position) {
                has_changed |= pattern.write(position, rule, board, rigid);
            }
        }
        Ok(has_changed)
    }

    /// The same for a rule with several patterns.
    fn apply_to_tuples(&mut self, program: &Program, rule: &Rule) -> Result<bool, Limit> {
        if !self.tuples.begin(&Found { program, rule, marks: &self.marks }) {
            return Ok(false);
        }
        self.queue(rule.commands);
        if rule
            .patterns
            .iter()
            .all(|pattern| pattern.writes.is_empty() && pattern.steered.is_empty())
        {
            return Ok(false);
        }
        let Self { board, marks, tuples, rigid, meter, .. } = self;
        let (found, mut has_changed) = (Found { program, rule, marks }, false);
        loop {
            meter.spend(rule.patterns.len())?;
            let is_lost = |row: &Row| {
                !row.patterns
                    .clone()
                    .all(|place| rule.patterns[place].matches_at(board, tuples.positions[place]))
            };
            let lost = if has_changed { tuples.rows.iter().rposition(is_lost) } else { None };
            if lost.is_none() {
                for (pattern, &position) in rule.patterns.iter().zip(&tuples.positions) {
                    has_changed |= pattern.write(position, rule, board, rigid);
                }
            }
            // Nothing changes while a lost match is in hand, so the rows before it need not run through theirs.
            if !tuples.advance(lost.unwrap_or(0), &found) {
                return Ok(has_changed);
            }
        }
    }

    /// `cancel` outranks `restart`, and either drops the commands of all other rules.
    #[inline]
    fn queue(&mut self, commands: Commands) {
        let overriding = Commands::CANCEL.with(Commands::RESTART);
        if !self.commands.has(overriding) {
            self.commands =
                if commands.has(overriding) { commands } else { self.commands.with(commands) };
        } else if commands.has(Commands::CANCEL) {
            self.commands = commands;
        }
    }
}

impl Pattern {
    /// Returns whether it changed something.
    #[inline(always)]
    fn write(&self, position: u32, rule: &Rule, board: &mut Board, rigid: &mut Rigid) -> bool {
        let mut has_changed = false;
        for write in &self.writes {
            let (slot, cell) = (usize::from(write.slot), (position + write.offset) as usize);
            if write.effect.only_from.is_none_or(|old| board.value(slot, cell) == old) {
                has_changed |= board.set(slot, cell, write.effect.value);
            }
        }
        for (offset, layers) in &self.steered {
            has_changed |= rigid.mark(position as usize + offset, layers, rule.rigid_group);
        }
        has_changed
    }
}
