//! `list`, `describe` and `schema`: what the registry knows.

use std::io::{self, Write};

use puzzle_core::Plugin;
use serde_json::Value;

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

pub(crate) fn schema(name: &str) -> Result<Status, Failure> {
    writeln!(io::stdout(), "{:#}", Plugin::find(name)?.schema().as_value())?;
    Ok(Status::Answered)
}

pub(crate) fn describe(name: &str) -> Result<Status, Failure> {
    let plugin = Plugin::find(name)?;
    let mut out = io::stdout().lock();
    writeln!(out, "{}: {}", plugin.name(), plugin.summary())?;
    let mut section = |title: &str, body: &str| -> io::Result<()> {
        if body.trim().is_empty() {
            Ok(())
        } else {
            writeln!(out, "\n{title}\n{}", textwrap::indent(body.trim_end(), "  "))
        }
    };
    section("Rules", &textwrap::fill(plugin.rules(), WIDTH - 2))?;
    section("Keys", &keys(plugin.schema().as_value()))?;
    section("A move", &textwrap::fill(plugin.notation(), WIDTH - 2))?;
    section("Example: save it as spec.yaml, and run `puzzle solve spec.yaml`", plugin.example())?;
    if let Some(appendix) = plugin.appendix() {
        writeln!(out, "\n{}", appendix.trim_end())?;
    }
    Ok(Status::Answered)
}

/// The keys in a schema, each with its description.
fn keys(schema: &Value) -> String {
    let keys =
        || schema["properties"].as_object().into_iter().flatten().filter(|it| it.0 != "$schema");
    let width = keys().map(|(key, _)| key.len()).max().unwrap_or(0) + 2;
    let margin = " ".repeat(width);
    let describe = |(key, property): (&String, &Value)| {
        let is_required = schema["required"]
            .as_array()
            .is_some_and(|required| required.iter().any(|other| other == key));
        let text = property["description"].as_str().unwrap_or_default().replace('\n', " ");
        let label = format!("{key:width$}");
        let layout =
            textwrap::Options::new(WIDTH - 2).initial_indent(&label).subsequent_indent(&margin);
        textwrap::fill(&(text + if is_required { " Required." } else { "" }), layout)
            .trim_end()
            .to_owned()
            + "\n"
    };
    keys().map(describe).collect()
}
