//! From a submission to the commands that run it.
//!
//! Each language's module writes a copy of the file, and a harness from `../harness`, into a
//! temporary folder. A harness reads its input from the file `dev/stdin` there. Its last arguments are
//! the *form* (`numbers` or `strings` for a function, or `program`), the function's name, the judge's
//! site, and `once` or `serve`. What it prints is in `native`.

mod build_folder;
mod c;
mod jvm;
mod script;
mod swift;
mod tool;

use std::ffi::OsString;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use puzzle_judge::Problem;
use tempfile::TempDir;

use self::build_folder::{BuildFolder, Launch, Launches};
use super::local_files::{INPUT, LocalFiles, OUTPUT, STDIN};
use crate::{Error, Runtime, Settings, Submission};

/// A solution that is ready to run. Its files go when it does.
pub(super) struct Build {
    /// Runs one input, which is on its standard input.
    pub(super) fresh: Launch,
    /// Runs an input for each byte on its standard input.
    pub(super) warm: Option<Launch>,
    pub(super) runtime: Runtime,
    /// The file's text, unless it is a command.
    pub(super) source: String,
    /// Unless it is a whole program.
    pub(super) call: Option<Call>,
    pub(super) local: LocalFiles,
    pub(super) warnings: Vec<String>,
    scratch: TempDir,
}

/// The function that a judge calls.
#[derive(Clone)]
pub(super) struct Call {
    pub(super) name: &'static str,
    /// The board, and then any numbers.
    parameters: Vec<&'static str>,
    /// Whether the board is a list of lists of numbers, and not of strings.
    is_numeric: bool,
    /// LeetCode wants a method of `class Solution`, and supplies the usual imports. It runs all its
    /// tests in one process, so what a solution keeps in a global or a static field lasts.
    pub(super) is_leetcode: bool,
}

impl Call {
    pub(super) fn missing(&self) -> Error {
        let owner = if self.is_leetcode { ", in most languages in `class Solution`" } else { "" };
        Error::Unusable(format!(
            "this problem's judge calls `{}({})`{owner}, and the file has no such function\n\
             for a program that reads standard input, give its command after `--`",
            self.name,
            self.parameters.join(", ")
        ))
    }

    /// The call in a compiled language, from its first arguments and the name of an array of the numbers.
    fn written(&self, board: &str, numbers: &str) -> String {
        let others = (1..self.parameters.len()).map(|at| format!(",{numbers}[{}]", at - 1));
        format!("{}({board}{})", self.name, others.collect::<String>())
    }
}

/// Builds a source text in one language.
type Builder = fn(&mut BuildFolder<'_>, &str) -> Result<Launches, Error>;

impl Build {
    pub(super) fn new(
        problem: &Problem,
        submission: &Submission,
        settings: &Settings,
    ) -> Result<Self, Error> {
        let scratch = tempfile::Builder::new().prefix("puzzle-stress-").tempdir()?;
        fs::create_dir(scratch.path().join("dev"))?;
        let mut build_folder = BuildFolder::new(scratch.path(), problem.site(), settings);
        let (launches, local) = match submission {
            Submission::Command(words) => (command(words)?, LocalFiles::default()),
            Submission::File(path) => {
                let source = read(path)?;
                let (local, copy) = LocalFiles::redirect(&source);
                let build = builder(path)?;
                build_folder.call = problem.signature().map(|(name, parameters)| Call {
                    name,
                    parameters,
                    is_numeric: problem.layout.is_numeric(),
                    is_leetcode: problem.site() == "leetcode",
                });
                if let Some(call) =
                    build_folder.call.as_ref().filter(|call| !source.contains(call.name))
                {
                    return Err(call.missing());
                }
                build_folder.source = source;
                (build(&mut build_folder, &copy)?, local)
            }
        };
        let (Launches { fresh, warm, runtime }, BuildFolder { source, call, warnings, .. }) =
            (launches, build_folder);
        Ok(Self { fresh, warm, runtime, source, call, local, warnings, scratch })
    }

    /// Takes the temporary folder out of the paths in a message.
    pub(super) fn unscratched(&self, message: &str) -> String {
        let folder = self.scratch.path();
        let real = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
        [&real, folder].iter().fold(message.to_owned(), |message, folder| {
            message.replace(&*folder.join("").to_string_lossy(), "")
        })
    }

    /// Writes an input wherever the solution may read it, and returns the path of its standard input.
    pub(super) fn write_input(&self, input: &str) -> Result<PathBuf, Error> {
        for (name, is_given) in [(STDIN, true), (INPUT, self.local.are_given), (OUTPUT, false)] {
            // Some file systems flush a file that is overwritten, but not one that is new.
            let _ = fs::remove_file(self.scratch.path().join(name));
            if is_given {
                fs::write(self.scratch.path().join(name), input)?;
            }
        }
        Ok(self.scratch.path().join(STDIN))
    }

    /// What the last run wrote to a local file in place of standard output.
    pub(super) fn local_output(&self) -> String {
        let file = self.local.are_given.then(|| head(&self.scratch.path().join(OUTPUT), 1 << 20));
        String::from_utf8_lossy(&file.and_then(Result::ok).unwrap_or_default()).into_owned()
    }
}

/// A command runs where we do. Its first word tells what it runs on.
fn command(words: &[OsString]) -> Result<Launches, Error> {
    let program =
        words.first().ok_or_else(|| Error::Unusable("the command is empty".to_owned()))?;
    let program = Path::new(program);
    let name = program.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let runtime = match name.trim_end_matches(|c: char| c.is_ascii_digit()) {
        "python" | "py" => Runtime::CPython,
        "pypy" => Runtime::PyPy,
        "java" | "kotlin" => Runtime::Jvm,
        "node" | "nodejs" => Runtime::Node,
        // A program of the user's own, unless it is a script.
        _ if program.is_relative() && head(program, 2).is_ok_and(|start| start != b"#!") => {
            Runtime::Native
        }
        _ => Runtime::Other,
    };
    Ok(Launches { fresh: Launch::here(words), warm: None, runtime })
}

fn builder(path: &Path) -> Result<Builder, Error> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match extension.as_str() {
        "js" | "cjs" => Ok(script::javascript),
        "py" => Ok(script::python),
        "java" => Ok(jvm::java),
        "kt" => Ok(jvm::kotlin),
        "c" => Ok(c::c),
        "cpp" | "cc" | "cxx" | "c++" => Ok(c::cpp),
        "swift" => Ok(swift::swift),
        _ => Err(Error::Unusable(format!(
            "cannot tell the language of {}: its name must end in .js, .py, .java, .kt, .c, .cpp or \
             .swift\nfor any other language, give a command after `--`",
            path.display()
        ))),
    }
}

/// The first bytes of a file.
fn head(path: &Path, most: usize) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    fs::File::open(path)?.take(most as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The text of a source file.
fn read(path: &Path) -> Result<String, Error> {
    const MOST_BYTES: usize = 16 << 20;

    let refuse =
        |cause: String| Error::Unusable(format!("cannot read {}: {cause}", path.display()));
    let bytes = head(path, MOST_BYTES + 1).map_err(|error| refuse(error.to_string()))?;
    if bytes.len() > MOST_BYTES {
        return Err(refuse("it is larger than 16 MiB".to_owned()));
    }
    let text = puzzle_core::input::decode(&bytes);
    if text.trim().is_empty() {
        return Err(refuse("it is empty".to_owned()));
    }
    Ok(text)
}
