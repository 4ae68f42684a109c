//! Keeps a user's text from controlling a terminal.

use std::borrow::Cow;

/// A user's text, safe for a terminal: each character that would control it, or reorder the text
/// around it, is replaced by one that shows.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(is_unsafe) {
        return Cow::Borrowed(text);
    }
    let picture =
        |c: char| char::from_u32(0x2400 + c as u32).filter(|_| c < ' ').unwrap_or('\u{fffd}');
    text.chars().map(|c| if is_unsafe(c) { picture(c) } else { c }).collect()
}
