//! Builds the page into `target/web`: the engine as WebAssembly, and then all that is in `web/`.

mod order;

use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs};

use wasm_bindgen_cli_support::Bindgen;
use xtask::{Done, NPM, WASM, run, target_folder};

/// Each module's package, and its name in the page.
const MODULES: [(&str, &str); 2] = [("puzzle-wasm", "engine"), ("puzzle-wasm-files", "files")];

fn main() -> ExitCode {
    xtask::main(build)
}

fn build(root: &Path) -> Done {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--profile", "wasm", "--target", WASM]);
    cargo.args(MODULES.map(|(package, _)| format!("--package={package}")));
    run(cargo.current_dir(root))?;
    let (built, web) = (target_folder(root).join(WASM).join("wasm"), root.join("web"));
    for (package, name) in MODULES {
        let mut bindings = Bindgen::new();
        bindings.input_path(built.join(package.replace('-', "_") + ".wasm"));
        bindings.web(true)?.typescript(true).out_name(name).generate(web.join("generated"))?;
        let module = web.join(format!("generated/{name}_bg.wasm"));
        fs::write(&module, order::by_name(&fs::read(&module)?)?)?;
    }

    let changed = |path: &str| fs::metadata(web.join(path)).and_then(|file| file.modified()).ok();
    if changed("node_modules/.package-lock.json") < changed("package-lock.json") {
        run(Command::new(NPM).arg("ci").current_dir(&web))?;
    }
    run(Command::new("node").arg("build.js").args(env::args_os().skip(1)).current_dir(&web))
}
