//! Splits rows into cells of any length.

/// One of these parts the cells if every row has it. Else spaces do.
const DELIMITERS: [char; 5] = ['\t', ',', ';', '|', '│'];

/// The cells of each row. Between delimiters a cell may be empty, but a column at either side that
/// is all empty is only a margin.
pub(crate) fn cells<'a>(lines: &[&'a str]) -> Vec<Vec<&'a str>> {
    let mut lines = lines.to_vec();
    for delimiter in DELIMITERS {
        if !lines.iter().all(|line| line.contains(delimiter)) {
            continue;
        }
        let split = |line: &&'a str| line.split(delimiter).map(str::trim).collect();
        let rows: Vec<Vec<&str>> = lines.iter().map(split).collect();
        let is_filled = |cell: &&str| !unquoted(cell).is_empty();
        let first = rows.iter().filter_map(|row| row.iter().position(is_filled)).min().unwrap_or(0);
        let last = rows.iter().filter_map(|row| row.iter().rposition(is_filled)).max().unwrap_or(0);
        // A spreadsheet may leave out the empty cell that ends a row.
        let cell = |row: &[&'a str], line: &'a str, col: usize| {
            row.get(col).map_or(&line[line.len()..], |cell| unquoted(cell))
        };
        if first < last {
            let cells = |(row, line): (&Vec<&'a str>, &&'a str)| {
                (first..=last.min(row.len())).map(|col| cell(row, line, col)).collect()
            };
            return rows.iter().zip(&lines).map(cells).collect();
        }
        lines = rows.iter().zip(&lines).map(|(row, line)| cell(row, line, first)).collect();
    }
    lines.iter().map(|line| line.split_whitespace().map(unquoted).collect()).collect()
}

/// A cell without the quotes around it. Two alone are an empty cell.
pub(crate) fn unquoted(cell: &str) -> &str {
    let inside = |quote| cell.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).map_or(cell, str::trim)
}
