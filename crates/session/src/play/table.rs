//! A game, its picture and the moves played, kept in step.

use puzzle_core::scene::{Piece, Scene};
use puzzle_core::{Choice, Cost, Game};
use puzzle_render::Replay;

use crate::score::Score;

#[derive(Debug)]
pub(super) struct Table {
    /// The game before any move.
    pub(super) start: Game,
    pub(super) game: Game,
    pub(super) replay: Replay,
    pub(super) played: Vec<Choice>,
}

impl Table {
    pub(super) fn new(game: Game, scene: Scene) -> Self {
        Self { start: game.clone(), game, replay: Replay::new(scene), played: Vec::new() }
    }

    pub(super) fn moves(&self) -> Vec<String> {
        self.played.iter().map(|choice| choice.name.clone()).collect()
    }

    /// What the first `count` moves cost.
    pub(super) fn cost_of(&self, count: usize) -> Cost {
        self.played.iter().take(count).map(|choice| choice.cost).sum()
    }

    pub(super) fn score(&self) -> Score {
        Score::new(&self.game, self.game.cost(), &self.game.counts())
    }

    pub(super) fn play(&mut self, name: &str) {
        if let (Some(choice), Some(scene)) = (self.game.play(name), self.game.scene()) {
            self.replay.push(name, &choice.gesture, scene);
            self.played.push(choice);
        }
    }

    pub(super) fn undo(&mut self) -> Option<Choice> {
        self.game.undo();
        self.replay.pop();
        self.played.pop()
    }

    /// Plays a move; but where it and the move before it are two parts of one cheaper move of the
    /// same piece, plays that in place of both. So a long slide can be made a cell at a time.
    pub(super) fn nudge(&mut self, choice: &Choice) {
        let piece = &choice.gesture.piece;
        let last =
            self.played.last().filter(|last| piece.is_some() && last.gesture.piece == *piece);
        let Some(last) = last.cloned() else {
            return self.play(&choice.name);
        };
        self.game.play(&choice.name);
        let (look, cost) = (self.look(), self.game.cost());
        self.game.undo();
        self.undo();

        // A block that slides back has not moved. A disc's round trip is play: it may be how the
        // rules are met, in a way that no scene shows.
        let is_block = |it: &Piece| Some(&it.label) == piece.as_ref() && !it.is_disc;
        if self.look() == look && look.0.iter().any(is_block) {
            return;
        }
        let mut others = self.game.choices().into_iter().filter(|other| {
            other.gesture.piece == *piece && other.name != last.name && other.name != choice.name
        });
        let whole = others.find(|other| {
            self.game.play(&other.name);
            let is_same_for_less = self.game.cost() < cost && self.look() == look;
            self.game.undo();
            is_same_for_less
        });
        match whole {
            Some(whole) => self.play(&whole.name),
            None => [&last, choice].into_iter().for_each(|part| self.play(&part.name)),
        }
    }

    /// Where the pieces would be after a move.
    pub(super) fn after(&mut self, name: &str) -> Vec<Piece> {
        self.game.play(name);
        let (pieces, _) = self.look();
        self.game.undo();
        pieces
    }

    /// All that a player can see of the present state.
    pub(super) fn look(&self) -> (Vec<Piece>, bool) {
        (self.game.scene().map(|scene| scene.pieces).unwrap_or_default(), self.game.is_solved())
    }
}
