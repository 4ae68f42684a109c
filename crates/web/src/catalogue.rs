//! What the registry knows.

use puzzle_core::Plugin;
use puzzle_design::{Request, has_cells};
use puzzle_judge::{Problem, boards, describe_input, describe_output};
use puzzle_render::Film;
use serde::Serialize;
use serde_json::Value;

use crate::Reply;
use crate::board::still;

/// A puzzle, or a judge's problem.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Entry {
    name: &'static str,
    /// The name that players know it by.
    title: &'static str,
    summary: &'static str,
    rules: &'static str,
    notation: &'static str,
    example: &'static str,
    /// That of a puzzle's example.
    picture: Option<Film>,
    /// The JSON Schema of each key of its specs.
    keys: Value,
    has_generator: bool,
    /// Whether its boards can be edited by other means than their text.
    has_editor: bool,
    problem: Option<Statement>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Statement {
    puzzle: &'static str,
    /// In the judge's own language.
    title: &'static str,
    input: String,
    output: String,
    site: &'static str,
    /// The function to write and its parameters, unless a solution is a program.
    signature: Option<(&'static str, Vec<&'static str>)>,
    /// The descriptions of its known mistakes.
    mistakes: Vec<&'static str>,
}

/// Every puzzle, and then every problem.
pub(crate) fn plugins() -> impl Iterator<Item = &'static Plugin> {
    let puzzles = Plugin::all().iter().copied();
    puzzles.clone().chain(puzzles.flat_map(Plugin::problems))
}

pub(crate) fn all((): ()) -> Reply<Vec<Entry>> {
    Ok(plugins().map(entry).collect())
}

fn entry(plugin: &'static Plugin) -> Entry {
    let problem = plugin.problem.map(|(judge, puzzle)| Statement {
        puzzle: puzzle.name(),
        title: judge.title,
        input: describe_input(judge),
        output: describe_output(judge),
        site: judge.site.unwrap_or_default(),
        signature: Problem::find(plugin, None).ok().and_then(|problem| problem.signature()),
        mistakes: judge.mistakes.iter().map(|mistake| mistake.description).collect(),
    });
    let example = problem.is_none().then(|| plugin.load(plugin.example()).ok()?.scene()).flatten();
    Entry {
        name: plugin.name(),
        title: plugin.title(),
        summary: plugin.summary(),
        rules: plugin.rules(),
        notation: plugin.notation(),
        example: plugin.example(),
        picture: example.as_ref().map(still),
        keys: puzzle_session::schema(plugin)["properties"].take(),
        has_generator: boards(plugin, &Request::default()).is_ok(),
        has_editor: has_cells(plugin),
        problem,
    }
}
