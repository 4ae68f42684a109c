//! JSON that is safe to show in a terminal.

use std::io::{self, Write};

use puzzle_core::input::printable;
use serde::Serialize;
use serde_json::ser::Formatter;

/// Writes `value` on one line, as it is made.
pub(crate) fn write_line(value: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    let mut out = io::BufWriter::new(out);
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut out, Safe))?;
    out.write_all(b"\n")?;
    out.into_inner().map(drop).map_err(io::IntoInnerError::into_error)
}

/// Escapes every character that could control a terminal, and not only those that JSON must.
struct Safe;

impl Formatter for Safe {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        let shown = printable(text);
        if shown == text {
            return out.write_all(text.as_bytes());
        }
        text.chars().zip(shown.chars()).try_for_each(|(real, shown)| match real == shown {
            true => write!(out, "{real}"),
            false => write!(out, "\\u{:04x}", u32::from(real)),
        })
    }
}
