//! The boards of each problem.

use std::time::Duration;

use puzzle_all as _;
use puzzle_core::Plugin;
use puzzle_judge::{Case, Problem};
use puzzle_stress::{Fault, Settings, Submission};

use super::*;

const PLAIN: &str = include_str!("../../../../stress/tests/solutions/problems.py");

/// The plain solution of a problem, and the same with its slip.
pub(super) fn right_and_wrong(name: &str) -> [String; 2] {
    let problem = Problem::find(Plugin::find(name).unwrap(), None).unwrap();
    let own = name.replace('-', "_");
    let start = PLAIN.find(&format!("def {own}(")).unwrap();
    let (line, slip) = PLAIN[start..].lines().find_map(|it| it.split_once("  # slip: ")).unwrap();
    let indent = &line[..line.len() - line.trim_start().len()];
    let slipped = PLAIN[start..].replacen(&format!("{line}  # slip: "), indent, 1);
    assert!(slipped.contains(&format!("\n{indent}{slip}")));

    let call = match problem.signature() {
        None => format!("{own}()"),
        Some((name, _)) if problem.site() == "leetcode" => {
            format!("class Solution:\n    {name} = staticmethod({own})")
        }
        Some((name, _)) => format!("{name} = {own}"),
    };
    [format!("{PLAIN}\n{call}\n"), format!("{}{slipped}\n{call}\n", &PLAIN[..start])]
}

/// Both solutions get the same few boards: those that every run tries first.
fn assert_probes_tell(site: &str, count: usize) {
    if !has(PYTHON) {
        return;
    }
    let (folder, mut settings) = (tempfile::tempdir().unwrap(), Settings::default());
    let problems = Plugin::all().iter().flat_map(|puzzle| puzzle.problems());
    let problems = Vec::from_iter(problems.filter(|it| it.name().starts_with(site)));
    assert_eq!(problems.len(), count);
    for plugin in problems {
        let problem = Problem::find(plugin, None).unwrap();
        settings.inputs = Some(vec![problem.small_probes(usize::MAX).collect()]);
        // The plain search of the hardest 8-puzzle is over that judge's limits.
        (settings.time_limit, settings.memory_limit) =
            (Some(Duration::from_secs(60)), Some(1 << 30));
        let [right, wrong] = right_and_wrong(plugin.name()).map(|source| {
            let path = folder.path().join("solution.py");
            fs::write(&path, source).unwrap();
            puzzle_stress::stress(&problem, &Submission::File(path), &settings, |_| ()).unwrap()
        });
        let name = plugin.name();
        assert!(right.finding.is_none() && right.tried >= 8, "{name}: {right:?}");
        let fault = wrong.finding.map(|finding| finding.fault);
        assert!(matches!(fault, Some(Fault::WrongAnswer { .. })), "{name}: {fault:?}");
    }
}

#[test]
fn the_probes_pass_a_right_program_and_catch_a_slip() {
    assert_probes_tell("boj", 15);
}

#[test]
fn the_probes_pass_a_right_function_and_catch_a_slip() {
    assert_probes_tell("programmers", 5);
    assert_probes_tell("leetcode", 4);
}

#[test]
fn boards_keep_to_their_judges_limits_and_reach_both_ends_of_them() {
    for (name, least, most, is_square, is_solvable) in [
        ("block-move", 5, 100, true, true),
        ("race-track", 3, 25, true, true),
        ("ricochet", 3, 100, false, false),
        ("laser", 1, 100, false, true),
        ("marbles", 3, 10, false, false),
    ] {
        let problem = Problem::find(Plugin::find(name).unwrap(), None).unwrap();
        let cases: Vec<Case> =
            (0..200).filter_map(|number| problem.case(3, number, usize::MAX)).collect();
        let sides = || cases.iter().flat_map(|case| [case.size().rows, case.size().cols]);
        assert_eq!((sides().min(), sides().max()), (Some(least), Some(most)), "{name}");
        assert_eq!(
            cases.iter().all(|case| case.size().rows == case.size().cols),
            is_square,
            "{name}"
        );
        assert_eq!(cases.iter().all(|case| case.answer() != "-1"), is_solvable, "{name}");
        assert!(cases.len() > 150, "{name}");
    }
}
