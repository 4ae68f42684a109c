//! Words that every front end needs.

use puzzle_core::Cost;

/// A cost with its metric: "1 move", "7 moves", "1 push".
pub fn amount(cost: Cost, metric: &str) -> String {
    let stem = metric
        .strip_suffix("es")
        .filter(|stem| ["sh", "ch", "x", "ss"].iter().any(|end| stem.ends_with(end)));
    let singular = stem.or(metric.strip_suffix('s')).unwrap_or(metric);
    format!("{cost} {}", if cost == 1 { singular } else { metric })
}
