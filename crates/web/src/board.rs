//! Reads, draws and edits the board in the page's text box.

use puzzle_core::edit::Tool;
use puzzle_core::input::{Document, Reader};
use puzzle_core::scene::Scene;
use puzzle_core::{Game, Plugin};
use puzzle_design::BoardEditor;
use puzzle_render::Replay;
use puzzle_session::pictures::{film, fits_a_page};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Reply, said};

/// The most boards of a collection that are listed.
const MOST_LISTED: usize = 5000;
/// The longest text that is tried as each of the other puzzles.
const MOST_GUESSED: usize = 300_000;

/// One board of a text.
#[derive(Deserialize)]
pub(crate) struct Source {
    puzzle: String,
    text: String,
    /// Counted from 0.
    level: usize,
}

impl Source {
    fn read_as(&self, plugin: Option<&'static Plugin>) -> Reader<'_> {
        Reader::new(self.text.as_bytes(), "board", plugin)
    }

    /// A text that names its puzzle overrules the page's choice.
    fn plugin(&self) -> Result<&'static Plugin, String> {
        let named = self.read_as(None).next().and_then(|first| first.load().plugin);
        named.map_or_else(|| Plugin::find(&self.puzzle).map_err(said), Ok)
    }

    /// The board; or the last one, if there are fewer.
    pub(crate) fn document(&self) -> Result<Document, String> {
        self.document_of(self.plugin()?)
    }

    fn document_of(&self, plugin: &'static Plugin) -> Result<Document, String> {
        let documents = self.read_as(Some(plugin)).take(self.level.saturating_add(1));
        let document = documents.last().ok_or("there is no board")?;
        // In a mixed collection, each spec names a puzzle of its own.
        let own =
            || self.read_as(None).nth(document.level() - 1).filter(|it| it.load().game.is_ok());
        let is_foreign = document.level() > 1 && document.load().game.is_err();
        Ok(is_foreign.then(own).flatten().unwrap_or(document))
    }
}

pub(crate) fn editor(document: &Document) -> Result<BoardEditor, String> {
    BoardEditor::open(document).ok_or_else(|| "this board cannot be edited".to_owned())
}

pub(crate) fn open(source: &Source) -> Reply {
    let plugin = source.plugin()?;
    let document = source.document_of(plugin)?;
    let names = source.read_as(Some(plugin)).take(MOST_LISTED).map(|document| document.name());
    let (board, game) = puzzle_session::load(&document);
    let scene = game.as_ref().ok().and_then(Game::scene);
    let is_large = scene.as_ref().is_some_and(|scene| !fits_a_page(scene));
    let editor = (!is_large).then(|| BoardEditor::open(&document)).flatten();

    let is_unknown = game.is_err() && source.text.len() <= MOST_GUESSED;
    let guesses = Plugin::all().iter().filter(|&&other| {
        is_unknown && source.read_as(Some(other)).next().is_some_and(|it| it.load().game.is_ok())
    });
    let still = |scene: &Scene| Replay::new(scene.clone());
    let picture = editor.as_ref().and_then(BoardEditor::scene).or(scene.as_ref());
    let editing = editor.as_ref().map(|editor| {
        let tools = editor.tools().iter();
        let parts = editor.parts().into_iter().map(|part| {
            let choices = part.choices.iter().map(|(name, scene)| json!([name, still(scene)]));
            json!({"name": part.name, "chosen": part.chosen, "choices": Value::from_iter(choices)})
        });
        let tool = |it: &Tool| {
            json!({"name": it.name, "icon": still(&it.icon), "isBetween": it.is_between})
        };
        json!({
            "isDrawn": editor.scene().is_some(),
            "tools": Value::from_iter(tools.map(tool)),
            "parts": Value::from_iter(parts),
            "options": editor.options(&puzzle_session::schema(editor.plugin)),
            "spec": editor.text(),
        })
    });
    Ok(json!({
        "puzzle": board.puzzle.unwrap_or(plugin.name()),
        "names": Value::from_iter(names),
        "film": picture.filter(|scene| fits_a_page(scene)).map(still),
        "error": game.as_ref().err(),
        "warnings": board.warnings,
        "guesses": Value::from_iter(guesses.map(|other| other.name()).filter(|&it| it != plugin.name())),
        "editing": editing,
    }))
}

/// Gives a key a value that is written in YAML, or takes the key out.
pub(crate) fn set(source: &Source, key: &str, value: Option<&str>) -> Reply {
    let mut document = source.document()?;
    let Some(value) = value else {
        return Ok(editor(&document)?.without(key).into());
    };
    document.set(key, value);
    Ok(editor(&document)?.text().into())
}

pub(crate) fn next_round(source: &Source, moves: &[String]) -> Reply {
    let document = source.document()?;
    let mut game = document.load().game.map_err(said)?;
    moves.iter().for_each(|name| drop(game.play(name)));
    let end = game.scene().filter(fits_a_page);
    Ok(end.and_then(|end| BoardEditor::open(&document)?.next_round(&end)).into())
}

pub(crate) fn svg(source: &Source, moves: &[String], summary: &str) -> Reply {
    let (board, game) = puzzle_session::load(&source.document()?);
    let mut game = game.map_err(said)?;
    let replay = film(&mut game, moves).ok_or("this solution is too large to draw")?;
    let title = board.name.map_or(summary.to_owned(), |name| format!("{name}: {summary}"));
    Ok(replay.svg(&title, &game.join_moves(moves)).into())
}
