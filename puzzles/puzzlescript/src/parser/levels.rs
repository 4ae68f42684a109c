//! The section `LEVELS`.

use std::ops::Range;

use super::lines::{Fault, Line};
use super::names::{Kind, NameId, Names};

const MAX_SIDE: usize = 16_000;

/// A level, as far as it has been read.
#[derive(Default)]
pub(crate) struct Map {
    /// Its bytes in the text of the game.
    pub(crate) bytes: Range<usize>,
    /// The name in each cell. The first row sets the width.
    pub(crate) rows: Vec<Vec<NameId>>,
    /// What is wrong with it. The other levels can still be played.
    pub(crate) fault: Option<Fault>,
}

#[derive(Default)]
pub(super) struct Levels {
    pub(super) maps: Vec<Map>,
    /// Whether a row would add to the last map.
    is_open: bool,
}

pub(super) fn is_message(code: &str) -> bool {
    code.trim_start().starts_with("message")
}

impl Levels {
    pub(super) fn read(&mut self, line: &Line, names: &Names) {
        let row = line.before_comment();
        if line.is_blank || is_message(row.text) {
            self.is_open = false;
            return;
        } else if line.is_hidden(names.find("`").is_none())
            || row.text.chars().all(|c| c == '=' || c.is_whitespace())
        {
            return;
        }
        if !std::mem::replace(&mut self.is_open, true) {
            self.maps.push(Map { bytes: row.offset..row.offset, ..Map::default() });
        }
        let Some(map) = self.maps.last_mut().filter(|map| map.fault.is_none()) else { return };
        map.bytes.end = row.offset + row.text.len();
        let name = |(at, letter): (usize, char)| {
            let fault = |message: String| Fault::new(row.offset + at, message);
            match names.find(letter.encode_utf8(&mut [0; 4])) {
                None if letter.is_whitespace() => Err(fault("a row has no spaces".to_owned())),
                None => Err(fault(format!("`{letter}` is not in the legend"))),
                Some(name) if names[name].kind == Kind::Property => {
                    Err(fault(format!("`{letter}` is defined with `or`, so it is not one thing")))
                }
                Some(name) => Ok(name),
            }
        };
        match row.text.char_indices().map(name).collect::<Result<Vec<NameId>, Fault>>() {
            Ok(cells) if cells.len().max(map.rows.len() + 1) <= MAX_SIDE => map.rows.push(cells),
            Ok(_) => {
                map.fault = Some(row.fault(format!("a level has at most {MAX_SIDE} cells a side")))
            }
            Err(fault) => map.fault = Some(fault),
        }
    }
}
