//! Tells a file of levels, whose notes may say anything, from a file of specs.

use crate::wording::{excerpt, same_name};
use crate::{Error, Level, sniff};

/// Whether `line`, which comes after `before`, shows a file to hold specs: it is a JSON object at the
/// top, or it gives the key `board` some rows.
pub(super) fn shows_specs(line: &str, before: &str) -> bool {
    let item = line.trim_start().strip_prefix("- ");
    let has_walls = |text: &str| text.contains("##");
    let above = || before.lines().next_back().and_then(sniff::board_value);
    match sniff::board_value(item.unwrap_or(line)) {
        Some(value) if value.starts_with(['|', '>']) => {
            !sniff::has_word(value.split('#').next().unwrap_or_default())
        }
        Some(value) => {
            value.trim_end() == "[" || (value.starts_with(['[', '"', '\'']) && has_walls(value))
        }
        None if item.is_some_and(has_walls) => above() == Some(""),
        None => line.trim_start().starts_with("{\"") && before.lines().all(sniff::is_remark),
    }
}

/// Warns of each note that looks like a setting, on the level below it or else on the last.
pub(super) fn warn_of_keys(text: &str, levels: &mut [Level], keys: &[&str]) {
    let mut offset = 0;
    for line in text.split_inclusive('\n') {
        if let Some((key, value)) = sniff::key_and_value(line)
            && keys.iter().any(|known| same_name(known, key) && *known != "board")
            && !value.trim().contains(' ')
        {
            let below = levels.partition_point(|level| level.offset() < offset);
            let message = format!("`{}` is read as a note, and sets nothing", excerpt(line.trim()));
            let help = format!(
                "a level file has no keys; set `{key}` for the whole file, or write a spec"
            );
            levels[below.min(levels.len() - 1)].warn(offset, Error::new(message).help(help));
        }
        offset += line.len();
    }
}
