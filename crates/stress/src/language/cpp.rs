//! C++. A native program starts so fast that every board gets a fresh process.

use super::{Form, Launches, Workshop};
use crate::Error;

/// Headers that one standard library brings in unasked and another does not.
const COMMON_HEADERS: [&str; 9] = [
    "algorithm",
    "array",
    "climits",
    "cstdint",
    "cstdio",
    "cstring",
    "functional",
    "limits",
    "tuple",
];

pub(super) fn build(workshop: &Workshop<'_>, source: &str) -> Result<Launches, Error> {
    workshop.write("solution.cpp", source)?;
    workshop.write("harness.cpp", include_str!("../harness/harness.cpp"))?;
    let files: &[&str] = match workshop.form {
        Form::Numbers => &["-DPUZZLE_STRESS_NUMBERS", "harness.cpp"],
        Form::Strings => &["harness.cpp"],
        Form::Program => &["-DONLINE_JUDGE", "-DBOJ", "solution.cpp"],
    };
    let compile = |dialect: &[&str]| {
        workshop.compile(&[&["c++", "-O2", "-w", "-o", "solution.exe"], dialect, files].concat())
    };
    // The judges offer several compilers, and the file does not say which accepted it.
    compile(&["-std=gnu++17"]).or_else(|error| match error {
        Error::Compile(first) => {
            let headers = COMMON_HEADERS.into_iter().flat_map(|header| ["-include", header]);
            let lenient: Vec<&str> = headers.chain(["-std=gnu++2a"]).collect();
            compile(&lenient).map_err(|error| match error {
                Error::Compile(_) => Error::Compile(first),
                other => other,
            })
        }
        other => Err(other),
    })?;
    Ok((workshop.launch(&[workshop.folder.join("solution.exe")]).limited(), None))
}
