//! A board in play, with undo, restart and hints.
//!
//! A front end passes on each [`Action`], runs each [`Job`] in the background, and draws what the
//! [`Play`] says.

mod portable;
mod search;
mod table;
mod vocabulary;

use std::time::Duration;

use puzzle_core::input::Document;
use puzzle_core::scene::Mark;
use puzzle_core::{Choice, Cost, Options, Outcome, SearchError};
use puzzle_render::Replay;

pub use self::search::Job;
use self::search::Search;
use self::table::Table;
pub use self::vocabulary::{Action, Hint, Optimum, PlayError, Remark};
use crate::BoardInfo;

/// One board in play. It can be sent to another thread, whatever its puzzle.
#[derive(Debug)]
pub struct Play {
    board: BoardInfo,
    metric: &'static str,
    table: Table,
    options: Options,
    /// The search from the start, and that for the latest hint.
    optimum: Search,
    onward: Option<Search>,
    wants_hint: bool,
    /// The label of the piece that [`Action::Go`] moves.
    chosen: Option<String>,
    /// The moves that a restart took back, for an undo to play again.
    abandoned: Vec<String>,
}

impl Play {
    /// Loads a document. Two searches may run at once, so each gets half of the memory in
    /// `options`. Unless those have a timeout, each gets 60 seconds.
    pub fn new(document: Document, options: &Options) -> Result<Self, PlayError> {
        let (board, game) = crate::load(&document);
        let game = game?;
        let scene = game.scene().ok_or_else(|| PlayError::NoPictures(board.title()))?;
        let mut options = options.clone();
        options.timeout.get_or_insert(Duration::from_secs(60));
        options.max_memory = options.max_memory.map(|bytes| bytes / 2);

        // The first choice is the piece whose colour the goal has, or else any.
        let goal = scene.marks.iter().find(|mark| mark.1 == Mark::Goal).map(|mark| mark.2);
        let labels = movable(&game.choices());
        let pieces = scene.pieces.iter().filter(|piece| labels.contains(&piece.label));
        let chosen = pieces.min_by_key(|it| Some(it.colour) != goal).map(|it| it.label.clone());
        Ok(Self {
            board,
            metric: game.metric(),
            optimum: Search::new(&document, Vec::new(), &options),
            table: Table::new(document, game, scene),
            options,
            onward: None,
            wants_hint: false,
            chosen,
            abandoned: Vec::new(),
        })
    }

    /// Which board it is.
    pub fn board(&self) -> &BoardInfo {
        &self.board
    }

