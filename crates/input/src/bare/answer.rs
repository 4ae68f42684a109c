//! Finds the answer that is written under a board.

/// Labels of a right answer, of a wrong one, and of an output that may be either.
const RIGHT: [&str; 4] = ["ans", "expect", "correct", "답"];
const WRONG: [&str; 7] = ["wrong", "incorrect", "my ", "your ", "오답", "내 ", "틀린"];
const OUTPUT: [&str; 5] = ["out", "result", "return", "출력", "결과"];

/// The number that ends `line`, if it may be an answer; with a rank, of which the lowest wins.
pub(super) fn stated(line: &str) -> Option<(u8, &str)> {
    let line = line.trim_matches(|c: char| c.is_whitespace() || ",;|\"*`".contains(c));
    let digits = line.trim_end_matches(|c: char| c.is_ascii_digit());
    let (label, number) = line.split_at(line.strip_suffix("-1").unwrap_or(digits).len());
    let is_padded = number.len() > 1 && number.starts_with('0');
    if number.is_empty() || is_padded || number.len() > 19 || label.len() > 60 {
        return None;
    }
    let label = label.trim_end_matches([' ', '\t', '*', '`']).to_lowercase();
    let has = |words: &[&str]| words.iter().any(|word| label.contains(word));
    // Without a colon, the number may be that of a heading, as in "Sample output 1".
    let rank = match label.ends_with([':', '=', '>', '→']) {
        _ if has(&WRONG) => return None,
        true if has(&RIGHT) => 0,
        true if has(&OUTPUT) || !label.contains(char::is_alphanumeric) => 1,
        false if label.is_empty() => 1,
        false if has(&RIGHT) => 2,
        _ => return None,
    };
    Some((rank, number))
}

/// The answer in some lines; or the line that contradicts it.
pub(super) fn among<'a>(lines: &[&'a str]) -> Result<Option<&'a str>, &'a str> {
    let answers = lines.iter().filter_map(|line| Some((stated(line)?, *line)));
    let Some((best, _)) = answers.clone().min_by_key(|((rank, _), _)| *rank) else {
        return Ok(None);
    };
    let other = answers.into_iter().find(|(other, _)| other.0 == best.0 && other.1 != best.1);
    other.map_or(Ok(Some(best.1)), |(_, line)| Err(line))
}

/// The number that is all of `text`.
pub(crate) fn lone_answer(text: &str) -> Option<&str> {
    stated(text).map(|(_, number)| number).filter(|number| *number == text.trim())
}
