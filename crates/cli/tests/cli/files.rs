//! Which files and levels a command reads, and which files it may write.

use std::fs;

use crate::support::{Run, puzzle};

const LEVEL: &str = "#####\n#@$.#\n#####\n";
const SLC: &str =
    "<SokobanLevels><Level Id=\"a\"><L>#####</L><L>#@$.#</L><L>#####</L></Level></SokobanLevels>";

/// A scratch folder with these files, and a way to name what is in it.
fn folder(files: &[(&str, &str)]) -> impl Fn(&str) -> String + use<> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    move |name| folder.path().join(name).to_str().unwrap().to_owned()
}

#[test]
fn a_picture_replaces_only_a_picture_that_is_no_input() {
    let others = [("a.slc", SLC), ("page.html", "<html><svg/></html>"), ("level.svg", LEVEL)];
    let at = folder(&[&others[..], &[("old.svg", "<?xml version=\"1.0\"?><svg/>")]].concat());
    for command in ["solve", "show"] {
        for (name, text) in others {
            let run = puzzle(&[command, "sokoban", &at("a.slc"), "--svg", &at(name)], "");
            assert_eq!((run.code, fs::read_to_string(at(name)).unwrap().as_str()), (2, text));
        }
        assert_eq!(puzzle(&[command, "sokoban", "--svg", &at("old.svg")], LEVEL).code, 0);
        let picture = fs::read_to_string(at("old.svg")).unwrap();
        assert!(picture.contains("<title>sokoban") && !picture.contains("stdin"), "{picture}");
    }
    assert_eq!(fs::read_dir(at("")).unwrap().count(), 4, "a temporary file is left");
}

#[test]
fn an_input_is_known_under_another_name() {
    let at = folder(&[("in.txt", "<svg>\n#####\n#@$.#\n#####\n</svg>")]);
    fs::hard_link(at("in.txt"), at("out.svg")).unwrap();
    let run = puzzle(&["solve", "sokoban", &at("in.txt"), "--svg", &at("out.svg")], "");
    assert!(run.code == 2 && run.err.contains("it is an input"), "{run:?}");
}

#[test]
fn stress_replaces_only_a_single_spec() {
    let spec = "puzzle: ricochet\nboard: [RG]\n";
    let at = folder(&[("two.yaml", &format!("{spec}---\n{spec}")), ("code.py", "print(1)\n")]);
    for name in ["two.yaml", "code.py"] {
        let run = puzzle(&["stress", "laser", "--out", &at(name), "--", "unused"], "");
        assert!(run.code == 2 && run.err.contains("not a single spec"), "{run:?}");
    }
}

#[test]
fn a_folder_or_a_pattern_stands_for_its_files() {
    let at = folder(&[
        ("b.txt", "R.\n.G"),
        ("a.txt", "RG"),
        ("more/c.csv", "R,D,G"),
        (".hidden", "?"),
        ("Thumbs.db", "?"),
        ("a.svg", "<svg/>"),
    ]);
    let costs = |word: &str| puzzle(&["solve", "ricochet", &at(word), "--format=answer"], "");
    assert_eq!(costs("").out, "1\n2\n-1\n");
    assert_eq!(costs("*.txt").out, "1\n2\n");
    assert_eq!(costs("m*").out, "-1\n");
    let none = costs("*.xsb");
    assert!(none.code == 2 && none.err.contains("no file has this name"), "{none:?}");
}

#[test]
fn levels_are_picked_by_position_or_by_title() {
    let batch: String = ["3", "b", "c", "1"]
        .map(|name| format!("{{\"name\": \"{name}\", \"board\": \"RG\"}}\n"))
        .concat();
    let run = |flag: &str| puzzle(&["solve", "ricochet", "--format=json", flag], &batch);
    let levels = |run: Run| run.json().iter().map(|it| it["level"].to_string()).collect::<String>();
    for (flag, expected) in [
        ("--levels=4,1-2", "124"),
        ("--levels=2-3,3", "23"),
        ("--levels=3-", "34"),
        ("--levels=3-99", "34"),
        ("--level=3", "3"),
        ("--title=3", "1"),
        ("--title=B", "2"),
    ] {
        assert_eq!(levels(run(flag)), expected, "{flag}");
    }
    for flag in ["--levels=1,5", "--levels=0", "--levels=3-2", "--levels=b", "--title=2"] {
        let run = run(flag);
        assert!(run.code == 2 && run.out.is_empty(), "{flag}: {run:?}");
    }
}

#[test]
fn a_path_may_have_spaces_and_korean_and_a_file_crlf() {
    let spec = "puzzle: ricochet\r\nname: 첫째 판\r\nboard: |\r\n  R.\r\n  .G\r\n";
    let at = folder(&[("바탕 화면/내 판 [1].yaml", spec)]);
    let (file, picture) = (at("바탕 화면/내 판 [1].yaml"), at("바탕 화면/풀이 그림.svg"));
    for word in [&file, &at("바탕 화면"), &at("바탕 */내*.yaml")] {
        let run = puzzle(&["solve", word, "--svg", &picture], "");
        assert_eq!(run.out, "첫째 판: solved in 2 moves\nright down\n", "{run:?}");
        assert!(fs::read_to_string(&picture).unwrap().contains("첫째 판"));
    }
}

#[cfg(windows)]
#[test]
fn a_pattern_has_backslashes_and_any_letter_case() {
    let at = folder(&[("levels/A.TXT", "RG")]);
    assert_eq!(
        puzzle(&["solve", "ricochet", &at(r"levels\a*.txt"), "--format=answer"], "").out,
        "1\n"
    );
}
