//! Run lengths, which rows and solutions share: `4#2(-$)` is `####-$-$`.

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    Malformed(&'static str),
    TooLong,
}

/// Writes `packed` out in full. The bytes that repeats add are taken from `allowance`.
pub(crate) fn expand(packed: &str, allowance: &mut usize) -> Result<String, Fault> {
    const DANGLING: Fault = Fault::Malformed("a number with nothing after it to repeat");
    const UNPAIRED: Fault = Fault::Malformed("a bracket with no partner");

    let mut text = String::new();
    // For each open bracket, where its group starts in `text` and how often it occurs.
    let mut groups: Vec<(usize, usize)> = Vec::new();
    let mut number: Option<usize> = None;
    for character in packed.chars() {
        if let Some(digit) = character.to_digit(10) {
            number = Some(number.unwrap_or(0).saturating_mul(10).saturating_add(digit as usize));
            continue;
        }
        let (start, times) = match (character, number.take()) {
            (_, Some(0)) => return Err(Fault::Malformed("a run length of 0")),
            (')', Some(_)) => return Err(DANGLING),
            (')', None) => groups.pop().ok_or(UNPAIRED)?,
            ('(', times) => {
                groups.push((text.len(), times.unwrap_or(1)));
                continue;
            }
            (_, times) => {
                text.push(character);
                (text.len() - character.len_utf8(), times.unwrap_or(1))
            }
        };
        let added = (text.len() - start).saturating_mul(times - 1);
        *allowance = allowance.checked_sub(added).ok_or(Fault::TooLong)?;
        if added > 0 {
            text += &text[start..].repeat(times - 1);
        }
    }
    match (number, groups.is_empty()) {
        (Some(_), _) => Err(DANGLING),
        (None, false) => Err(UNPAIRED),
        (None, true) => Ok(text),
    }
}
