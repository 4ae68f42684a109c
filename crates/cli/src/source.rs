//! The arguments that say which boards to read.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use puzzle_core::Plugin;
use puzzle_core::input::{Document, Reader};
use puzzle_session::pick;

use crate::status::Failure;
use crate::terminal;

pub(crate) type Documents<'a> = Box<dyn Iterator<Item = Document> + Send + 'a>;

#[derive(clap::Args)]
pub(crate) struct Source {
    /// The puzzle's name, unless the specs give it; then the files. `-` or none: standard input
    #[arg(value_name = "[NAME] FILE", value_hint = clap::ValueHint::FilePath)]
    words: Vec<PathBuf>,
    /// Take only one board: the Nth, counted from 1, or the one with this name
    #[arg(long, value_name = "N|NAME")]
    level: Option<String>,
    /// Give every spec this key, as in `--set metric=moves`
    #[arg(long, value_name = "KEY=VALUE", value_parser = setting)]
    set: Vec<(String, String)>,
}

impl Source {
    /// The boards, in order. Files are opened as they are reached.
    pub(crate) fn documents(&self) -> Result<Documents<'_>, Failure> {
        let (plugin, files) = self.split()?;
        if files.is_empty() && io::stdin().is_terminal() {
            terminal::note("Reading standard input: paste a board, and end with Ctrl-D.");
        }
        let stdin = files.is_empty().then_some(Path::new("-"));
        let paths = files.iter().map(PathBuf::as_path).chain(stdin);
        let all = paths.flat_map(move |path| open(path, plugin)).map(|mut document| {
            self.set.iter().for_each(|(key, value)| document.set(key, value));
            document
        });
        Ok(match &self.level {
            Some(level) => Box::new(std::iter::once(pick(all, level)?)),
            None => Box::new(all),
        })
    }

    /// The one board, for a command that takes no batch.
    pub(crate) fn only_document(&self) -> Result<Document, Failure> {
        let mut documents = self.documents()?;
        match (documents.next(), documents.next()) {
            (Some(document), None) => Ok(document),
            _ => Err(Failure::Usage(
                "the input holds several boards; choose one with `--level N`".to_owned(),
            )),
        }
    }

    /// The puzzle, if the first word names one, and the files.
    fn split(&self) -> Result<(Option<&'static Plugin>, &[PathBuf]), Failure> {
        let Some((first, rest)) = self.words.split_first() else {
            return Ok((None, &[]));
        };
        let word = first.to_string_lossy();
        match Plugin::find(&word) {
            Ok(plugin) => Ok((Some(plugin), rest)),
            Err(_) if word == "-" || word.contains(['.', '/', '\\']) || first.is_file() => {
                Ok((None, &self.words))
            }
            Err(unknown) => Err(unknown.into()),
        }
    }
}

/// A file that cannot be opened fails when it is read, and so takes its turn in the batch.
fn open(path: &Path, plugin: Option<&'static Plugin>) -> Reader<'static> {
    struct Unopened(Option<io::Error>);

    impl Read for Unopened {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            self.0.take().map_or(Ok(0), Err)
        }
    }

    if path == Path::new("-") {
        return Reader::new(io::stdin(), "<stdin>", plugin);
    }
    let name = path.to_string_lossy();
    match File::open(path) {
        Ok(file) => Reader::new(file, &name, plugin),
        Err(error) => Reader::new(Unopened(Some(error)), &name, plugin),
    }
}

fn setting(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write KEY=VALUE, such as metric=moves")?;
    Ok((key.trim().to_owned(), value.to_owned()))
}
