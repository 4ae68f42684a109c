//! What the cells of a puzzle's boards may be.

use crate::Error;
use crate::wording::{excerpt, listed};

pub(crate) const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

/// What the cells of a puzzle's boards may be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alphabet {
    pub(crate) kind: Kind,
    letters: String,
    /// The letter that each ASCII character stands for, or 0.
    stands_for: [u8; 128],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A cell is one of the letters.
    Letters,
    /// So is every character of a row, and rows may differ in length.
    Ragged,
    /// A cell is any word or character.
    Words,
    /// The puzzle has not said.
    Unknown,
}

impl Alphabet {
    /// These ASCII letters. If a space is one of them, rows may differ in length.
    pub fn of_letters(letters: &str) -> Self {
        Self::new(if letters.contains(' ') { Kind::Ragged } else { Kind::Letters }, letters)
    }

    /// Any word or character.
    pub fn of_words() -> Self {
        Self::new(Kind::Words, "")
    }

    /// That of a puzzle which declares none.
    pub fn unknown() -> Self {
        Self::new(Kind::Unknown, "")
    }

    pub(crate) fn new(kind: Kind, given: &str) -> Self {
        let (mut letters, mut stands_for) = (String::with_capacity(given.len()), [0; 128]);
        for letter in given.bytes().filter(u8::is_ascii) {
            if std::mem::replace(&mut stands_for[usize::from(letter)], letter) == 0 {
                letters.push(letter.into());
            }
        }
        for letter in letters.bytes().filter(u8::is_ascii_alphabetic) {
            let other_case = &mut stands_for[usize::from(letter ^ 0x20)];
            if *other_case == 0 {
                *other_case = letter;
            }
        }
        Self { kind, letters, stands_for }
    }

    /// The letters, if it has a fixed set of them.
    pub fn letters(&self) -> &str {
        &self.letters
    }

    /// Whether it has no fixed set of letters.
    pub(crate) fn is_open(&self) -> bool {
        matches!(self.kind, Kind::Words | Kind::Unknown)
    }

    /// The letter that `character` stands for.
    pub(crate) fn get(&self, character: char) -> Option<u8> {
        self.stands_for.get(character as usize).copied().filter(|&letter| letter != 0)
    }

    /// Whether `character` can be a cell.
    pub(crate) fn has(&self, character: char) -> bool {
        self.get(character).is_some()
            || (self.is_open() && !self.is_separator(character) && !"[]{}()".contains(character))
    }

    /// Whether two of this character have an empty cell between them.
    pub(crate) fn is_delimiter(&self, character: char) -> bool {
        let is_bar = matches!(character, '|' | '│') && self.kind == Kind::Words;
        (matches!(character, ',' | ';') || is_bar) && self.get(character).is_none()
    }

    pub(crate) fn is_separator(&self, character: char) -> bool {
        character.is_whitespace()
            || self.is_delimiter(character)
            || (QUOTES.contains(&character) && self.get(character).is_none())
    }

    /// Whether `row` is nothing but the letters themselves, as nearly every row is.
    pub(crate) fn spells(&self, row: &[u8]) -> bool {
        if row.len() < 32 {
            return row.iter().all(|&byte| self.is_letter(byte));
        }
        // Counting each letter in turn vectorises, where a look-up for each byte does not.
        let mut left = row.len();
        self.letters.bytes().any(|letter| {
            let count =
                |part: &[u8]| part.iter().fold(0, |sum, &byte| sum + u8::from(byte == letter));
            left -= row.chunks(224).map(|part| usize::from(count(part))).sum::<usize>();
            left == 0
        })
    }

    pub(crate) fn is_letter(&self, byte: u8) -> bool {
        self.stands_for.get(usize::from(byte)) == Some(&byte) && byte != 0
    }

    /// The error for a `text` that is none of the letters.
    pub(super) fn no_cell(&self, text: &str) -> Error {
        let mut letters = self.letters.clone();
        let mut ranges: Vec<String> = Vec::new();
        for (first, last) in [('A', 'Z'), ('a', 'z'), ('0', '9')] {
            if (first..=last).all(|letter| letters.contains(letter)) {
                letters.retain(|letter| !(first..=last).contains(&letter));
                ranges.push(format!("{first}-{last}"));
            }
        }
        let known = listed(letters.chars().map(String::from).chain(ranges));
        Error::new(format!("`{}` is not a cell", excerpt(text)))
            .help(format!("a cell is one of {known}"))
    }
}
