//! Every puzzle's and every problem's editor.

use puzzle_core::edit::Edit;
use puzzle_core::input::{Document, Reader};
use puzzle_core::{Cell, Control, Options, Plugin};
use puzzle_design::{BoardEditor, has_cells};
use puzzle_session::solve;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn plugins() -> impl Iterator<Item = &'static Plugin> {
    let all = Plugin::all().iter().flat_map(|&puzzle| puzzle.problems().chain([puzzle]));
    all.filter(|plugin| has_cells(plugin))
}

fn read(plugin: &'static Plugin, text: &str) -> Document {
    Reader::new(text.as_bytes(), "", Some(plugin)).next().unwrap()
}

fn open(plugin: &'static Plugin, text: &str) -> BoardEditor {
    let editor = BoardEditor::open(&read(plugin, text)).filter(|editor| editor.scene().is_some());
    editor.unwrap_or_else(|| panic!("{} cannot edit:\n{text}", plugin.name()))
}

fn edited(mut editor: BoardEditor, edit: &Edit) -> Option<String> {
    editor.apply(edit);
    editor.has_changed().then(|| editor.text())
}

#[test]
fn an_example_keeps_its_answer_when_it_is_written_again() {
    for plugin in plugins() {
        let written = open(plugin, plugin.example()).text();
        let [before, after] = [plugin.example(), &written].map(|text| {
            let control = Control::new(&Options::default());
            solve(&read(plugin, text), &control).0.for_judge()
        });
        assert_ne!(before, "?");
        assert_eq!(before, after, "{written}");
        assert_eq!(open(plugin, &written).text(), written);
    }
}

pub(crate) fn random_edit(editor: &BoardEditor, random: &mut ChaCha8Rng) -> Edit {
    let (scene, tools) = (editor.scene().unwrap(), editor.tools());
    let mut cell =
        || Cell::new(random.random_range(0..scene.rows), random.random_range(0..scene.cols));
    let (from, to) = (cell(), cell());
    match random.random_range(0..10) {
        0 => Edit::Resize(random.random_range(1..9), random.random_range(1..9)),
        1 => Edit::Pick(random.random_range(0..5), random.random_range(0..20)),
        2..6 if !tools.is_empty() => {
            let tool = &tools[random.random_range(0..tools.len())];
            let length = if tool.is_between { 2 } else { random.random_range(1..4) };
            Edit::Paint(tool.name.clone(), (0..length).map(|at| from.offset(0, at)).collect())
        }
        _ => Edit::Drag(from, to),
    }
}

#[test]
fn no_edit_leads_to_a_board_that_cannot_be_edited() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for plugin in plugins() {
        let mut changes = 0;
        for _ in 0..5 {
            let mut text = plugin.example().to_owned();
            for _ in 0..30 {
                let editor = open(plugin, &text);
                let edit = random_edit(&editor, &mut random);
                if let Some(edited) = edited(editor, &edit) {
                    (text, changes) = (edited, changes + 1);
                }
            }
        }
        assert!(changes >= 10, "{} took only {changes} edits", plugin.name());
    }
}

#[test]
fn edits_write_what_was_drawn() {
    let at = Cell::new;
    let paint = |tool: &str, cells: &[Cell]| Edit::Paint(tool.to_owned(), cells.to_vec());
    let cases = [
        ("ricochet", "R..\n..G", paint("wall", &[at(0, 1), at(1, 1)]), "RD. .DG"),
        ("ricochet", "R..\n..G", paint("R", &[at(1, 0)]), "... R.G"),
        ("ricochet", "R..\n..G", Edit::Resize(2, 2), "R. .G"),
        ("sokoban", "#####\n#@$.#\n#####", Edit::Drag(at(1, 2), at(1, 3)), "##### #@-*# #####"),
        ("sokoban", "#######\n#@$$..#", Edit::Drag(at(1, 1), at(1, 2)), "####### #$@$..#"),
        ("sokoban", "#####\n#@$.#\n#####", Edit::Resize(3, 6), "###### #@$.-# ######"),
        ("rush-hour", "AA.\n...\n...", paint("car", &[at(2, 2), at(1, 2)]), "AA. ..B ..B"),
        ("rush-hour", "AA.\n..B\n..B", Edit::Drag(at(2, 2), at(2, 0)), "AA. B.. B.."),
        ("sliding-tiles", "1 2\n3 0", Edit::Drag(at(0, 0), at(1, 1)), "0 2 3 1"),
    ];
    for (name, board, edit, rows) in cases {
        let text = edited(open(Plugin::find(name).unwrap(), board), &edit).unwrap();
        let written = text.split_once("board: |").unwrap().1.split_whitespace();
        assert_eq!(Vec::from_iter(written).join(" "), rows, "{name}: {edit:?}");
    }
}

#[test]
fn a_goal_goes_with_its_block() {
    let plugin = Plugin::find("sliding-blocks").unwrap();
    let editor = open(plugin, "board: [aa., b..]\ngoal: [.aa, ..b]");
    let text = edited(editor, &Edit::Paint("floor".to_owned(), vec![Cell::new(1, 0)])).unwrap();
    assert!(text.ends_with("goal: |\n  .aa\n  ...\n"), "{text}");
}

#[test]
fn a_box_that_is_dragged_onto_another_is_not_lost() {
    let editor = open(Plugin::find("sokoban").unwrap(), "#######\n#@$$..#\n#######");
    assert_eq!(edited(editor, &Edit::Drag(Cell::new(1, 2), Cell::new(1, 3))), None);
}

#[test]
fn a_start_that_a_problem_fixes_is_not_dragged() {
    let editor = open(Plugin::find("boj-2206").unwrap(), "2 2\n00\n00");
    assert_eq!(edited(editor, &Edit::Drag(Cell::new(0, 0), Cell::new(0, 1))), None);
}

#[test]
fn printed_tiles_go_only_when_that_is_chosen() {
    let plugin = Plugin::find("ricochet-robots").unwrap();
    let wall = Edit::Paint("wall".to_owned(), vec![Cell::new(0, 0), Cell::new(0, 1)]);
    for edit in [&wall, &Edit::Resize(12, 12)] {
        assert_eq!(edited(open(plugin, plugin.example()), edit), None);
    }
    let walls_only = edited(open(plugin, plugin.example()), &Edit::Pick(0, 16)).unwrap();
    assert!(edited(open(plugin, &walls_only), &wall).unwrap().contains("[0, 0, E]"));
}

#[test]
fn an_empty_board_has_no_name_and_needs_only_its_own_tools() {
    for plugin in plugins() {
        let text = BoardEditor::empty(plugin).unwrap();
        let (entry, editor) = (read(plugin, &text).load(), open(plugin, &text));
        assert_eq!(entry.name, None, "{text}");
        let is_tool = |need: &String| editor.tools().iter().any(|tool| tool.name == *need);
        assert!(editor.needs().iter().all(is_tool), "{text}");
        assert!(entry.game.is_ok() || !editor.needs().is_empty(), "{text}\n{:?}", entry.game);
    }
}
