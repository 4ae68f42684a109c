//! Writes a level as an entry of a SOK file.

use puzzle_core::Cell;
use puzzle_core::input::printable;

use super::line::{is_comment_end, is_text, note};
use super::notes::is_moves;
use crate::warehouse::Warehouse;

/// Labels that mean something to a reader, and so cannot start a line of the user's.
const RESERVED: [&str; 3] = ["title", "comment", "board"];

pub(crate) fn entry(
    warehouse: &Warehouse,
    title: &str,
    notes: &[(String, String)],
    solution: Option<&[String]>,
) -> String {
    let (title, mut lines) = (one_line(title), Vec::<String>::new());
    // Every program reads the note `Title:`, so a name that could be misread is left to that. But a
    // level needs some line above it, or other programs take a note of the level before for its title.
    let is_plain = title.starts_with(char::is_alphanumeric) && !title.contains(':');
    let is_plain = is_plain && is_text(&title) && !is_moves(&title);
    lines.push(if is_plain { title.clone() } else { "Untitled".to_owned() });
    lines.extend(rows(warehouse));
    lines.extend((!title.is_empty()).then(|| format!("Title: {title}")));

    let mut comment: Vec<String> = Vec::new();
    for (label, text) in notes {
        let line = one_line(&format!("{label}: {text}"));
        let is_label =
            label.len() > 2 && label.chars().all(|c| c.is_alphabetic() || " -".contains(c));
        if is_label && !text.contains('\n') && !is_reserved(&line) && is_text(&line) {
            lines.push(line);
        } else {
            let is_bare = label.is_empty() || label.eq_ignore_ascii_case("comment");
            let text = if is_bare { text.clone() } else { format!("{label}: {text}") };
            let safe = |line: &str| {
                format!("{}{}", if is_reserved(line) { "> " } else { "" }, printable(line))
            };
            comment.extend(text.lines().map(safe));
        }
    }
    if !comment.is_empty() {
        lines.push(format!("Comment:\n{}\nComment-End:", comment.join("\n")));
    }
    if let Some(steps) = solution.filter(|steps| !steps.is_empty()) {
        lines.push(format!("\nSolution\n{}", steps.concat()));
    }
    lines.join("\n") + "\n\n"
}

fn one_line(text: &str) -> String {
    printable(text.replace(char::is_whitespace, " ").trim()).into_owned()
}

fn is_reserved(line: &str) -> bool {
    let line = line.trim_start_matches([' ', '-', '"', '\'']);
    is_comment_end(line)
        || RESERVED.iter().any(|key| note(&line.replace(['"', '\''], ""), key).is_some())
}

fn rows(warehouse: &Warehouse) -> impl Iterator<Item = String> {
    let Warehouse { floor, player, boxes, goals, fixtures, .. } = warehouse;
    let letter = move |cell: Cell| {
        let [is_box, is_goal, is_fixed] =
            [boxes, goals, fixtures].map(|cells| cells.binary_search(&cell).is_ok());
        match (is_box || is_fixed, is_goal || is_fixed) {
            _ if !floor.is_free(cell) => '#',
            (true, true) => '*',
            (true, false) => '$',
            (false, true) if cell == *player => '+',
            (false, true) => '.',
            (false, false) if cell == *player => '@',
            (false, false) => ' ',
        }
    };
    (0..floor.rows()).map(move |row| {
        let cells: String = (0..floor.cols()).map(|col| letter(Cell::new(row, col))).collect();
        // A blank line would end the board.
        Some(cells.trim_end()).filter(|cells| !cells.is_empty()).unwrap_or("-").to_owned()
    })
}
