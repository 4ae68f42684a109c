//! What each key does.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use puzzle_core::{Choice, Direction};
use puzzle_session::play::{Action, Play, Remark};

use super::tour::Tour;

/// A game, and what the keyboard adds to it.
pub(super) struct Console {
    pub(super) play: Play,
    pub(super) tour: Tour,
    /// The answer to the last key, from the game or from the tour.
    pub(super) remark: Option<Remark>,
    pub(super) notice: Option<String>,
    /// In rows and columns.
    pub(super) scroll: (i32, i32),
    /// Which nine of the moves with no direction have the number keys.
    page: usize,
}

impl Console {
    pub(super) fn new(play: Play, tour: Tour) -> Self {
        Self { play, tour, remark: None, notice: None, scroll: (0, 0), page: 0 }
    }

    /// The moves on the number keys, and whether there are others.
    pub(super) fn numbered(&self) -> (Vec<Choice>, bool) {
        let all: Vec<Choice> =
            self.play.moves_at_hand().filter(|choice| choice.gesture.direction.is_none()).collect();
        let page = all.chunks(9).nth(self.page % all.len().div_ceil(9).max(1));
        (page.unwrap_or_default().to_vec(), all.len() > 9)
    }

    pub(super) fn press(&mut self, key: KeyEvent) {
        let goes_back = match key.code {
            KeyCode::Char('n') | KeyCode::PageDown => Some(false),
            KeyCode::Char('p') | KeyCode::PageUp => Some(true),
            KeyCode::Enter if self.play.is_solved() => Some(false),
            _ => None,
        };
        let goes_back = goes_back.filter(|_| self.tour.has_others());
        self.notice = goes_back.and_then(|is_back| self.tour.go_on(&mut self.play, is_back));
        let action = match key.code {
            _ if goes_back.is_some() => None,
            KeyCode::Char('y') => Some(Action::Redo),
            KeyCode::Char('o') => Some(Action::ToggleOptimum),
            KeyCode::Char('u') | KeyCode::Backspace => Some(Action::Undo),
            KeyCode::Char('r') => Some(Action::Restart),
            KeyCode::Char('h' | '?') => Some(Action::Hint),
            KeyCode::Enter => Some(Action::PlayHint),
            KeyCode::Tab | KeyCode::Char(' ') => Some(Action::NextPiece),
            KeyCode::BackTab => Some(Action::PreviousPiece),
            KeyCode::Char(key) => self.spell(key),
            _ => direction_of(key).map(Action::Go),
        };
        (self.remark, self.scroll) = (action.and_then(|action| self.play.act(&action)), (0, 0));
    }

    /// A character is a move's number, or else a piece's letter.
    fn spell(&mut self, key: char) -> Option<Action> {
        let (numbered, has_more) = self.numbered();
        if let Some((_, choice)) = ('1'..='9').zip(numbered).find(|(number, _)| *number == key) {
            return Some(Action::Play(choice.name.clone()));
        } else if key == '0' && has_more {
            self.page += 1;
            return None;
        }
        Some(Action::Choose(key))
    }
}

fn direction_of(key: KeyEvent) -> Option<Direction> {
    let arrows = [KeyCode::Up, KeyCode::Right, KeyCode::Down, KeyCode::Left];
    arrows.iter().position(|&arrow| arrow == key.code).map(|at| Direction::ALL[at])
}

/// The rows down and the columns to the right by which a key shifts the view.
pub(super) fn scroll_of(key: KeyEvent) -> Option<(i32, i32)> {
    let direction = direction_of(key).filter(|_| key.modifiers.contains(KeyModifiers::SHIFT))?;
    let (down, right) = direction.delta();
    Some((4 * down, 4 * right))
}
