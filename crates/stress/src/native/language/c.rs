//! C and C++.

use super::{BuildFolder, Call, Launches};
use crate::{Error, Runtime};

/// Headers that one standard library brings in unasked and another does not.
const COMMON_HEADERS: &str =
    "algorithm array climits cstdint cstdio cstring functional limits tuple";
/// With those, what stands for `bits/stdc++.h` where the library is not GNU's.
const OTHER_HEADERS: &str = "bitset cassert cctype cfloat chrono cmath complex cstdlib ctime deque \
    forward_list fstream iomanip iostream iterator list map memory numeric optional queue random \
    regex set sstream stack stdexcept string string_view unordered_map unordered_set utility valarray \
    variant vector";
/// What LeetCode includes for a solution in C.
const C_HEADERS: &str =
    "assert.h ctype.h limits.h math.h stdbool.h stdint.h stdio.h stdlib.h string.h";

/// On Windows the linker sets the size of the stack. A static program needs no DLL on the `PATH`.
const LINKING: &[&str] = if cfg!(windows) { &["-static", "-Wl,--stack,268435456"] } else { &[] };

pub(super) fn cpp(build_folder: &mut BuildFolder<'_>, source: &str) -> Result<Launches, Error> {
    build_folder.write("solution.cpp", source)?;
    build_folder.write("harness.cpp", include_str!("../harness/harness.cpp"))?;
    build_folder
        .write("spare/bits/stdc++.h", &(includes(COMMON_HEADERS) + &includes(OTHER_HEADERS)))?;
    build_folder.write("common.h", &includes(COMMON_HEADERS))?;
    build_folder.write("supplied.h", "#include <bits/stdc++.h>\nusing namespace std;\n")?;
    let call = build_folder.call.as_ref().map(|call| {
        let owner = if call.is_leetcode { "(*new Solution())." } else { "" };
        owner.to_owned() + &call.written("puzzle_stress_board", "puzzle_stress_numbers")
    });
    // The judges offer several compilers, and the file does not say which accepted it.
    let dialects: [&[&str]; 2] = [&["-std=gnu++17"], &["-std=gnu++2a", "-include", "common.h"]];
    compile(build_folder, ("CXX", &["c++", "g++", "clang++"]), "cpp", call, dialects)
}

pub(super) fn c(build_folder: &mut BuildFolder<'_>, source: &str) -> Result<Launches, Error> {
    build_folder.write("solution.c", source)?;
    build_folder.write("harness.c", include_str!("../harness/harness.c"))?;
    build_folder.write("supplied.h", &includes(C_HEADERS))?;
    let call = build_folder.call.as_ref().map(|call| {
        let widths = match call {
            Call { is_numeric: false, .. } => "",
            Call { is_leetcode: true, .. } => ",puzzle_stress_widths",
            _ => ",puzzle_stress_widths[0]",
        };
        let board = format!("puzzle_stress_board,puzzle_stress_rows{widths}");
        call.written(&board, "puzzle_stress_numbers")
    });
    // New compilers refuse what the judges' only warn of, such as a function that is not declared.
    let lenient = ["-std=gnu11", "-fpermissive", "-Wno-error=implicit-function-declaration"];
    compile(build_folder, ("CC", &["cc", "gcc", "clang"]), "c", call, [&["-std=gnu11"], &lenient])
}

fn includes(headers: &str) -> String {
    headers.split_whitespace().map(|header| format!("#include <{header}>\n")).collect()
}

/// Compiles the program, or the harness with its `call`, in the first dialect that takes it.
fn compile(
    build_folder: &BuildFolder<'_>,
    (variable, usual): (&str, &[&str]),
    extension: &str,
    call: Option<String>,
    [dialect, lenient]: [&[&str]; 2],
) -> Result<Launches, Error> {
    let files = match build_folder.call.as_ref().zip(call) {
        Some((call, written)) => vec![
            format!("-DPUZZLE_STRESS_CALL={written}"),
            format!("-DPUZZLE_STRESS_NUMBERS={}", call.parameters.len() - 1),
            format!("-DPUZZLE_STRESS_IS_NUMERIC={}", u8::from(call.is_numeric)),
            format!("harness.{extension}"),
        ],
        None => {
            vec!["-DONLINE_JUDGE".to_owned(), "-DBOJ".to_owned(), format!("solution.{extension}")]
        }
    };
    let attempt = |dialect: &[&str]| {
        let mut words =
            [&["-O2", "-w", "-idirafter", "spare", "-o", "solution.exe"], dialect].concat();
        words.extend(["-include", "supplied.h"].iter().filter(|_| build_folder.is_leetcode()));
        words.extend(files.iter().map(String::as_str).chain(["-lm"]));
        build_folder.compile_with(variable, usual, &[&words, LINKING].concat())
    };
    attempt(dialect).or_else(|error| match error {
        Error::Compile(first) => attempt(lenient).map_err(|error| match error {
            Error::Compile(_) => Error::Compile(first),
            other => other,
        }),
        other => Err(other),
    })?;
    Ok(build_folder.compiled(Runtime::Native))
}
