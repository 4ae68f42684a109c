//! The editor of a puzzle that registered none: a tool for each of its letters.

use puzzle_core::edit::{EditableSpec, Editor, Tool};
use puzzle_core::input::Reader;
use puzzle_core::scene::{Colour, Scene};
use puzzle_core::{Cell, Plugin};

use super::letters::copy_cell;
use crate::open;

/// With more letters than this, a puzzle needs an editor of its own.
const MOST_TOOLS: usize = 32;

pub(super) struct LetterTools(pub(super) &'static Plugin);

/// A letter's icon is whatever the puzzle draws for that letter in its example.
impl Editor for LetterTools {
    fn tools(&self, _: &EditableSpec) -> Vec<Tool> {
        let example = Reader::new(self.0.example().as_bytes(), "", Some(self.0)).next();
        let example = example.as_ref().and_then(open::for_editing);
        let tool = |letter: char| {
            let look = |mut icon: Scene, cell: Cell| {
                let sample = example.as_ref().and_then(|(_, spec)| {
                    Some((spec.scene.as_ref()?, *spec.board.find(&letter.to_string()).last()?))
                });
                let Some((scene, at)) = sample else {
                    return icon.label(cell, letter, Colour::Grey);
                };
                if let Some(&tile) = scene.tiles.get(at.row() * scene.cols + at.col()) {
                    icon.tiles = vec![tile].into();
                }
                copy_cell(&mut icon, cell, scene, at);
                icon
            };
            Tool::new(letter, look).writing(letter)
        };
        let Some(layout) = self.0.layout else {
            let alphabet = self.0.alphabet().filter(|all| all.letters().len() <= MOST_TOOLS);
            return alphabet.iter().flat_map(|all| all.letters().chars()).map(tool).collect();
        };
        let of_layout = |letter: char| match layout.pieces.matches(letter).count() {
            _ if !layout.terrain.is_empty() && letter.is_ascii_digit() => {
                Tool::new(letter, |icon, cell| icon.label(cell, letter, Colour::Grey))
                    .writing(letter)
            }
            _ if letter == layout.free.into() => Tool::floor(letter),
            _ if letter == layout.wall.into() => Tool::wall(letter),
            count @ 1.. if !layout.any_number.contains(letter) => {
                tool(letter).placing(letter, count)
            }
            _ => tool(letter),
        };
        layout.letters().chars().map(of_layout).collect()
    }
}
