//! Plays a level. A [`Setup`] is all that never changes, and a [`Machine`] is one thread's board.

mod agenda;
mod board;
mod estimate;
mod matching;
mod meter;
mod movement;
mod packing;
mod program;
mod rewriting;
mod tuples;
mod turn;

use std::sync::Arc;

use puzzle_core::Limit;
use puzzle_core::tuned::Estimate;

use self::board::{Board, Snapshot};
use self::matching::Marks;
pub(crate) use self::meter::Meter;
use self::movement::Rigid;
pub(crate) use self::packing::Position;
use self::program::Program;
use self::tuples::Tuples;
pub(crate) use self::turn::Status;
use crate::Key;
use crate::game::Game;
use crate::parser::{Commands, ObjectId};

pub(crate) struct Setup {
    pub(crate) game: Arc<Game>,
    pub(crate) program: Program,
    /// Whether a rule can go back to a checkpoint, which is then a part of a position.
    has_checkpoints: bool,
    /// The layers on which something can have a movement.
    moving_layers: Vec<usize>,
    /// The board and the checkpoint when the first key is awaited.
    start: [Snapshot; 2],
    /// The words in which these may differ from the map.
    changed_by_opening: Vec<usize>,
    pub(crate) status: Status,
}

impl Setup {
    /// `objects` has the objects of each cell, down each column in turn. It fails if the ticks before the
    /// first key take more than `max_steps`.
    pub(crate) fn new(
        game: Arc<Game>,
        rows: usize,
        objects: &[Vec<ObjectId>],
        max_steps: u64,
    ) -> Result<Self, Limit> {
        let (script, book) = (&game.script, &game.rulebook);
        let program = Program::new(book, rows, objects);
        let players = &script.names[script.player].objects;
        let has_player = |layer| players.iter().any(|&object| book.planes.slot(object) == layer);
        let moving_layers = (0..book.planes.layers)
            .filter(|&layer| program.is_pushed[layer] || has_player(layer))
            .collect();
        let has_checkpoints =
            book.commands.has(Commands::CHECKPOINT) && book.commands.has(Commands::RESTART);
        let (start, changed_by_opening, status) = (Default::default(), Vec::new(), Status::Waiting);
        let mut setup = Self {
            game,
            program,
            has_checkpoints,
            moving_layers,
            start,
            changed_by_opening,
            status,
        };

        let mut machine = Machine::new(&setup, Meter::new(max_steps, None));
        setup.status = machine.open(&setup)?;
        machine.board.save(&mut machine.before);
        setup.changed_by_opening = machine.board.changed().collect();
        setup.start = [machine.before, machine.checkpoint];
        Ok(setup)
    }

    /// About how many bytes a machine holds.
    pub(crate) fn machine_bytes(&self) -> usize {
        let cells = self.program.cells() * self.game.rulebook.planes.layers * 5;
        cells + 8 * (self.program.watches + 2 * self.program.bits.len() + 6 * self.start[0].len())
    }
}

pub(crate) struct Machine {
    board: Board,
    /// The position whose moves are being played: its board and its checkpoint.
    parent: [Snapshot; 2],
    /// The same, earlier in a long chain of ticks.
    earlier: [Snapshot; 2],
    /// The board before the tick in hand.
    before: Snapshot,
    /// Where `restart` leads.
    checkpoint: Snapshot,
    /// The commands of this tick so far.
    commands: Commands,
    /// Where the key found players: the number of a word, and its cells.
    players: Vec<(usize, u64)>,
    /// Where the rule in hand matches.
    marks: Marks,
    positions: Vec<u32>,
    tuples: Tuples,
    rigid: Rigid,
    /// Room to pack a position.
    bytes: Vec<u8>,
    pub(crate) meter: Meter,
}

impl Machine {
    pub(crate) fn new(setup: &Setup, meter: Meter) -> Self {
        let (program, book) = (&setup.program, &setup.game.rulebook);
        let mut board = Board::new(program, &book.planes);
        setup.changed_by_opening.iter().for_each(|&place| board.note_change(place));
        let map = || program.bits[..book.planes.objects * program.words].to_vec();
        let rigid =
            Rigid::new(if book.has_rigid_rules { program.cells() } else { 0 }, book.planes.layers);
        let (commands, players, marks, positions, tuples, bytes) = Default::default();
        Self {
            board,
            parent: [map(), map()],
            earlier: [map(), map()],
            before: map(),
            checkpoint: map(),
            commands,
            players,
            marks,
            positions,
            tuples,
            rigid,
            bytes,
            meter,
        }
    }

    /// Where a key leads. After an error, the machine is in the middle of a tick, and of no more use.
    pub(crate) fn after(&mut self, setup: &Setup, key: Key) -> Result<Position, Limit> {
        self.return_to_parent(setup);
        self.board.save(&mut self.before);
        if setup.has_checkpoints {
            self.board.copy(&self.parent[1], &mut self.checkpoint);
        }
        match self.play(setup, key)? {
            Status::Endless => Ok(Position::of_start(Status::Endless)),
            status => Ok(self.pack(setup, status)),
        }
    }

    pub(crate) fn estimate(&mut self, setup: &Setup) -> Estimate {
        self.return_to_parent(setup);
        self.guess(setup)
    }

    /// The objects of each cell from the bottom up, down each column in turn.
    pub(crate) fn objects(&mut self, setup: &Setup) -> Vec<Vec<ObjectId>> {
        self.return_to_parent(setup);
        let planes = &setup.game.rulebook.planes;
        let objects = |cell| {
            let values = (0..planes.layers).map(|layer| self.board.value(layer, cell));
            values.filter(|&value| usize::from(value) < planes.objects).collect()
        };
        (0..setup.program.cells()).map(objects).collect()
    }

    fn return_to_parent(&mut self, setup: &Setup) {
        self.board.restore(&self.parent[0], &setup.game.rulebook.planes);
    }
}
