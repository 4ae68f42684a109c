//! The boards that are being worked on, for the line of progress.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use puzzle_core::input::{Document, printable};
use puzzle_core::{Control, Progress};
use puzzle_session::amount;
use unicode_width::UnicodeWidthStr;

use crate::{lock, progress, terminal};

/// A board is named once it has taken this long.
const SLOW: Duration = Duration::from_millis(300);
/// With a name of so many columns, the line fits in 80.
const NAME_WIDTH: usize = 18;

/// The oldest comes first.
#[derive(Default)]
pub(super) struct InHand(Mutex<Vec<(u64, Board)>>);

struct Board {
    document: Document,
    /// To find it takes as long as to read the board, so only a slow board has it.
    name: Option<String>,
    control: Control,
    started: Instant,
}

impl InHand {
    /// Has a board in hand while `work` runs.
    pub(super) fn during<T>(
        &self,
        document: &Document,
        control: &Control,
        work: impl FnOnce() -> T,
    ) -> T {
        let (document, control) = (document.clone(), control.clone());
        let board = Board { document, name: None, control, started: Instant::now() };
        let mut boards = lock(&self.0);
        let id = boards.last().map_or(0, |(id, _)| id + 1);
        boards.push((id, board));
        drop(boards);
        let result = work();
        lock(&self.0).retain(|(other, _)| *other != id);
        result
    }

    /// Updates the line of progress, unless the run is waiting for input.
    pub(super) fn show(&self, done: u64) {
        let mut boards = lock(&self.0);
        let Some((_, board)) = boards.first_mut() else { return };
        progress::update(|| match done {
            _ if board.started.elapsed() < SLOW => format!("{} done", amount(done, "boards")),
            0 => board.line(),
            _ => format!("{}; {} done", board.line(), terminal::grouped(done)),
        });
    }
}

impl Board {
    fn line(&mut self) -> String {
        let Self { document, name, control, started } = self;
        let name = name.get_or_insert_with(|| {
            let place = || format!("{}:{}", document.file(), document.line());
            last_columns(&printable(&document.name().unwrap_or_else(place)), NAME_WIDTH)
        });
        let Progress { lower_bound, best, bytes, .. } = control.progress();
        let (seconds, mebibytes) = (started.elapsed().as_secs(), bytes.div_ceil(1 << 20));
        let best = best.map_or("no solution yet".to_owned(), |cost| format!("best {cost}"));
        format!("{name}: {seconds} s, {mebibytes} MiB, at least {lower_bound}, {best}")
    }
}

/// A text that is too wide loses its start, since names and paths differ most at their ends.
fn last_columns(text: &str, most: usize) -> String {
    if text.width() <= most {
        return text.to_owned();
    }
    let ends = text.char_indices().rev().map(|(at, _)| &text[at..]);
    let fitting = ends.take_while(|end| end.width() + 3 <= most);
    format!("...{}", fitting.last().unwrap_or(""))
}
