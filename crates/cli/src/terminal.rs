//! Errors and warnings on standard error; and standard output, which shares their terminal.

use std::io::{self, IsTerminal, Write};
use std::sync::{LazyLock, Mutex};

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use puzzle_core::input::{InputError, printable};
use unicode_width::UnicodeWidthStr;

use crate::{lock, progress};

/// The word that opens a message, and its style.
type Severity = (&'static str, Style);

const BOLD: Style = Style::new().bold();
const ERROR: Severity = ("error", AnsiColor::BrightRed.on_default().bold());
const WARNING: Severity = ("warning", AnsiColor::Yellow.on_default().bold());
const MARGIN: Style = AnsiColor::BrightBlue.on_default().bold();

/// Whether standard output or standard error should have colour.
pub(crate) fn has_colour(stream: &impl RawStream) -> bool {
    stream.is_terminal() && AutoStream::choice(stream) != ColorChoice::Never
}

/// Prints an error that has no place.
pub(crate) fn complain(message: &str) {
    note(&headline(ERROR, message));
}

/// Prints a warning that has no place.
#[cfg(feature = "stress")]
pub(crate) fn caution(message: &str) {
    note(&headline(WARNING, message));
}

fn headline((word, style): Severity, message: &str) -> String {
    let lines: Vec<_> = message.lines().map(printable).collect();
    let text = lines.join(&format!("\n{:1$}", "", word.len() + 2));
    format!("{style}{word}{style:#}{BOLD}: {text}{BOLD:#}")
}

/// Tells a person at the keyboard that we wait for standard input.
pub(crate) fn ask_for_board() {
    if io::stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        note(&format!("Reading standard input: paste a board, and end with {end}."));
    }
}

/// Prints an error with its line, and a caret under its place.
pub(crate) fn point_at(error: &InputError) {
    annotate(ERROR, error);
}

/// Prints each warning in the same way.
pub(crate) fn warn(warnings: &[InputError]) {
    warnings.iter().for_each(|warning| annotate(WARNING, warning));
}

fn annotate(severity @ (_, style): Severity, error: &InputError) {
    let (line, excerpt) = (error.line().to_string(), error.excerpt());
    let blank = " ".repeat(if excerpt.text.is_empty() { 0 } else { line.len() });
    let place = format!("{}:{line}:{}", printable(error.file()), error.column());
    let mut text =
        format!("{}\n{blank}{MARGIN}--> {MARGIN:#}{place}", headline(severity, error.message()));
    let bar = format!("\n{blank} {MARGIN}|{MARGIN:#}");
    if !excerpt.text.is_empty() {
        let (before, rest) = excerpt.text.split_at(excerpt.at);
        let caret = "^".repeat(rest[..rest.ceil_char_boundary(1)].width().max(1));
        text += &format!("{bar}\n{MARGIN}{line} |{MARGIN:#} {}", excerpt.text);
        text += &format!("{bar} {}{style}{caret}{style:#}", " ".repeat(before.width()));
    }
    if let Some(help) = error.help() {
        text += &format!("{bar}\n{blank} {MARGIN}= {MARGIN:#}{BOLD}help{BOLD:#}: {help}");
    }
    note(&text);
}

/// A count with commas between its thousands.
pub(crate) fn grouped(count: u64) -> String {
    match count / 1000 {
        0 => count.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), count % 1000),
    }
}

/// Prints a line for people. A standard error that is closed stops nothing.
pub(crate) fn note(text: &str) {
    let _ = progress::aside(|| writeln!(anstream::stderr(), "{text}"));
}

/// Standard output, which keeps clear of the line of progress, and shows colour on any console.
pub(crate) struct Stdout;

/// The classic Windows console must be told of escape codes, or have them translated. A code may be split
/// between two writes, so there is one stream.
static STDOUT: LazyLock<Mutex<AutoStream<io::Stdout>>> = LazyLock::new(|| {
    let choice =
        if has_colour(&io::stdout()) { ColorChoice::Always } else { ColorChoice::AlwaysAnsi };
    Mutex::new(AutoStream::new(io::stdout(), choice))
});

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        progress::aside(|| lock(&STDOUT).write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
