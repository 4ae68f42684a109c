//! One board, open for editing.

mod letters;
mod open;
mod tools;

use puzzle_core::edit::{Edit, EditableSpec, Editor, Part, Tool};
use puzzle_core::input::Document;
use puzzle_core::scene::Scene;
use puzzle_core::{Cell, Plugin};
use serde_json::Value;

use self::letters::Legend;
use self::tools::LetterTools;
use crate::spec::{Spec, flow};

/// A larger board is too slow to edit by hand, and its cells are too small to hit.
const MOST_SIDE: usize = 200;

/// A board, with its puzzle's editor. Each change gives the text of a new spec.
pub struct BoardEditor {
    /// Its puzzle.
    pub plugin: &'static Plugin,
    editor: Box<dyn Editor>,
    spec: EditableSpec,
    legend: Legend,
    /// The picture to edit. Without one, only the options can be set.
    scene: Option<Scene>,
}

impl BoardEditor {
    /// Opens a document whose keys and cells can be read, even if they make no valid board.
    pub fn open(document: &Document) -> Option<Self> {
        let (plugin, mut spec) = open::open(document)?;
        let editor =
            plugin.editor.map_or_else(|| Box::new(LetterTools(plugin)) as _, |make| make());
        let is_drawn = editor.open(&mut spec);
        let legend = Legend { tools: editor.tools(&spec), keys: (plugin.keys)() };
        let scene = is_drawn.then(|| editor.draw(&spec, &legend));
        let scene = scene.filter(|scene| scene.rows.max(scene.cols) <= MOST_SIDE);
        Some(Self { plugin, editor, spec, legend, scene })
    }

    /// The picture, if the board can be edited in one.
    pub fn scene(&self) -> Option<&Scene> {
        self.scene.as_ref()
    }

    /// What it can be painted with.
    pub fn tools(&self) -> &[Tool] {
        if self.scene.is_some() { &self.legend.tools } else { &[] }
    }

    /// Its parts that are picked by sight.
    pub fn parts(&self) -> Vec<Part> {
        self.scene().map(|_| self.editor.parts(&self.spec)).unwrap_or_default()
    }

    /// The keys of its puzzle's `schema` that are not edited in the picture, each with its value as
    /// YAML, if it has one.
    pub fn options(&self, schema: &Value) -> Vec<(String, Option<String>)> {
        let keys = schema["properties"].as_object().into_iter().flatten();
        let others = [&["board", "puzzle", "expect", "$schema"], self.editor.keys()].concat();
        let keys = keys.map(|(key, _)| key).filter(|key| !others.contains(&key.as_str()));
        keys.map(|key| (key.clone(), self.spec.keys.get(key).map(flow))).collect()
    }

    /// The board as a spec in YAML.
    pub fn text(&self) -> String {
        Spec(self.spec.all_keys()).to_yaml()
    }

    /// The spec after an edit, unless that changes nothing.
    pub fn edited(mut self, edit: &Edit) -> Option<String> {
        let scene = self.scene()?;
        let has = |cell: &Cell| cell.row() < scene.rows && cell.col() < scene.cols;
        let is_sound = match edit {
            Edit::Paint(_, cells) => !cells.is_empty() && cells.iter().all(has),
            Edit::Drag(from, to) => has(from) && has(to),
            Edit::Resize(rows, cols) => {
                [rows, cols].iter().all(|side| (1..=MOST_SIDE).contains(side))
            }
            &Edit::Pick(part, choice) => {
                self.parts().get(part).is_some_and(|part| choice < part.choices.len())
            }
        };
        let before = is_sound.then(|| self.text())?;
        self.editor.apply(&mut self.spec, edit, &self.legend);
        Some(self.text()).filter(|after| *after != before)
    }

    /// The spec without one of its options.
    pub fn without(mut self, key: &str) -> String {
        self.spec.remove(key);
        self.text()
    }

    /// The spec of the round that starts at the `end` of this one, if the game has rounds.
    pub fn next_round(mut self, end: &Scene) -> Option<String> {
        self.editor.next_round(&mut self.spec, end).then(|| self.text())
    }
}
