//! The texts that DriftingDroids gives out.

use base64::Engine;
use puzzle_core::input::{Entry, Reader};
use puzzle_core::{Cost, Options, Plugin};
use puzzle_ricochet_robots as _;

fn load(text: &str) -> Entry {
    let plugin = Plugin::find("ricochet-robots").ok();
    Reader::new(text.as_bytes(), "file", plugin).next().unwrap().load()
}

fn cost(entry: Entry) -> Option<Cost> {
    entry.game.unwrap().solve(&Options::default()).unwrap().outcome.solved().map(|it| it.cost)
}

/// Red is in the top left of 3 by 3 cells, and its target is in the middle. It goes right to the wall
/// east of [0, 1], and down to the wall south of the target.
fn saved_game() -> String {
    let number = |value: usize| (value as i32).to_be_bytes();
    let walls =
        |cells: &[usize]| (0..9).map(|it| u8::from(cells.contains(&it))).collect::<Vec<_>>();
    let (size, robots, tiles) = ([number(3), number(3)].concat(), [1, 0, 0, 0, 0], [0xff; 4]);
    let sides = [walls(&[7]), walls(&[1]), walls(&[4]), walls(&[2])].concat();
    let targets = [&number(0)[..], &number(4), &[0, 0]].concat();
    let fields = [&[0][..], &size, &robots, &tiles, &sides, &targets].concat();
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(&fields, 6);
    let data =
        base64::prelude::BASE64_STANDARD.encode([&number(fields.len())[..], &packed].concat());
    format!("!DriftingDroids_game!{:08X}!{data}!", crc32fast::hash(data.as_bytes()))
}

#[test]
fn a_saved_game_is_read_even_if_it_was_broken_into_lines() {
    let game = saved_game();
    assert_eq!(cost(load(&game)), Some(2));
    assert_eq!(cost(load(&format!("Try this:\n{}\n{}\n", &game[..40], &game[40..]))), Some(2));
}

#[test]
fn a_damaged_saved_game_is_refused() {
    let mut game = saved_game();
    game.remove(40);
    assert!(load(&game).game.unwrap_err().message().contains("checksum"));
}

#[test]
fn an_id_may_have_a_label() {
    for text in ["Game ID: 0765+41+2E21BD0F+1C", "game 3 0765+41+2E21BD0F+1C"] {
        assert_eq!(cost(load(text)), Some(5), "{text}");
    }
}
