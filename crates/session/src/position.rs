//! A board and the moves played on it, for a program that steps through a game.

use puzzle_core::input::{Document, InputError, printable};
use puzzle_core::{Control, Game};

use crate::{Answer, BoardInfo};

/// A [`Game`] that knows its document. Unlike a [`Play`](crate::play::Play), it plays each move just as
/// it is given, and starts no search of its own.
#[derive(Clone, Debug)]
pub struct Position {
    document: Document,
    board: BoardInfo,
    game: Game,
}

impl Position {
    /// Loads a document.
    pub fn new(document: Document) -> Result<Self, InputError> {
        let (board, game) = crate::load(&document);
        Ok(Self { document, board, game: game? })
    }

    /// Which board it is.
    pub fn board(&self) -> &BoardInfo {
        &self.board
    }

    /// The names of the moves played.
    pub fn moves(&self) -> Vec<String> {
        self.game.moves()
    }

    /// The game, with these moves played.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Plays some texts in turn. Each is the name of a move, or moves in any notation that the puzzle
    /// reads. If one cannot be played, none is, and the error says why.
    pub fn play(&mut self, texts: &[String]) -> Result<(), String> {
        let before = self.game.played().len();
        let played = texts.iter().try_for_each(|text| play(&mut self.game, text, before));
        while played.is_err() && self.game.played().len() > before {
            self.undo();
        }
        played
    }

    /// Takes back the last move. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        self.game.undo()
    }

    /// As [`solve`](crate::solve), from here. The cost leaves out the moves played.
    pub fn solve(&self, control: &Control) -> Answer {
        let loaded = (self.board.clone(), Ok(self.game.clone()));
        crate::solve::answer(&self.document, loaded, control, None).0
    }
}

/// Plays one text. An error numbers the moves from the one after the first `before`.
fn play(game: &mut Game, text: &str, before: usize) -> Result<(), String> {
    if game.play(text).is_some() {
        return Ok(());
    }
    // A notation is read from the start of a game: which step is a push depends on those before it.
    let moves = game.moves();
    let whole = game.split_moves(&format!("{} {text}", game.join_moves(&moves)));
    let names = match whole.as_deref().ok().and_then(|whole| whole.strip_prefix(&moves[..])) {
        Some(names) => names.to_vec(),
        None => game.split_moves(text).map_err(|message| printable(&message).into_owned())?,
    };
    for name in names {
        if game.play(&name).is_none() {
            let legal = Vec::from_iter(game.choices().into_iter().map(|choice| choice.name));
            let legal = if legal.is_empty() { "none".to_owned() } else { legal.join(" ") };
            let number = game.played().len() - before + 1;
            let message = format!("move {number}, `{name}`, is illegal; legal there: {legal}");
            return Err(printable(&message).into_owned());
        }
    }
    Ok(())
}
