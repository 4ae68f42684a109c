//! `solve --steps` and `solve --svg`.

use std::fs;

use crate::support::{Run, puzzle, repository};

/// Each puzzle's name, and the example that `describe` shows.
pub(crate) fn examples() -> Vec<(&'static str, &'static str)> {
    use puzzle_all as _;
    puzzle_core::Plugin::all().iter().map(|plugin| (plugin.name(), plugin.example())).collect()
}

/// Solves with `--svg`, and returns the picture too if there is one.
fn with_svg(args: &[&str], input: &str) -> (Run, Option<String>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("picture.svg");
    let run = puzzle(&[&["solve", "--svg", path.to_str().unwrap()], args].concat(), input);
    (run, fs::read_to_string(path).ok())
}

#[test]
fn every_puzzle_draws_a_new_board_after_each_move() {
    for (name, example) in examples().into_iter().filter(|it| it.0 != "sokoban") {
        let moves =
            puzzle(&["solve", name, "--format", "json"], example).json()[0]["moves"].clone();
        let run = puzzle(&["solve", name, "--steps"], example);
        assert_eq!((run.code, &*run.err), (0, ""), "{name}");
        let mut rest = run.out.split_once("\nstart").unwrap().1;
        let mut boards: Vec<&str> = Vec::new();
        for (number, r#move) in (1..).zip(moves.as_array().unwrap()) {
            let heading = format!("\n{number}. {} (", r#move.as_str().unwrap());
            let (before, after) = rest.split_once(&heading).unwrap();
            boards.push(before.split_once('\n').unwrap().1);
            rest = after;
        }
        assert!(boards.windows(2).all(|pair| pair[0] != pair[1]), "{name}");
        assert!(!run.out.contains('\x1b'), "{name}");
    }
}

#[test]
fn a_walk_and_its_push_are_one_step_of_a_picture() {
    let (run, svg) = with_svg(&["sokoban", "--steps"], "########\n#@  $ .#\n########");
    let headings: Vec<&str> = run.out.lines().filter(|line| line.contains("push")).collect();
    assert_eq!(headings[1..], ["1. rrR (1 push)", "2. R (2 pushes)"]);
    let svg = svg.unwrap();
    assert!(svg.contains(">1/2 rrR<") && svg.contains(">2/2 R<"), "{svg}");
}

#[test]
fn every_puzzle_has_an_animated_picture_that_needs_nothing_else() {
    for (name, example) in examples() {
        let (run, svg) = with_svg(&[name], example);
        assert_eq!(run.out, puzzle(&["solve", name], example).out);
        let svg = svg.unwrap();
        let mut xml = quick_xml::Reader::from_str(&svg);
        while xml.read_event().unwrap() != quick_xml::events::Event::Eof {}
        assert!(svg.contains("@keyframes") && !svg.contains("<script") && !svg.contains("href"));
    }
}

#[test]
fn steps_go_to_standard_error_beside_a_format_for_programs() {
    let answer = puzzle(&["solve", "ricochet", "--steps", "--format", "answer"], "R.G");
    assert_eq!(answer.out, "1\n");
    assert!(answer.err.contains("(R)"));
    let json = puzzle(&["solve", "ricochet", "--steps", "--format", "json"], "R.G");
    assert_eq!((json.json().len(), json.err), (1, answer.err));
}

#[test]
fn a_huge_board_is_drawn_around_its_piece() {
    let board = format!("R{}G", (".".repeat(999) + "\n.").repeat(999) + &".".repeat(998));
    let run = puzzle(&["solve", "ricochet", "--steps"], board);
    assert!(run.out.contains("(R)") && run.out.contains("-999 of 1000"), "{run:?}");
    assert!(run.out.len() < 100_000);
}

#[test]
fn a_solution_too_long_to_draw_is_still_printed() {
    let rows = [
        "C".to_owned() + &".".repeat(4000),
        "*".repeat(4000) + ".",
        ".".repeat(4001),
        ".".to_owned() + &"*".repeat(4000),
    ];
    let board = (rows.join("\n") + "\n").repeat(3).replace("\nC", "\n.") + "C" + &".".repeat(4000);
    let (run, svg) = with_svg(&["laser"], &board);
    assert!(run.out.contains("solved in") && run.err.contains("a picture of this board holds"));
    assert_eq!((run.code, svg), (2, None));
}

#[test]
fn a_picture_of_a_batch_is_refused_until_a_level_is_chosen() {
    let batch = "board: R.G\n---\nboard: G.R\n";
    let (run, svg) = with_svg(&["ricochet"], batch);
    assert_eq!((run.code, &*run.out, svg), (2, "", None));
    assert!(run.err.contains("--level"));
    assert!(with_svg(&["ricochet", "--level", "2"], batch).1.unwrap().contains("1/1 left"));
}

#[test]
fn an_unsolvable_board_gets_a_still_picture_that_says_so() {
    let (run, svg) = with_svg(&["ricochet"], "RG.");
    assert!(run.code == 0 && run.err.contains("shows only the board"));
    assert!(svg.is_some_and(|svg| svg.contains("unsolvable") && !svg.contains("@keyframes")));
}

#[test]
fn a_bad_place_for_a_picture_is_refused_and_no_spec_is_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let spec = folder.path().join("spec.yaml");
    fs::write(&spec, "board: R.G").unwrap();
    for path in [&spec, folder.path(), &folder.path().join("no/a.svg"), "-".as_ref()] {
        let run = puzzle(&["solve", "ricochet", "--svg", path.to_str().unwrap()], "R.G");
        assert!(run.code == 2 && run.err.contains("cannot write the picture"), "{run:?}");
    }
    assert_eq!(fs::read_to_string(spec).unwrap(), "board: R.G");
}

#[test]
fn the_picture_in_the_docs_is_not_stale() {
    let spec = "puzzles/ricochet-robots/specs/example.yaml";
    let committed = fs::read_to_string(repository().join("docs/solution.svg")).unwrap();
    assert!(
        with_svg(&[spec], "").1 == Some(committed.replace("\r\n", "\n")),
        "run `cargo run -- solve {spec} --svg docs/solution.svg`"
    );
}
