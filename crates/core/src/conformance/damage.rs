//! Damaged copies of a spec, each of which must be refused or work.

use super::fault::{Fault, without_panic};
use crate::engine::Options;
use crate::plugin::Plugin;

/// At most this many characters, spread over the text, are each damaged in every way.
const MAX_PLACES: usize = 150;
/// What a digit is changed to.
const NUMBERS: [&str; 5] = ["0", "-1", "99", "4095", "18446744073709551615"];

pub(super) fn check(plugin: &'static Plugin, text: &str) -> Result<(), Fault> {
    let options = Options { max_states: Some(50), max_memory: Some(1 << 26), ..Options::default() };
    for damaged in copies(text) {
        let tried = without_panic(|| {
            if let Ok(game) = plugin.load(&damaged) {
                let _any_outcome = (game.solve(&options), game.scene());
            }
        });
        if let Err(message) = tried {
            let evidence = format!("it panicked ({message}) on this spec:\n{damaged}");
            return Err(("damaged specs give errors, not panics", evidence));
        }
    }
    Ok(())
}

fn copies(text: &str) -> Vec<String> {
    let lines: Vec<&str> =
        text.split_inclusive('\n').filter(|line| !line.starts_with("# ")).collect();
    let text = lines.concat();
    let mut copies: Vec<String> = Vec::new();
    for at in (0..lines.len()).step_by(lines.len() / MAX_PLACES + 1) {
        copies.push(lines[..at].concat());
        copies.push([&lines[..at], &lines[at + 1..]].concat().concat());
        copies.push([&lines[..=at], &lines[at..]].concat().concat());
    }

    // Keys and words are the reader's business. The letters of the last lines are likely cells.
    let is_data = |&c: &char| !(c.is_whitespace() || c.is_lowercase() || ":,[]{}\"'|".contains(c));
    let mut cells: Vec<String> = Vec::new();
    for letter in text.chars().rev().filter(is_data).map(String::from) {
        if cells.len() < 6 && !cells.contains(&letter) {
            cells.push(letter);
        }
    }
    let places: Vec<(usize, char)> =
        text.char_indices().filter(|(_, character)| is_data(character)).collect();
    for &(at, character) in places.iter().step_by(places.len() / MAX_PLACES + 1) {
        let numbers = NUMBERS.into_iter().filter(|_| character.is_ascii_digit());
        for other in cells.iter().map(String::as_str).chain(["", "?"]).chain(numbers) {
            copies.push([&text[..at], other, &text[at + character.len_utf8()..]].concat());
        }
    }
    for letter in &cells {
        copies.extend(cells.iter().map(|other| text.replace(letter, other)));
    }
    copies
}
