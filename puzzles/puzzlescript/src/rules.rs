//! One level, as a puzzle.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

use puzzle_core::explore::Positions;
use puzzle_core::scene::Scene;
use puzzle_core::tuned::{Search, Searched};
use puzzle_core::{Control, Conventions, Cost, Costs, Limit, Puzzle, SpecError};

use crate::interpreter::{Machine, Meter, Position, Setup, Status};
use crate::scene::Painter;
use crate::search::{self, Level};
use crate::{Key, Spec};

/// The steps that a move may take where there are no limits to stop it: about a second's worth.
const PATIENCE: u64 = 1 << 26;

/// A level of a PuzzleScript game.
pub struct PuzzleScript {
    pub(crate) setup: Setup,
    /// It grows, so that each move that a search has finished can be played.
    pub(crate) patience: AtomicU64,
    machines: Machines,
    painter: Painter,
}

/// The objects in each cell when a key is awaited, and whether the level is won.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(crate) position: Position,
    /// A key that changes nothing is still a move. It flips this, since else it would be ignored.
    is_odd: bool,
}

impl From<Position> for State {
    fn from(position: Position) -> Self {
        Self { position, is_odd: false }
    }
}

impl Puzzle for PuzzleScript {
    type Spec = Spec;
    type State = State;
    type Move = Key;

    fn new(spec: Spec) -> Result<Self, SpecError> {
        let (game, map) = spec.read()?;
        let (painter, objects) = (Painter::new(&game.script), game.objects_on(&map));
        let setup = Setup::new(game, map.rows.len(), &objects, PATIENCE).map_err(|_| {
            SpecError::new("the rules that run at the start of this level do not come to an end")
        })?;
        Ok(Self { setup, patience: PATIENCE.into(), machines: Machines::default(), painter })
    }

    fn start(&self) -> State {
        Position::of_start(self.setup.status).into()
    }

    fn is_goal(&self, state: &State) -> bool {
        state.position.status() == Status::Won
    }

    fn moves(&self, state: &State, mut visit: impl FnMut(Key, State, Cost)) {
        for &key in self.keys(&state.position) {
            if let Ok(Some(next)) = self.after(state, key) {
                visit(key, next, 1);
            }
        }
    }

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    fn canonical(&self, state: State) -> State {
        state.position.into()
    }

    fn search(&self, search: Search<'_, Self>) -> Searched {
        let (level, bytes) = (Level::new(self, search.control()), self.setup.machine_bytes());
        search.with_table_bytes(bytes).run_on_all_cores(level, |state| state.position.clone())
    }

    fn scene(&self, state: &State) -> Option<Scene> {
        let objects = self.with_machine(state, |machine| Ok(machine.objects(&self.setup))).ok()?;
        Some(self.painter.scene(&self.setup.game.script, self.setup.program.rows, &objects))
    }

    fn conventions(&self) -> &impl Conventions<Key> {
        self
    }
}

impl PuzzleScript {
    /// The keys that the game waits for.
    #[inline]
    pub(crate) fn keys(&self, position: &Position) -> &'static [Key] {
        match position.status() {
            Status::Waiting if self.setup.game.script.prelude.has_action => &Key::ALL,
            Status::Waiting => &Key::ALL[..4],
            Status::Won | Status::Endless => &[],
        }
    }

    /// It is nothing for a move that goes round in a cycle, and an error for one that takes too long.
    fn after(&self, state: &State, key: Key) -> Result<Option<State>, Limit> {
        let position = self.with_machine(state, |machine| machine.after(&self.setup, key))?;
        let is_odd = position == state.position && !state.is_odd;
        Ok((position.status() != Status::Endless).then_some(State { position, is_odd }))
    }

    /// The names of the keys in a text. A move that takes too long is an error, since it is not illegal.
    fn read_keys(&self, text: &str) -> Result<Vec<String>, String> {
        let (keys, mut state) = (Key::read_all(text)?, Some(self.start()));
        for (number, &key) in (1..).zip(&keys) {
            let Some(from) = state.filter(|state| self.keys(&state.position).contains(&key)) else {
                break;
            };
            state = self.after(&from, key).map_err(|_| {
                format!("move {number}, `{key}`, runs the rules for too long to be checked")
            })?;
        }
        Ok(keys.iter().map(Key::to_string).collect())
    }

    fn with_machine<T>(
        &self,
        state: &State,
        work: impl FnOnce(&mut Machine) -> Result<T, Limit>,
    ) -> Result<T, Limit> {
        self.machines.with(&self.setup, None, &state.position, |machine| {
            machine.meter.max_steps = self.patience.load(Relaxed);
            work(machine)
        })
    }
}

impl Conventions<Key> for PuzzleScript {
    fn split_moves(&self, text: &str) -> Option<Result<Vec<String>, String>> {
        Some(self.read_keys(text))
    }

    fn positions(&self, control: &Control) -> Option<Box<dyn Positions + '_>> {
        Some(search::positions(self, control))
    }
}

/// The machines that are not in use. There are as many as threads have worked at one time.
#[derive(Default)]
#[expect(clippy::vec_box, reason = "a machine is large, and is taken out for each position")]
pub(crate) struct Machines(Mutex<Vec<Box<Machine>>>);

impl Machines {
    /// Gives `work` a machine with a position in it. A new one keeps the limits of `control`.
    #[inline]
    pub(crate) fn with<T>(
        &self,
        setup: &Setup,
        control: Option<&Control>,
        position: &Position,
        work: impl FnOnce(&mut Machine) -> Result<T, Limit>,
    ) -> Result<T, Limit> {
        let idle =
            || -> MutexGuard<'_, _> { self.0.lock().unwrap_or_else(PoisonError::into_inner) };
        let machine = idle().pop();
        let mut machine = machine.unwrap_or_else(|| {
            Box::new(Machine::new(setup, Meter::new(u64::MAX, control.cloned())))
        });
        machine.load(setup, position);
        let result = work(&mut machine)?;
        idle().push(machine);
        Ok(result)
    }
}
