//! The documents of a stream.

use std::cell::OnceCell;
use std::io::Read;
use std::sync::Arc;

use puzzle_input::form::Form;
use puzzle_input::{Alphabet, Native, Scope, Splitter};

use super::document::Document;
use crate::generate::layout::Layout;
use crate::plugin::Plugin;
use crate::spec::Format;

/// The boards of a file or a stream, in order. It yields at least one document: an input with no
/// board, or one that cannot be read, is a document that does not load.
pub struct Reader<'a> {
    sources: Splitter<'a, Formats>,
    file: Arc<str>,
    plugin: Option<&'static Plugin>,
    count: usize,
}

impl<'a> Reader<'a> {
    /// Reads `input`, which errors call `file`. Without a `plugin`, each spec must name its puzzle.
    pub fn new(input: impl Read + Send + 'a, file: &str, plugin: Option<&'static Plugin>) -> Self {
        let formats = plugin.map(|plugin| Formats { plugin, alphabet: OnceCell::new() });
        Self { sources: Splitter::new(input, formats), file: file.into(), plugin, count: 0 }
    }
}

impl Iterator for Reader<'_> {
    type Item = Document;

    fn next(&mut self) -> Option<Document> {
        let (source, file) = (self.sources.next()?, Arc::clone(&self.file));
        self.count += 1;
        Some(Document { file, position: self.count, plugin: self.plugin, source })
    }
}

struct Formats {
    plugin: &'static Plugin,
    alphabet: OnceCell<Option<Alphabet>>,
}

impl Native for Formats {
    fn keys(&self) -> &'static [&'static str] {
        (self.plugin.keys)()
    }

    fn alphabet(&self) -> Option<&Alphabet> {
        self.alphabet.get_or_init(|| self.plugin.alphabet()).as_ref()
    }

    fn form(&self) -> Option<Form> {
        let (judge, _) = self.plugin.problem?;
        let blank = self.plugin.layout.map_or('.', |layout| layout.free.into());
        let is_numeric = self.plugin.layout.is_none_or(Layout::is_numeric);
        Some(Form { blank, is_numeric, ..judge.form })
    }

    fn is_whole_file(&self) -> bool {
        matches!(self.plugin.format, Some(Format::File(_)))
    }

    fn read(&self, text: &str, scope: Scope) -> Vec<puzzle_input::Level> {
        let levels = match (self.plugin.format, scope) {
            (Some(Format::Mixed(read, _)), Scope::Line) => Vec::from_iter(read(text)),
            (Some(Format::Mixed(_, read)), Scope::Lines)
            | (Some(Format::File(read)), Scope::File) => read(text),
            _ => Vec::new(),
        };
        levels.into_iter().map(|level| level.0).collect()
    }
}
