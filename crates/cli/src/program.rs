//! What the running program is called, and what its help shows.

use std::process::ExitCode;
use std::sync::OnceLock;

use clap::Command;

static RUNNING: OnceLock<Program> = OnceLock::new();

/// The command line under a name of your own.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     puzzle_cli::Program::new("knights", env!("CARGO_PKG_VERSION"))
///         .about("Shortest ways for two knights")
///         .examples(&["solve knights board.txt --steps", "gen knights --size 6x6"])
///         .run()
/// }
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Program {
    name: &'static str,
    version: &'static str,
    about: Option<&'static str>,
    examples: &'static [&'static str],
}

impl Program {
    /// A program with this name and version, for its help, its completions and its messages.
    pub const fn new(name: &'static str, version: &'static str) -> Self {
        Self { name, version, about: None, examples: &[] }
    }

    /// The first line of its help.
    pub const fn about(self, about: &'static str) -> Self {
        Self { about: Some(about), ..self }
    }

    /// Examples of its arguments. The main help shows them all, and each command's help its own.
    pub const fn examples(self, examples: &'static [&'static str]) -> Self {
        Self { examples, ..self }
    }

    /// Runs the command that the program's arguments give, and returns its exit code.
    pub fn run(self) -> ExitCode {
        RUNNING.get_or_init(|| self);
        crate::run_on(std::env::args_os()).into()
    }

    /// The help of `puzzle` has examples of its own puzzles, which this program may not have.
    fn with_examples(&self, command: Command, examples: Vec<&str>) -> Command {
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        let lines: String =
            examples.iter().map(|example| format!("\n  {} {example}", self.name)).collect();
        let own = Some(format!("Examples:{lines}")).filter(|_| !examples.is_empty());
        let others =
            help.split("\n\n").filter(|line| !line.is_empty() && !line.starts_with("Examples:"));
        let paragraphs: Vec<String> = own.into_iter().chain(others.map(str::to_owned)).collect();
        match paragraphs.is_empty() {
            true => command.after_help(None::<&str>),
            false => command.after_help(paragraphs.join("\n\n")),
        }
    }
}

/// The name that a user types.
pub(crate) fn name() -> &'static str {
    RUNNING.get().map_or("puzzle", |program| program.name)
}

/// The commands, with the name and the examples of the running program.
pub(crate) fn branded(command: Command) -> Command {
    let Some(program) = RUNNING.get() else { return command };
    let mut command =
        command.name(program.name).version(program.version).mut_subcommands(|subcommand| {
            let is_own = |example: &&str| example.split(' ').next() == Some(subcommand.get_name());
            let own = program.examples.iter().copied().filter(is_own).collect();
            program.with_examples(subcommand, own)
        });
    if let Some(about) = program.about {
        command = command.about(about);
    }
    program.with_examples(command, program.examples.to_vec())
}
