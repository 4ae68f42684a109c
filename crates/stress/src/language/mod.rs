//! From a submission to the commands that run it.
//!
//! Each language's module writes a copy of the file, and a harness from `../harness`, into a
//! temporary folder. A harness reads the board from the file `dev/stdin` there. Its arguments are
//! the *form* (`numbers` or `strings` for a function, or `program`), and `once` or `serve`; what it
//! prints is in `runner` and `verdict`.

mod cpp;
mod java;
mod script;

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use puzzle_core::judge::Problem;
use tempfile::TempDir;

use crate::process::{End, Process};
use crate::verdict::gist;
use crate::{Error, Submission};

/// A solution that is ready to run. Its files go when it does.
pub(crate) struct Build {
    /// Runs one board, which is on its standard input.
    pub(crate) fresh: Launch,
    /// Runs a board for each byte on its standard input.
    pub(crate) warm: Option<Launch>,
    pub(crate) is_function: bool,
    scratch: TempDir,
}

/// The fresh one, and the warm one.
type Launches = (Launch, Option<Launch>);
/// Builds a source text in one language.
type Builder = fn(&Workshop<'_>, &str) -> Result<Launches, Error>;

impl Build {
    pub(crate) fn new(
        problem: &Problem,
        submission: &Submission,
        interrupt: &AtomicBool,
    ) -> Result<Self, Error> {
        let scratch = tempfile::Builder::new().prefix("puzzle-stress-").tempdir()?;
        fs::create_dir(scratch.path().join("dev"))?;
        let is_function = problem.is_function() && matches!(submission, Submission::File(_));
        let (fresh, warm) = match submission {
            Submission::Command(words) if words.is_empty() => {
                return Err(Error::Unusable("the command is empty".to_owned()));
            }
            Submission::Command(words) => (Launch { words: words.clone(), folder: None }, None),
            Submission::File(path) => {
                let source = read(path)?;
                let build = builder(path)?;
                let form = match (is_function, problem.is_numeric()) {
                    (false, _) => Form::Program,
                    (true, _) if !source.contains("solution") => return Err(no_function()),
                    (true, true) => Form::Numbers,
                    (true, false) => Form::Strings,
                };
                build(&Workshop { folder: scratch.path(), form, interrupt }, &source)?
            }
        };
        Ok(Self { fresh, warm, is_function, scratch })
    }

    /// Takes the temporary folder out of the paths in a message.
    pub(crate) fn unscratched(&self, message: &str) -> String {
        let folder = self.scratch.path();
        let real = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
        [&real, folder].iter().fold(message.to_owned(), |message, folder| {
            message.replace(&*folder.join("").to_string_lossy(), "")
        })
    }

    /// Writes a board where the solution will read it, and returns that path.
    pub(crate) fn write_input(&self, input: &str) -> Result<PathBuf, Error> {
        // Baekjoon runs programs in the root folder, so some open `dev/stdin` with no slash. Many
        // others open `input.txt` wherever they are not on Linux.
        let path = self.scratch.path().join("dev/stdin");
        let spare = (!cfg!(target_os = "linux")).then(|| self.scratch.path().join("input.txt"));
        for path in [&path].into_iter().chain(&spare) {
            // Some file systems flush a file that is overwritten, but not one that is new.
            let _ = fs::remove_file(path);
            fs::write(path, input)?;
        }
        Ok(path)
    }
}

pub(crate) fn no_function() -> Error {
    Error::Unusable(
        "this problem's judge calls `solution(board)`, and the file has no such function\n\
         for a program that reads standard input, give its command after `--`"
            .to_owned(),
    )
}

fn builder(path: &Path) -> Result<Builder, Error> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match extension.as_str() {
        "js" | "cjs" => Ok(script::javascript),
        "py" => Ok(script::python),
        "java" => Ok(java::build),
        "cpp" | "cc" | "cxx" | "c++" => Ok(cpp::build),
        _ => Err(Error::Unusable(format!(
            "cannot tell the language of {}: its name must end in .js, .py, .java or .cpp\n\
             for any other language, give a command after `--`",
            path.display()
        ))),
    }
}

/// The text of a source file.
fn read(path: &Path) -> Result<String, Error> {
    const MOST_BYTES: usize = 16 << 20;

    let refuse =
        |cause: String| Error::Unusable(format!("cannot read {}: {cause}", path.display()));
    let mut bytes = Vec::new();
    fs::File::open(path)
        .and_then(|file| file.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| refuse(error.to_string()))?;
    if bytes.len() > MOST_BYTES {
        return Err(refuse("it is larger than 16 MiB".to_owned()));
    }
    let text = puzzle_core::input::decode(&bytes);
    if text.trim().is_empty() {
        return Err(refuse("it is empty".to_owned()));
    }
    Ok(text)
}

/// What the judge runs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// A function of a list of lists of numbers.
    Numbers,
    /// A function of a list of strings.
    Strings,
    Program,
}

impl Form {
    fn word(self) -> &'static str {
        match self {
            Self::Numbers => "numbers",
            Self::Strings => "strings",
            Self::Program => "program",
        }
    }
}

/// A command that can be started any number of times.
pub(crate) struct Launch {
    /// Never empty.
    words: Vec<OsString>,
    /// Where it runs and keeps its temporary files, if not where we do.
    folder: Option<PathBuf>,
}

impl Launch {
    pub(crate) fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        if let Some(folder) = &self.folder {
            command.current_dir(folder).env("TMPDIR", folder);
        }
        command
    }

    /// Gives a runtime that has no limits of its own a judge's deep stack, and stops a runaway
    /// queue before it takes the machine's memory. A limit that the system refuses is left out.
    fn limited(mut self) -> Self {
        const LIMITS: &str = r#"{ ulimit -c 0; ulimit -s 262144 || ulimit -s 65500; ulimit -d 2097152; } 2>&-; exec "$@""#;
        if cfg!(unix) {
            self.words.splice(..0, ["/bin/sh", "-c", LIMITS, "sh"].map(OsString::from));
        }
        self
    }
}

/// The temporary folder, while a solution is built in it.
struct Workshop<'a> {
    folder: &'a Path,
    form: Form,
    interrupt: &'a AtomicBool,
}

impl Workshop<'_> {
    fn write(&self, name: &str, text: &str) -> Result<(), Error> {
        Ok(fs::write(self.folder.join(name), text)?)
    }

    fn launch(&self, words: &[impl AsRef<OsStr>]) -> Launch {
        let words = words.iter().map(|word| word.as_ref().to_owned()).collect();
        Launch { words, folder: Some(self.folder.to_owned()) }
    }

    /// The commands for a language with a harness. A fresh program runs without it, as `alone`.
    fn launches(&self, harness: &[&str], alone: &[&str]) -> (Launch, Launch) {
        let harnessed = |mode| self.launch(&[harness, &[self.form.word(), mode]].concat());
        let fresh = if self.form == Form::Program { self.launch(alone) } else { harnessed("once") };
        (fresh, harnessed("serve"))
    }

    /// Runs a compiler, or a check of the syntax, and returns what it printed.
    fn compile(&self, words: &[&str]) -> Result<String, Error> {
        let mut process = Process::start(self.launch(words).command(), Stdio::null())?;
        let run = process.watch(Duration::from_secs(120), None, self.interrupt)?;
        match run.end {
            End::Exited(status) if status.success() => Ok(run.out),
            End::TimedOut => Err(Error::Compile(format!("`{}` did not finish", words[0]))),
            _ => Err(Error::Compile(gist(&(run.err + &run.out), 20, 2))),
        }
    }
}
