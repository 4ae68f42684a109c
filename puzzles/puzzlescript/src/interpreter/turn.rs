//! What a key does: one tick, and those that `again` adds.

use puzzle_core::Limit;
use puzzle_core::bits::ones;

use super::{Machine, Setup, movement};
use crate::Key;
use crate::expansion::Plane;
use crate::parser::{Commands, Kind, NameId, Quantifier, WinCondition};

/// A chain of ticks is watched for a cycle once it is this long.
const SHORT_CHAIN: u64 = 32;

/// How a move ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    /// The game waits for the next key.
    Waiting,
    Won,
    /// Its ticks go round in a cycle.
    Endless,
}

/// What a tick has come to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tick {
    has_win_command: bool,
    /// Whether the win conditions are tested.
    counts: bool,
    goes_again: bool,
}

impl Machine {
    /// Goes from the level's map to its start. A win in the first tick is ignored.
    pub(crate) fn open(&mut self, setup: &Setup) -> Result<Status, Limit> {
        if !setup.game.script.prelude.runs_rules_on_level_start {
            return Ok(Status::Waiting);
        }
        let goes_again = self.tick(setup, None, false)?.goes_again;
        self.finish(setup, Tick { goes_again, ..Tick::default() })
    }

    /// Plays a key on a board that is as in `before`.
    #[inline]
    pub(super) fn play(&mut self, setup: &Setup, key: Key) -> Result<Status, Limit> {
        self.meter.start_move();
        let tick = self.tick(setup, Some(key), false)?;
        self.finish(setup, tick)
    }

    /// Runs the ticks that follow one. It finds a cycle by Brent's algorithm.
    fn finish(&mut self, setup: &Setup, mut tick: Tick) -> Result<Status, Limit> {
        for count in 1_u64.. {
            if tick.has_win_command || (tick.counts && self.is_won(setup)) {
                return Ok(Status::Won);
            } else if !tick.goes_again {
                break;
            }
            let Self { board, checkpoint, earlier: [earlier, earlier_checkpoint], .. } = self;
            if count > SHORT_CHAIN
                && board.are_equal(board.bits(), earlier)
                && board.are_equal(checkpoint, earlier_checkpoint)
            {
                return Ok(Status::Endless);
            } else if count >= SHORT_CHAIN && count.is_power_of_two() {
                board.save(earlier);
                board.copy(checkpoint, earlier_checkpoint);
            }
            tick = self.tick(setup, None, false)?;
        }
        Ok(Status::Waiting)
    }

    /// Runs the rules once, and obeys their commands.
    fn tick(
        &mut self,
        setup: &Setup,
        key: Option<Key>,
        is_restarting: bool,
    ) -> Result<Tick, Limit> {
        let (game, program) = (&*setup.game, &setup.program);
        let (book, prelude) = (&game.rulebook, &game.script.prelude);
        if key.is_none() {
            self.meter.spend(self.board.changed().count() / 8 + 1)?;
            self.board.save(&mut self.before);
        }
        loop {
            self.commands = Commands::NONE;
            self.players.clear();
            if let Some(key) = key {
                self.press(setup, key);
            }
            self.run_phase(program, &book.phases[0])?;
            if self.move_objects(setup) {
                break;
            }
            self.board.restore(&self.before, &book.planes);
        }
        self.rigid.lift_bans();
        if !self.commands.has(Commands::CANCEL) {
            self.run_phase(program, &book.phases[1])?;
        }

        let commands = self.commands;
        if commands.has(Commands::CANCEL)
            || (prelude.requires_player_movement && self.has_stayed(setup))
        {
            self.board.restore(&self.before, &book.planes);
            return Ok(Tick::default());
        } else if commands.has(Commands::RESTART) && !is_restarting {
            self.board.restore(&self.checkpoint, &book.planes);
            let goes_again =
                prelude.runs_rules_on_level_start && self.tick(setup, None, true)?.goes_again;
            return Ok(Tick { has_win_command: false, counts: true, goes_again });
        } else if commands.has(Commands::CHECKPOINT) && setup.has_checkpoints {
            self.board.save(&mut self.checkpoint);
        }
        let has_changed = || !self.board.are_equal(self.board.bits(), &self.before);
        Ok(Tick {
            has_win_command: commands.has(Commands::WIN),
            counts: key.is_some() || has_changed(),
            goes_again: commands.has(Commands::AGAIN) && has_changed(),
        })
    }

    /// Gives each player the movement of a key.
    fn press(&mut self, setup: &Setup, key: Key) {
        let (script, planes) = (&setup.game.script, &setup.game.rulebook.planes);
        for word in 0..setup.program.words {
            let players = self.cells_with(setup, script.player, word);
            if players == 0 {
                continue;
            }
            self.players.push((word, players));
            for &object in &script.names[script.player].objects {
                let layer = planes.slot(object);
                for bit in ones(players & self.board.word(object, word)) {
                    self.board.set(
                        planes.movement_slot(layer),
                        word * 64 + bit,
                        planes.moving(layer, key),
                    );
                }
            }
        }
    }

    /// Returns whether the tick can go on, as it can unless a rigid group has just been banned.
    fn move_objects(&mut self, setup: &Setup) -> bool {
        let (program, planes, mut is_blocked) =
            (&setup.program, &setup.game.rulebook.planes, false);
        for &layer in &setup.moving_layers {
            is_blocked |= movement::resolve(layer, program, planes, &mut self.board);
        }
        let has_new_ban = self.rigid.ban_blocked(planes, &self.board);
        for &layer in setup.moving_layers.iter().filter(|_| is_blocked) {
            movement::stop(layer, program, planes, &mut self.board);
        }
        !has_new_ban
    }

    /// Whether there were players, and each cell that had one still has a part of one.
    fn has_stayed(&self, setup: &Setup) -> bool {
        let script = &setup.game.script;
        let parts = &script.names[script.player].objects;
        !self.players.is_empty()
            && self
                .players
                .iter()
                .all(|&(word, cells)| cells & !self.cells_with_any(parts, word) == 0)
    }

    fn is_won(&self, setup: &Setup) -> bool {
        let conditions = &setup.game.script.win_conditions;
        let holds = |condition: &WinCondition| {
            let has_witness =
                (0..setup.program.words).any(|word| self.witnesses(setup, condition, word) != 0);
            has_witness == (condition.quantifier == Quantifier::Some)
        };
        !conditions.is_empty() && conditions.iter().all(holds)
    }

    /// Of 64 cells, those that make a `some` true, or another condition false.
    #[inline]
    pub(super) fn witnesses(&self, setup: &Setup, condition: &WinCondition, word: usize) -> u64 {
        let places = condition.on.map_or(u64::MAX, |name| self.cells_with(setup, name, word));
        let places = if condition.quantifier == Quantifier::All { !places } else { places };
        self.cells_with(setup, condition.subject, word) & places
    }

    /// Of 64 cells, those that hold what a name stands for.
    #[inline]
    pub(super) fn cells_with(&self, setup: &Setup, name: NameId, word: usize) -> u64 {
        let name = &setup.game.script.names[name];
        match name.kind {
            Kind::Aggregate => name
                .objects
                .iter()
                .fold(u64::MAX, |all, &object| all & self.board.word(object, word)),
            _ => self.cells_with_any(&name.objects, word),
        }
    }

    #[inline]
    fn cells_with_any(&self, objects: &[Plane], word: usize) -> u64 {
        objects.iter().fold(0, |any, &object| any | self.board.word(object, word))
    }
}
