//! How errors in input are shown.

use crate::support::puzzle;

#[test]
fn an_error_shows_its_line_with_a_caret_and_a_cure() {
    let run = puzzle(&["solve", "ricochet"], "name: a\nboard: [RG]\n---\nboard: |\n  R.G\n  ..R\n");
    let expected = "\
error: a second `R` at [1, 2]; the first is at [0, 0]
 --> <stdin>:6:5
  |
6 |   ..R
  |     ^
  |
  = help: a board has exactly 1 `R`
";
    assert_eq!(
        (run.code, run.out.as_str(), run.err.as_str()),
        (2, "a: solved in 1 move\nright\n", expected)
    );
}

#[test]
fn an_error_in_a_long_line_is_short_and_has_its_true_column() {
    let run = puzzle(&["solve", "ricochet"], format!("RG{0}?{0}", ".".repeat(2000)));
    assert!(run.err.contains("<stdin>:1:2003") && run.err.len() < 400, "{}", run.err);
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let name = r#"\u001b[2J\u009b\u202e\r"#;
    let specs = format!(
        "{{\"name\": \"{name}\", \"board\": \"RG\", \"expect\": 9}}\n{{\"{name}\": 1}}\nR\u{1b}]0;G\u{7}\n"
    );
    for args in [
        ["solve", "--format=text"],
        ["solve", "--format=json"],
        ["solve", "--steps"],
        ["check", "--format=text"],
    ] {
        let run = puzzle(&[args[0], "ricochet", args[1]], &specs);
        let is_raw = |c: char| c != '\n' && (c.is_control() || c == '\u{202e}');
        assert!(run.code == 2 && !run.out.contains(is_raw) && !run.err.contains(is_raw), "{run:?}");
    }
    assert_eq!(
        puzzle(&["solve", "ricochet", "--format=json"], &specs).json()[0]["name"],
        "\u{1b}[2J\u{9b}\u{202e}\r"
    );
}

#[test]
fn a_judges_input_is_read_as_it_is() {
    for (name, input, answer) in [
        ("laser", "4 2 \r\nC.*. \r\n...C \r\n", "1\n"),
        ("marbles", "3 7\n#######\n#R.O.B#\n#######\n", "1\n"),
        ("race-track", "[[0,0,0],[0,0,0],[0,0,0]]", "900\n"),
    ] {
        assert_eq!(puzzle(&["solve", name, "--format=answer"], input).out, answer);
    }
}
