//! The tools that edit a maze.

use puzzle_core::Puzzle;
use puzzle_core::edit::{EditableSpec, Editor, Tool};
use puzzle_core::scene::{Colour, Piece};

use crate::rules::Maze;
use crate::scene::KEYS;
use crate::spec::Metric;

#[derive(Default)]
pub(crate) struct Tools;

impl Editor for Tools {
    fn tools(&self, spec: &EditableSpec) -> Vec<Tool> {
        let has = |letter: char| !spec.board.find(&letter.to_string()).is_empty();
        let has_points = spec.build(Maze::new).is_some_and(|maze| maze.metric == Metric::Points);
        // A board of digits is kept in digits.
        let [floor, wall] = match spec.get::<u8>("wall") {
            _ if has_points || !(has('0') || has('1')) => ['.', '#'],
            Some(0) => ['1', '0'],
            _ => ['0', '1'],
        };
        let item = |name: String, letter: char, colour| {
            Tool::new(name, |icon, cell| icon.item(cell, letter, colour)).writing(letter)
        };
        let mut tools = vec![
            Tool::floor(floor),
            Tool::wall(wall),
            Tool::new("start", |icon, cell| icon.piece(Piece::disc("S", cell, Colour::Blue)))
                .placing('S', 1),
            Tool::new("goal", |icon, cell| icon.goal(cell, Colour::Blue)).placing('G', 1),
            item("waypoint".to_owned(), 'W', Colour::Teal),
        ];
        // The keys that are in use, and one more.
        let count =
            ('a'..='f').take_while(|key| has(*key) || has(key.to_ascii_uppercase())).count();
        for (key, colour) in ('a'..='f').zip(KEYS).take(count + 1) {
            let door = key.to_ascii_uppercase();
            tools.extend([
                item(format!("key {key}"), key, colour),
                item(format!("door {door}"), door, colour),
            ]);
        }
        let digit = |digit: char| {
            Tool::new(digit, |icon, cell| icon.label(cell, digit, Colour::Grey)).writing(digit)
        };
        tools.extend(('0'..='9').filter(|_| has_points).map(digit));
        tools
    }
}