    /// What the cost counts.
    pub fn metric(&self) -> &'static str {
        self.metric
    }

    /// The cost of the moves played.
    pub fn cost(&self) -> Cost {
        self.table.cost_of(usize::MAX)
    }

    /// The moves played, as one text in the puzzle's notation.
    pub fn moves_text(&mut self) -> String {
        let moves = self.table.moves();
        self.table.open(|table| table.game().join_moves(&moves))
    }

    /// Whether the present state is a goal.
    pub fn is_solved(&self) -> bool {
        self.table.is_solved
    }

    /// Whether no piece has a legal move.
    pub fn is_stuck(&self) -> bool {
        self.table.choices.is_empty()
    }

    /// The picture of the game so far.
    pub fn replay(&self) -> &Replay {
        &self.table.replay
    }

    /// The label of the chosen piece, where the player has a choice.
    pub fn chosen(&self) -> Option<&str> {
        self.chosen.as_deref()
    }

    /// The legal moves of the chosen piece, and those that need no choice.
    pub fn moves_at_hand(&self) -> impl Iterator<Item = &Choice> {
        let choices = self.table.choices.iter();
        choices.filter(|it| it.gesture.piece.is_none() || it.gesture.piece == self.chosen)
    }

    /// What is known of the best solution from the start.
    pub fn optimum(&self) -> Optimum {
        match self.optimum.found() {
            None => Optimum::Searching(self.optimum.lower_bound()),
            Some(Outcome::Solved(solution)) => Optimum::Known(solution.cost),
            Some(Outcome::Unsolvable) => Optimum::Unsolvable,
            Some(&Outcome::GaveUp { lower_bound, .. }) => Optimum::Unknown(lower_bound),
        }
    }

    /// The hint, if the last action asked for one.
    pub fn hint(&self) -> Option<Hint> {
        let played = self.wants_hint.then(|| self.table.moves())?;
        if let Some((choice, to_go)) = self.next_move(&played) {
            return Some(Hint::Move(choice.clone(), to_go));
        }
        Some(match self.search_from(&played).and_then(Search::found) {
            _ if self.optimum() == Optimum::Unsolvable => Hint::NeverSolvable,
            Some(Outcome::Unsolvable) => Hint::NoLongerSolvable,
            Some(&Outcome::GaveUp { limit, lower_bound }) => Hint::GaveUp(limit, lower_bound),
            Some(Outcome::Solved(_)) | None => Hint::Searching,
        })
    }

    /// A search that is wanted and not yet started. Ask for them at first, and after each action.
    pub fn take_job(&mut self) -> Option<Job> {
        self.optimum.job.take().or_else(|| self.onward.as_mut()?.job.take())
    }

    /// Takes in what the jobs have found: a hint chooses its piece. It fails if a job could not be
    /// done.
    pub fn refresh(&mut self) -> Result<(), SearchError> {
        if let Some(Hint::Move(choice, _)) = self.hint() {
            self.chosen = choice.gesture.piece.or(self.chosen.take());
        }
        self.searches().find_map(Search::error).cloned().map_or(Ok(()), Err)
    }

    /// Does what the player asks. Once the board is solved, only an undo or a restart does anything.
    pub fn act(&mut self, action: &Action) -> Option<Remark> {
        let (shown, mut remark) = (self.hint(), None);
        self.wants_hint = false;
        match action {
            Action::Undo => remark = self.undo(),
            Action::Restart => remark = self.restart(),
            _ if self.is_solved() => {}
            &Action::Go(direction) => {
                let first = self.moves_at_hand().find(|it| it.gesture.direction == Some(direction));
                remark = self.play(first.cloned());
            }
            Action::Play(name) => {
                remark = self.play(self.table.choices.iter().find(|it| it.name == *name).cloned());
            }
            Action::Hint => self.ask(),
            Action::PlayHint => {
                if let Some(Hint::Move(choice, _)) = shown {
                    self.play(Some(choice));
                }
                self.ask();
            }
            Action::NextPiece => self.choose_next(false),
            Action::PreviousPiece => self.choose_next(true),
            &Action::Choose(letter) => self.choose(letter),
        }
        let played = self.table.moves();
        self.onward.take_if(|search| search.found().is_none() && search.after != played);
        self.chosen =
            self.chosen.take().or_else(|| movable(&self.table.choices).into_iter().next());
        remark
    }

    fn searches(&self) -> impl Iterator<Item = &Search> {
        [&self.optimum].into_iter().chain(&self.onward)
    }

    /// The search that started where `played` leads.
    fn search_from(&self, played: &[String]) -> Option<&Search> {
        self.searches().find(|search| search.after == played)
    }

    /// The next optimal move and the cost from here to the goal, if a search has found them.
    fn next_move(&self, played: &[String]) -> Option<(&Choice, Cost)> {
        self.searches().find_map(|search| {
            let (name, cost) = search.next_move(played)?;
            let to_go = self.table.cost_of(search.after.len()) + cost - self.cost();
            Some((self.table.choices.iter().find(|choice| choice.name == name)?, to_go))
        })
    }

    fn ask(&mut self) {
        self.wants_hint = !self.is_solved();
        let played = self.table.moves();
        if self.wants_hint
            && self.next_move(&played).is_none()
            && self.search_from(&played).is_none()
        {
            self.onward = Some(Search::new(self.table.document(), played, &self.options));
        }
    }

    fn play(&mut self, choice: Option<Choice>) -> Option<Remark> {
        let Some(choice) = choice else { return Some(Remark::NoSuchMove) };
        self.table.open(|table| table.nudge(&choice));
        None
    }

    fn undo(&mut self) -> Option<Remark> {
        if let Some(undone) = self.table.open(|table| table.undo()) {
            self.chosen = undone.gesture.piece.or(self.chosen.take());
        } else if self.abandoned.is_empty() {
            return Some(Remark::NothingToUndo);
        } else {
            self.table.open(|table| self.abandoned.drain(..).for_each(|name| table.play(&name)));
        }
        None
    }

    fn restart(&mut self) -> Option<Remark> {
        self.abandoned = Some(self.table.moves()).filter(|played| !played.is_empty())?;
        self.table.open(|table| while table.undo().is_some() {});
        Some(Remark::Restarted)
    }

    fn choose_next(&mut self, is_backward: bool) {
        let (labels, chosen) = (movable(&self.table.choices), self.chosen.as_ref());
        let next = if is_backward {
            labels.iter().rfind(|&label| Some(label) < chosen).or(labels.last())
        } else {
            labels.iter().find(|&label| Some(label) > chosen).or(labels.first())
        };
        self.chosen = next.or(chosen).cloned();
    }

    fn choose(&mut self, letter: char) {
        let scene = self.table.open(|table| table.game().scene());
        let pieces = scene.map(|scene| scene.pieces).unwrap_or_default();
        let tagged = |tag| pieces.iter().find(|it| self.table.replay.tag(&it.label) == tag);
        let cases = [letter, letter.to_ascii_uppercase(), letter.to_ascii_lowercase()];
        if let Some(piece) = cases.into_iter().find_map(tagged).filter(|_| self.chosen.is_some()) {
            self.chosen = Some(piece.label.clone());
        }
    }
}

/// The labels of the pieces that have one of these moves, in order.
fn movable(choices: &[Choice]) -> Vec<String> {
    let mut labels: Vec<String> =
        choices.iter().filter_map(|it| it.gesture.piece.clone()).collect();
    labels.sort_unstable();
    labels.dedup();
    labels
}
