//! Fills `target/dist` with the files of a release.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use xtask::{Done, require, require_target, run, target_folder};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];
const MANUAL: [&str; 3] = ["README.md", "CHANGELOG.md", "docs"];
/// Zig links the wheel against an old glibc, whichever one this machine has.
const WHEEL_TOOLS: [&str; 2] = ["maturin==1.17.1", "ziglang==0.15.2"];

type Part = fn(&Dist<'_>) -> Done;

const PARTS: [(&str, Part); 4] =
    [("linux", linux), ("windows", windows), ("wheel", wheel), ("page", page)];

struct Dist<'a> {
    root: &'a Path,
    target: PathBuf,
    out: PathBuf,
}

/// Builds the parts with these names, or all anew. One that fails does not stop the others.
pub(crate) fn build(root: &Path, names: &[&str]) -> Done {
    let known = PARTS.map(|(name, _)| name);
    if let Some(name) = names.iter().find(|name| !known.contains(name)) {
        return Err(format!("`{name}` is no part; the parts are {}", known.join(", ")).into());
    }
    if !cfg!(all(target_os = "linux", target_arch = "x86_64")) {
        return Err("a release is built on x86-64 Linux".into());
    }
    require("sha256sum", "the package `coreutils`")?;
    let target = target_folder(root);
    let dist = Dist { root, out: target.join("dist"), target };
    if names.is_empty() {
        make_empty(&dist.out)?;
    }
    fs::create_dir_all(&dist.out)?;

    let mut failures = String::new();
    for (name, part) in PARTS {
        if (names.is_empty() || names.contains(&name))
            && let Err(error) = part(&dist)
        {
            failures += &format!("\n  {name}: {error}");
        }
    }
    dist.write_checksums()?;
    if failures.is_empty() { Ok(()) } else { Err(format!("not built:{failures}").into()) }
}

/// The program is static with glibc and not with musl, so that it keeps the allocator that it tunes.
fn linux(dist: &Dist<'_>) -> Done {
    dist.build_program(&["--", "-Cstrip=symbols", "-Ctarget-feature=+crt-static"])?;
    let program = dist.target.join("release/puzzle");
    dist.pack("linux-x86_64", TAR, MANUAL.map(PathBuf::from).into_iter().chain([program]))
}

fn windows(dist: &Dist<'_>) -> Done {
    const TARGET: &str = "x86_64-pc-windows-gnu";

    require_target(TARGET)?;
    require("x86_64-w64-mingw32-gcc", "MinGW-w64, which Debian calls `gcc-mingw-w64-x86-64`")?;
    require("zip", "the package `zip`")?;
    dist.build_program(&["--target", TARGET, "--", "-Cstrip=symbols"])?;
    let program = dist.target.join(TARGET).join("release/puzzle.exe");
    dist.pack("windows-x86_64", ZIP, MANUAL.map(PathBuf::from).into_iter().chain([program]))
}

fn wheel(dist: &Dist<'_>) -> Done {
    require("python3", "Python 3.10 or later")?;
    let tools = dist.target.join("wheel-tools");
    let python = tools.join("bin/python");
    if !tools.join("bin/pip").exists() {
        run(Command::new("python3").args(["-m", "venv"]).arg(&tools))?;
    }
    let install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"];
    run(Command::new(&python).args(install).args(WHEEL_TOOLS))?;

    let mut maturin = Command::new(tools.join("bin/maturin"));
    maturin.args(["build", "--locked", "--zig", "--compatibility", "manylinux2014", "--out"]);
    run(maturin.arg(&dist.out).env("CARGO_ZIGBUILD_PYTHON_PATH", python).current_dir(dist.root))
}

fn page(dist: &Dist<'_>) -> Done {
    crate::web(dist.root, &[])?;
    dist.pack("page", TAR, files_in(&dist.root.join("target/web"))?)
}

/// A kind of archive: its extension, and the command that comes before its name and its folder.
type Archive = (&'static str, &'static [&'static str]);

const TAR: Archive = ("tar.gz", &["tar", "--owner=0", "--group=0", "-czf"]);
const ZIP: Archive = ("zip", &["zip", "--quiet", "--recurse-paths", "--filesync"]);

impl Dist<'_> {
    /// Flags for rustc reach only the last crate, so the others are shared with `cargo build --release`.
    fn build_program(&self, flags: &[&str]) -> Done {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args([
            "rustc",
            "--locked",
            "--release",
            "--package",
            "puzzle-cli",
            "--bin",
            "puzzle",
        ]);
        run(cargo.args(flags).current_dir(self.root))
    }

    /// Writes an archive of one folder, which has these files and the licences.
    fn pack(
        &self,
        part: &str,
        (extension, command): Archive,
        files: impl IntoIterator<Item = PathBuf>,
    ) -> Done {
        let name = format!("puzzle-{VERSION}-{part}");
        let staging = self.target.join("dist-staging");
        let folder = staging.join(&name);
        make_empty(&folder)?;
        let mut copy = Command::new("cp");
        run(copy.arg("-R").args(files).args(LICENCES).arg(folder).current_dir(self.root))?;
        let archive = self.out.join(format!("{name}.{extension}"));
        let mut pack = Command::new(command[0]);
        run(pack.args(&command[1..]).arg(archive).arg(name).current_dir(staging))
    }

    fn write_checksums(&self) -> Done {
        let list = self.out.join("SHA256SUMS");
        let mut files = files_in(&self.out)?;
        files.retain(|file| *file != list);
        if files.is_empty() {
            return Ok(());
        }
        let mut sums = Command::new("sha256sum");
        sums.args(files.iter().filter_map(|file| file.file_name())).current_dir(&self.out);
        run(sums.stdout(fs::File::create(list)?))?;
        for file in files {
            println!("{}", file.display());
        }
        Ok(())
    }
}

fn make_empty(folder: &Path) -> std::io::Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    fs::create_dir_all(folder)
}

fn files_in(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut files = entries.collect::<std::io::Result<Vec<PathBuf>>>()?;
    files.sort();
    Ok(files)
}
