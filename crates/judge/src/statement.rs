//! What a judge says of a problem, besides its rules.

use puzzle_core::Judge;

/// The form of a problem's output, in words.
pub fn describe_output(judge: &Judge) -> String {
    let line = judge.output.replace("{case}", "CASE").replace("{answer}", "ANSWER");
    let form = match (line.as_str(), judge.form.has_several_cases()) {
        ("ANSWER", false) => "The answer.".to_owned(),
        ("ANSWER", true) => "The answer, on a line for each case.".to_owned(),
        _ => format!("`{line}`, on a line for each case."),
    };
    match judge.is_solvable {
        true => format!("{form} The judge promises a solution."),
        false => format!("{form} With no solution, the answer is `{}`.", judge.unsolvable),
    }
}
