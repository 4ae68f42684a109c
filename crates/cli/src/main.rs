//! The `puzzle` command, with every bundled puzzle.

use puzzle_all as _;

fn main() -> std::process::ExitCode {
    puzzle_cli::run_on(std::env::args_os()).into()
}
