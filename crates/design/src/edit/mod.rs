//! One board, open for editing.

mod letters;
mod level;
mod rewrite;
mod tools;

use puzzle_core::edit::{Edit, EditableSpec, Editor, Part, Tool};
use puzzle_core::input::{Document, Reader};
use puzzle_core::scene::Scene;
use puzzle_core::{Cell, Plugin};
use serde_json::Value;

use self::letters::Legend;
pub use self::level::LevelInText;
use self::tools::LetterTools;
use crate::open;
use crate::spec::{Spec, flow, read_value};

/// A larger board is too slow to edit by hand, and its cells are too small to hit.
const MOST_SIDE: usize = 200;
/// A new board has room to draw in.
const LEAST_NEW_SIDE: usize = 6;

/// A board, with its puzzle's editor.
pub struct BoardEditor {
    /// Its puzzle.
    pub plugin: &'static Plugin,
    editor: Box<dyn Editor>,
    /// The spec as its text has it, then in the one form that the editor knows, and then as edited.
    written: EditableSpec,
    opened: EditableSpec,
    spec: EditableSpec,
    legend: Legend,
    /// The picture to edit. Without one, only the options can be set.
    scene: Option<Scene>,
}

impl BoardEditor {
    /// Opens a document whose keys and cells can be read, even if they make no valid board.
    pub fn open(document: &Document) -> Option<Self> {
        let (plugin, mut spec) = open::for_editing(document)?;
        let editor =
            plugin.editor.map_or_else(|| Box::new(LetterTools(plugin)) as _, |make| make());
        let written = spec.clone();
        let is_drawn = editor.open(&mut spec);
        let keys = match plugin.problem {
            Some((judge, _)) => judge.form.arguments().map(|argument| argument.key).collect(),
            None => (plugin.keys)().to_vec(),
        };
        let legend = Legend { tools: editor.tools(&spec), keys };
        let scene = is_drawn.then(|| editor.draw(&spec, &legend));
        let scene = scene.filter(|scene| scene.rows.max(scene.cols) <= MOST_SIDE);
        Some(Self { plugin, editor, written, opened: spec.clone(), spec, legend, scene })
    }

    /// The spec of a board with nothing on it, which is otherwise like the puzzle's example.
    pub fn empty(plugin: &'static Plugin) -> Option<String> {
        let example = Reader::new(plugin.example().as_bytes(), "", Some(plugin)).next()?;
        let mut editor = Self::open(&example)?.unnamed();
        let Scene { rows, cols, .. } = *editor.scene()?;
        editor.apply(&Edit::Clear);
        // A problem may allow no other size.
        if plugin.problem.is_none() && !editor.tools().is_empty() {
            editor.apply(&Edit::Resize(rows.max(LEAST_NEW_SIDE), cols.max(LEAST_NEW_SIDE)));
        }
        Some(editor.text())
    }

    /// The same, without the board's name.
    pub fn unnamed(mut self) -> Self {
        self.spec.remove("name");
        self
    }

    /// The picture, if the board can be edited in one.
    pub fn scene(&self) -> Option<&Scene> {
        self.scene.as_ref()
    }

    /// What it can be painted with.
    pub fn tools(&self) -> &[Tool] {
        if self.scene.is_some() { &self.legend.tools } else { &[] }
    }

    /// The names of the tools that must still be used, for the board to be a valid one.
    pub fn needs(&self) -> Vec<String> {
        self.scene().map(|_| self.editor.needs(&self.spec, &self.legend)).unwrap_or_default()
    }

    /// Whether its numbers of rows and columns can be changed.
    pub fn can_resize(&self) -> bool {
        self.scene.is_some() && self.editor.can_resize(&self.spec)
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

    /// Makes an edit, unless it makes no sense.
    pub fn apply(&mut self, edit: &Edit) {
        let Some(scene) = self.scene() else { return };
        let has = |cell: &Cell| cell.row() < scene.rows && cell.col() < scene.cols;
        let is_sound = match edit {
            Edit::Paint(_, cells) => !cells.is_empty() && cells.iter().all(has),
            Edit::Drag(from, to) => has(from) && has(to),
            Edit::Resize(rows, cols) => {
                self.can_resize() && [rows, cols].iter().all(|side| (1..=MOST_SIDE).contains(side))
            }
            &Edit::Pick(part, choice) => {
                self.parts().get(part).is_some_and(|part| choice < part.choices.len())
            }
            Edit::Clear => true,
        };
        if is_sound {
            self.editor.apply(&mut self.spec, edit, &self.legend);
        }
    }

    /// Gives one of its options a value that is written in YAML, or takes the option out.
    pub fn set(&mut self, key: &str, value: Option<&str>) {
        match value {
            Some(value) => self.spec.set(key, read_value(value)),
            None => self.spec.remove(key),
        }
    }

    /// Sets up the round that starts at the `end` of this one. Returns whether the game has rounds.
    pub fn next_round(&mut self, end: &Scene) -> bool {
        self.editor.next_round(&mut self.spec, end)
    }

    /// Whether the board is now another than the one that was opened.
    pub fn has_changed(&self) -> bool {
        self.spec.all_keys() != self.opened.all_keys()
    }
}
