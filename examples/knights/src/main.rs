//! The whole command line, for this one puzzle.

use knights as _;

fn main() -> std::process::ExitCode {
    puzzle_cli::run()
}
