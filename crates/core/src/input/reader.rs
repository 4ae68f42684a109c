//! The documents of a stream.

use std::io::Read;

use puzzle_input::{Alphabet, Native, Splitter};

use super::document::Document;
use crate::plugin::Plugin;

/// The boards of a file or a stream, in order. It yields at least one document: an input with no
/// board, or one that cannot be read, is a document that does not load.
pub struct Reader<'a> {
    sources: Splitter<'a>,
    plugin: Option<&'static Plugin>,
    count: usize,
}

impl<'a> Reader<'a> {
    /// Reads `input`, which errors call `file`. Without a `plugin`, each spec must name its puzzle.
    pub fn new(input: impl Read + Send + 'a, file: &str, plugin: Option<&'static Plugin>) -> Self {
        let native = plugin.map(Plugin::native).unwrap_or_default();
        Self { sources: Splitter::new(Box::new(input), file, native), plugin, count: 0 }
    }

    /// Reads `input` for a puzzle that is not registered, and has these keys.
    pub(super) fn for_keys(input: &'a [u8], file: &str, keys: &'static [&'static str]) -> Self {
        let alphabet = keys.contains(&"board").then(Alphabet::unknown);
        let native = Native { keys: Some(keys), alphabet, ..Native::default() };
        Self { sources: Splitter::new(Box::new(input), file, native), plugin: None, count: 0 }
    }
}

impl Iterator for Reader<'_> {
    type Item = Document;

    fn next(&mut self) -> Option<Document> {
        let source = self.sources.next()?;
        self.count += 1;
        Some(Document { position: self.count, plugin: self.plugin, source })
    }
}
