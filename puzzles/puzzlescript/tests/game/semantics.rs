//! What the rules do, above all where their order matters.

use crate::{board, optimum, plugin, source};

/// The board after some keys.
fn after_with(prelude: &str, rules: &str, level: &str, keys: &str) -> String {
    let mut game = plugin().load(&source(prelude, rules, "no Background", level)).unwrap();
    for key in game.split_moves(keys).unwrap() {
        game.play(&key).unwrap();
    }
    board(&game)
}

fn after(rules: &str, level: &str, keys: &str) -> String {
    after_with("", rules, level, keys)
}

#[test]
fn a_rule_goes_all_four_ways() {
    let rules = "[ > Player | A ] -> [ > Player | > A ]";
    assert_eq!(after(rules, "..../.a../.Pa./....", "RLU"), ".a../.P../...a/....");
}

#[test]
fn a_contested_cell_goes_to_the_first_in_column_order() {
    let rules = "[ A ] -> [ right A ]\n[ B ] -> [ up B ]";
    assert_eq!(after(rules, "a./.b", "X"), ".a/.b");
    let rules = "[ A ] -> [ left A ]\n[ B ] -> [ up B ]";
    assert_eq!(after(rules, ".a/b.", "X"), "ba/..");
}

#[test]
fn a_train_moves_in_repeated_sweeps() {
    let rules = "[ Thing ] -> [ right Thing ]";
    assert_eq!(after(rules, "abc.", "X"), ".abc");
}

#[test]
fn horizontal_rules_scan_by_rows_and_vertical_ones_by_columns() {
    let rules = "right [ Mark ] [ A | ] -> [ ] [ B | ]";
    assert_eq!(after(rules, "m.a./.a..", "X"), "..b./.a..");
    let rules = "down [ Mark ] [ A | ] -> [ ] [ B | ]";
    assert_eq!(after(rules, "m.a/.a./...", "X"), "..a/.b./...");
}

#[test]
fn a_match_is_checked_again_before_it_is_applied() {
    let rules = "right [ A | A ] -> [ B | C ]";
    assert_eq!(after(rules, "aaaaa", "X"), "bcbca");
    let rules = "left [ A | A ] -> [ B | C ]";
    assert_eq!(after(rules, "aaaaa", "X"), "cbcba");
}

#[test]
fn the_shortest_gap_comes_first_and_keeps_its_direction() {
    let rules = "right [ A | ... | B ] -> [ C | ... | ]";
    assert_eq!(after(rules, "a.b.b", "X"), "c...b");
    let rules = "left [ A | ... | B ] -> [ C | ... | ]";
    assert_eq!(after(rules, "b.b.a.b", "X"), "b...c.b");
    let rules = "up [ A | ... | B | ... | C ] -> [ | ... | Wall | ... | ]";
    assert_eq!(after(rules, "c/b/c/b/./a", "X"), "c/b/./#/./.");
}

#[test]
fn the_first_bracket_varies_fastest() {
    let rules = "[ Thing ] [ A ] -> [ ] [ A Mark ]";
    assert_eq!(after(rules, "baa", "X"), ".a.");
}

#[test]
fn a_property_and_a_movement_are_inferred() {
    let rules = "right [ Anything | Wall | ] -> [ | Wall | Anything ]";
    assert_eq!(after(rules, "a#./g#./b#.", "X"), ".#a/.#g/.#b");
    let rules = "[ moving Player ] [ A ] -> [ Player ] [ moving A ]";
    assert_eq!(after(rules, "P../.a./...", "DR"), "P../.../..a");
    let rules = "[ perpendicular Player | A ] -> [ perpendicular Player | perpendicular A ]";
    assert_eq!(after(rules, "Pa./...", "DR"), ".../Pa.");
}

#[test]
fn no_of_a_property_excludes_and_removes_each_of_its_objects() {
    let rules = "right [ Player | no Anything ] -> [ Player | Wall ]";
    assert_eq!(after(rules, "Pg/Pa/P.", "X"), "Pg/Pa/P#");
    let rules = "right [ Player | ] -> [ Player | no Anything ]";
    assert_eq!(after(rules, "Pg/Pa/P#", "X"), "P./P./P#");
}

#[test]
fn what_takes_the_place_of_an_object_keeps_its_movement() {
    let rules = "[ Player ] -> [ A ]";
    assert_eq!(after(rules, "P.", "R"), ".a");
    let rules = "[ > Player ] -> [ A ]";
    assert_eq!(after(rules, "P.", "R"), "a.");
}

#[test]
fn late_rules_run_after_the_movements() {
    let rules = "late [ Player Goal ] -> [ A ]";
    assert_eq!(after(rules, "Pg", "R"), ".a");
}

#[test]
fn a_group_and_a_loop_repeat_but_separate_rules_do_not() {
    let rules = "right [ B | A ] -> [ B | C ]\nright [ C | A ] -> [ C | B ]";
    assert_eq!(after(rules, "baaaaa", "X"), "bcbaaa");
    let rules = "right [ B | A ] -> [ B | C ]\n+ right [ C | A ] -> [ C | B ]";
    assert_eq!(after(rules, "baaaaa", "X"), "bcbcbc");
    let rules = "startloop\nright [ B | A ] -> [ B | C ]\nright [ C | A ] -> [ C | B ]\nendloop";
    assert_eq!(after(rules, "baaaaa", "X"), "bcbcbc");
}

