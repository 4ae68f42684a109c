//! What `stress` prints: the verdict, the board, both answers, and the likely cause.

use std::io::{self, Write};
use std::time::Duration;

use puzzle_core::input::printable;
use puzzle_judge::{Case, Problem};
use puzzle_render::{Replay, View};
use puzzle_session::amount;
use puzzle_session::pictures::play_all;
use puzzle_stress::{Fault, Finding, Limits, Report, Settings};

use super::Args;
use crate::terminal;

/// The longest side of a board that is printed, and of one on which the right way is drawn.
const PRINTED_SIDE: usize = 100;
const TRACED_SIDE: usize = 32;
/// The ways of more pieces would tangle.
const TRACED_PIECES: usize = 3;
/// The most moves that are listed.
const LISTED_MOVES: usize = 10_000;

pub(super) struct Writer<'a> {
    pub(super) args: &'a Args,
    pub(super) problem: &'a Problem,
    pub(super) settings: &'a Settings,
    pub(super) out: &'a mut dyn Write,
}

impl Writer<'_> {
    pub(super) fn write(&mut self, report: &Report) -> io::Result<()> {
        match &report.finding {
            Some(finding) => self.finding(report, finding)?,
            None => self.pass(report)?,
        }
        self.out.flush()
    }

    /// The words that say where the boards came from.
    fn seed(&self) -> Option<String> {
        self.settings.inputs.is_none().then(|| format!("seed {}", self.settings.seed))
    }

    fn pass(&mut self, report: &Report) -> io::Result<()> {
        let (tried, side) = (amount(report.tried, "boards"), report.longest_side);
        let seed = self.seed().map(|seed| format!(" ({seed})")).unwrap_or_default();
        writeln!(self.out, "no fault found in {tried}{seed}, with sides of up to {side}")?;
        let judge = report.judge_limits;
        let allowed =
            |limit: Option<String>| limit.map(|most| format!("; the judge allows {most}"));
        if let Some((size, time)) = report.slowest {
            let allowed = allowed(judge.map(|judge| seconds(judge.time))).unwrap_or_default();
            let time = time.as_secs_f64();
            writeln!(self.out, "slowest board: {size}, {time:.2} s of CPU time{allowed}")?;
        }
        if let Some(peak) = report.peak_memory {
            let allowed =
                allowed(judge.and_then(|judge| judge.memory).map(megabytes)).unwrap_or_default();
            writeln!(self.out, "peak memory:   {}{allowed}", megabytes(peak))?;
        }

        let is_over = |judge: Limits| {
            report.slowest.is_some_and(|(_, time)| time > judge.time)
                || judge.memory.is_some_and(|most| report.peak_memory > Some(most))
        };
        let is_hunt = self.settings.inputs.is_none();
        let notes = [
            (
                judge.is_some_and(is_over),
                "That is over the limit. The judge has other machines and tests, so your code may pass or fail.",
            ),
            (
                is_hunt && report.is_short(),
                "Few boards were tried, so a fault may have been missed.",
            ),
            (true, "This does not prove that your code is correct."),
            (is_hunt, "Another --seed or a longer --budget tries other boards."),
        ];
        notes.iter().filter(|note| note.0).try_for_each(|note| writeln!(self.out, "{}", note.1))
    }

    fn finding(&mut self, report: &Report, finding: &Finding) -> io::Result<()> {
        let Finding { case, input, .. } = finding;
        let (verdict, given, message) = self.describe(report, finding);
        let (size, tried) = (case.size(), amount(report.tried, "boards"));
        let seed = self.seed().map(|seed| seed + ", ").unwrap_or_default();
        writeln!(self.out, "{verdict} on this {size} board ({seed}{tried} tried)\n")?;
        let is_printed = input.iter().all(|case| case.size().longer_side() <= PRINTED_SIDE);
        match &self.args.save_input {
            _ if is_printed => self.board(finding)?,
            Some(path) => {
                writeln!(self.out, "The input is in {}.\n", printable(&path.to_string_lossy()))?
            }
            None => {
                writeln!(self.out, "It is too large to print; `--save-input FILE` saves it.\n")?
            }
        }

        self.field("your answer:", &given)?;
        message.lines().try_for_each(|line| writeln!(self.out, "  {}", printable(line)))?;
        self.field("right answer:", &self.problem.output(input).join("\n"))?;
        if is_printed {
            self.right_way(case)?;
        }
        for explanation in &finding.explanations {
            writeln!(self.out, "\n{}", textwrap::fill(&explanation.to_string(), 100))?;
        }
        Ok(())
    }

    /// A label, with the lines of its text beside it.
    fn field(&mut self, mut label: &str, text: &str) -> io::Result<()> {
        for line in text.split('\n') {
            let line = format!("{:14}{}", std::mem::take(&mut label), printable(line));
            writeln!(self.out, "{}", line.trim_end())?;
        }
        Ok(())
    }

    fn board(&mut self, Finding { case, input, .. }: &Finding) -> io::Result<()> {
        if let Some(scene) = case.game().scene() {
            writeln!(self.out, "{}", Replay::new(scene).text(&view()))?;
        }
        if let Some((_, parameters)) = self.problem.signature() {
            let label = match (input.len(), parameters.len()) {
                (1, 1) => "board".to_owned(),
                (1, _) => parameters.join(", "),
                _ => format!("{}, for each call", parameters.join(", ")),
            };
            writeln!(self.out, "{label}:\n{}", self.problem.page_input(input))?;
        }
        if !self.problem.judge.form.is_function || self.args.file.is_none() {
            writeln!(self.out, "input:\n{}", self.problem.input(input))?;
        }
        Ok(())
    }

    fn right_way(&mut self, case: &Case) -> io::Result<()> {
        let mut game = case.game();
        let moves = match case.solution() {
            Some(solution) if solution.moves.len() > LISTED_MOVES => return Ok(()),
            Some(solution) if solution.moves.is_empty() => {
                return self.field("moves:", "none; the start is the goal");
            }
            Some(solution) => &solution.moves,
            None => {
                let id = self.problem.judge.id;
                return self.field("moves:", &format!("none; problem {id} has no solution here"));
            }
        };
        self.field("moves:", &game.join_moves(moves))?;

        let is_traced = case.size().longer_side() <= TRACED_SIDE;
        let Some(start) =
            game.scene().filter(|scene| is_traced && scene.pieces.len() <= TRACED_PIECES)
        else {
            return Ok(());
        };
        let mut replay = Replay::new(start);
        play_all(&mut game, &mut replay, moves);
        replay.join(moves.len(), "");
        write!(self.out, "\nthe right way:\n{}", replay.text(&view()))
    }

    /// A fault's name, what stands for the solution's answer, and any lines that explain it.
    fn describe(&self, report: &Report, finding: &Finding) -> (&'static str, String, String) {
        let (limits, judge) = (report.limits, report.judge_limits);
        let is_large = finding.case.size().longer_side() > 16 && self.settings.inputs.is_none();
        let advice = |limit: Option<String>, flag: &str| {
            let allowed = limit.map(|most| format!("The judge allows {most} in this language.\n"));
            let gentler = format!(
                "The judge's own tests may be easier.\nTo find other faults, raise {flag} or lower --max-side."
            );
            allowed.unwrap_or_default() + if is_large { &gentler } else { "" }
        };
        match &finding.fault {
            Fault::WrongAnswer { given } if given.is_empty() => {
                ("wrong answer", "none; it printed nothing".to_owned(), String::new())
            }
            Fault::WrongAnswer { given } => {
                let is_misshapen = given.lines().count() != finding.input.len();
                let verdict = if is_misshapen { "wrong output" } else { "wrong answer" };
                (verdict, given.clone(), String::new())
            }
            Fault::Crash { cause, message } => ("crash", format!("none; {cause}"), message.clone()),
            Fault::Timeout { printed } => {
                let mut given = format!("none within {} of CPU time", seconds(limits.time));
                if *printed > 1 << 20 {
                    given += &format!(", in which it printed {}", megabytes(*printed));
                }
                let allowed = judge.map(|judge| seconds(judge.time));
                ("time limit exceeded", given, advice(allowed, "--time-limit"))
            }
            Fault::OutOfMemory => {
                let used =
                    limits.memory.map(|most| format!("it used more than {}", megabytes(most)));
                let given = format!("none; {}", used.as_deref().unwrap_or("it ran out of memory"));
                let allowed = judge.and_then(|judge| judge.memory).map(megabytes);
                ("memory limit exceeded", given, advice(allowed, "--memory-limit"))
            }
        }
    }
}

fn view() -> View {
    View { colour: terminal::has_colour(&io::stdout()), ..View::default() }
}

fn seconds(time: Duration) -> String {
    format!("{} s", time.as_secs_f64())
}

/// In the judges' unit.
fn megabytes(bytes: u64) -> String {
    format!("{} MB", bytes.div_ceil(1 << 20))
}
