//! How a run ends.

use std::io;

use puzzle_core::input::InputError;
use puzzle_core::{Plugin, SearchError, UnknownPuzzle};
use puzzle_session::PickError;
pub(crate) use puzzle_session::Status;
use puzzle_session::play::PlayError;

use crate::{interrupt, program, terminal};

pub(crate) fn exit_code(status: Status) -> u8 {
    match status {
        _ if interrupt::has_come() => interrupt::EXIT_CODE,
        Status::Answered => 0,
        Status::Fault => 1,
        Status::BadInput => 2,
        Status::GaveUp => 3,
    }
}

/// What writing a verdict came to. The exit code is the verdict, whether or not anyone reads on.
pub(crate) fn verdict(status: Status, written: io::Result<()>) -> Result<Status, Failure> {
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(status),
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

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Usage(message)
    }
}

impl From<&str> for Failure {
    fn from(message: &str) -> Self {
        Self::Usage(message.to_owned())
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Self::Input(error)
    }
}

impl From<UnknownPuzzle> for Failure {
    fn from(error: UnknownPuzzle) -> Self {
        let has_problems = Plugin::all().iter().any(|puzzle| puzzle.problems().next().is_some());
        Self::Usage(match error.nearest() {
            None if has_problems => {
                format!("{error}\n`{} list --problems` lists the judges' problems", program::name())
            }
            _ => error.to_string(),
        })
    }
}

impl From<SearchError> for Failure {
    fn from(error: SearchError) -> Self {
        Self::Usage(error.to_string())
    }
}

impl From<PickError> for Failure {
    fn from(error: PickError) -> Self {
        match error {
            PickError::Input(error) => Self::Input(error),
            other => Self::Usage(other.to_string()),
        }
    }
}

impl From<PlayError> for Failure {
    fn from(error: PlayError) -> Self {
        match error {
            PlayError::Input(error) => Self::Input(error),
            other => Self::Usage(other.to_string()),
        }
    }
}
