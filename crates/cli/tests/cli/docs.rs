//! Runs the `console` blocks of the README and the docs, and follows their links.
//!
//! A line `$ …` is a shell command, and `> …` continues it. What follows is its output, in which
//! `[..]` stands for any text in a line, and `...` on its own for any lines. A page's commands share
//! a scratch folder that has `puzzles/` and `docs/` in it. `<!-- needs: TOOL -->` on a page skips
//! it where that tool is missing.
#![cfg(unix)]

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::support::{BINARY, repository};

fn examples(page: &str) -> Vec<(String, String)> {
    let mut examples: Vec<(String, String)> = Vec::new();
    for block in page.split("```console\n").skip(1) {
        for line in block.lines().take_while(|&line| line != "```") {
            match (line.strip_prefix("$ "), line.strip_prefix("> "), examples.last_mut()) {
                (Some(command), ..) => examples.push((command.to_owned(), String::new())),
                (_, Some(more), Some((command, output))) if output.is_empty() => {
                    *command += &format!("\n{more}");
                }
                (.., Some((_, output))) => *output += &format!("{line}\n"),
                (.., None) => panic!("a console block must start with a command"),
            }
        }
    }
    examples
}

fn missing_tool(page: &str) -> Option<&str> {
    let mut tools =
        page.lines().filter_map(|line| line.strip_prefix("<!-- needs: ")?.strip_suffix(" -->"));
    tools.find(|tool| Command::new(tool).arg("--version").output().is_err())
}

fn pages() -> impl Iterator<Item = PathBuf> {
    let docs = fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.chain(["README.md", "CHANGELOG.md"].map(|name| repository().join(name)))
        .filter(|path| path.extension().is_some_and(|end| end == "md"))
}

/// What a link to this line has after its `#`, if it is a heading.
fn anchor(line: &str) -> Option<String> {
    let title = line.strip_prefix('#')?.trim_start_matches('#').trim().to_lowercase();
    Some(title.replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && c != '-', ""))
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut broken = Vec::new();
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.contains("://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading =
                |text: String| text.lines().filter_map(anchor).any(|name| name == heading);
            if !target.exists()
                || !heading.is_empty() && !fs::read_to_string(target).is_ok_and(has_heading)
            {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn every_console_example_prints_what_its_page_shows() {
    let path = format!(
        "{}:{}",
        Path::new(BINARY).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let mut ran = 0;
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        if let Some(tool) = missing_tool(&text) {
            writeln!(std::io::stderr(), "skipped {}: `{tool}` is not installed", page.display())
                .unwrap();
            continue;
        }
        let scratch = tempfile::tempdir().unwrap();
        for folder in ["puzzles", "docs"] {
            std::os::unix::fs::symlink(repository().join(folder), scratch.path().join(folder))
                .unwrap();
        }
        for (command, expected) in examples(&text) {
            let script = format!("exec 2>&1\n{command}");
            let mut shell = Command::new("sh");
            shell
                .args(["-c", &script])
                .env("PATH", &path)
                .current_dir(&scratch)
                .stdin(Stdio::null());
            let printed = String::from_utf8(shell.output().unwrap().stdout).unwrap();
            println!("{}: {command}", page.display());
            snapbox::Assert::new().normalize_paths(false).eq(printed, expected);
            ran += 1;
        }
    }
    assert!(ran > 0);
}
