//! Finds a small board on which someone's solution to a judge's problem is wrong, too slow or too large.
//!
//! [`stress`] builds a [`Submission`], tries it on the boards of a
//! [`Problem`](puzzle_judge::Problem), and shrinks the first on which it fails. The solution
//! runs with the caller's rights: **nothing here is a sandbox**.
//!
//! Only the module `native` knows of files and processes. [`hunt`] does all the rest with any
//! [`Runner`], such as one in a browser. The folder `leetcode` has what LeetCode supplies to
//! JavaScript, for every runner.

mod examiner;
mod explain;
mod hunt;
mod limits;
mod native;
mod report;
mod runner;
mod settings;
mod shrink;
mod untestable;
mod verdict;

use std::io;

pub use explain::Explanation;
pub use hunt::hunt;
pub use limits::{Limits, Runtime};
pub use native::{Submission, stress};
pub use report::{Finding, Progress, Report};
pub use runner::{End, Run, Runner};
pub use settings::Settings;
pub use verdict::Fault;

/// Why a submission could not be tested. A message may hold the submission's own text, unescaped.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The file cannot be read, is in no known language or does not have the judge's form.
    #[error("{0}")]
    Unusable(String),
    /// It cannot be run here as the judge runs it, for this reason. Further lines may show the error.
    #[error("the solution could not be tested here: {0}")]
    Untestable(String),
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

impl Error {
    /// [`Untestable`](Self::Untestable), with the gist of the `errors` that show the `reason`.
    pub(crate) fn untestable(reason: &str, errors: &str) -> Self {
        Self::Untestable(format!("{reason}\n{}", verdict::message(errors, 12, 6)).trim_end().into())
    }
}

fn explain(cause: &io::Error) -> String {
    match cause.kind() {
        io::ErrorKind::NotFound => "it was not found; install it, or put it on the PATH".to_owned(),
        _ => cause.to_string(),
    }
}
