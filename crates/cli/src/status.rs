//! How a run ends.

use std::io;
use std::process::ExitCode;

use puzzle_core::input::InputError;
use puzzle_core::{SearchError, UnknownPuzzle};

use crate::terminal;

/// What a run met. Of several, the greatest decides the exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Answered,
    GaveUp,
    Fault,
    BadInput,
}

impl Status {
    pub(crate) fn code(self) -> u8 {
        match self {
            Self::Answered => 0,
            Self::Fault => 1,
            Self::BadInput => 2,
            Self::GaveUp => 3,
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        status.code().into()
    }
}

/// What ends a command early.
#[derive(Debug)]
pub(crate) enum Failure {
    /// The command cannot be carried out, for this reason.
    Usage(String),
    Input(InputError),
    Output(io::Error),
}

impl Failure {
    pub(crate) fn report(self) -> Status {
        match self {
            Self::Usage(message) => terminal::complain(&message),
            Self::Input(error) => terminal::point_at(&error),
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return Status::Answered;
            }
            Self::Output(error) => terminal::complain(&format!("cannot write the output: {error}")),
        }
        Status::BadInput
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Self::Input(error)
    }
}

impl From<UnknownPuzzle> for Failure {
    fn from(error: UnknownPuzzle) -> Self {
        Self::Usage(error.to_string())
    }
}

impl From<SearchError> for Failure {
    fn from(error: SearchError) -> Self {
        Self::Usage(error.to_string())
    }
}
