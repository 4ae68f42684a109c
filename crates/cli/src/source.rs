//! The arguments that say which boards to read.

use std::path::PathBuf;

use puzzle_core::Plugin;
use puzzle_core::input::{Document, Reader};
use puzzle_session::{Pick, Ranges};

use crate::status::Failure;
use crate::{files, terminal};

pub(crate) type Documents<'a> = Box<dyn Iterator<Item = Document> + Send + 'a>;

#[derive(clap::Args)]
pub(crate) struct Source {
    /// The name of the puzzle or problem (optional if the specs have it), then files, folders or
    /// patterns. With `-` or no file, read standard input
    #[arg(value_name = "[NAME] FILE", value_hint = clap::ValueHint::FilePath)]
    words: Vec<PathBuf>,
    /// Take only one board: the Nth, counted from 1, or the one with this name
    #[arg(long, value_name = "N|NAME", group = "pick")]
    level: Option<String>,
    /// Take only the boards at these positions, such as 3-10,12
    #[arg(long, value_name = "RANGES", group = "pick")]
    levels: Option<Ranges>,
    /// Take only the board with this name, even if the name is a number
    #[arg(long, value_name = "TEXT", group = "pick", allow_hyphen_values = true)]
    title: Option<String>,
    /// Set this key in every spec, as in `--set metric=moves`
    #[arg(long, value_name = "KEY=VALUE", value_parser = setting)]
    set: Vec<(String, String)>,
}

impl Source {
    /// The boards, in order. Files are opened as they are reached.
    pub(crate) fn documents(&self) -> Result<Documents<'_>, Failure> {
        let all = self.unpicked()?;
        Ok(match self.pick() {
            Some(pick) => pick.take_from(all)?,
            None => all,
        })
    }

    /// The boards to play one after another, and the place of the first. To pick one board is to
    /// start there.
    #[cfg(feature = "play")]
    pub(crate) fn collection(&self) -> Result<(Vec<Document>, usize), Failure> {
        let Some(pick @ (Pick::Level(_) | Pick::Title(_))) = self.pick() else {
            return Ok((self.documents()?.collect(), 0));
        };
        let all: Vec<Document> = self.unpicked()?.collect();
        let first = pick.position_in(&all)?;
        Ok((all, first))
    }

    fn pick(&self) -> Option<Pick> {
        (self.level.clone().map(Pick::Level))
            .or(self.levels.clone().map(Pick::Levels))
            .or(self.title.clone().map(Pick::Title))
    }

    fn unpicked(&self) -> Result<Documents<'_>, Failure> {
        let (plugin, words) = self.split()?;
        if words.is_empty() {
            terminal::ask_for_board();
        }
        let read = move |path: PathBuf| {
            let (file, name) = files::open(&path);
            Reader::new(file, &name, plugin)
        };
        let all = self.files()?.into_iter().flat_map(read).map(|mut document| {
            self.set.iter().for_each(|(key, value)| document.set(key, value));
            document
        });
        Ok(Box::new(all))
    }

    /// The files to read. `-` is standard input.
    pub(crate) fn files(&self) -> Result<Vec<PathBuf>, Failure> {
        Ok(match self.split()?.1 {
            [] => vec!["-".into()],
            words => words.iter().flat_map(|word| files::expand(word)).collect(),
        })
    }

    /// The one board, for a command that takes no batch.
    pub(crate) fn only_document(&self) -> Result<Document, Failure> {
        let mut documents = self.documents()?;
        match (documents.next(), documents.next()) {
            (Some(document), None) => Ok(document),
            _ => Err("the input holds several boards; choose one with `--level N`".into()),
        }
    }

    /// The puzzle, if the first word names one, and the files.
    fn split(&self) -> Result<(Option<&'static Plugin>, &[PathBuf]), Failure> {
        let Some((first, rest)) = self.words.split_first() else {
            return Ok((None, &[]));
        };
        let word = first.to_string_lossy();
        let is_path = word == "-" || word.contains(['.', '/', '\\', '*', '?']);
        match Plugin::find(&word) {
            // A learner may well have a file that is named after a problem.
            Ok(plugin) if plugin.problem.is_some() && first.is_file() => Ok((None, &self.words)),
            Ok(plugin) => Ok((Some(plugin), rest)),
            Err(_) if is_path || first.exists() => Ok((None, &self.words)),
            Err(unknown) => Err(unknown.into()),
        }
    }
}

pub(crate) fn setting(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write KEY=VALUE, such as metric=moves")?;
    Ok((key.trim().to_owned(), value.to_owned()))
}
