//! Checks the solutions of one board, and writes their verdicts.

use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use puzzle_core::input::Document;
use puzzle_core::{Control, Game};
use puzzle_session::{Status, Verdict, Verification, Verifier};

use super::text::{news_of, text};
use crate::batch::Done;
use crate::report::{Format, csv, json};
use crate::terminal::{self, Stdout};

pub(super) const COLUMNS: [&str; 12] = [
    "file",
    "level",
    "name",
    "verdict",
    "cost",
    "optimum",
    "metric",
    "lower_bound",
    "number",
    "move",
    "remaining",
    "better",
];

/// What a summary counts, in its order.
pub(super) const KINDS: [&str; 7] =
    ["optimal", "not optimal", "unproved", "illegal", "unfinished", "unreadable", "invalid"];

/// The kind of a board that has nothing to check.
pub(super) const NO_SOLUTION: &str = "no solution";

fn kind(verdict: &Verdict) -> &'static str {
    let [optimal, not_optimal, unproved, illegal, unfinished, unreadable, invalid] = KINDS;
    match verdict {
        Verdict::Optimal { .. } => optimal,
        Verdict::NotOptimal { .. } => not_optimal,
        Verdict::Valid { .. } | Verdict::Unproved { .. } => unproved,
        Verdict::Illegal { .. } => illegal,
        Verdict::Unfinished { .. } => unfinished,
        Verdict::Unreadable { .. } => unreadable,
        Verdict::Invalid(_) => invalid,
    }
}

pub(super) struct Checker {
    /// The moves, unless they are saved with each board.
    pub(super) given: Option<String>,
    pub(super) format: Format,
    /// Whether there are several boards. A verdict in text is then one line.
    pub(super) is_batch: bool,
}

impl Checker {
    /// Writes the verdict on each solution of one board.
    pub(super) fn board(
        &self,
        document: &Document,
        control: &Control,
        out: &mut dyn Write,
    ) -> Done {
        let mut verifier = Verifier::new(document);
        let solutions = match &self.given {
            Some(moves) => vec![moves.clone()],
            None => verifier.saved_solutions(),
        };
        let warnings = verifier.board().warnings.clone();
        let kinds = if solutions.is_empty() { vec![NO_SOLUTION] } else { Vec::new() };
        let mut done =
            Done { status: Status::Answered, error: None, warnings, kinds, written: Ok(()) };
        for (number, moves) in (1..).zip(&solutions) {
            let mut title = verifier.board().title();
            if solutions.len() > 1 {
                title += &format!(", solution {number}");
            }
            let played = verifier.play(moves);
            let news = verifier.game().filter(|_| !self.is_batch);
            let news = news.and_then(|game| Some(format!("{title}: {}", news_of(&played, game)?)));
            let compare = || verifier.compare(played, control);
            let verification = match (news, self.format) {
                (None, _) => compare(),
                (Some(news), Format::Text) => {
                    if_slow(&|| drop(Stdout.write_all(news.as_bytes())), compare)
                }
                (Some(news), _) => if_slow(&|| terminal::note(news.trim_end()), compare),
            };
            let written = self.write(&verification, &title, verifier.game(), out);
            done.written = done.written.and(written);
            done.status = done.status.max(verification.verdict.status());
            done.kinds.push(kind(&verification.verdict));
            if let Verdict::Invalid(error) = verification.verdict {
                done.error = Some(error);
            }
        }
        done
    }

    fn write(
        &self,
        verification: &Verification,
        title: &str,
        game: Option<&Game>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let game = game.filter(|_| verification.metric.is_some());
        match (self.format, verification.verdict.cost(), game) {
            (Format::Text, _, Some(game)) => {
                let text = text(verification, game);
                let shown = text.split_inclusive('\n').next().filter(|_| self.is_batch);
                write!(out, "{title}: {}", shown.unwrap_or(&text))
            }
            (Format::Text, _, None) => Ok(()),
            (Format::Answer, Some(cost), _) => writeln!(out, "{cost}"),
            (Format::Answer, None, _) => writeln!(out, "?"),
            (Format::Csv, ..) => {
                let mut record = serde_json::to_value(verification)?;
                if record["verdict"].is_null() {
                    record["verdict"] = record["status"].take();
                }
                let cell = |column| csv::field(&record[column]).unwrap_or_default();
                csv::write(COLUMNS.into_iter().map(cell), out)
            }
            _ => json::write_line(verification, out),
        }
    }
}

/// Does the `work`, and calls `say` meanwhile if that takes more than a moment.
fn if_slow<T>(say: &(dyn Fn() + Sync), work: impl FnOnce() -> T) -> T {
    const MOMENT: Duration = Duration::from_millis(200);

    thread::scope(|scope| {
        let (_working, clock) = mpsc::channel::<()>();
        scope.spawn(move || {
            (clock.recv_timeout(MOMENT) == Err(RecvTimeoutError::Timeout)).then(say)
        });
        work()
    })
}
