//! `play`: a board in the terminal, with hints.
//!
//! `keys` answers keys, `tour` goes from board to board, `frame` words the screen, and `screen` owns the terminal.

mod frame;
mod keys;
mod screen;
mod tour;

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use puzzle_session::play::Action;

use self::keys::Console;
use self::screen::Screen;
use self::tour::Tour;
use crate::limits::Limits;
use crate::source::Source;
use crate::status::{Failure, Status};
use crate::{progress, terminal};

#[derive(clap::Args)]
#[command(after_help = "\
Keys:
  arrows         move
  Tab, a letter  choose a piece; hold Shift if its letter is also a command
  1 to 9         play a move that has no direction; 0 lists more
  h              hint: the next move of the best solution known, which Enter then plays
  u, Backspace   undo
  y              redo
  r              restart
  o              show or hide the optimum
  n, p           the next or the previous board of a collection; Enter goes on from a solved one
  Shift-arrows   scroll a board that is larger than the window
  q, Esc         quit, and print the moves played

In a collection, --level and --title say where to start.
A search for the optimum or for a hint gives up after 60 seconds, unless --timeout says otherwise.")]
pub(crate) struct Args {
    #[command(flatten)]
    source: Source,
    /// Do not show the optimum until `o` is pressed
    #[arg(long)]
    hide_optimum: bool,
    #[command(flatten)]
    limits: Limits,
}

pub(crate) fn run(args: &Args) -> Result<Status, Failure> {
    let no_terminal = |reason: &str| {
        Failure::Usage(format!(
            "`play` needs a terminal, and {reason}; `{} solve --steps` draws a solution anywhere",
            crate::program::name()
        ))
    };
    if !io::stdout().is_terminal() {
        return Err(no_terminal("standard output is not a terminal"));
    } else if progress::is_dumb() {
        return Err(no_terminal("this one is `dumb`"));
    }
    let (documents, first) = args.source.collection()?;
    let (options, _) = args.limits.plan(Some(NonZeroUsize::MIN));
    let tour = Tour::new(documents, first, options);
    let mut console = Console::new(tour.open()?, tour);
    if args.hide_optimum {
        console.play.act(&Action::ToggleOptimum);
    }
    terminal::warn(&console.play.board().warnings);
    let screen =
        Screen::open().map_err(|error| no_terminal(&format!("cannot open one: {error}")))?;
    play(&mut console, screen)?;
    terminal::Stdout.write_all(console.tour.end(&mut console.play).as_bytes())?;
    Ok(Status::Answered)
}

fn play(console: &mut Console, mut screen: Screen) -> Result<(), Failure> {
    /// How often the searches are asked for news.
    const TICK: Duration = Duration::from_millis(100);

    let colour = terminal::has_colour(&io::stdout());
    let mut searches: Vec<JoinHandle<()>> = Vec::new();
    loop {
        let jobs = std::iter::from_fn(|| console.play.take_job());
        searches.extend(jobs.map(|job| thread::spawn(|| job.run())));
        for ended in searches.extract_if(.., |search| search.is_finished()) {
            ended.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
        console.play.refresh()?;
        // Keys that are already waiting come first, so that a slow terminal never lags behind them.
        if !event::poll(Duration::ZERO)? {
            screen.show(frame::lines(console, Screen::size(), colour))?;
        }
        if !event::poll(TICK)? {
            continue;
        }
        match event::read()? {
            Event::Key(key) if key.kind != KeyEventKind::Release => {
                match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
                    (KeyCode::Char('c' | 'd'), true) | (KeyCode::Char('q') | KeyCode::Esc, _) => {
                        return Ok(());
                    }
                    (KeyCode::Char('z'), true) => screen.suspend()?,
                    (_, true) => screen.forget(),
                    (_, false) => press(console, key),
                }
            }
            Event::Resize(..) => screen.forget(),
            _ => {}
        }
    }
}

/// Passes a key on. Only the picture knows where the board ends, and a scroll must stop there.
fn press(console: &mut Console, key: KeyEvent) {
    let Some((down, right)) = keys::scroll_of(key) else {
        return console.press(key);
    };
    let (before, shown) = (console.scroll, frame::lines(console, Screen::size(), false));
    // The first steps away from a piece near an edge may show nothing new.
    let moves_view = (1..=64).any(|steps| {
        console.scroll = (before.0 + steps * down, before.1 + steps * right);
        frame::lines(console, Screen::size(), false) != shown
    });
    if !moves_view {
        console.scroll = before;
    }
}
