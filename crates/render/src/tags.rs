//! What stands for each label in a picture: the label itself, or one character.

use std::collections::BTreeMap;

use puzzle_core::input::printable;
use puzzle_core::scene::{Colour, Piece};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::Replay;

/// A narrow, printable character for each label; a different one, while the alphabet lasts.
pub(crate) struct Tags<'a> {
    tags: BTreeMap<&'a str, char>,
    colours: Vec<(Colour, &'a str)>,
    /// Whether all labels are short, and so are drawn whole.
    are_whole: bool,
}

impl<'a> Tags<'a> {
    pub(crate) fn of(replay: &'a Replay) -> Self {
        let pieces: Vec<&Piece> = replay.start.pieces.iter().chain(replay.pieces()).collect();
        let mut tags: BTreeMap<&str, char> = BTreeMap::new();
        // A label of one character keeps it, and initials come before any second choice.
        for round in 0..3 {
            for label in pieces.iter().map(|piece| piece.label.as_str()) {
                if tags.contains_key(label) {
                    continue;
                }
                let capitals = label.chars().flat_map(char::to_uppercase);
                let spare = ('A'..='Z').chain('1'..='9').chain('a'..='z');
                let wishes: Vec<char> = match round {
                    0 => label.parse().into_iter().collect(),
                    1 => capitals.take(1).collect(),
                    _ => capitals.filter(|c| c.is_alphanumeric()).chain(spare).collect(),
                };
                let is_free = |wish: &char| !tags.values().any(|tag| tag == wish);
                if let Some(tag) = wishes.into_iter().filter(shows).find(is_free) {
                    tags.insert(label, tag);
                }
            }
        }
        let colours = pieces.iter().map(|piece| (piece.colour, piece.label.as_str())).collect();
        Self { tags, colours, are_whole: pieces.iter().all(|piece| is_short(&piece.label)) }
    }

    /// What is drawn on the pieces with this label.
    pub(crate) fn text(&self, label: &str) -> String {
        if self.are_whole { label.to_owned() } else { self.get(label).to_string() }
    }

    /// The most columns that such a text takes.
    pub(crate) fn width(&self) -> usize {
        let labels = self.colours.iter().filter(|_| self.are_whole);
        labels.map(|(_, label)| label.width()).max().unwrap_or(1)
    }

    pub(crate) fn get(&self, label: &str) -> char {
        self.tags.get(label).copied().unwrap_or('?')
    }

    /// The labels that their tags do not spell out.
    pub(crate) fn abbreviated(&self) -> impl Iterator<Item = (char, &'a str)> {
        let tags = self.tags.iter().map(|(&label, &tag)| (tag, label));
        tags.filter(move |&(tag, label)| {
            !self.are_whole && !label.is_empty() && label.parse() != Ok(tag)
        })
    }

    /// The label that a colour singles out, where there are several labels.
    pub(crate) fn owner(&self, colour: Colour) -> Option<&'a str> {
        let mut labels = self.colours.iter().filter(|entry| entry.0 == colour).map(|entry| entry.1);
        labels.next().filter(|&first| self.tags.len() > 1 && labels.all(|label| label == first))
    }
}

fn is_short(label: &str) -> bool {
    let most = if label.bytes().all(|byte| byte.is_ascii_digit()) { 3 } else { 2 };
    let is_visible = |c: char| c.width() > Some(0) && !c.is_whitespace();
    (1..=most).contains(&label.width())
        && label.chars().all(is_visible)
        && printable(label) == label
}

/// What is drawn for the label of a cell: up to three columns of it.
pub(crate) fn on_floor(label: &str) -> String {
    let mut text: String =
        printable(label).chars().filter(|c| c.width() > Some(0)).take(4).collect();
    if text.width() > 3 {
        while text.width() > 2 {
            text.pop();
        }
        text.push('…');
    }
    text
}

/// What is drawn for an item.
pub(crate) fn glyph_of(glyph: char) -> char {
    Some(glyph).filter(shows).unwrap_or('?')
}

fn shows(&c: &char) -> bool {
    c.width() == Some(1) && !c.is_whitespace() && printable(&c.to_string()).starts_with(c)
}

impl Replay {
    /// The character that stands for the pieces with this label, in a picture that does not show
    /// labels whole.
    pub fn tag(&self, label: &str) -> char {
        Tags::of(self).get(label)
    }
}
