//! The registry's check of itself. It has a binary of its own, since it spoils the registry.

use puzzle_core::{Cost, Plugin, Puzzle, SpecError};

struct Nothing;

impl Puzzle for Nothing {
    type Spec = ();
    type State = ();
    type Move = char;

    fn new((): ()) -> Result<Self, SpecError> {
        Ok(Self)
    }

    fn start(&self) {}

    fn is_goal(&self, (): &()) -> bool {
        true
    }

    fn moves(&self, (): &(), _: impl FnMut(char, (), Cost)) {}
}

puzzle_core::register!(Plugin::of::<Nothing>("twin", "One"));
puzzle_core::register!(Plugin::of::<Nothing>("twin", "Another"));

#[test]
#[should_panic(expected = "two puzzles are registered as `twin`")]
fn two_puzzles_with_one_name_fail_loudly() {
    let _ = Plugin::find("twin");
}
