//! Finds a small board on which someone's solution to a judge's problem is wrong.
//!
//! [`stress`] builds a [`Submission`], tries it on the boards of a
//! [`Problem`](puzzle_core::judge::Problem), and shrinks the first on which it fails. The solution
//! runs with the caller's rights: **nothing here is a sandbox**.

mod hunt;
mod language;
mod process;
mod runner;
mod shrink;
mod verdict;

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;

pub use hunt::{Finding, Progress, Report, Settings, stress};
pub use verdict::Fault;

/// The code to test.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Submission {
    /// A file as it is submitted, in JavaScript, Python, Java or C++, by its extension.
    File(PathBuf),
    /// A program and its arguments. It runs once for each board, which it reads from standard input.
    Command(Vec<OsString>),
}

/// Why a submission could not be tested. A message may hold the submission's own text, unescaped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file cannot be read, is in no known language, or does not have the judge's form.
    #[error("{0}")]
    Unusable(String),
    /// A compiler, an interpreter or the command itself does not start.
    #[error("cannot run `{tool}`: {}", explain(cause))]
    Tool {
        /// Its name.
        tool: String,
        /// What the system said.
        cause: io::Error,
    },
    /// The file does not compile. This is what the compiler said.
    #[error("the solution does not compile\n{0}")]
    Compile(String),
    /// The temporary folder failed.
    #[error("cannot use a temporary folder: {0}")]
    Scratch(#[from] io::Error),
    /// [`Settings::interrupt`] was set.
    #[error("interrupted")]
    Interrupted,
}

fn explain(cause: &io::Error) -> String {
    match cause.kind() {
        io::ErrorKind::NotFound => "it was not found; install it, or put it on the PATH".to_owned(),
        _ => cause.to_string(),
    }
}
