//! The section `WINCONDITIONS`.

use super::lines::{Fault, Span};
use super::names::{NameId, Names};

/// `all a on b`, `some a` or the like.
#[derive(Clone, Copy)]
pub(crate) struct WinCondition {
    pub(crate) quantifier: Quantifier,
    pub(crate) subject: NameId,
    pub(crate) on: Option<NameId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Quantifier {
    All,
    Some,
    No,
}

pub(super) fn read(mut line: Span<'_>, names: &Names) -> Result<WinCondition, Fault> {
    let whole = line;
    let quantifier = match line.name().text {
        "all" => Quantifier::All,
        "some" | "any" => Quantifier::Some,
        "no" => Quantifier::No,
        _ => return Err(whole.expected("`all`, `some` or `no`")),
    };
    let ((_, subject), rest) = (names.take(&mut line)?, line);
    let on = match line.name().text {
        "on" => Some(names.take(&mut line)?.1),
        _ if rest.text.is_empty() => None,
        _ => return Err(rest.expected("`on`")),
    };
    line.end()?;
    Ok(WinCondition { quantifier, subject, on })
}
