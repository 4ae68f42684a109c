//! Boards whose cells are words or numbers of any length, or any characters.

mod de;
pub(crate) mod split;

use std::ops::Range;

use crate::error::{Place, Step};
use crate::rows::{Alphabet, most_common, range_of, wrong_width};
use crate::{Error, MAX_SIDE, MAX_VALUES};

/// Such a board, as a spec gives it.
#[derive(Clone, Debug)]
pub struct WordsText {
    text: String,
    /// The rows, if they were the items of a list; and the cells of each that was a list too.
    items: Option<Vec<Item>>,
    /// Whether the text is a whole file.
    is_bare: bool,
}

#[derive(Clone, Debug)]
struct Item {
    span: Range<usize>,
    cells: Option<Vec<Range<usize>>>,
}

/// Its cells.
#[derive(Clone, Debug)]
pub struct WordRectangle {
    /// The number of columns.
    pub cols: usize,
    /// Their parts of the text, in reading order; never empty.
    cells: Vec<Range<usize>>,
    written: WordsText,
    key: &'static str,
}

impl WordsText {
    /// Reads the value of `key`. If each row is a single word, and `may_be_packed` agrees, each
    /// character is a cell.
    pub fn read(
        self,
        key: &'static str,
        may_be_packed: impl FnOnce(&[&str]) -> bool,
    ) -> Result<WordRectangle, Error> {
        if self.is_bare && self.text.is_empty() {
            let place = Place::Letters(Box::new(Alphabet::of_words()));
            return Err(Error { place, ..Error::new("no board") });
        }
        let error =
            |at: &str, message: &str| self.error(key, range_of(at, &self.text).start, message);
        let lines = self.lines();
        if lines.len() > MAX_SIDE || self.text.len() > 16 * MAX_VALUES {
            return Err(error(&self.text, &format!("`{key}` is too large")));
        }
        let mut rows = self.listed_cells().unwrap_or_else(|| split::cells(&lines));
        let words: Option<Vec<&str>> =
            rows.iter().map(|row| row.first().filter(|_| row.len() == 1).copied()).collect();
        if let Some(words) = words.filter(|words| may_be_packed(words)) {
            rows = words.iter().map(|word| word.split_inclusive(|_| true).collect()).collect();
        }

        let cols = most_common(rows.iter().map(Vec::len));
        if cols == 0 {
            return Err(error(&self.text, &format!("`{key}` has no cells")));
        } else if let Some((row, line)) = rows.iter().zip(&lines).find(|it| it.0.len() != cols) {
            let at = row.get(cols).copied().unwrap_or(&line[line.trim_end().len()..]);
            return Err(error(at, &wrong_width(row.len(), cols)).help("make all rows equally long"));
        }
        let cells = rows.iter().flatten().map(|cell| range_of(cell, &self.text)).collect();
        Ok(WordRectangle { cols, cells, written: self, key })
    }

    /// The rows, without blank ones at the top and the bottom. In one line, `/` parts the rows.
    fn lines(&self) -> Vec<&str> {
        let mut lines: Vec<&str> = match &self.items {
            Some(items) => items.iter().map(|item| &self.text[item.span.clone()]).collect(),
            None => {
                self.text.lines().skip_while(|it| it.trim().is_empty()).take(MAX_VALUES).collect()
            }
        };
        while self.items.is_none() && lines.pop_if(|line| line.trim().is_empty()).is_some() {}
        match lines[..] {
            [line] => line.trim_end_matches([' ', '/']).split('/').take(MAX_VALUES).collect(),
            _ => lines,
        }
    }

    fn listed_cells(&self) -> Option<Vec<Vec<&str>>> {
        let texts =
            |cells: &[Range<usize>]| cells.iter().map(|it| self.text[it.clone()].trim()).collect();
        self.items.as_ref()?.iter().map(|item| item.cells.as_deref().map(texts)).collect()
    }

    /// An error at a byte of its text.
    fn error(&self, key: &str, offset: usize, message: &str) -> Error {
        let mut path = vec![Step::Key(key.to_owned())];
        let items = self.items.as_deref().unwrap_or_default();
        let row = items.iter().rposition(|item| item.span.start <= offset);
        path.extend(row.map(Step::Item));
        path.push(match row.map(|row| &items[row]) {
            Some(Item { cells: Some(cells), .. }) => {
                Step::Item(cells.iter().rposition(|cell| cell.start <= offset).unwrap_or(0))
            }
            item => Step::Byte(offset - item.map_or(0, |item| item.span.start)),
        });
        Error { place: Place::Value(path), ..Error::new(message) }
    }
}

impl From<&str> for WordsText {
    /// A board with one row on each line of `text`.
    fn from(text: &str) -> Self {
        Self { text: text.to_owned(), items: None, is_bare: false }
    }
}

impl WordRectangle {
    /// The cells, in reading order. That of an empty spreadsheet cell is empty.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = &str> {
        self.cells.iter().map(|cell| &self.written.text[cell.clone()])
    }

    /// An error that points at the cell with this place in reading order.
    pub fn error_at(&self, index: usize, message: &str) -> Error {
        self.written.error(self.key, self.cells.get(index).map_or(0, |it| it.start), message)
    }
}
