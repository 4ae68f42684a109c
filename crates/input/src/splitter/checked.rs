//! Lets a puzzle check that the boards with no keys in one file are meant alike.

use super::Splitter;
use crate::source::{Content, Source};
use crate::{Error, MAX_SPEC_BYTES};

/// Given the rows of each board of a file, it names the boards that are in doubt, by their place.
pub type FileCheck = fn(&[Vec<&str>]) -> Vec<(usize, Error)>;

impl Splitter<'_> {
    /// Reads the boards with no keys that come next, as far as they fit in the memory of one spec, and
    /// the source after them. Those in doubt are errors unless `key` is set.
    pub(super) fn check_ahead(&mut self, key: &'static str, check: FileCheck) {
        const BYTES_FOR_A_ROW: usize = 64;
        let mut bytes = 0;
        while bytes < MAX_SPEC_BYTES
            && let Some(source) = self.next_unchecked()
        {
            let size = |rows: Vec<&str>| rows.iter().map(|row| row.len() + BYTES_FOR_A_ROW).sum();
            bytes += source.bare_rows().map_or(MAX_SPEC_BYTES, size);
            self.checked.push_back(source);
        }
        let boards = Vec::from_iter(self.checked.iter().map_while(Source::bare_rows));
        let doubts = if boards.len() > 1 { check(&boards) } else { Vec::new() };
        for (place, error) in doubts {
            if let Content::Level(level) = &mut self.checked[place].content {
                let offset = level.offset();
                level.doubt.get_or_insert((key, error.placed(offset)));
            }
        }
    }
}
