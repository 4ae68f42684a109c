//! What the tasks share: finding and running other programs.

use std::env;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

/// The page's target.
pub const WASM: &str = "wasm32-unknown-unknown";
/// The name by which npm is started.
pub const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

/// How a task, or a step of one, ended.
pub type Done = Result<(), Box<dyn Error>>;

/// Runs a task in the repository's root, and prints its error.
pub fn main(task: impl FnOnce(&Path) -> Done) -> ExitCode {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is in the repository");
    match task(root) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}

/// Where Cargo builds.
pub fn target_folder(root: &Path) -> PathBuf {
    root.join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// Runs a command, which must succeed.
pub fn run(command: &mut Command) -> Done {
    let (status, name) = (command.status(), command.get_program().display());
    let status = status.map_err(|cause| format!("cannot run `{name}`: {cause}"))?;
    if status.success() { Ok(()) } else { Err(format!("`{name}` failed").into()) }
}

/// Says what to install, unless a tool starts.
pub fn require(tool: &str, package: &str) -> Done {
    let started = Command::new(tool).arg("--version").output();
    started.map(drop).map_err(|_| format!("`{tool}` is missing; install {package}").into())
}

/// Says what to install, unless Rust can compile for a target.
pub fn require_target(target: &str) -> Done {
    let libraries =
        Command::new("rustc").args(["--print", "target-libdir", "--target", target]).output()?;
    if Path::new(String::from_utf8_lossy(&libraries.stdout).trim()).is_dir() {
        Ok(())
    } else {
        Err(format!("a target of Rust is missing; run `rustup target add {target}`").into())
    }
}