#[test]
fn groups_and_loops_stop_after_200_rounds() {
    let rules = "[ A ] -> [ Wall ]\n+ [ C ] -> [ A ]\n+ [ B ] -> [ C ]\n+ [ Wall ] -> [ B ]";
    assert_eq!(after(rules, "a", "X"), "c");
    let rules = "startloop\n[ A ] -> [ Wall ]\n[ C ] -> [ A ]\n[ B ] -> [ C ]\n[ Wall ] -> [ B ]\nendloop\n[ Thing ] -> [ ]";
    assert_eq!(after(rules, "b", "X"), "b");
}

#[test]
fn a_blocked_rigid_group_is_banned() {
    let rules = "rigid [ > Player | A ] -> [ > Player | > A ]\n+ rigid [ moving A | A ] -> [ moving A | moving A ]";
    assert_eq!(after(rules, "Pa../.a.#", "RR"), ".Pa./..a#");
    let rules =
        "[ > Player | A ] -> [ > Player | > A ]\n+ [ moving A | A ] -> [ moving A | moving A ]";
    assert_eq!(after(rules, "Pa../.a.#", "RR"), "..Pa/..a#");
}

#[test]
fn again_goes_on_while_the_board_changes() {
    let rules = "[ A ] -> [ down A ] again";
    assert_eq!(after(rules, "a/././#/.", "X"), "././a/#/.");
}

#[test]
fn cancel_undoes_only_its_own_tick() {
    let rules = "[ A ] -> [ down A ] again\nlate [ A Goal ] -> cancel";
    assert_eq!(after(rules, "a/././g", "X"), "././a/g");
}

#[test]
fn restart_goes_back_to_the_last_checkpoint() {
    let rules = "late [ Player Mark ] -> restart";
    assert_eq!(after(rules, "P..m", "RRR"), "P..m");
    let rules = "late [ Player Goal ] -> checkpoint\nlate [ Player Mark ] -> restart";
    assert_eq!(after(rules, "Pg.m", "RRR"), ".P.m");
    let rules = "late [ Player Mark ] -> restart\nlate [ Player Mark ] -> cancel";
    assert_eq!(after(rules, "P..m", "RRR"), "..Pm");
}

#[test]
fn the_prelude_changes_the_start_and_blocked_moves() {
    let rules = "[ A ] -> [ down A ] again";
    assert_eq!(after_with("run_rules_on_level_start", rules, "a/./.", ""), "././a");
    let rules = "[ A ] -> [ B ]";
    assert_eq!(after_with("require_player_movement", rules, "P#a", "R"), "P#a");
    let rules = "[ A ] -> [ B ]";
    assert_eq!(after(rules, "P#a", "R"), "P#b");
}

#[test]
fn a_short_row_repeats_its_last_letter_and_comments_nest() {
    let rules = "[ A ] -> [ B ] (a comment) cancel\n[ B ] -> message :(";
    assert_eq!(after_with("(a (b)\nc)", rules, "..../a#/(a comment)/P.a.c", "X"), "..../b###/P.b.");
}

#[test]
fn a_win_belongs_to_a_turn_and_an_endless_turn_is_a_dead_end() {
    for (prelude, rules, win, level, expected) in [
        ("", "", "some Player on Goal", "Q.", Some(1)),
        ("", "[ Player Goal ] -> win", "", "P.g", Some(3)),
        ("", "[ action Player ] -> win", "", "P", Some(1)),
        ("noaction", "[ action Player ] -> win", "", "P", None),
        ("", "late [ Player Goal ] -> win\nlate [ Player Goal ] -> cancel", "", "Pg", None),
        ("", "[ A ] -> [ right A ] again", "some A on Goal", "a.g..", Some(1)),
        ("run_rules_on_level_start", "", "some Player on Goal", "Q", Some(1)),
        (
            "run_rules_on_level_start",
            "[ A ] -> [ right A ] again",
            "some A on Goal",
            "a.g",
            Some(0),
        ),
        (
            "",
            "[ > Player | A ] -> [ > Player | > A ]",
            "all Goal on A\nno Player on Mark",
            "Pa.g/..m.",
            Some(2),
        ),
        ("", "", "some Q", "P.g", Some(2)),
        (
            "",
            "[ Player ] -> again\n[ A ] -> [ C ]\n[ B ] -> [ A ]\n[ C ] -> [ B ]",
            "some Player on Goal",
            "P.ga",
            None,
        ),
    ] {
        let game = plugin().load(&source(prelude, rules, win, level)).unwrap();
        assert_eq!(optimum(&game), expected, "{prelude}\n{rules}\n{win}");
    }
}

#[test]
fn a_key_that_changes_nothing_is_still_a_move() {
    let mut game = plugin().load(&source("", "", "some Player on Goal", "Pg")).unwrap();
    for key in game.split_moves("L, left, action x R").unwrap() {
        game.play(&key).unwrap();
    }
    assert!(game.is_solved());
    assert_eq!(game.cost(), 5);
}
