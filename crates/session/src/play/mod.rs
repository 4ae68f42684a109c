//! A board in play, with undo, redo, restart and hints.
//!
//! A front end passes on each [`Action`], runs each [`Job`] in the background, and draws what the
//! [`Play`] says.

mod adviser;
mod drag;
mod merge;
mod search;
mod table;
mod tap;
mod vocabulary;

use std::time::Duration;

use puzzle_core::input::Document;
use puzzle_core::scene::Mark;
use puzzle_core::{Choice, Cost, Direction, Options, SearchError, sort};
use puzzle_render::Replay;

use self::adviser::Adviser;
pub use self::search::{Job, News, Task};
use self::table::Table;
pub use self::vocabulary::{Action, Hint, Optimum, PlayError, Remark};
use crate::{BoardInfo, Excess};

/// One board in play.
#[derive(Debug)]
pub struct Play {
    board: BoardInfo,
    table: Table,
    adviser: Adviser,
    wants_hint: bool,
    hides_optimum: bool,
    /// The label of the piece that [`Action::Go`] moves.
    chosen: Option<String>,
    /// The moves that a restart took back, for an undo to play again.
    abandoned: Vec<String>,
    /// The moves that were taken back, for a redo to play again. The next is the last.
    undone: Vec<String>,
}

impl Play {
    /// Loads a document. Two searches may run at once, so each gets half of the memory in
    /// `options`. Unless those have a timeout, each gets 60 seconds.
    pub fn new(document: &Document, options: &Options) -> Result<Self, PlayError> {
        let (board, game) = crate::load(document);
        let game = game?;
        let scene = game.scene().ok_or_else(|| PlayError::NoPictures(board.title()))?;
        let mut options = options.clone();
        options.timeout.get_or_insert(Duration::from_secs(60));
        options.max_memory = options.max_memory.map(|bytes| bytes / 2);

        // The first choice is the piece whose colour the goal has, or else any.
        let goal = scene.marks.iter().find(|mark| mark.1 == Mark::Goal).map(|mark| mark.2);
        let labels = movable(&game.choices());
        let pieces = scene.pieces.iter().filter(|piece| labels.contains(&piece.label));
        let chosen =
            pieces.min_by_key(|piece| Some(piece.colour) != goal).map(|piece| piece.label.clone());
        let table = Table::new(game, scene);
        Ok(Self {
            board,
            adviser: Adviser::new(&table, options),
            table,
            wants_hint: false,
            hides_optimum: false,
            chosen,
            abandoned: Vec::new(),
            undone: Vec::new(),
        })
    }

    /// Which board it is.
    pub fn board(&self) -> &BoardInfo {
        &self.board
    }

