use crate::status::{Failure, Status};

#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: &Args) -> Result<Status, Failure> {
    Err(Failure::Usage("this command is not built yet".to_owned()))
}
