//! JavaScript and Python.

use super::{Launches, Workshop};
use crate::Error;

pub(super) fn javascript(workshop: &Workshop<'_>, source: &str) -> Result<Launches, Error> {
    // A `package.json` above the folder must not turn the files into ES modules.
    workshop.write("package.json", r#"{"type": "commonjs"}"#)?;
    workshop.write("solution.js", source)?;
    workshop.write("harness.js", include_str!("../harness/harness.js"))?;
    workshop.compile(&["node", "harness.js", "check"])?;
    let (fresh, warm) = workshop.launches(&["node", "harness.js"], &["node", "solution.js"]);
    Ok((fresh, Some(warm)))
}

pub(super) fn python(workshop: &Workshop<'_>, source: &str) -> Result<Launches, Error> {
    const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

    workshop.write("solution.py", source)?;
    workshop.write("harness.py", include_str!("../harness/harness.py"))?;
    // The check names the real interpreter: a version manager's shim is slow to start.
    let real = workshop.compile(&[PYTHON, "harness.py", "check"])?;
    let python = if std::path::Path::new(&real).is_file() { &real } else { PYTHON };
    let (fresh, warm) =
        workshop.launches(&[python, "-Xutf8", "harness.py"], &[python, "-Xutf8", "solution.py"]);
    // The harness forks for each board.
    Ok((fresh.limited(), cfg!(unix).then(|| warm.limited())))
}
