//! Boards whose cells are single ASCII letters.

use std::ops::Range;

use super::split::{END_OF_CELL, fields, pitch, unpack};
use super::{Alphabet, BoardText, Kind, common_width, too_wide};
use crate::wording::excerpt;
use crate::{Error, MAX_SIDE, sniff};

const KEY: &str = "board";

/// The cells of a board.
#[derive(Clone, Debug)]
pub struct Rectangle {
    /// The number of columns.
    pub cols: usize,
    /// ASCII, in reading order; never empty.
    pub cells: Vec<u8>,
    /// Where they were written.
    pub origin: Origin,
}

/// Where the rows of a board were written.
#[derive(Clone, Debug)]
pub struct Origin {
    board: BoardText,
    rows: Vec<Range<usize>>,
    alphabet: Alphabet,
}

impl BoardText {
    /// Reads rows of equal length, whose cells are the ASCII `letters`, packed or set apart.
    pub fn read(self, letters: &str) -> Result<Rectangle, Error> {
        if self.is_flat {
            return Err(self.place(KEY, 0, crate::error::flat_list()));
        }
        let (rows, alphabet) = (self.rows(KEY)?, Alphabet::new(Kind::Letters, letters));
        let origin = Origin { board: self, rows, alphabet };
        let mut cells = Vec::with_capacity(origin.board.text.len().min(MAX_SIDE * MAX_SIDE));
        let (mut widths, mut margins) = (Vec::with_capacity(origin.rows.len()), Vec::new());
        for (index, row) in origin.rows.iter().enumerate() {
            let row = origin.board.text[row.clone()].trim_matches(' ');
            let (text, before) = (row.trim_end_matches(END_OF_CELL).as_bytes(), cells.len());
            match pitch(text, &origin.alphabet) {
                Some(1) if row.len() == text.len() => cells.extend_from_slice(text),
                Some(pitch @ 2..) => cells.extend(text.iter().step_by(pitch)),
                _ => {
                    margins.extend(origin.append(index, &mut cells)?.map(|margin| (margin, index)))
                }
            }
            widths.push(cells.len() - before);
        }
        // An empty column before the board is a margin only if all rows have it.
        let is_even =
            margins.len() == widths.len() && margins.iter().all(|margin| margin.0 == margins[0].0);
        if let Some(&(_, row)) = margins.iter().max().filter(|_| !is_even && !widths.contains(&0)) {
            return Err(origin.board.place(KEY, origin.rows[row].start, empty_cell()));
        }
        let cols = common_width(&widths).map_err(|(cell, error)| origin.place(cell, error))?;
        Ok(Rectangle { cols, cells, origin })
    }

    /// Reads rows in which every character is a cell, spaces too, and fills short rows with
    /// `fill`. Indentation that all rows share is dropped.
    pub fn read_ragged(self, letters: &str, fill: char) -> Result<Rectangle, Error> {
        let (mut rows, mut indent) = (self.rows(KEY)?, usize::MAX);
        for row in &mut rows {
            let line = self.text[row.clone()].trim_end().trim_end_matches([' ', END_OF_CELL]);
            row.end = row.start + line.len();
            indent = indent.min(line.find(|c| c != ' ' && c != '\t').unwrap_or(usize::MAX));
        }
        rows.iter_mut().for_each(|row| row.start = row.end.min(row.start.saturating_add(indent)));
        let origin = Origin { board: self, rows, alphabet: Alphabet::new(Kind::Ragged, letters) };
        let cols = (0..origin.rows.len()).map(|row| origin.cells(row).1.len()).max().unwrap_or(0);
        if cols == 0 {
            return Err(origin.error_at((0, 0), "there is no board: its rows are empty".into()));
        }
        let mut cells: Vec<u8> = Vec::new();
        for row in 0..origin.rows.len() {
            origin.append(row, &mut cells)?;
            cells.resize((row + 1) * cols, u8::try_from(fill).unwrap_or(b' '));
        }
        Ok(Rectangle { cols, cells, origin })
    }
}

impl Origin {
    /// An error that points at the place where the cell in this row and column was written.
    pub fn error_at(&self, cell: (usize, usize), message: String) -> Error {
        self.place(cell, Error::new(message))
    }

    /// For a cell beyond the last of its row, the place is the end of that one.
    fn place(&self, (row, col): (usize, usize), error: Error) -> Error {
        let row = row.min(self.rows.len() - 1);
        let (_, cells) = self.cells(row);
        let end = cells.last().map(|last| self.board.offset(last) + last.len());
        let offset = cells.get(col).map(|cell| self.board.offset(cell)).or(end);
        self.board.place(KEY, offset.unwrap_or(self.rows[row].start), error)
    }

    /// How many empty columns come before a row, and the text of each of its cells.
    fn cells(&self, row: usize) -> (usize, Vec<&str>) {
        let text = &self.board.text[self.rows[row].clone()];
        if self.alphabet.kind == Kind::Ragged {
            let is_sheet = text.trim().contains(|c| c == '\t' || self.alphabet.is_delimiter(c));
            return (0, if is_sheet { fields(text, &self.alphabet) } else { unpack(text) });
        }
        let mut cells = fields(text, &self.alphabet);
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        let margin = cells.iter().take_while(|cell| cell.is_empty()).count();
        match cells[margin..] {
            [packed] if !text.ends_with(END_OF_CELL) => (0, unpack(packed)),
            _ => (margin, cells.split_off(margin)),
        }
    }

    /// Appends the letters of a row. Returns its margin, if it has one.
    fn append(&self, row: usize, letters: &mut Vec<u8>) -> Result<Option<usize>, Error> {
        let (margin, cells) = self.cells(row);
        if cells.len() > MAX_SIDE {
            return Err(self.place((row, MAX_SIDE), too_wide()));
        }
        for &cell in &cells {
            // An empty cell is a space, where that is a letter.
            match self.alphabet.get(cell.chars().next().unwrap_or(' ')) {
                Some(letter) if cell.len() <= 1 => letters.push(letter),
                _ => return Err(self.refuse(cell, &cells)),
            }
        }
        Ok(Some(margin).filter(|&margin| margin > 0))
    }

    /// The error for a row whose first fault is at `cell`. A foreign letter further on says more.
    fn refuse(&self, cell: &str, row: &[&str]) -> Error {
        let foreign = |cell: &&str| cell.find(|c| !self.alphabet.has(c));
        let (offset, error) = match row.iter().find_map(|cell| Some((cell, foreign(cell)?))) {
            Some((cell, at)) => {
                let is_word = cell.contains(char::is_alphanumeric);
                let shown = if is_word { cell } else { &cell[at..cell.ceil_char_boundary(at + 1)] };
                let mut error = self.alphabet.no_cell(shown);
                // A word beside the cells may be a note, or another name for a cell.
                if row.len() > 1 && sniff::has_word(cell) {
                    error.help = error.help.map(|help| help + "; if this is a note, remove it");
                }
                (self.board.offset(cell) + at, error)
            }
            None if cell.is_empty() => (self.board.offset(cell), empty_cell()),
            None => {
                let cause = "is several cells, in a row whose cells are separated";
                let error = Error::new(format!("`{}` {cause}", excerpt(cell)))
                    .help("write one row on each line, and separate all of its cells or none");
                (self.board.offset(cell), error)
            }
        };
        self.board.place(KEY, offset, error)
    }
}

fn empty_cell() -> Error {
    Error::new("a cell of this row is empty").help("fill in every cell, the free ones too")
}
