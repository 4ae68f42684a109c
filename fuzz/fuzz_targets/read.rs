//! No bytes make a reader panic or stall, for any puzzle or problem; and what loads can be played.
#![no_main]

use puzzle_all as _;
use puzzle_core::Plugin;
use puzzle_core::input::Reader;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, text)) = bytes.split_first() else {
        return;
    };
    let puzzles = Plugin::all().iter().copied();
    let named = puzzles.clone().chain(puzzles.flat_map(Plugin::problems)).map(Some);
    let plugins = Vec::from_iter([None].into_iter().chain(named));
    let plugin = plugins[usize::from(choice) % plugins.len()];
    for document in Reader::new(text, "fuzz", plugin) {
        match document.load().game {
            Ok(mut game) => {
                drop(game.split_moves(&document.name().unwrap_or_default()));
                if let Some(choice) = game.choices().last() {
                    assert!(game.play(&choice.name).is_some());
                }
                drop(game.scene());
            }
            Err(error) => {
                let excerpt = error.excerpt();
                assert!(excerpt.text.is_char_boundary(excerpt.at));
                assert!(!error.to_string().contains(char::is_control));
            }
        }
    }
});
