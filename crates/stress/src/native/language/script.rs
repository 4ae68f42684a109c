//! JavaScript and Python.

use std::path::Path;

use super::tool::Tool;
use super::{BuildFolder, Launches};
use crate::{Error, Runtime};

pub(super) fn javascript(
    build_folder: &mut BuildFolder<'_>,
    source: &str,
) -> Result<Launches, Error> {
    // A `package.json` above the folder must not turn the files into ES modules.
    build_folder.write("package.json", r#"{"type": "commonjs"}"#)?;
    build_folder.write("solution.js", source)?;
    build_folder.write("harness.js", include_str!("../harness/harness.js"))?;
    build_folder.write("linux.js", include_str!("../harness/linux.js"))?;
    if build_folder.site == "leetcode" {
        build_folder.write("common.cjs", include_str!("../../leetcode/common.cjs"))?;
        build_folder.write("leetcode.cjs", include_str!("../../leetcode/leetcode.cjs"))?;
        build_folder.write("lodash.cjs", include_str!("../../leetcode/lodash.cjs"))?;
        build_folder.write("structures.cjs", include_str!("../../leetcode/structures.cjs"))?;
    }
    let check = [&["harness.js", "usual"][..], &build_folder.harness_words("check")].concat();
    Tool::named(build_folder, "node")?.compile(build_folder, &check)?;

    // Baekjoon gives Node a stack of 64 MiB. LeetCode does not say, and gets the same.
    let is_deep = ["boj", "leetcode"].contains(&build_folder.site);
    let harness = ["node", "harness.js", if is_deep { "deep" } else { "usual" }];
    let alone = match (is_deep, cfg!(unix)) {
        (false, _) => vec!["node", "--require=./linux.js", "solution.js"],
        (true, true) => vec!["node", "--stack-size=65536", "--require=./linux.js", "solution.js"],
        // Elsewhere, the stack of the main thread cannot grow to what that flag promises.
        (true, false) => [&harness[..], &build_folder.harness_words("once")].concat(),
    };
    let launches = build_folder.launches(Runtime::Node, &harness, &alone);
    Ok(Launches { fresh: launches.fresh.limited(None), ..launches })
}

pub(super) fn python(build_folder: &mut BuildFolder<'_>, source: &str) -> Result<Launches, Error> {
    const USUAL: &[&str] =
        if cfg!(windows) { &["py -3", "python"] } else { &["python3", "python"] };

    build_folder.write("solution.py", &without_encoding(source))?;
    build_folder.write("harness.py", include_str!("../harness/harness.py"))?;
    // The check names the real interpreter: a version manager's shim is slow to start.
    let check = [&["harness.py"][..], &build_folder.harness_words("check")].concat();
    let said = Tool::find(build_folder, "PYTHON", USUAL)?.compile(build_folder, &check)?;
    let Some((kind, python)) = said.split_once(' ').filter(|parts| Path::new(parts.1).is_file())
    else {
        return Err(Error::Unusable("Python does not say where it is installed".to_owned()));
    };
    let runtime = if kind == "pypy" { Runtime::PyPy } else { Runtime::CPython };
    let Launches { fresh, warm, .. } = build_folder.launches(
        runtime,
        &[python, "-Xutf8", "harness.py"],
        &[python, "-Xutf8", "solution.py"],
    );
    let memory = Some(build_folder.most_memory);
    // The harness forks for each input.
    let warm = warm.filter(|_| cfg!(unix)).map(|warm| warm.limited(memory));
    Ok(Launches { fresh: fresh.limited(memory), warm, runtime })
}

/// Our copy is in UTF-8, whatever a comment on its first two lines says of the file.
fn without_encoding(source: &str) -> String {
    let is_declaration = |line: &str| line.trim_start().starts_with('#') && line.contains("coding");
    let lines = source.split_inclusive('\n').enumerate();
    lines.map(|(at, line)| if at < 2 && is_declaration(line) { "\n" } else { line }).collect()
}
