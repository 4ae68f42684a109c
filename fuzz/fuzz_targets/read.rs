//! No bytes make a reader panic or stall, for any puzzle; and what loads can be played.
#![no_main]

use puzzle_all as _;
use puzzle_core::Plugin;
use puzzle_core::input::Reader;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, text)) = bytes.split_first() else {
        return;
    };
    let plugin = Plugin::all().get(usize::from(choice) % (Plugin::all().len() + 1)).copied();
    for document in Reader::new(text, "fuzz", plugin) {
        match document.load().game {
            Ok(game) => drop((game.choices(), game.split_moves(&document.name().unwrap_or_default()))),
            Err(error) => {
                let excerpt = error.excerpt();
                assert!(excerpt.text.is_char_boundary(excerpt.at));
                assert!(!error.to_string().contains(char::is_control));
            }
        }
    }
});
