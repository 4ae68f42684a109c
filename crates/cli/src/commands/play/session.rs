//! What each key does.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use puzzle_core::scene::Mark;
use puzzle_core::{Choice, Cost, Direction, Outcome};

use super::search::{Search, Searcher};
use super::table::Table;
use crate::status::Failure;

pub(super) struct Session {
    pub(super) title: String,
    pub(super) table: Table,
    /// The search from the start.
    pub(super) optimum: Search,
    /// The search for the latest hint.
    pub(super) onward: Option<Search>,
    pub(super) wants_hint: bool,
    /// The label of the piece that the arrows move.
    pub(super) chosen: Option<String>,
    /// An answer to the last key.
    pub(super) remark: &'static str,
    /// In rows and columns.
    pub(super) scroll: (i32, i32),
    searcher: Searcher,
    /// Which nine of the moves with no direction have the number keys.
    page: usize,
    /// The moves that a restart took back, for an undo to play again.
    abandoned: Vec<String>,
}

impl Session {
    pub(super) fn new(title: String, table: Table, searcher: Searcher) -> Self {
        let mut session = Self {
            title,
            table,
            optimum: searcher.start(&[]),
            onward: None,
            wants_hint: false,
            chosen: None,
            remark: "",
            scroll: (0, 0),
            searcher,
            page: 0,
            abandoned: Vec::new(),
        };
        session.chosen = session.first_choice();
        session
    }

    /// The piece whose colour the goal has, or else any.
    fn first_choice(&self) -> Option<String> {
        let (scene, labels) = (self.table.game().scene()?, self.labels());
        let goal = scene.marks.iter().find(|mark| mark.1 == Mark::Goal).map(|mark| mark.2);
        let pieces = scene.pieces.into_iter().filter(|piece| labels.contains(&piece.label));
        pieces.min_by_key(|piece| Some(piece.colour) != goal).map(|piece| piece.label)
    }

    /// The labels of the pieces that can move.
    fn labels(&self) -> Vec<String> {
        let choices = self.table.game().choices().into_iter();
        let mut labels: Vec<String> = choices.filter_map(|choice| choice.gesture.piece).collect();
        labels.sort_unstable();
        labels.dedup();
        labels
    }

    /// The legal moves of the chosen piece, and those that need no choice.
    fn at_hand(&self) -> impl Iterator<Item = Choice> {
        let choices = self.table.game().choices().into_iter();
        choices.filter(|it| it.gesture.piece.is_none() || it.gesture.piece == self.chosen)
    }

    /// The moves on the number keys, and whether there are others.
    pub(super) fn numbered(&self) -> (Vec<Choice>, bool) {
        let all: Vec<Choice> = self.at_hand().filter(|it| it.gesture.direction.is_none()).collect();
        let page = all.chunks(9).nth(self.page % all.len().div_ceil(9).max(1));
        (page.unwrap_or_default().to_vec(), all.len() > 9)
    }

    /// The next optimal move and the cost from here to the goal, if a search has found them.
    pub(super) fn hint(&self) -> Option<(Choice, Cost)> {
        let (game, played) = (self.table.game(), self.table.moves());
        [&self.optimum].into_iter().chain(&self.onward).find_map(|search| {
            let name = search.next_move(&played)?;
            let Some(Outcome::Solved(solution)) = &search.found else { return None };
            let to_go = self.table.cost_of(search.after.len()) + solution.cost - game.cost();
            Some((game.choices().into_iter().find(|choice| choice.name == name)?, to_go))
        })
    }

    /// Takes in what the searches have found.
    pub(super) fn listen(&mut self) -> Result<(), Failure> {
        self.optimum.listen()?;
        self.onward.as_mut().map_or(Ok(()), Search::listen)?;
        if self.wants_hint
            && let Some((choice, _)) = self.hint()
        {
            self.chosen = choice.gesture.piece.or(self.chosen.take());
        }
        Ok(())
    }

