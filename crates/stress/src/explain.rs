//! Says why a solution fails, where its answers show that.

use puzzle_core::Cost;
use puzzle_judge::{Case, Problem};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Fault, Finding};

/// A pattern in fewer results may well be chance.
const LEAST_RESULTS: usize = 10;

/// What is known or likely about the cause of a fault. It displays in English, and the page has its own
/// sentence for each in Korean.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[expect(missing_docs, reason = "the sentences say it all")]
pub enum Explanation {
    #[error("This board needs {needed} {metric}; {id} allows {cap}.")]
    BeyondCap { needed: Cost, metric: &'static str, id: &'static str, cap: Cost },
    #[error(
        "Each of these cases gets its right answer when it is alone. Check what your code keeps from \
         one case to the next."
    )]
    CarriedOver,
    #[error(
        "The output differs only in spaces, line breaks or letter case, but the judge rejects that."
    )]
    Spacing,
    #[error("The right answer is in the output, but the judge accepts no other line.")]
    ExtraLines,
    #[error(
        "This looks like a known mistake: {mistake}. That gives your answers on all {boards} boards \
         that were compared."
    )]
    KnownMistake { mistake: &'static str, boards: usize },
    #[error("It fails only on boards with no solution, where the answer is {answer}.")]
    OnlyUnsolvable { answer: String },
    #[error("It fails only on boards that are not square. Are rows and columns swapped?")]
    OnlyNotSquare,
    #[error(
        "Your answer is 1 {} than the right one on {count} of {all} boards with a solution. Check \
         whether the first and the last step count.",
        if *excess > 0 { "more" } else { "less" }
    )]
    OffByOne { excess: i8, count: usize, all: usize },
}

/// The `results` are those of the small boards that were run alone.
pub(crate) fn explain(
    problem: &Problem,
    finding: &Finding,
    are_right_alone: bool,
    results: &[(Case, Option<Fault>)],
) -> Vec<Explanation> {
    if !matches!(finding.fault, Fault::WrongAnswer { .. } | Fault::Crash { .. }) {
        return Vec::new();
    }
    let cap = finding.case.beyond_cap().map(|(needed, cap)| {
        let (metric, id) = (finding.case.game().metric(), problem.judge.id);
        Explanation::BeyondCap { needed, metric, id, cap }
    });
    let cause = form_of_output(problem, finding)
        .or_else(|| are_right_alone.then_some(Explanation::CarriedOver))
        .or_else(|| pattern(problem, finding, results));
    cap.into_iter().chain(cause).collect()
}

/// The right answer is there, but not as the judge wants it.
fn form_of_output(problem: &Problem, finding: &Finding) -> Option<Explanation> {
    let Fault::WrongAnswer { given } = &finding.fault else {
        return None;
    };
    let (expected, mut printed) = (problem.output(&finding.input), given.lines());
    let squeezed = |text: &str| text.split_whitespace().collect::<String>().to_lowercase();
    if squeezed(given) == squeezed(&expected.concat()) {
        Some(Explanation::Spacing)
    } else if expected.iter().all(|right| printed.any(|line| line.trim() == right)) {
        Some(Explanation::ExtraLines)
    } else {
        None
    }
}

/// What all the failures have in common.
fn pattern(
    problem: &Problem,
    finding: &Finding,
    results: &[(Case, Option<Fault>)],
) -> Option<Explanation> {
    let mut results = results.to_vec();
    let mut seen = std::collections::HashSet::new();
    // A board that was stopped early, perhaps only because the machine is busy, tells nothing.
    results.retain(|(_, fault)| !fault.as_ref().is_some_and(Fault::is_timeout));
    results.retain(|(case, _)| seen.insert(case.input()));
    if results.len() < LEAST_RESULTS || !seen.contains(&finding.case.input()) {
        return None;
    }
    let answer = |(case, fault): &(Case, Option<Fault>)| match fault {
        None => Some((case.clone(), case.answer())),
        Some(Fault::WrongAnswer { given }) => Some((case.clone(), given.clone())),
        Some(_) => None,
    };
    let answers: Option<Vec<(Case, String)>> = results.iter().map(answer).collect();
    let known = answers.as_ref().and_then(|answers| problem.known_mistake(answers));
    if let Some((mistake, boards)) = known {
        return Some(Explanation::KnownMistake { mistake, boards });
    }

    // A kind of board is the cause if nearly all such boards fail, and enough others all pass.
    let is_cause = |is_such: fn(&Case) -> bool| {
        let (such, others): (Vec<_>, Vec<_>) = results.iter().partition(|(case, _)| is_such(case));
        let failed = such.iter().filter(|(_, fault)| fault.is_some()).count();
        let is_clear = others.len() >= 3 && others.iter().all(|(_, fault)| fault.is_none());
        is_clear && failed >= 3 && 3 * failed >= 2 * such.len()
    };
    if is_cause(|case| case.cost().is_none()) {
        Some(Explanation::OnlyUnsolvable { answer: finding.case.answer() })
    } else if is_cause(|case| case.size().rows != case.size().cols) {
        Some(Explanation::OnlyNotSquare)
    } else {
        off_by_one(&answers?)
    }
}

fn off_by_one(answers: &[(Case, String)]) -> Option<Explanation> {
    let excess = |(case, given): &(Case, String)| {
        let given =
            given.rsplit([' ', '\n', ':']).next().and_then(|last| last.parse::<i128>().ok());
        case.cost().map(|cost| given.map(|given| given - i128::from(cost)))
    };
    let excesses: Vec<Option<i128>> = answers.iter().filter_map(excess).collect();
    [1, -1].into_iter().find_map(|excess: i8| {
        let (count, all) = (
            excesses.iter().filter(|&&other| other == Some(excess.into())).count(),
            excesses.len(),
        );
        (count >= LEAST_RESULTS && 10 * count >= 8 * all).then_some(Explanation::OffByOne {
            excess,
            count,
            all,
        })
    })
}
