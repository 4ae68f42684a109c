//! Writes a file, and never at the cost of another.

#![cfg_attr(not(feature = "stress"), expect(dead_code, reason = "only `stress` writes boards"))]

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use puzzle_core::Plugin;
use puzzle_core::input::{Reader, decode};
use quick_xml::events::Event;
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
                specs.next().is_some_and(|spec| spec.load().game.is_ok()) && specs.next().is_none()
            }
            Self::Input(problem) => {
                // The reader also takes specs, which would lose their names and their comments.
                let mut cases = Reader::new(File::open(path)?, "", Some(problem));
                cases.all(|case| case.load().game.is_ok()) && !has_specs(&decode(&fs::read(path)?))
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
    let (mut reader, mut root) = (quick_xml::Reader::from_str(text), None);
    loop {
        match reader.read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag)) => {
                _ = root.get_or_insert(tag.name().0 == b"svg")
            }
            Ok(Event::Text(words)) if root.is_none() && !words.trim_ascii().is_empty() => {
                return false;
            }
            Ok(Event::Eof) => return root == Some(true) && text.trim_end().ends_with('>'),
            Ok(_) => {}
            Err(_) => return false,
        }
    }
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
        } else if existing.as_ref().is_some_and(|file| file.permissions().readonly()) {
            "it is read-only"
        } else if existing.is_some_and(|file| file.len() > 0) && !self.kind.is_in(path)? {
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
    if existing.as_ref().is_some_and(|file| !file.is_file()) {
        // A device or a pipe.
        return fs::write(path, text);
    }
    // A link keeps pointing at the file.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    // It gets the permissions of any new file, and not those of a secret one.
    let mut temporary =
        tempfile::Builder::new().make_in(folder(&path), |path| File::create_new(path))?;
    temporary.write_all(text.as_bytes())?;
    if let Some(existing) = existing {
        temporary.as_file().set_permissions(existing.permissions())?;
    }
    temporary.as_file().sync_all()?;
    Ok(temporary.persist(path).map(drop)?)
}
