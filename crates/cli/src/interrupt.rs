//! Ctrl-C, for a command that has something to report first.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use signal_hook::consts::SIGINT;
use signal_hook::flag;

pub(crate) const EXIT_CODE: u8 = 130;

static HAS_COME: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Signals this close together are one. The command `timeout` sends each twice.
const ECHO: Duration = Duration::from_millis(100);

/// From now on, the first Ctrl-C is only noted. The second ends the process.
pub(crate) fn listen() {
    let is_last_chance = Arc::new(AtomicBool::new(false));
    let shutdown = Arc::clone(&is_last_chance);
    // It has a thread of its own, since the others may be waiting for a reader.
    let watch = move || {
        while !has_come() {
            thread::sleep(ECHO);
        }
        thread::sleep(ECHO);
        is_last_chance.store(true, Ordering::SeqCst);
    };
    // Where the system refuses, Ctrl-C still ends the process.
    let _ = (thread::Builder::new().stack_size(1 << 16).spawn(watch))
        .and_then(|_| flag::register_conditional_shutdown(SIGINT, EXIT_CODE.into(), shutdown))
        .and_then(|_| flag::register(SIGINT, Arc::clone(&HAS_COME)));
}

pub(crate) fn has_come() -> bool {
    HAS_COME.load(Ordering::SeqCst)
}
