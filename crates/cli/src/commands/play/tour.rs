//! The boards of a collection, one after another.

use puzzle_core::Options;
use puzzle_core::input::Document;
use puzzle_session::play::{Action, Optimum, Play, PlayError};

use super::frame;

pub(super) struct Tour {
    documents: Vec<Document>,
    at: usize,
    options: Options,
    /// The moves on the boards that were left, to print at the end.
    log: String,
}

impl Tour {
    /// A tour that starts at this index.
    pub(super) fn new(documents: Vec<Document>, at: usize, options: Options) -> Self {
        Self { documents, at, options, log: String::new() }
    }

    pub(super) fn open(&self) -> Result<Play, PlayError> {
        Play::new(&self.documents[self.at], &self.options)
    }

    pub(super) fn has_next(&self) -> bool {
        self.at + 1 < self.documents.len()
    }

    pub(super) fn has_others(&self) -> bool {
        self.documents.len() > 1
    }

    /// Replaces `play` with the nearest board that can be played, in one direction. Returns what to
    /// tell the player, if anything.
    pub(super) fn go_on(&mut self, play: &mut Play, is_backward: bool) -> Option<String> {
        let (from, mut skipped) = (self.at, None);
        let ahead = if is_backward { from } else { self.documents.len() - from - 1 };
        for distance in 1..=ahead {
            self.at = if is_backward { from - distance } else { from + distance };
            match self.open() {
                Ok(mut next) => {
                    if play.optimum() == Optimum::Hidden {
                        next.act(&Action::ToggleOptimum);
                    }
                    if !play.moves_text().is_empty() {
                        self.log += &frame::farewell(play);
                    }
                    *play = next;
                    return skipped.or(play.board().warnings.first().map(ToString::to_string));
                }
                Err(error) => skipped = Some(format!("Skipped board {}: {error}", self.at + 1)),
            }
        }
        self.at = from;
        skipped
            .or(Some(format!("This is the {} board.", if is_backward { "first" } else { "last" })))
    }

    /// What stays on the terminal after the last game.
    pub(super) fn end(self, play: &mut Play) -> String {
        let is_untouched = play.moves_text().is_empty() && !self.log.is_empty();
        if is_untouched { self.log } else { self.log + &frame::farewell(play) }
    }
}
