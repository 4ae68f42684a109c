//! The long work. The page stops it by ending its worker.

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use puzzle_core::input::Reader;
use puzzle_core::{Batch, Control, Options, Plugin, Progress, Wanted};
use puzzle_design::Request;
use puzzle_session::pictures::film;
use puzzle_session::play::{News, Task};
use serde_json::{Value, json};
use web_time::Instant;

use crate::board::{Source, editor};
use crate::{Reply, said, tell};

/// The time between two reports of progress.
const PULSE: Duration = Duration::from_millis(100);
/// The time for a search that the user did not start, and so would not stop.
const PATIENCE: Duration = Duration::from_secs(60);

thread_local! {
    /// A worker keeps its tables from board to board.
    static BATCH: Batch = Batch::default();
    static LAST_REPORT: Cell<Option<Instant>> = const { Cell::new(None) };
}

/// Whether it is time for another report of progress.
pub(crate) fn is_due() -> bool {
    let is_due = LAST_REPORT.get().is_none_or(|last| last.elapsed() >= PULSE);
    is_due.then(|| LAST_REPORT.set(Some(Instant::now()))).is_some()
}

fn options(memory: usize, report: impl Fn(Progress) -> Value + Send + Sync + 'static) -> Options {
    let mut options = Options::default();
    options.max_memory = Some(memory);
    options.batch = BATCH.with(Batch::clone);
    options.on_progress = Some(Arc::new(move |progress| {
        if is_due() {
            tell(&report(progress));
        }
    }));
    options
}

pub(crate) fn solve(source: &Source, is_any: bool, memory: usize) -> Reply {
    let document = source.document()?;
    let metric = document.load().game.ok().map(|game| game.metric());
    let options = options(
        memory,
        move |Progress { expanded, lower_bound, .. }| json!({"expanded": expanded, "lowerBound": lower_bound, "metric": metric}),
    );
    let wanted = if is_any { Wanted::Any } else { Wanted::Moves };
    let (answer, game) = puzzle_session::solve(&document, &Control::new(&options).wanting(wanted));
    let film = game.zip(answer.moves()).and_then(|(mut game, moves)| film(&mut game, moves));
    Ok(json!({"answer": answer, "forJudge": answer.for_judge(), "film": film}))
}

/// A search for the game that is played in another worker.
pub(crate) fn task(source: &Source, task: &Task, memory: usize) -> Reply {
    let mut options = options(memory, |progress| json!(News::from(progress)));
    options.timeout = Some(PATIENCE);
    let told =
        task.run(&source.document()?.load().game.map_err(said)?, &task.control(&options), |news| {
            tell(&json!(news))
        });
    told.map(|()| Value::Null).map_err(said)
}

/// A new board, without the answer that a player may not want to see.
pub(crate) fn generate(puzzle: &str, seed: u64) -> Reply {
    let request = Request { seed, timeout: Some(PATIENCE), ..Request::default() };
    let mut boards =
        puzzle_judge::boards(Plugin::find(puzzle).map_err(said)?, &request).map_err(said)?;
    let spec = boards.make(|_| ()).map_err(said)?.to_json();
    let document = Reader::new(spec.as_bytes(), "", None).next().ok_or("there is no board")?;
    Ok(editor(&document)?.without("name").into())
}
