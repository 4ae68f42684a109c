//! The keys of a spec, and a game's own file as specs.

use std::sync::Arc;

use puzzle_core::SpecError;
use puzzle_core::input::{Format, Level};

use crate::Key;
use crate::game::Game;
use crate::parser::{Fault, Map};

/// The most bytes in the specs of one file, each of which repeats the rules.
const MAX_BYTES: usize = 1 << 28;

pub(crate) const FORMAT: Format = Format::File(levels);

/// What a spec file holds.
#[derive(serde::Deserialize, schemars::JsonSchema)]
pub struct Spec {
    /// The whole text of a PuzzleScript game.
    pub game: String,
    /// Which of its levels to play, from 1. Messages are not counted. A game with one level needs none.
    pub level: Option<usize>,
}

impl Spec {
    pub(crate) fn read(&self) -> Result<(Arc<Game>, Map), SpecError> {
        let text = self.game.trim_start_matches('\u{feff}');
        let in_game = |Fault { offset, error }: Fault| {
            let line = 1 + text[..offset].matches('\n').count();
            let mut error = error.key("game");
            error.message = format!("line {line} of the game: {}", error.message);
            error
        };
        let (game, mut maps) = Game::read(text).map_err(in_game)?;
        let count = maps.len();
        let map = match self.level {
            None if count == 1 => maps.swap_remove(0),
            Some(level) if (1..=count).contains(&level) => maps.swap_remove(level - 1),
            _ => {
                let error =
                    SpecError::new(format!("`level` must be from 1 to {count} for this game"));
                return Err(error
                    .key("level")
                    .help("to solve every level, give the game's own file in place of a spec"));
            }
        };
        game.check(&map).map_err(in_game)?;
        Ok((game, map))
    }
}

/// A spec for each level, whose game has only that level.
fn levels(text: &str) -> Vec<Level> {
    let refusal = |Fault { offset, error }: Fault| Level::at(offset).invalid(offset, error);
    let (game, maps) = match Game::read(text) {
        Ok(read) => read,
        Err(_) if holds_specs(text) => return Vec::new(),
        Err(fault) => return vec![refusal(fault)],
    };
    if let Some(map) = maps.get(MAX_BYTES / game.text.len()) {
        return vec![refusal(Fault::new(
            map.bytes.start,
            "the game has too many levels; split it here",
        ))];
    }
    let mut warnings = game.script.warnings.iter().cloned();
    let level = |map: &Map| {
        let level = with_notes(Level::at(map.bytes.start), &text[game.text.len()..map.bytes.start]);
        if let Err(Fault { offset, error }) = game.check(map) {
            return level.invalid(offset, error);
        }
        let level = level.key("game", format!("{}\n\n{}\n", game.text, &text[map.bytes.clone()]));
        warnings.by_ref().fold(level, |level, Fault { offset, error }| level.warning(offset, error))
    };
    maps.iter().map(level).collect()
}

/// Adds the comments such as `(expect: 7)` that are right above a level, at the end of the text `before` it.
fn with_notes(mut level: Level, before: &str) -> Level {
    let lines = before.rsplit('\n').skip(1);
    for comment in lines.map_while(|line| line.trim().strip_prefix('(')?.strip_suffix(')')) {
        let Some((key, value)) = comment.split_once(':') else { continue };
        let value = value.trim();
        // In a published game, such a comment may be meant for people only.
        level = match key.trim().to_ascii_lowercase().as_str() {
            "name" => level.key("name", value),
            "expect" if value == "unsolvable" || value.parse::<u64>().is_ok() => {
                level.key("expect", value)
            }
            "solution" if Key::read_all(value).is_ok() => level.solution(value),
            _ => level,
        };
    }
    level
}

/// Whether a text that is no game is empty, or has the key `game` before its objects.
fn holds_specs(text: &str) -> bool {
    let has_key = |line: &str| {
        line.trim_start_matches([' ', '-', '{']).starts_with("game:")
            || line.replace(' ', "").contains("\"game\":")
    };
    let mut head = text.lines().take_while(|line| !line.trim().eq_ignore_ascii_case("objects"));
    text.trim().is_empty() || head.any(has_key)
}
