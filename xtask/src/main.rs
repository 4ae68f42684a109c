//! Development tasks, run as `cargo xtask TASK`.

mod new_puzzle;

use std::error::Error;
use std::path::Path;
use std::process::{Command, ExitCode};

const USAGE: &str = "\
Usage:
  cargo xtask new-puzzle NAME   make puzzles/NAME, a working puzzle to edit, and link it
  cargo xtask bench [FILTER]    time the engine beside other searches";

fn main() -> ExitCode {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let args: Vec<String> =
        std::env::args_os().skip(1).map(|arg| arg.to_string_lossy().into_owned()).collect();
    let done = match args.iter().map(String::as_str).collect::<Vec<&str>>()[..] {
        ["help" | "-h" | "--help"] | [_, "-h" | "--help"] => {
            println!("{USAGE}");
            Ok(())
        }
        ["new-puzzle", name] => new_puzzle::create(&root, name).map(|()| {
            println!("Made puzzles/{name}. Its rules are in puzzles/{name}/src/lib.rs. Try:");
            println!("  cargo run -- solve puzzles/{name}/specs/example.yaml --steps");
            println!("  cargo test -p puzzle-{name}");
        }),
        ["bench", ref filter @ ..] => bench(&root, filter),
        _ => Err(format!("expected a task\n\n{USAGE}").into()),
    };
    done.map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::from(2)
        },
        |()| ExitCode::SUCCESS,
    )
}

fn bench(root: &Path, filter: &[&str]) -> Result<(), Box<dyn Error>> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args([
        "run",
        "--release",
        "--package",
        "xtask",
        "--features",
        "bench",
        "--bin",
        "bench",
        "--",
    ]);
    let status = cargo.args(filter).current_dir(root).status()?;
    if status.success() { Ok(()) } else { Err("the benchmark failed".into()) }
}
