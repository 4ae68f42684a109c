//! Small pieces of error messages.

/// At most the first 40 characters of a user's text.
pub fn excerpt(text: &str) -> String {
    shorten(text, 40)
}

/// At most the first `most` characters of a text.
pub fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// "1 cell", "2 cells".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "`a`, `b`, `c`".
pub fn listed<T: std::fmt::Display>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| format!("`{item}`")).collect();
    items.join(", ")
}

/// Whether two names differ only in letter case, or in `-` and `_`.
pub fn same_name(a: &str, b: &str) -> bool {
    let fold = |byte: u8| if byte == b'_' { b'-' } else { byte.to_ascii_lowercase() };
    a.bytes().map(fold).eq(b.bytes().map(fold))
}

/// The known name that `name` is probably a misspelling of.
pub fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let name = excerpt(name).to_lowercase();
    let distance = |other: &str| strsim::damerau_levenshtein(&name, &other.to_lowercase());
    let rated = known.iter().map(|&other| (distance(other), other));
    let near = rated.filter(|&(distance, other)| distance <= other.len().div_ceil(4));
    near.min().map(|(_, nearest)| nearest)
}

/// The hint for an unknown name.
pub fn suggest(name: &str, known: &[&str]) -> String {
    match nearest(name, known) {
        Some(near) => format!("did you mean `{}`?", excerpt(near)),
        None => format!("write one of {}", listed(known.iter().map(|name| excerpt(name)))),
    }
}
