//! Development tasks, run as `cargo xtask TASK`.

mod dist;
mod new_puzzle;

use std::path::Path;
use std::process::{Command, ExitCode};

use xtask::{Done, NPM, WASM, require, require_target};

const USAGE: &str = "\
Usage:
  cargo xtask new-puzzle NAME   make puzzles/NAME, a working puzzle to edit, and link it
  cargo xtask bench [FILTER]    time the engine beside other searches
  cargo xtask web [--serve]     build the page into target/web, and serve it on this machine
  cargo xtask dist [PART]...    build a release into target/dist: linux, windows, wheel and page";

fn main() -> ExitCode {
    let args: Vec<String> =
        std::env::args_os().skip(1).map(|arg| arg.to_string_lossy().into_owned()).collect();
    xtask::main(|root| match args.iter().map(String::as_str).collect::<Vec<&str>>()[..] {
        ["help" | "-h" | "--help"] | [_, "-h" | "--help"] => {
            println!("{USAGE}");
            Ok(())
        }
        ["new-puzzle", name] => new_puzzle::create(root, name).map(|()| {
            println!("Made puzzles/{name}. Its rules are in puzzles/{name}/src/lib.rs. Try:");
            println!("  cargo run -- solve puzzles/{name}/specs/example.yaml --steps");
            println!("  cargo test -p puzzle-{name}");
        }),
        ["bench", ref filter @ ..] => run_binary(root, "bench", "release", filter),
        ["web", ref flags @ ..] if matches!(flags, [] | ["--serve"]) => web(root, flags),
        ["dist", ref parts @ ..] => dist::build(root, parts),
        _ => Err(format!("expected a task\n\n{USAGE}").into()),
    })
}

fn web(root: &Path, flags: &[&str]) -> Done {
    require_target(WASM)?;
    require(NPM, "Node.js 20 or later, from https://nodejs.org")?;
    run_binary(root, "web", "dev", flags)
}

/// Runs a task that is a binary of its own, behind a feature of the same name.
fn run_binary(root: &Path, task: &str, profile: &str, args: &[&str]) -> Done {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--profile", profile, "--package", "xtask"]);
    cargo.args(["--features", task, "--bin", task, "--"]).args(args);
    let status = cargo.current_dir(root).status()?;
    if status.success() { Ok(()) } else { Err(format!("the task `{task}` failed").into()) }
}
