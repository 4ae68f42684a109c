//! What is read, and what is refused at which line.

use puzzle_core::input::Expect;

use crate::{entries, optimum, plugin, source};

const WIN: &str = "some Player on Goal";

/// Checks that a game gets one error, at the line that has `place`.
fn assert_refused(text: &str, place: &str, cause: &str) {
    let [entry] = &entries(text)[..] else { panic!("not one error: {text}") };
    let error = entry.game.as_ref().expect_err(text);
    assert!(error.message().contains(cause), "{error}");
    assert!(text.lines().nth(error.line() - 1).unwrap().contains(place), "{error}");
}

#[test]
fn a_bad_rule_is_refused_at_its_line() {
    for (rule, cause) in [
        ("random [ A ] -> [ B ]", "random"),
        ("[ A ] -> [ randomDir A ]", "random"),
        ("[ A ] -> [ random Thing ]", "random"),
        ("[ > Playr ] -> [ Player ]", "unknown object `playr`"),
        ("[ >Player ] -> [ Player ]", "unknown object `>player`"),
        ("[ A ] [ B ]", "no `->`"),
        ("[ A ] (slides) -> [ B ]", "no `->`"),
        ("[ A | B ] -> [ B ]", "same number of cells"),
        ("[ A ] -> [ A ] goto two", "unknown command `goto`"),
        ("global [ A ] -> [ B ]", "found `global`"),
        ("late [ > A ] -> [ A ]", "no movements"),
        ("[ A ] -> [ Thing ]", "`thing` after `->` could be several"),
        ("[ A ] -> [ moving A ]", "the movement of `a`"),
        ("[ A B ] -> [ A ]", "never find both"),
        ("[ A ] -> [ B C ]", "cannot put both"),
        ("[ no Q ] -> [ A ]", "defined with `and`"),
        ("[ A | ... ] -> [ A | ... ]", "between two cells"),
        ("[ A | > ] -> [ A | ]", "expected the name"),
        ("+ [ A ] -> [ B ]", "must follow a rule"),
        ("startloop", "no `endloop`"),
        ("(never closed", "no `)`"),
    ] {
        assert_refused(&source("", rule, WIN, "Pg"), rule, cause);
    }
}

#[test]
fn a_bad_game_is_refused_at_its_line() {
    let game = source("title T", "", WIN, "Pg");
    for (old, new, place, cause) in [
        ("title T", "realtime_interval 0.1", "realtime", "real-time"),
        ("title T", "case_sensitive", "case_sensitive", "no setting of PuzzleScript"),
        (WIN, "", "WINCONDITIONS", "no way to win"),
        (WIN, "most Player on Goal", "most", "`all`, `some` or `no`"),
        ("SOUNDS\n", "", "COLLISIONLAYERS", "the line `SOUNDS`"),
        ("Goal g\nblue", "Goal g\nbleu", "bleu", "unknown colour"),
        ("Goal g\nblue", "Goal g\nblue\n..1..", "..1..", "no colour 1"),
        ("\nMark\n", "\n", "Mark m", "on no layer"),
        ("Q = Player and Goal", "Q = Player and Thing", "Q =", "mix `and` with `or`"),
        ("Q = Player and Goal", "P = Player", "P = Player", "defined twice"),
        ("\nPg", "\nPg\nP?", "P?", "not in the legend"),
        ("\nPg", "", "LEVELS", "no level"),
    ] {
        assert_refused(&game.replace(old, new), place, cause);
    }
}

#[test]
fn rules_that_expand_too_far_are_refused_before_they_are_made() {
    let cells = ["moving Anything"; 40].join(" | ");
    let rule = format!("[ {cells} ] -> cancel");
    assert_refused(&source("", &rule, WIN, "Pg"), &rule, "over 100000 rules");
}

#[test]
fn a_rule_that_puzzlescript_leaves_out_gets_a_warning() {
    let [entry] = &entries(&source("", "[ Player ] [ Goal ] -> [ ]", WIN, "Pg"))[..] else {
        panic!()
    };
    assert!(entry.warnings[0].message().contains("this rule is ignored"));
    assert_eq!(optimum(entry.game.as_ref().unwrap()), Some(1));
}

#[test]
fn messages_are_no_levels_and_a_bad_level_leaves_the_others() {
    let levels = "message Hello :(/P.g/message And now/P?g//(name: Last)/(expect: 3)/P..g";
    let entries = entries(&source("", "", WIN, levels));
    let costs =
        Vec::from_iter(entries.iter().map(|entry| entry.game.as_ref().ok().and_then(optimum)));
    assert_eq!(costs, [Some(2), None, Some(3)]);
    assert_eq!(
        (entries[2].name.as_deref(), entries[2].expect),
        (Some("Last"), Some(Expect::Cost(3)))
    );
}

#[test]
fn a_spec_holds_a_game_and_says_which_level() {
    let spec = |rules: &str, level: &str| {
        format!("{{\"game\": {:?}{level}}}", source("", rules, WIN, "Pg//P.g"))
    };
    assert_eq!(optimum(&plugin().load(&spec("", ", \"level\": 2")).unwrap()), Some(2));
    for (spec, cause) in [
        (spec("", ""), "from 1 to 2"),
        (spec("", ", \"level\": 3"), "from 1 to 2"),
        (spec("[ A ]", ", \"level\": 1"), "line 38 of the game"),
    ] {
        let error = plugin().load(&spec).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
    }
}
