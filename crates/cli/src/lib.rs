//! The `puzzle` command line, for whichever puzzles a program registers.
//!
//! A [`Program`] runs it under a name of your own. Turn off this crate's default features, unless you
//! want its `puzzle` binary built too. The commands `play`, `stress` and `completions` then each need
//! the feature of their name, and `full` gives all three.

mod allocator;
mod args;
mod batch;
mod commands;
mod files;
mod interrupt;
mod limits;
mod output_file;
mod program;
mod progress;
mod report;
mod source;
mod status;
mod terminal;

use std::ffi::OsString;
use std::sync::{Mutex, MutexGuard, PoisonError};

use args::Command;
use commands::{
    analyze, catalogue, check, completions, generate, play, show, solve, stress, verify,
};
pub use program::Program;

/// Runs the command that these arguments give, and returns its exit code. The first is the program's
/// name. This is the whole of a program: it may end the process, and it tunes the allocator.
pub fn run_on(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let ended = match args::parse(arguments.into_iter()) {
        Command::List { problems: false } => catalogue::list(),
        Command::List { problems: true } => catalogue::list_problems(),
        Command::Describe { name } => catalogue::describe(&name),
        Command::Schema { name } => catalogue::schema(&name),
        Command::Solve(args) => solve::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Verify(args) => verify::run(&args),
        Command::Analyze(args) => analyze::run(&args),
        Command::Show(args) => show::run(&args),
        Command::Play(args) => play::run(&args),
        Command::Gen(args) => generate::run(&args),
        Command::Stress(args) => stress::run(&args),
        Command::Completions(args) => completions::run(&args),
    };
    status::exit_code(ended.unwrap_or_else(status::Failure::report))
}

/// Output goes on even after another thread has panicked.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
