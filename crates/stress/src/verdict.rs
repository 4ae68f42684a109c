//! What a run of a solution amounts to.

use std::process::ExitStatus;

use crate::process::{End, Run};

/// A harness prints this, and then what the function returned, on a line of its own.
pub(crate) const RETURNED: &str = "@puzzle-stress returned ";

/// How a solution fails on a board. Its texts are the solution's own, unescaped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// It ran to its end, and did not give the optimum.
    #[non_exhaustive]
    WrongAnswer {
        /// What it gave. It is empty if a program printed nothing.
        given: String,
    },
    /// It died, or a function's process exited before the function returned.
    #[non_exhaustive]
    Crash {
        /// How it ended, such as "exit code 1".
        cause: String,
        /// The gist of its standard error.
        message: String,
    },
    /// It was still running at the time limit.
    #[non_exhaustive]
    Timeout {
        /// The bytes that it had printed by then.
        printed: u64,
    },
}

impl Fault {
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }

    pub(crate) fn is_timeout(&self) -> bool {
        matches!(self, Self::Timeout { .. })
    }
}

/// The fault in a run of a function's harness, if any.
pub(crate) fn of_function(run: &Run, expected: &str) -> Option<Fault> {
    match (run.out.rsplit_once(RETURNED), run.end) {
        (Some((_, rest)), _) => {
            let given = rest.lines().next().unwrap_or_default();
            // A judge compares values, so 7.0 is 7.
            let is_right = given.parse::<f64>().is_ok_and(|given| expected.parse() == Ok(given));
            (!is_right).then(|| Fault::WrongAnswer { given: clip(given) })
        }
        (None, End::TimedOut) => Some(Fault::Timeout { printed: run.printed }),
        (None, End::Exited(status)) if !status.success() => Some(crash(describe(status), run)),
        (None, _) => Some(crash("it exited before `solution` returned".to_owned(), run)),
    }
}

/// The fault in a run of a whole program, if any.
pub(crate) fn of_program(run: &Run, expected: &str) -> Option<Fault> {
    match run.end {
        End::TimedOut => Some(Fault::Timeout { printed: run.printed }),
        End::Exited(status) if !status.success() => Some(crash(describe(status), run)),
        End::Exited(_) | End::Marked => wrong_answer(&run.out, expected),
    }
}

/// Debug text may come before the answer, on its line too, or after it. So the answer is the last
/// line that is only a number, or the number that the output ends with; either may be right.
fn wrong_answer(out: &str, expected: &str) -> Option<Fault> {
    let lines = || out.lines().map(str::trim).filter(|line| !line.is_empty());
    let alone = lines().rfind(|line| line.parse::<f64>().is_ok());
    if alone == Some(expected) || lines().rev().find_map(closing_number) == Some(expected) {
        return None;
    }
    Some(Fault::WrongAnswer { given: clip(alone.or(lines().next_back()).unwrap_or_default()) })
}

/// The number at the end of a line, with its sign and any decimals.
fn closing_number(line: &str) -> Option<&str> {
    let before_digits = |text: &str| text.trim_end_matches(|c: char| c.is_ascii_digit()).len();
    let mut start = Some(before_digits(line)).filter(|&start| start < line.len())?;
    if let Some(whole) = line[..start].strip_suffix('.').filter(|it| before_digits(it) < it.len()) {
        start = before_digits(whole);
    }
    // A row of dashes is no sign, unless it makes the judges' -1.
    let is_signed =
        line[..start].ends_with('-') && (!line[..start].ends_with("--") || &line[start..] == "1");
    Some(&line[start - usize::from(is_signed)..])
}

fn crash(cause: String, run: &Run) -> Fault {
    Fault::Crash { cause, message: gist(&run.err, 6, 6) }
}

fn describe(status: ExitStatus) -> String {
    let Some(code) = status.code() else {
        let signal =
            status.to_string().replace("signal: ", "signal ").replace(" (core dumped)", "");
        return format!("killed by {signal}");
    };
    format!("exit code {code}")
}

/// The first and the last few lines of a message. Languages differ in which end names the cause.
pub(crate) fn gist(text: &str, first: usize, last: usize) -> String {
    let is_telling = |line: &&str| !line.trim().is_empty() && !line.contains("node:internal/");
    let tidy = |line: &str| clip(&line.replace('\t', "    "));
    let mut lines: Vec<String> = text.lines().filter(is_telling).map(tidy).collect();
    lines.dedup();
    if lines.len() > first + last + 1 {
        lines.splice(first..lines.len() - last, ["…".to_owned()]);
    }
    lines.join("\n")
}

fn clip(line: &str) -> String {
    match line.char_indices().nth(200) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn debug_text_around_a_right_answer_does_no_harm() {
        for out in [
            "7",
            " 7 \r\n",
            "1\n2\n7\n",
            "at 3,4 7",
            "3\nbusy...7\n",
            "7\ntook 12\n",
            "----7\ndone",
        ] {
            assert_eq!(wrong_answer(out, "7"), None, "{out:?}");
        }
        assert_eq!(wrong_answer("trying-1", "-1"), None);
    }

    #[test]
    fn a_number_that_only_ends_like_the_answer_is_wrong() {
        for (out, given) in [
            ("17", "17"),
            ("-7", "-7"),
            ("0.7", "0.7"),
            ("7.0", "7.0"),
            ("7\n-1\n", "-1"),
            ("inf", "inf"),
            ("None", "None"),
            ("\n", ""),
        ] {
            assert_eq!(
                wrong_answer(out, "7"),
                Some(Fault::WrongAnswer { given: given.to_owned() })
            );
        }
    }
}
