//! The documents of a stream.

use std::io::Read;
use std::sync::Arc;

use puzzle_input::{Native, Splitter};

use super::Document;
use crate::plugin::Plugin;
use crate::spec::{Format, envelope};

/// The boards of a file or a stream, in order. It yields at least one document: an input with no
/// board, or one that cannot be read, is a document that does not load.
pub struct Reader<'a> {
    sources: Splitter<'a, PluginFormat>,
    file: Arc<str>,
    plugin: Option<&'static Plugin>,
}

impl<'a> Reader<'a> {
    /// Reads `input`, which errors call `file`. Without a `plugin`, each spec must name its puzzle.
    pub fn new(input: impl Read + Send + 'a, file: &str, plugin: Option<&'static Plugin>) -> Self {
        let keys = plugin.map(|plugin| [(plugin.keys)(), envelope::KEYS].concat());
        let format = plugin.and_then(|plugin| plugin.format).map(PluginFormat);
        Self { sources: Splitter::new(input, keys, format), file: file.into(), plugin }
    }
}

impl Iterator for Reader<'_> {
    type Item = Document;

    fn next(&mut self) -> Option<Document> {
        let source = self.sources.next()?;
        Some(Document { file: Arc::clone(&self.file), plugin: self.plugin, source })
    }
}

struct PluginFormat(Format);

impl Native for PluginFormat {
    fn is_whole_file(&self) -> bool {
        matches!(self.0, Format::File(_))
    }

    fn read(&self, text: &str) -> Vec<puzzle_input::Level> {
        match self.0 {
            Format::Lines(read) => read(text).into_iter().map(|level| level.0).collect(),
            Format::File(read) => read(text).into_iter().map(|level| level.0).collect(),
        }
    }
}
