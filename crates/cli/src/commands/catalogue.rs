//! `list`, `describe` and `schema`: what the registry knows.

use std::io::{self, Write};

use puzzle_core::input::Reader;
use puzzle_core::{Plugin, sort};
use serde_json::Value;

use crate::program;
use crate::status::{Failure, Status};

const WIDTH: usize = 80;

pub(crate) fn list() -> Result<Status, Failure> {
    let mut out = io::stdout().lock();
    let width = Plugin::all().iter().map(|plugin| plugin.name().len()).max().unwrap_or(0);
    for plugin in Plugin::all() {
        writeln!(out, "{:width$}  {}", plugin.name(), plugin.summary())?;
    }
    Ok(Status::Answered)
}

pub(crate) fn list_problems() -> Result<Status, Failure> {
    let all = Plugin::all().iter().flat_map(|puzzle| puzzle.problems());
    let mut problems =
        Vec::from_iter(all.filter_map(|plugin| Some((plugin, plugin.problem?.1.name()))));
    // By judge, and then by number.
    sort::by_key(&mut problems, |(problem, _)| {
        (problem.name().split('-').next(), problem.name().len(), problem.name())
    });
    let first = problems.iter().map(|(problem, _)| problem.name().len()).max().unwrap_or(0);
    let second = problems.iter().map(|(_, puzzle)| puzzle.len()).max().unwrap_or(0);
    let mut out = io::stdout().lock();
    for (problem, puzzle) in problems {
        writeln!(out, "{:first$}  {puzzle:second$}  {}", problem.name(), titles(problem))?;
    }
    Ok(Status::Answered)
}

/// The summary, after a problem's own title if that differs.
fn titles(plugin: &Plugin) -> String {
    match plugin.problem.map(|(judge, _)| judge.title) {
        Some(title) if !["", plugin.summary()].contains(&title) => {
            format!("{title} ({})", plugin.summary())
        }
        _ => plugin.summary().to_owned(),
    }
}

pub(crate) fn schema(name: &str) -> Result<Status, Failure> {
    writeln!(io::stdout(), "{:#}", puzzle_session::schema(Plugin::find(name)?))?;
    Ok(Status::Answered)
}

pub(crate) fn describe(name: &str) -> Result<Status, Failure> {
    let plugin = Plugin::find(name)?;
    let mut out = io::stdout().lock();
    writeln!(out, "{}: {}", plugin.name(), titles(plugin))?;
    let mut section = |title: &str, body: &str| -> io::Result<()> {
        match body.trim_end() {
            "" => Ok(()),
            body => writeln!(out, "\n{title}\n{}", textwrap::indent(body, "  ")),
        }
    };
    let (fill, program) = (|text: &str| textwrap::fill(text, WIDTH - 2), program::name());
    section("Rules", &fill(plugin.rules()))?;
    if let Some((judge, puzzle)) = plugin.problem {
        section("Input", &fill(&puzzle_judge::describe_input(judge)))?;
        section("Output", &fill(&puzzle_judge::describe_output(judge)))?;
        let limits =
            judge.limits.map(|(time, size)| format!("{} s and {size} MB", time.as_secs_f64()));
        section("The judge's limits", &limits.unwrap_or_default())?;
        section("A move", &fill(plugin.notation()))?;
        let command = format!("{program} solve {} input.txt --format answer", plugin.name());
        section(&format!("Example: save it as input.txt, and run\n`{command}`"), plugin.example())?;
        section("Its output", judge.example[1])?;
        let name = puzzle.name();
        section("Puzzle", &format!("It is a form of `{name}`: see `{program} describe {name}`."))?;
        return Ok(Status::Answered);
    }
    section("Keys", &keys(&puzzle_session::schema(plugin)))?;
    section("A move", &fill(plugin.notation()))?;
    let document = Reader::new(plugin.example().as_bytes(), "", None).next();
    let example = match document.and_then(|document| document.named_plugin()) {
        Some(_) => format!("Example: save it as spec.yaml, and run `{program} solve spec.yaml`"),
        None => {
            format!("Example: save it as a.txt, and run `{program} solve {} a.txt`", plugin.name())
        }
    };
    section(&example, plugin.example())?;
    let problems: Vec<&str> = plugin.problems().map(Plugin::name).collect();
    let wrapping =
        textwrap::Options::new(WIDTH - 2).word_splitter(textwrap::WordSplitter::NoHyphenation);
    section("Judges' problems", &textwrap::fill(&problems.join(", "), wrapping))?;
    if let Some(appendix) = plugin.appendix() {
        writeln!(out, "\n{}", appendix.trim_end())?;
    }
    Ok(Status::Answered)
}

/// The keys in a schema, each with its description.
fn keys(schema: &Value) -> String {
    let keys = || {
        schema["properties"].as_object().into_iter().flatten().filter(|entry| entry.0 != "$schema")
    };
    let width = keys().map(|(key, _)| key.len()).max().unwrap_or(0) + 2;
    let margin = " ".repeat(width);
    let describe = |(key, property): (&String, &Value)| {
        let is_required = schema["required"].as_array().into_iter().flatten().any(|own| own == key);
        let text = property["description"].as_str().unwrap_or_default().replace('\n', " ");
        let label = format!("{key:width$}");
        let wrapping =
            textwrap::Options::new(WIDTH - 2).initial_indent(&label).subsequent_indent(&margin);
        let text = text + if is_required { " Required." } else { "" };
        format!("{}\n", textwrap::fill(&text, wrapping).trim_end())
    };
    keys().map(describe).collect()
}
