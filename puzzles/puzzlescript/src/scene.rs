//! Draws a position: with the game's sprites, and for a terminal with the letters of its legend.

use std::sync::Arc;

use puzzle_core::Cell;
use puzzle_core::scene::{Colour, Piece, Rgb, Scene, Sprite, Tile};

use crate::parser::{Kind, Name, ObjectId, Script};

const SHADES: [(Colour, Rgb); 9] = [
    (Colour::Red, [210, 50, 60]),
    (Colour::Green, [70, 160, 50]),
    (Colour::Blue, [50, 110, 230]),
    (Colour::Yellow, [240, 220, 90]),
    (Colour::Purple, [170, 80, 190]),
    (Colour::Orange, [235, 135, 45]),
    (Colour::Teal, [30, 170, 170]),
    (Colour::Brown, [130, 85, 45]),
    (Colour::Grey, [130, 130, 130]),
];

/// The game's sprites, and what stands for them in a terminal.
pub(crate) struct Painter {
    /// The colour behind them all, and then those of the objects from the lowest layer to the highest.
    sprites: Arc<Vec<Sprite>>,
    /// For each object, the place of its sprite and, unless that is clear, its main colour.
    looks: Vec<(usize, Option<Colour>)>,
    /// The letters that a level may have, each with its objects but for the background.
    letters: Vec<(char, Vec<ObjectId>)>,
}

impl Painter {
    pub(crate) fn new(script: &Script) -> Self {
        let Script { names, prelude, .. } = script;
        let backdrop =
            Sprite { name: String::new(), side: 1, pixels: vec![Some(prelude.backdrop())] };
        let (mut sprites, mut looks) = (vec![backdrop], vec![(0, None); script.sprites.len()]);
        for layer in 0..names.layers {
            for (object, sprite) in
                (0..).zip(&script.sprites).filter(|&(object, _)| names.layer(object) == layer)
            {
                looks[usize::from(object)] = (sprites.len(), main_colour(sprite));
                sprites.push(sprite.clone());
            }
        }
        let letter = |name: &Name| {
            let letter: char = name.text.parse().ok().filter(|_| name.kind != Kind::Property)?;
            let mut objects = name.objects.clone();
            objects.retain(|object| !names[script.background].objects.contains(object));
            (!objects.is_empty()).then(|| (letter.to_ascii_uppercase(), objects))
        };
        Self {
            sprites: sprites.into(),
            looks,
            letters: names.all().iter().filter_map(letter).collect(),
        }
    }

    /// `cells` has the objects of each cell from the bottom up, down each column in turn.
    pub(crate) fn scene(&self, script: &Script, rows: usize, cells: &[Vec<ObjectId>]) -> Scene {
        let [players, backgrounds] =
            [script.player, script.background].map(|name| &script.names[name]);
        let label = self.letter(&players.objects).unwrap_or('P');
        let mut scene = Scene::new(rows, cells.len() / rows, |_| Tile::Free);
        scene.sprites = Arc::clone(&self.sprites);
        for (place, objects) in cells.iter().enumerate() {
            let cell = Cell::new(place % rows, place / rows);
            let look = |object: &ObjectId| self.looks[usize::from(*object)];
            scene.stamps.push((cell, 0));
            scene.stamps.extend(objects.iter().map(|object| (cell, look(object).0)));

            let mut things =
                objects.iter().rev().filter(|object| !backgrounds.objects.contains(object));
            let top = things.find_map(|object| Some((*object, look(object).1?)));
            let colour = top.map_or(Colour::Grey, |(_, colour)| colour);
            let initial = || script.sprites[usize::from(top?.0)].name.chars().next();
            let mut parts = players.objects.iter().map(|part| objects.contains(part));
            let is_player = if players.kind == Kind::Aggregate {
                parts.all(|is_here| is_here)
            } else {
                parts.any(|is_here| is_here)
            };
            if is_player {
                scene.pieces.push(Piece::disc(label, cell, colour));
            } else if let Some(letter) = self.letter(objects).or_else(initial) {
                scene.items.push((cell, letter, colour));
            }
        }
        scene
    }

    /// The letter that stands for most of some objects, and for no other; of equals, the one on top.
    fn letter(&self, objects: &[ObjectId]) -> Option<char> {
        let fitting = self
            .letters
            .iter()
            .rev()
            .filter(|(_, own)| own.iter().all(|object| objects.contains(object)));
        let top =
            |own: &[ObjectId]| own.iter().map(|&object| self.looks[usize::from(object)].0).max();
        fitting.max_by_key(|(_, own)| (own.len(), top(own))).map(|&(letter, _)| letter)
    }
}

/// The named colour that is nearest to the one that most pixels have.
fn main_colour(sprite: &Sprite) -> Option<Colour> {
    let pixels = || sprite.pixels.iter().flatten();
    let main = pixels().max_by_key(|pixel| pixels().filter(|other| other == pixel).count())?;
    let spread = main.iter().max()? - main.iter().min()?;
    let distance = |shade: &Rgb| -> u32 {
        shade.iter().zip(main).map(|(a, b)| u32::from(a.abs_diff(*b)).pow(2)).sum()
    };
    let nearest = SHADES.iter().min_by_key(|(_, shade)| distance(shade))?;
    Some(if spread < 32 { Colour::Grey } else { nearest.0 })
}
