//! Reads and draws the board in the page's text box.

use std::collections::BTreeMap;

use puzzle_core::input::{Document, InputError, Reader};
use puzzle_core::scene::Scene;
use puzzle_core::{Game, Plugin};
use puzzle_design::{BoardEditor, LevelInText, has_cells};
use puzzle_render::{Film, Replay};
use puzzle_session::can_read;
use puzzle_session::pictures::{self, fits_a_page};
use serde::{Deserialize, Serialize};

use crate::edit::Editing;
use crate::{Reply, catalogue, said};

/// The most boards of a collection that are listed.
pub(crate) const MOST_LISTED: usize = 5000;
/// The most bytes of a text that are tried as each puzzle.
const MOST_GUESSED: usize = 200_000;

/// One board of a text.
#[derive(Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Source {
    pub(crate) puzzle: String,
    pub(crate) text: String,
    /// Counted from 0.
    pub(crate) level: usize,
    /// Options for which the text has no place, with their values in YAML. They hold for every level.
    pub(crate) settings: BTreeMap<String, String>,
}

impl Source {
    /// A text that names its puzzle overrules the page's choice, unless that is one of its problems.
    pub(crate) fn level(&self) -> Reply<LevelInText<'_>> {
        let chosen = Plugin::find(&self.puzzle).map_err(said);
        let is_kept =
            |chosen: &&'static Plugin| chosen.problem.is_some() && can_read(chosen, &self.text);
        let named = named(&self.text).filter(|_| !chosen.as_ref().is_ok_and(is_kept));
        let plugin = named.map_or(chosen, Ok)?;
        Ok(LevelInText { plugin, text: &self.text, level: self.level, settings: &self.settings })
    }

    pub(crate) fn document(&self) -> Reply<Document> {
        Ok(self.level()?.document())
    }

    pub(crate) fn game(&self) -> Reply<Game> {
        self.document()?.load().game.map_err(said)
    }
}

fn named(text: &str) -> Option<&'static Plugin> {
    Reader::new(text.as_bytes(), "", None).next()?.load().plugin
}

/// Whose a text may be.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Recognized {
    /// The puzzle or the problem that the text itself names.
    named: Option<&'static str>,
    /// All that can read it.
    readers: Vec<&'static str>,
}

pub(crate) fn recognize(text: String) -> Reply<Recognized> {
    let head = &text[..text.floor_char_boundary(MOST_GUESSED)];
    let readers = catalogue::plugins().filter(|plugin| can_read(plugin, head));
    Ok(Recognized {
        named: named(head).map(Plugin::name),
        readers: readers.map(Plugin::name).collect(),
    })
}

/// An error or a warning. Its line and column are counted from 1, and are 0 if it is not in the text.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Diagnostic {
    message: String,
    help: Option<String>,
    line: usize,
    column: usize,
}

impl Diagnostic {
    fn of(error: &InputError, document: &Document) -> Self {
        let is_in_text = error.file() == document.file();
        let (line, column) = if is_in_text { (error.line(), error.column()) } else { (0, 0) };
        Self { message: error.message().into(), help: error.help().map(Into::into), line, column }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Opened {
    puzzle: &'static str,
    /// Those of all the boards in the text.
    names: Vec<Option<String>>,
    /// Tells this board from others, however it is written. What was worked out is stored under it.
    key: String,
    film: Option<Film>,
    error: Option<Diagnostic>,
    warnings: Vec<Diagnostic>,
    editing: Option<Editing>,
}

pub(crate) fn open(source: Source) -> Reply<Opened> {
    let level = source.level()?;
    let document = level.document();
    let (board, game) = puzzle_session::load(&document);
    let scene = game.as_ref().ok().and_then(Game::scene);
    let is_large = scene.as_ref().is_some_and(|scene| !fits_a_page(scene));
    let editor = (!is_large).then(|| BoardEditor::open(&document)).flatten();
    let picture = editor.as_ref().and_then(BoardEditor::scene).or(scene.as_ref());
    let diagnostic = |error: &InputError| Diagnostic::of(error, &document);
    Ok(Opened {
        puzzle: board.puzzle.unwrap_or(level.plugin.name()),
        names: level.documents().take(MOST_LISTED).map(|document| document.name()).collect(),
        film: picture.filter(|scene| fits_a_page(scene)).map(still),
        error: game.as_ref().err().map(diagnostic),
        warnings: board.warnings.iter().map(diagnostic).collect(),
        editing: editor.as_ref().filter(|_| has_cells(level.plugin)).map(Editing::of),
        key: fingerprint(&match editor.filter(|_| game.is_ok()) {
            Some(editor) => editor.unnamed().text(),
            None => serde_json::json!(source).to_string(),
        }),
    })
}

/// FNV-1a. Browsers store it, so it must not change with the standard library's hashing.
pub(crate) fn fingerprint(text: &str) -> String {
    let add = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    format!("#{:x}", text.bytes().fold(0xcbf2_9ce4_8422_2325, add))
}

pub(crate) fn still(scene: &Scene) -> Film {
    Film::from(&Replay::new(scene.clone()))
}

/// A board, and some moves from its start.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Played {
    pub(crate) source: Source,
    pub(crate) moves: Vec<String>,
}

/// There is none if it is too large to draw.
pub(crate) fn film(Played { source, moves }: Played) -> Reply<Option<Film>> {
    Ok(pictures::film(&mut source.game()?, &moves).as_ref().map(Film::from))
}

/// The picture has a summary in its title.
pub(crate) fn svg((Played { source, moves }, summary): (Played, String)) -> Reply<String> {
    let (board, game) = puzzle_session::load(&source.document()?);
    let mut game = game.map_err(said)?;
    let replay = pictures::film(&mut game, &moves).ok_or("this solution is too large to draw")?;
    let title = board.name.map_or(summary.clone(), |name| format!("{name}: {summary}"));
    Ok(replay.svg(&title, &game.join_moves(&moves)))
}