    pub(super) fn press(&mut self, key: KeyEvent) {
        let direction = direction_of(key);
        let had_hint = std::mem::take(&mut self.wants_hint);
        (self.remark, self.scroll) = ("", (0, 0));
        match key.code {
            KeyCode::Char('u') | KeyCode::Backspace => self.undo(),
            KeyCode::Char('r') => self.restart(),
            _ if self.table.game().is_solved() => {}
            KeyCode::Char('h' | '?') => self.ask(),
            KeyCode::Enter => {
                self.hint().filter(|_| had_hint).inspect(|(it, _)| self.table.nudge(it));
                self.ask();
            }
            KeyCode::Tab | KeyCode::Char(' ') => self.choose_next(false),
            KeyCode::BackTab => self.choose_next(true),
            KeyCode::Char(key) => self.spell(key),
            _ if direction.is_some() => {
                let first = self.at_hand().find(|choice| choice.gesture.direction == direction);
                match first {
                    Some(choice) => self.table.nudge(&choice),
                    None => self.remark = "No move goes that way.",
                }
            }
            _ => {}
        }
        let played = self.table.moves();
        self.onward.take_if(|search| search.found.is_none() && search.after != played);
        self.chosen = self.chosen.take().or_else(|| self.labels().into_iter().next());
    }

    fn ask(&mut self) {
        self.wants_hint = !self.table.game().is_solved();
        let played = self.table.moves();
        if self.wants_hint && self.hint().is_none() && self.search_from(&played).is_none() {
            self.onward = Some(self.searcher.start(&played));
        }
    }

    /// The search that started where `played` leads.
    pub(super) fn search_from(&self, played: &[String]) -> Option<&Search> {
        [&self.optimum].into_iter().chain(&self.onward).find(|search| search.after == played)
    }

    fn undo(&mut self) {
        if let Some(undone) = self.table.undo() {
            self.chosen = undone.gesture.piece.or(self.chosen.take());
        } else if self.abandoned.is_empty() {
            self.remark = "There is nothing to undo.";
        } else {
            self.abandoned.drain(..).for_each(|name| self.table.play(&name));
        }
    }

    fn restart(&mut self) {
        let played = self.table.moves();
        if !played.is_empty() {
            while self.table.undo().is_some() {}
            (self.abandoned, self.remark) = (played, "Restarted; u brings your moves back.");
        }
    }

    fn choose_next(&mut self, is_backward: bool) {
        let (labels, chosen) = (self.labels(), self.chosen.as_ref());
        let next = if is_backward {
            labels.iter().rfind(|&label| Some(label) < chosen).or(labels.last())
        } else {
            labels.iter().find(|&label| Some(label) > chosen).or(labels.first())
        };
        self.chosen = next.or(chosen).cloned();
    }

    /// A character is a move's number, or else a piece's letter.
    fn spell(&mut self, key: char) {
        let (numbered, has_more) = self.numbered();
        if let Some((_, choice)) = ('1'..='9').zip(&numbered).find(|(number, _)| *number == key) {
            return self.table.nudge(choice);
        } else if key == '0' && has_more {
            return self.page += 1;
        }
        let pieces = self.table.game().scene().map(|scene| scene.pieces).unwrap_or_default();
        let tagged = |tag| pieces.iter().find(|it| self.table.replay().tag(&it.label) == tag);
        let cases = [key, key.to_ascii_uppercase(), key.to_ascii_lowercase()];
        if let Some(piece) = cases.into_iter().find_map(tagged).filter(|_| self.chosen.is_some()) {
            self.chosen = Some(piece.label.clone());
        }
    }
}

fn direction_of(key: KeyEvent) -> Option<Direction> {
    let arrows = [KeyCode::Up, KeyCode::Right, KeyCode::Down, KeyCode::Left];
    arrows.iter().position(|&arrow| arrow == key.code).map(|at| Direction::ALL[at])
}

/// The rows down and the columns to the right by which a key shifts the view.
pub(super) fn scroll_of(key: KeyEvent) -> Option<(i32, i32)> {
    let direction = direction_of(key).filter(|_| key.modifiers.contains(KeyModifiers::SHIFT))?;
    Some([(-4, 0), (0, 4), (4, 0), (0, -4)][direction as usize])
}
