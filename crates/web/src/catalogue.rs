//! What the registry knows.

use puzzle_core::Plugin;
use puzzle_design::Request;
use puzzle_judge::{Problem, boards, describe_output};
use serde_json::{Value, json};

/// Every puzzle, and then every problem.
pub(crate) fn all() -> Value {
    let puzzles = Plugin::all().iter().copied();
    puzzles.clone().chain(puzzles.flat_map(Plugin::problems)).map(entry).collect()
}

fn entry(plugin: &'static Plugin) -> Value {
    let problem = plugin.problem.map(|(judge, puzzle)| {
        let problem = Problem::find(plugin, None).ok();
        json!({
            "puzzle": puzzle.name(),
            "title": judge.title,
            "input": judge.form.describe(),
            "output": describe_output(judge),
            "site": problem.map(|it| it.site()),
            "signature": problem.and_then(|it| it.signature()),
        })
    });
    json!({
        "name": plugin.name(),
        "summary": plugin.summary(),
        "rules": plugin.rules(),
        "notation": plugin.notation(),
        "example": plugin.example(),
        "keys": puzzle_session::schema(plugin)["properties"],
        "hasGenerator": boards(plugin, &Request::default()).is_ok(),
        "problem": problem,
    })
}
