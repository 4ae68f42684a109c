//! Splits a row into fields. Boards of letters, boards of words and bare text all go through here.

use super::alphabet::Alphabet;
use crate::MAX_SIDE;

/// It follows each cell of a row that a spec gave as a list.
pub(super) const END_OF_CELL: char = '\x1f';
/// As many as a spreadsheet has columns.
const MAX_FIELDS: usize = 4 * MAX_SIDE;

/// The runs of `row` between separators. Between two delimiters there is an empty one. A tab is a
/// delimiter only in a row that has no other.
pub(crate) fn fields<'a>(row: &'a str, alphabet: &Alphabet) -> Vec<&'a str> {
    let mut fields: Vec<&str> = Vec::new();
    let is_list = row.ends_with(END_OF_CELL);
    if is_list {
        fields.extend(row.split_terminator(END_OF_CELL).take(MAX_FIELDS).map(str::trim));
    } else {
        let has_delimiter = row.contains(|c| alphabet.is_delimiter(c));
        let parts = row.split(|c| if has_delimiter { alphabet.is_delimiter(c) } else { c == '\t' });
        for part in parts.take(MAX_FIELDS) {
            let mut runs = part.split(|c| alphabet.is_separator(c)).filter(|run| !run.is_empty());
            fields.push(runs.next().unwrap_or(&part[..0]));
            fields.extend(runs.take(MAX_FIELDS.saturating_sub(fields.len())));
        }
    }
    // On its own, `1.0` may be three cells.
    if is_list || fields.len() > 1 || !alphabet.has('.') {
        fields.iter_mut().for_each(|field| *field = without_fraction(field));
    }
    fields
}

/// Spreadsheets and NumPy print the cell 1 as `1.0`, `1.` or `1.000e+00`.
fn without_fraction(field: &str) -> &str {
    let mantissa = field.strip_suffix("e+00").or(field.strip_suffix("E+00")).unwrap_or(field);
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    if is_digits(whole) && fraction.bytes().all(|digit| digit == b'0') { whole } else { field }
}

pub(crate) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Each character of a packed row.
pub(super) fn unpack(row: &str) -> Vec<&str> {
    let characters =
        row.split_inclusive(|_| true).filter(|character| !character.starts_with(END_OF_CELL));
    characters.take(MAX_SIDE + 1).collect()
}

/// A shortcut past [`fields`] for large boards. If `row` is only letters, with the same gap between
/// all of them, this is the distance from one to the next.
pub(crate) fn pitch(row: &[u8], alphabet: &Alphabet) -> Option<usize> {
    let gap: &[u8] = match row.get(1..)? {
        [second, ..] if alphabet.is_letter(*second) => return alphabet.spells(row).then_some(1),
        [b',', b' ', ..] => b", ",
        [b',' | b';' | b' ' | b'\t' | 0x1f, ..] => &row[1..2],
        _ => return None,
    };
    let (pitch, (last, others)) = (gap.len() + 1, row.split_last()?);
    let is_regular = |chunk: &[u8]| {
        alphabet.is_letter(chunk[0]) & (chunk[1] == gap[0]) & (chunk[pitch - 1] == gap[pitch - 2])
    };
    let is_whole = others.len().is_multiple_of(pitch) && alphabet.is_letter(*last);
    (is_whole && others.chunks_exact(pitch).all(is_regular)).then_some(pitch)
}
