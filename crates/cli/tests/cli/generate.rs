//! `gen`.

use std::collections::{BTreeSet, HashMap, HashSet};

use serde_json::json;

use crate::support::{Run, puzzle};

const PUZZLES: [(&str, &str, u64); 8] = [
    ("block-move", "12x12", 35),
    ("ricochet", "12x12", 30),
    ("laser", "10x10", 14),
    ("race-track", "10x10", 12000),
    ("marbles", "10x10", 25),
    ("rush-hour", "6x6", 12),
    ("sokoban", "7x9", 15),
    ("ricochet-robots", "16x16", 8),
];

fn generate(args: &str) -> Run {
    puzzle(&["gen"].into_iter().chain(args.split(' ')).collect::<Vec<_>>(), "")
}

#[test]
fn boards_are_hard_and_distinct_and_pass_check_in_both_formats() {
    for (name, size, least) in PUZZLES {
        let args = format!("{name} --size {size} --min-cost {least} --count 3 --timeout 600");
        let (yaml, json) = (generate(&args), generate(&format!("{args} --format json")));
        let checked = puzzle(&["check"], &yaml.out).out + &puzzle(&["check"], &json.out).out;
        assert_eq!(checked.matches("3 passed, 0 failed").count(), 2, "{name}: {checked}");

        let mut specs = json.json();
        assert!(specs.iter().all(|spec| spec["expect"].as_u64().unwrap() >= least));
        specs.iter_mut().for_each(|spec| drop(spec["name"].take()));
        assert_eq!(specs.iter().collect::<HashSet<_>>().len(), 3);
    }
}

#[test]
fn boards_depend_on_the_seed_and_not_on_the_count_or_the_timeout() {
    let two = generate("ricochet --seed 5 --count 2 --timeout 600").out;
    assert!(generate("ricochet --seed 5 --count 3 --timeout 900").out.starts_with(&two));
    let board =
        |seed| generate(&format!("ricochet --seed {seed} --format json")).json()[0]["board"].take();
    assert_ne!(board(5), board(6));
}

#[test]
fn a_marbles_board_has_the_size_asked_for_and_a_border() {
    for spec in generate("marbles --size 5x8 --count 10 --min-cost 2 --format json").json() {
        let rows: Vec<&str> =
            spec["board"].as_array().unwrap().iter().flat_map(|row| row.as_str()).collect();
        assert_eq!((rows.len(), rows[0], rows[4]), (5, "########", "########"));
        assert!(rows.iter().all(|row| row.starts_with('#') && row.ends_with('#')));
    }
}

#[test]
fn a_request_that_cannot_be_met_says_how_far_it_got() {
    // A row of three cells has three solvable boards besides mirror images: `CC.`, `C.C` and `CC*`.
    let run = generate("laser --size 1x3 --count 9 --min-cost 0 --timeout 600");
    assert_eq!((run.code, run.out.matches("expect: 0").count()), (3, 3));
    assert!(run.err.contains("made 3 of 9 boards, and the search finds no new ones"), "{run:?}");
    // The 8-puzzle has 1, 2, 4, 8 and 16 positions at the first distances (OEIS A089473).
    let run =
        generate("sliding-tiles --size 3x3 --min-cost 4 --max-cost 4 --count 50 --timeout 600");
    assert!(run.code == 3 && run.err.contains("made 16 of 50 boards, and the search"), "{run:?}");

    let run = generate("laser --size 2x2 --min-cost 2 --timeout 3");
    assert_eq!((run.code, run.out.as_str()), (3, ""));
    assert!(run.err.contains("reached cost 1 of 2"), "{run:?}");
}

#[test]
fn what_cannot_be_made_is_refused_with_the_cause() {
    for (args, cause) in [
        ("sokoban --size 4x4", "from 3x5"),
        ("marbles --size 3x4", "at least 3 cells inside its border"),
        ("block-move --size 5x1", "starts off the board"),
        ("ricochet-robots --size 8x8", "16x16"),
        ("laser --size 0x5", "1 to 4096"),
        ("laser --pieces 3", "cannot be chosen"),
        ("rush-hour --pieces 40", "1 to 18 cars"),
        ("rush-hour --set metric=pushes", "`metric`"),
        ("rush-hour --set board=AA", "cannot be set"),
        ("rush-hour --set Name=mine", "cannot be set"),
        ("laser --size big", "ROWSxCOLS"),
    ] {
        let run = generate(args);
        assert!(run.code == 2 && run.err.contains(cause), "{args}: {run:?}");
    }
}

#[test]
fn boards_are_minimal_and_unique_if_asked_and_the_same_for_any_jobs() {
    for request in [
        "rush-hour --size 5 --min-cost 6",
        "ricochet --size 5 --min-cost 6",
        "sokoban --size 6 --min-cost 5",
    ] {
        let args = format!("{request} --count 4 --minimal --unique --timeout 600");
        let boards = generate(&format!("{args} --jobs 1")).out;
        assert_eq!(boards, generate(&format!("{args} --jobs 3")).out);
        let records = puzzle(&["analyze", "--format=json"], &boards).json();
        assert_eq!(records.len(), 4);
        for record in records {
            let figures = json!([record["spare"], record["ideas"], record["same_as"]]);
            assert_eq!(figures, json!([[], 1, null]), "{boards}");
        }
    }
}

#[test]
fn boards_have_the_pieces_and_the_keys_asked_for() {
    for (name, metric, size) in
        [("rush-hour", "steps", 5), ("sliding-blocks", "slides", 4), ("sokoban", "moves", 7)]
    {
        let args =
            format!("{name} --size {size} --pieces 5 --set Metric={metric} --min-cost 3 --count 3");
        let run = generate(&format!("{args} --format json --timeout 600"));
        assert!(puzzle(&["check"], &run.out).out.contains("3 passed"), "{run:?}");
        for spec in run.json() {
            let board = spec["board"].to_string();
            let letters = HashSet::<_>::from_iter(board.matches(char::is_alphabetic));
            assert_eq!(letters.len() + board.matches(['$', '*']).count(), 5, "{spec}");
            assert_eq!(spec["metric"], metric);
        }
    }
}

#[test]
fn no_two_jams_are_from_one_cluster() {
    let boards =
        generate("rush-hour --size 4 --min-cost 3 --max-cost 3 --count 12 --timeout 600").out;
    let mut levels = HashMap::new();
    for line in puzzle(&["analyze", "--states"], boards).json() {
        // Letters do not tell positions apart.
        let mut cars: HashMap<char, Vec<usize>> = HashMap::new();
        for (at, letter) in line["spec"]["board"].to_string().char_indices() {
            if letter.is_alphabetic() {
                cars.entry(letter).or_default().push(at);
            }
        }
        assert_eq!(
            levels.insert(BTreeSet::from_iter(cars.into_values()), line["level"].clone()),
            None
        );
    }
    assert_eq!(levels.values().collect::<HashSet<_>>().len(), 12);
}