    /// What the cost counts.
    pub fn metric(&self) -> &'static str {
        self.table.game.metric()
    }

    /// The cost of the moves played.
    pub fn cost(&self) -> Cost {
        self.table.cost_of(usize::MAX)
    }

    /// Where the puzzle has two metrics, what the moves played come to in each.
    pub fn counts(&self) -> Vec<(&'static str, Cost)> {
        self.table.game.counts()
    }

    /// The moves played, as one text in the puzzle's notation.
    pub fn moves_text(&self) -> String {
        self.table.game.join_moves(&self.table.moves())
    }

    /// Their names.
    pub fn moves(&self) -> Vec<String> {
        self.table.moves()
    }

    /// Whether the present state is a goal.
    pub fn is_solved(&self) -> bool {
        self.table.game.is_solved()
    }

    /// Whether no piece has a legal move.
    pub fn is_stuck(&self) -> bool {
        self.table.game.choices().is_empty()
    }

    /// Whether the moves played are known to have made the board unsolvable. A short search looks
    /// for that after each move, so it may take a moment to show, and may never.
    pub fn is_deadlocked(&self) -> bool {
        self.adviser.is_lost(&self.table.moves()) && !self.adviser.is_lost(&[])
    }

    /// The picture of the game so far.
    pub fn replay(&self) -> &Replay {
        &self.table.replay
    }

    /// The picture of a move, from the present position.
    pub fn preview(&self, choice: &Choice) -> Option<Replay> {
        let mut game = self.table.game.clone();
        let mut replay = Replay::new(game.scene()?);
        game.play(&choice.name)?;
        replay.push(&choice.name, &choice.gesture, game.scene()?);
        Some(replay)
    }

    /// The label of the chosen piece, where the player has a choice.
    pub fn chosen(&self) -> Option<&str> {
        self.chosen.as_deref()
    }

    /// The legal moves of the chosen piece, and those that need no choice.
    pub fn moves_at_hand(&self) -> impl Iterator<Item = Choice> {
        let choices = self.table.game.choices().into_iter();
        choices
            .filter(|choice| choice.gesture.piece.is_none() || choice.gesture.piece == self.chosen)
    }

    /// What is known of the best solution from the start.
    pub fn optimum(&self) -> Optimum {
        if self.hides_optimum { Optimum::Hidden } else { self.adviser.optimum() }
    }

    /// By how much the moves played exceed the optimum, if that is [known](Optimum::Known).
    pub fn excess(&self) -> Option<Excess> {
        self.table.score().excess_over(self.adviser.best_score().filter(|_| !self.hides_optimum)?)
    }

    /// The hint, if the last action asked for one.
    pub fn hint(&self) -> Option<Hint> {
        self.wants_hint.then(|| self.adviser.hint(&self.table))
    }

    /// A search that is wanted and not yet started. Ask for them at first, and after each action.
    pub fn take_job(&mut self) -> Option<Job> {
        self.adviser.take_job()
    }

    /// Takes in what the jobs have found: a hint chooses its piece. It fails if a job could not be
    /// done.
    pub fn refresh(&mut self) -> Result<(), SearchError> {
        if let Some(Hint::Move(choice, _) | Hint::Unproved(choice, _)) = self.hint() {
            self.chosen = choice.gesture.piece.or(self.chosen.take());
        }
        self.adviser.error().cloned().map_or(Ok(()), Err)
    }

    /// Does what the player asks. Once the board is solved, no move is played.
    pub fn act(&mut self, action: &Action) -> Option<Remark> {
        let (shown, mut remark) = (self.hint(), None);
        self.wants_hint = false;
        match action {
            Action::Undo => remark = self.undo(),
            Action::Restart => remark = self.restart(),
            Action::ToggleOptimum => self.hides_optimum = !self.hides_optimum,
            Action::Resume(moves) => self.resume(moves),
            _ if self.is_solved() => {}
            Action::Redo => remark = self.redo(),
            &Action::Go(direction) => remark = self.play(self.move_toward(direction)),
            Action::Play(name) => {
                remark = self.play(
                    self.table.game.choices().into_iter().find(|choice| choice.name == *name),
                );
            }
            Action::Hint => self.ask(),
            Action::PlayHint => {
                if let Some(Hint::Move(choice, _) | Hint::Unproved(choice, _)) = shown {
                    self.play(Some(choice));
                }
                self.ask();
            }
            Action::NextPiece => self.choose_next(false),
            Action::PreviousPiece => self.choose_next(true),
            &Action::Choose(letter) => self.choose(letter),
            &Action::ChooseAt(cell) => self.choose_at(cell),
            &Action::GoTo(cell) => remark = self.go_to(cell),
            Action::Drag(stroke) => remark = self.drag(stroke),
        }
        self.adviser.follow(&self.table);
        self.chosen =
            self.chosen.take().or_else(|| movable(&self.table.game.choices()).into_iter().next());
        remark
    }

    /// The move that an arrow key plays.
    fn move_toward(&self, direction: Direction) -> Option<Choice> {
        self.moves_at_hand().find(|choice| choice.gesture.direction == Some(direction))
    }

    /// It stops at a move that is not legal.
    fn resume(&mut self, moves: &[String]) {
        let played = self.table.game.played().zip(moves);
        let kept = played.take_while(|(choice, name)| choice.name == **name).count();
        while self.table.game.played().len() > kept {
            self.table.undo();
        }
        for (before, name) in moves.iter().enumerate().skip(kept) {
            if self.table.game.played().len() == before {
                self.table.play(name);
            }
        }
        (self.undone, self.abandoned) = Default::default();
    }

    fn ask(&mut self) {
        self.wants_hint = !self.is_solved();
        if self.wants_hint {
            self.adviser.ask(&self.table);
        }
    }

    fn play(&mut self, choice: Option<Choice>) -> Option<Remark> {
        let Some(choice) = choice else { return Some(Remark::NoSuchMove) };
        let before = self.table.game.played().len();
        self.table.nudge(&choice);
        if self.undone.pop() != Some(choice.name) || self.table.game.played().len() != before + 1 {
            self.undone.clear();
        }
        None
    }

    fn undo(&mut self) -> Option<Remark> {
        if let Some(undone) = self.table.undo() {
            self.chosen = undone.gesture.piece.or(self.chosen.take());
            self.undone.push(undone.name);
        } else if self.abandoned.is_empty() {
            return Some(Remark::NothingToUndo);
        } else {
            self.abandoned.drain(..).for_each(|name| self.table.play(&name));
            self.undone.clear();
        }
        None
    }

    fn redo(&mut self) -> Option<Remark> {
        let Some(name) = self.undone.pop() else { return Some(Remark::NothingToRedo) };
        self.table.play(&name);
        let piece =
            self.table.game.played().next_back().and_then(|last| last.gesture.piece.clone());
        self.chosen = piece.or(self.chosen.take());
        None
    }

    fn restart(&mut self) -> Option<Remark> {
        self.abandoned = Some(self.table.moves()).filter(|played| !played.is_empty())?;
        self.undone.extend(self.abandoned.iter().rev().cloned());
        while self.table.undo().is_some() {}
        Some(Remark::Restarted)
    }

    fn choose_next(&mut self, is_backward: bool) {
        let (labels, chosen) = (movable(&self.table.game.choices()), self.chosen.as_ref());
        let next = if is_backward {
            labels.iter().rfind(|&label| Some(label) < chosen).or(labels.last())
        } else {
            labels.iter().find(|&label| Some(label) > chosen).or(labels.first())
        };
        self.chosen = next.or(chosen).cloned();
    }

    fn choose(&mut self, letter: char) {
        let pieces = self.pieces();
        let tagged = |tag| pieces.iter().find(|piece| self.table.replay.tag(&piece.label) == tag);
        let cases = [letter, letter.to_ascii_uppercase(), letter.to_ascii_lowercase()];
        if let Some(piece) = cases.into_iter().find_map(tagged).filter(|_| self.chosen.is_some()) {
            self.chosen = Some(piece.label.clone());
        }
    }
}

/// The labels of the pieces that have one of these moves, in order.
fn movable(choices: &[Choice]) -> Vec<String> {
    let mut labels: Vec<String> =
        choices.iter().filter_map(|choice| choice.gesture.piece.clone()).collect();
    sort::ascending(&mut labels);
    labels.dedup();
    labels
}
