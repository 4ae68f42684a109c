//! The commands and their help.

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::commands::{analyze, check, completions, generate, play, show, solve, stress, verify};
use crate::program;

const EXAMPLES: &str = "\
Examples:
  puzzle list
  puzzle describe ricochet
  puzzle solve ricochet board.txt
  puzzle solve boj-2206 input.txt --format answer
  puzzle solve levels.jsonl --format json --timeout 10
  puzzle check specs/*.yaml

Exit codes:
  0  every board was answered; unsolvable is an answer
  1  check, verify or stress found a fault
  2  bad input or usage
  3  a board reached a limit
If several apply, the priority is 2, then 1, then 3. After Ctrl-C it is 130.";

/// Provably shortest solutions to grid puzzles
#[derive(Parser)]
#[command(name = "puzzle", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// List the puzzles
    List {
        /// List the online judges' problems, each with its puzzle and its titles
        #[arg(long)]
        problems: bool,
    },
    /// Show a puzzle's rules, keys and moves, and an example
    Describe {
        /// The puzzle or the problem
        name: String,
    },
    /// Print the JSON Schema of a puzzle's specs, for editors
    Schema {
        /// The puzzle or the problem
        name: String,
    },
    /// Find an optimal solution for each board
    Solve(solve::Args),
    /// Solve each board, and compare the cost with its `expect` or its saved solution
    Check(check::Args),
    /// Say whether some moves solve a board, and whether they are optimal
    Verify(verify::Args),
    /// Say what each level is like: its positions, dead ends, ideas and spare parts
    #[command(alias = "analyse")]
    Analyze(analyze::Args),
    /// Draw each board, with row and column numbers, without solving it
    Show(show::Args),
    /// Play a board in the terminal
    Play(play::Args),
    /// Make hard boards, with their answers
    Gen(generate::Args),
    /// Find a small board on which your solution to a judge's problem is wrong
    Stress(stress::Args),
    /// Print completions for a shell, or the man page
    Completions(completions::Args),
}

/// All the commands and their help.
pub(crate) fn definition() -> clap::Command {
    program::branded(Cli::command())
}

pub(crate) fn parse(arguments: impl Iterator<Item = OsString>) -> Command {
    let matches = definition().get_matches_from(join_count_to_all(arguments));
    Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()).command
}

/// `--all` takes the next word only if that is a number, and else leaves it to be a file.
fn join_count_to_all(words: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut joined: Vec<OsString> = Vec::new();
    for word in words {
        let is_number = word.to_str().is_some_and(|word| word.parse::<u64>().is_ok());
        let is_count = is_number && !joined.iter().any(|earlier| earlier == "--");
        match joined.last_mut() {
            Some(last) if last == "--all" && is_count => last.extend(["=".into(), word]),
            _ => joined.push(word),
        }
    }
    joined
}
