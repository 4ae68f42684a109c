//! One module for each command, or family of commands.

pub(crate) mod analyze;
pub(crate) mod catalogue;
pub(crate) mod check;
#[cfg(feature = "completions")]
pub(crate) mod completions;
pub(crate) mod generate;
#[cfg(feature = "play")]
pub(crate) mod play;
pub(crate) mod show;
pub(crate) mod solve;
#[cfg(feature = "stress")]
pub(crate) mod stress;
pub(crate) mod verify;

/// Stands in for each command whose feature is off. It takes any arguments, and names the feature.
macro_rules! without_feature {
    ($($command:ident: $feature:literal),*) => {$(
        #[cfg(not(feature = $feature))]
        pub(crate) mod $command {
            use crate::status::{Failure, Status};

            const ADVICE: &str = concat!(
                "this program was built without `", $feature, "`; to get it, turn on the feature `",
                $feature, "` of `puzzle-cli` in Cargo.toml"
            );

            #[derive(clap::Args)]
            #[command(after_help = ADVICE)]
            pub(crate) struct Args {
                #[arg(hide = true, allow_hyphen_values = true)]
                words: Vec<std::ffi::OsString>,
            }

            pub(crate) fn run(_: &Args) -> Result<Status, Failure> {
                Err(ADVICE.into())
            }
        }
    )*};
}

without_feature!(completions: "completions", play: "play", stress: "stress");
