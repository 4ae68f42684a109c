//! Follows what lies on the floor from scene to scene.

use std::collections::HashSet;

use puzzle_core::Cell;
use puzzle_core::scene::{Colour, Scene};

/// An item or a stamp, and when it is there.
#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub(crate) cell: Cell,
    pub(crate) look: Look,
    /// The moves after which it came, and after which it went.
    pub(crate) came: usize,
    pub(crate) went: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Look {
    Glyph(char, Colour),
    /// Its place among the scene's sprites.
    Sprite(usize),
}

/// Every item that there has been, in the order in which they came.
#[derive(Clone, Debug, Default)]
pub(crate) struct Items(Vec<Item>);

impl Items {
    /// Those that are characters.
    pub(crate) fn glyphs(&self) -> impl Iterator<Item = (&Item, char, Colour)> {
        self.0.iter().filter_map(|item| match item.look {
            Look::Glyph(glyph, colour) => Some((item, glyph, colour)),
            Look::Sprite(_) => None,
        })
    }

    /// The stamps of each of so many sprites.
    pub(crate) fn stamps(&self, sprites: usize) -> Vec<Vec<&Item>> {
        let mut stamps = vec![Vec::new(); sprites];
        for item in &self.0 {
            if let Look::Sprite(sprite) = item.look
                && let Some(own) = stamps.get_mut(sprite)
            {
                own.push(item);
            }
        }
        stamps
    }

    /// Takes in the scene after so many `moves`.
    pub(crate) fn update(&mut self, moves: usize, scene: &Scene) {
        let glyphs =
            scene.items.iter().map(|&(cell, glyph, colour)| (cell, Look::Glyph(glyph, colour)));
        let now =
            glyphs.chain(scene.stamps.iter().map(|&(cell, sprite)| (cell, Look::Sprite(sprite))));
        let mut new: HashSet<(Cell, Look)> = now.clone().collect();
        for item in self.0.iter_mut().filter(|item| item.went.is_none()) {
            if !new.remove(&(item.cell, item.look)) {
                item.went = Some(moves);
            }
        }
        let came = now.filter(|item| new.remove(item));
        self.0.extend(came.map(|(cell, look)| Item { cell, look, came: moves, went: None }));
    }

    /// Forgets all that happened after so many `moves`.
    pub(crate) fn rewind(&mut self, moves: usize) {
        self.0.retain(|item| item.came <= moves);
        self.0.iter_mut().for_each(|item| _ = item.went.take_if(|went| *went > moves));
    }
}
