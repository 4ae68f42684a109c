//! Takes the terminal over, and gives it back however the program ends.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::style::Print;
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{execute, queue};

/// Whether the terminal is ours. It changes only while standard output is locked, so that nothing
/// is drawn on a terminal that another thread has given back.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

pub(super) struct Screen {
    shown: Vec<String>,
}

impl Screen {
    pub(super) fn open() -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            give_back();
            report(panic);
        }));
        #[cfg(unix)]
        give_back_on_signals()?;
        let screen = Self { shown: Vec::new() };
        take()?;
        Ok(screen)
    }

    /// The columns and the lines.
    pub(super) fn size() -> (usize, usize) {
        let known = terminal::size().ok().filter(|&(width, height)| width > 0 && height > 0);
        known.map_or((80, 24), |(width, height)| (width.into(), height.into()))
    }

    /// Draws the lines that have changed.
    pub(super) fn show(&mut self, lines: Vec<String>) -> io::Result<()> {
        let mut bytes: Vec<u8> = Vec::new();
        if self.shown.len() != lines.len() {
            self.forget();
            queue!(bytes, Clear(ClearType::All))?;
        }
        for (y, line) in (0..=u16::MAX).zip(&lines) {
            if self.shown.get(usize::from(y)) != Some(line) {
                queue!(bytes, MoveTo(0, y), Clear(ClearType::CurrentLine), Print(line))?;
            }
        }
        self.shown = lines;
        let mut out = io::stdout().lock();
        if IS_TAKEN.load(Ordering::Relaxed) {
            out.write_all(&bytes)?;
        }
        out.flush()
    }

    /// Has the next frame drawn whole.
    pub(super) fn forget(&mut self) {
        self.shown.clear();
    }

    /// Returns to the shell until it resumes us.
    pub(super) fn suspend(&mut self) -> io::Result<()> {
        give_back();
        #[cfg(unix)]
        signal_hook::low_level::raise(signal_hook::consts::SIGTSTP)?;
        self.forget();
        take()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        give_back();
    }
}

fn take() -> io::Result<()> {
    let mut out = io::stdout().lock();
    terminal::enable_raw_mode()?;
    IS_TAKEN.store(true, Ordering::Relaxed);
    execute!(out, EnterAlternateScreen, Hide, DisableLineWrap)
}

fn give_back() {
    let mut out = io::stdout().lock();
    if IS_TAKEN.swap(false, Ordering::Relaxed) {
        // A terminal that has gone needs no restoring.
        let _ = execute!(out, EnableLineWrap, Show, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

/// A thread of its own does this, so that it works whatever the others are doing.
#[cfg(unix)]
fn give_back_on_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    std::thread::spawn(move || {
        for signal in &mut signals {
            give_back();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use rustix::termios::{LocalModes, tcgetattr};

    /// No bundled puzzle panics, so the test runs itself again, in a terminal, to do so.
    #[test]
    fn a_panic_is_reported_on_a_terminal_that_is_already_restored() {
        const IS_CHILD: &str = "PUZZLE_TEST_PANIC";
        if std::env::var_os(IS_CHILD).is_some() {
            let _screen = super::Screen::open().unwrap();
            panic!("on purpose");
        }
        let (mut pty, pts) = pty_process::blocking::open().unwrap();
        let again = pty_process::blocking::Command::new(std::env::current_exe().unwrap());
        let again = again.args(["a_panic_is_reported", "--nocapture"]).env(IS_CHILD, "1");
        let mut child = again.spawn(pts).unwrap();
        let mut bytes: Vec<u8> = Vec::new();
        // On Linux, the end of a terminal's output is an error.
        let _ = pty.read_to_end(&mut bytes);
        assert!(!child.wait().unwrap().success());

        let output = String::from_utf8_lossy(&bytes);
        let (_, restored) = output.split_once("\x1b[?1049l").unwrap();
        assert!(restored.contains("on purpose"));
        assert!(tcgetattr(&pty).unwrap().local_modes.contains(LocalModes::ICANON));
    }
}
