//! Builds the page into `target/web`: the engine as WebAssembly, and then all that is in `web/`.

use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs};

use wasm_bindgen_cli_support::Bindgen;
use xtask::{Done, NPM, WASM, run, target_folder};

fn main() -> ExitCode {
    xtask::main(build)
}

fn build(root: &Path) -> Done {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--package", "puzzle-wasm", "--profile", "wasm", "--target", WASM]);
    run(cargo.current_dir(root))?;
    let module = target_folder(root).join(WASM).join("wasm/puzzle_wasm.wasm");
    let web = root.join("web");
    let mut bindings = Bindgen::new();
    bindings.input_path(module).web(true)?.typescript(true).out_name("engine");
    bindings.remove_name_section(true).generate(web.join("generated"))?;

    let changed = |path: &str| fs::metadata(web.join(path)).and_then(|file| file.modified()).ok();
    if changed("node_modules/.package-lock.json") < changed("package-lock.json") {
        run(Command::new(NPM).arg("ci").current_dir(&web))?;
    }
    run(Command::new("node").arg("build.js").args(env::args_os().skip(1)).current_dir(&web))
}
