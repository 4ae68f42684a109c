//! What a run of a solution amounts to.

use crate::{End, Run};

/// The lines that are kept of each end of a wrong output.
const SHOWN: usize = 100;

/// How a solution fails on a board. Its texts are the solution's own, unescaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It ran to its end, and did not give the optimum.
    WrongAnswer {
        /// What it gave. It is empty if a program printed nothing. It is the whole
        /// output; and where a function had several cases, it has a line for each.
        given: String,
    },
    /// It died, or a function's process exited before the function returned.
    Crash {
        /// How it ended, such as "exit code 1".
        cause: String,
        /// The gist of its standard error.
        message: String,
    },
    /// It was still running at the time limit.
    Timeout {
        /// The bytes that it had printed by then.
        printed: u64,
    },
    /// It went over the memory limit.
    OutOfMemory,
}

impl Fault {
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }

    pub(crate) fn is_timeout(&self) -> bool {
        matches!(self, Self::Timeout { .. })
    }
}

/// What runtimes say when the system refuses them memory.
const REFUSED_MEMORY: [&str; 4] =
    ["bad_alloc", "MemoryError", "heap out of memory", "Array buffer allocation failed"];

/// The fault in a run, if any, and the number of the case to which it belongs. A judge `expected` a line
/// for each case.
pub(crate) fn judge(run: &Run, expected: &[String]) -> Option<(usize, Fault)> {
    let printed = lines(&run.output);
    let right = printed.iter().zip(expected).take_while(|(given, right)| given == right).count();
    let fault = match &run.end {
        End::Returned(values) => return wrong_values(values, expected),
        End::Finished if printed == expected => return None,
        End::Finished => Fault::WrongAnswer { given: ends(printed, SHOWN, SHOWN) },
        End::Crashed(_) if REFUSED_MEMORY.iter().any(|sign| run.errors.contains(sign)) => {
            Fault::OutOfMemory
        }
        End::Crashed(cause) => {
            Fault::Crash { cause: cause.clone(), message: message(&run.errors, 6, 6) }
        }
        End::OutOfTime => Fault::Timeout { printed: run.printed },
        End::OutOfMemory => Fault::OutOfMemory,
    };
    Some((right.min(expected.len() - 1), fault))
}

/// The lines of an output. A judge overlooks only spaces at their ends, and empty lines at its end.
pub(crate) fn lines(output: &str) -> Vec<&str> {
    output.trim_ascii_end().lines().map(str::trim_ascii_end).collect()
}

/// A judge compares values, so 7.0 is 7.
fn wrong_values(values: &[String], expected: &[String]) -> Option<(usize, Fault)> {
    let is_right = |at: usize| {
        let given = values.get(at).and_then(|given| given.parse::<f64>().ok());
        given.is_some() && given == expected[at].parse().ok()
    };
    let at = (0..expected.len()).find(|&at| !is_right(at))?;
    let given = ends(values.iter().map(String::as_str).collect(), SHOWN, SHOWN);
    Some((at, Fault::WrongAnswer { given }))
}

/// The first and the last few lines of a message. Languages differ in which end names the cause.
pub(crate) fn message(text: &str, first: usize, last: usize) -> String {
    let is_telling = |line: &&str| !line.trim().is_empty() && !line.contains("node:internal/");
    let text = text.replace('\t', "    ");
    let mut lines: Vec<&str> = text.lines().filter(is_telling).collect();
    lines.dedup();
    ends(lines, first, last)
}

/// Some lines as one text, without the middle if there are too many.
fn ends(mut lines: Vec<&str>, first: usize, last: usize) -> String {
    if lines.len() > first + last + 1 {
        lines.splice(first..lines.len() - last, ["…"]);
    }
    lines.into_iter().map(clip).collect::<Vec<_>>().join("\n")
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

    fn verdict(output: &str, expected: &[&str]) -> Option<(usize, Fault)> {
        let run = Run { output: output.to_owned(), ..Run::default() };
        judge(&run, &Vec::from_iter(expected.iter().map(ToString::to_string)))
    }

    #[test]
    fn a_judge_overlooks_only_space_at_the_ends_of_lines_and_of_the_output() {
        for output in ["7\nKAKTUS", "7 \r\nKAKTUS\t\r\n\r\n \n"] {
            assert_eq!(verdict(output, &["7", "KAKTUS"]), None, "{output:?}");
        }
        for (output, at) in [
            (" 7\nKAKTUS", 0),
            ("\n7\nKAKTUS", 0),
            ("7 KAKTUS", 0),
            ("7.0\nKAKTUS", 0),
            ("7\n\nKAKTUS", 1),
            ("7\nkaktus", 1),
            ("7", 1),
            ("7\nKAKTUS\n7", 1),
        ] {
            let fault = Fault::WrongAnswer { given: output.to_owned() };
            assert_eq!(verdict(output, &["7", "KAKTUS"]), Some((at, fault)));
        }
    }
}
