//! Writes a file, and never at the cost of another.

#![cfg_attr(not(feature = "stress"), expect(dead_code, reason = "only `stress` writes boards"))]

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use puzzle_core::Plugin;
use puzzle_core::input::{Reader, decode};
use same_file::Handle;

use crate::files;

/// What a command writes. It replaces only a file of the same kind.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Picture,
    Spec,
    /// A judge's input for this problem.
    Input(&'static Plugin),
}

impl Kind {
    fn is_in(self, path: &Path) -> io::Result<bool> {
        Ok(match self {
            Self::Picture => is_svg(&decode(&fs::read(path)?)),
            Self::Spec => {
                let mut specs = Reader::new(File::open(path)?, "", None);
                specs.next().is_some_and(|it| it.load().game.is_ok()) && specs.next().is_none()
            }
            Self::Input(problem) => {
                // The reader also takes specs, which would lose their names and their comments.
                let mut cases = Reader::new(File::open(path)?, "", Some(problem));
                cases.all(|it| it.load().game.is_ok()) && !has_specs(&decode(&fs::read(path)?))
            }
        })
    }

    fn mismatch(self) -> &'static str {
        match self {
            Self::Picture => {
                "it exists and is not a picture; `--svg` takes the name of the file to write"
            }
            Self::Spec => "it exists and is not a single spec; give the name of a new file",
            Self::Input(_) => {
                "it exists and is not an input of this problem; give the name of a new file"
            }
        }
    }
}

/// Whether a text is XML whose root is `svg`.
fn is_svg(text: &str) -> bool {
    let mut rest = text.trim();
    while rest.starts_with("<?") || rest.starts_with("<!") {
        let is_subset = rest.split('>').next().is_some_and(|tag| tag.contains('['));
        let end = if rest.starts_with("<!--") {
            "-->"
        } else if is_subset {
            "]>"
        } else {
            ">"
        };
        rest = rest.split_once(end).map_or("", |(_, after)| after.trim_start());
    }
    let root = rest.split(|c: char| c.is_whitespace() || "/>".contains(c)).next();
    root == Some("<svg") && rest.ends_with('>')
}

/// Every spec of a problem has the key `board`, and no judge's input has.
fn has_specs(text: &str) -> bool {
    let is_key =
        |before: &str| before.trim_end_matches(|c: char| !c.is_alphanumeric()).ends_with("board");
    text.to_lowercase().split(':').rev().skip(1).any(is_key)
}

/// A file that a command will write once its work is done.
pub(crate) struct OutputFile {
    path: PathBuf,
    kind: Kind,
}

impl OutputFile {
    /// Refuses, before a long search, what would fail after it or would destroy something. Among
    /// the `inputs`, `-` is standard input.
    pub(crate) fn new(path: &Path, kind: Kind, inputs: &[PathBuf]) -> Result<Self, String> {
        let file = Self { path: path.to_owned(), kind };
        let handle = path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        let is_same = |input: &PathBuf| match input == "-" {
            true => Handle::stdin().ok() == handle,
            false => input.is_file() && Handle::from_path(input).ok() == handle,
        };
        if handle.is_some() && inputs.iter().any(is_same) {
            return Err(file.refusal("it is an input of this command"));
        }
        file.check().map_err(|error| file.refusal(&error.to_string()))?;
        Ok(file)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        let place = |path: &Path| Some(folder(path).canonicalize().ok()?.join(path.file_name()?));
        place(&self.path) == place(&other.path)
    }

    /// The message that it cannot be written.
    pub(crate) fn refusal(&self, reason: &str) -> String {
        let what = if matches!(self.kind, Kind::Picture) { "the picture to " } else { "" };
        format!("cannot write {what}{}: {reason}", self.path.display())
    }

    pub(crate) fn write(&self, text: &str) -> Result<(), String> {
        let written = self.check().and_then(|()| replace(&self.path, text));
        written.map_err(|error| self.refusal(&error.to_string()))
    }

    fn check(&self) -> io::Result<()> {
        let path = self.path.as_path();
        let existing = path.metadata().ok().filter(fs::Metadata::is_file);
        let obstacle = if path == "-" || files::is_stdout(path) {
            "standard output is for the result; give a file's name"
        } else if path.is_dir() {
            "it is a folder"
        } else if !folder(path).is_dir() {
            "its folder does not exist"
        } else if existing.as_ref().is_some_and(|it| it.permissions().readonly()) {
            "it is read-only"
        } else if existing.is_some_and(|it| it.len() > 0) && !self.kind.is_in(path)? {
            self.kind.mismatch()
        } else {
            return Ok(());
        };
        Err(io::Error::other(obstacle))
    }
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."))
}

/// Writes through a temporary file, so that a failure leaves the old file whole.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let existing = path.metadata().ok();
    if existing.as_ref().is_some_and(|it| !it.is_file()) {
        // A device or a pipe.
        return fs::write(path, text);
    }
    // A link keeps pointing at the file.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let temporary = folder(&path).join(format!(".puzzle-{}.tmp", std::process::id()));
    let mut file = File::create_new(&temporary)?;
    let finish = || {
        file.write_all(text.as_bytes())?;
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        file.sync_all()?;
        drop(file);
        fs::rename(&temporary, path)
    };
    finish().inspect_err(|_| drop(fs::remove_file(&temporary)))
}
