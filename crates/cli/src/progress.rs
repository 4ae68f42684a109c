//! The line of progress, on standard error.

use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use unicode_width::UnicodeWidthStr;

use crate::lock;

/// It appears only on a terminal, and only once work has gone on for a while.
static LINE: Mutex<ProgressLine> = Mutex::new(ProgressLine { due: None, width: 0 });

struct ProgressLine {
    /// When it may next be updated.
    due: Option<Instant>,
    /// The columns that it takes up now.
    width: usize,
}

impl ProgressLine {
    /// Writes over the line, and leaves the cursor at its start.
    fn show(&mut self, text: &str) {
        let old = std::mem::replace(&mut self.width, text.width());
        if old.max(self.width) > 0 {
            let blank = " ".repeat(old.saturating_sub(self.width));
            let _ = io::stderr().write_all(format!("\r{text}{blank}\r").as_bytes());
        }
    }
}

/// Shows progress for as long as it lives.
pub(crate) struct Progress {
    pub(crate) is_shown: bool,
}

impl Progress {
    pub(crate) fn start() -> Self {
        let is_shown = io::stderr().is_terminal() && !is_dumb();
        lock(&LINE).due = is_shown.then(|| Instant::now() + Duration::from_millis(400));
        Self { is_shown }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        lock(&LINE).due = None;
        clear();
    }
}

/// Updates the line of progress, if a [`Progress`] lives and an update is due.
pub(crate) fn update(message: impl FnOnce() -> String) {
    let mut line = lock(&LINE);
    if line.due.is_some_and(|due| Instant::now() >= due) {
        line.due = Some(Instant::now() + Duration::from_millis(100));
        line.show(&message());
    }
}

/// Runs `print` with the line of progress out of the way. The next update brings it back.
pub(crate) fn aside<T>(print: impl FnOnce() -> T) -> T {
    let mut line = lock(&LINE);
    line.show("");
    print()
}

/// Takes the line away until the next update.
pub(crate) fn clear() {
    aside(|| ());
}

/// Whether the terminal can only add lines.
pub(crate) fn is_dumb() -> bool {
    std::env::var_os("TERM").is_some_and(|kind| kind == "dumb")
}
