//! The boards of a layout.

use std::collections::HashSet;

use puzzle_core::Layout;
use puzzle_core::generate::{Generator, Random, Size};
use puzzle_design::LayoutGenerator;

#[test]
fn a_layout_varies_its_terrain_and_its_pieces_and_keeps_the_ones_that_it_must() {
    const LAYOUT: Layout =
        Layout::new('.', '#').terrain("~").pieces("SG").any_number("G$").sets(&["aA", "bB"]);
    let (mut random, mut kinds) = (Random::new(1, 1), HashSet::new());
    for side in (2..8).cycle().take(400) {
        let board = LayoutGenerator(&LAYOUT).draft(Size::square(side), &mut random);
        let count = |letter: char| String::from_iter(board.lines()).matches(letter).count();
        assert_eq!((count('S'), count('a'), count('A'), count('b')), (1, 1, 1, count('B')));
        kinds.insert((count('G').min(2), count('$').min(1), count('b'), count('~').min(1)));
    }
    assert_eq!(kinds.len(), 16, "{kinds:?}");
}
