//! Tells a row from a line of text, such as a title.

use super::answer;
use crate::MAX_SIDE;
use crate::board::{Alphabet, Kind, fields, is_digits, pitch};
use crate::sniff::{is_name, is_sure_name, word_in};

const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];
/// No word and no size has so many bytes. A longer line of nothing but cells is a row.
const LONGEST_WORD: usize = 64;
/// No title has so many bytes. A longer line with a bracket is a part of a list.
const LONGEST_TITLE: usize = 256;
/// A size has at most so many numbers. More are a row.
const SIDES: usize = 2;
/// The frame of one cell. A shorter line of strokes may be a row.
const SHORTEST_RULE: usize = "+---+".len();

/// What stands between the cells of a line.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Gaps {
    #[default]
    None,
    Spaces,
    Delimiters,
}

#[derive(Default)]
pub(super) struct Line<'a> {
    pub(super) text: &'a str,
    /// How many cells it has, if it is a row. A blank line has none.
    pub(super) width: usize,
    pub(super) gaps: Gaps,
    /// Whether it has nothing but cells.
    pub(super) is_cells: bool,
    pub(super) has_word: bool,
    /// Whether its words are such that it is no row just for being like a neighbour.
    is_prose: bool,
    /// Whether it is one or two whole numbers, as a size header and an answer are.
    pub(super) is_numbers: bool,
    /// Whether it is surely a row. See [`mark_rows`].
    pub(super) is_row: bool,
}

impl<'a> Line<'a> {
    pub(super) fn of(text: &'a str, alphabet: &Alphabet) -> Self {
        let is_numbers = sides(text).is_some() || ["0", "-1"].contains(&text.trim());
        let line = Self { text, is_numbers, ..Self::default() };
        let inside = text.trim_matches(|c| c == ' ' || DELIMITERS.contains(&c));
        let apart = || if inside.contains(DELIMITERS) { Gaps::Delimiters } else { Gaps::Spaces };
        let opens_list = |bracket: char| !alphabet.has(bracket) && text.contains(bracket);
        // The lines of a large board need no closer look.
        if let Some(pitch) =
            pitch(text.trim().as_bytes(), alphabet).filter(|_| text.len() > LONGEST_WORD)
        {
            let gaps = if pitch == 1 { Gaps::None } else { apart() };
            return Self { width: inside.len().div_ceil(pitch), gaps, is_cells: true, ..line };
        } else if text.len() > LONGEST_TITLE && (opens_list('[') || opens_list('{')) {
            return Self { width: text.len(), ..line };
        } else if text.starts_with("sep=") {
            return line;
        }
        let filled = filled_fields(text, alphabet);
        // In a sheet of words, a cell may be empty.
        let may_have_empty =
            alphabet.kind == Kind::Words && text.contains(DELIMITERS) && is_numbers;
        let (gaps, width) = match filled[..] {
            _ if may_have_empty => {
                (Gaps::Delimiters, fields(text, alphabet).len().min(filled.len() + 1))
            }
            [packed] => (Gaps::None, packed.chars().count()),
            _ => (apart(), filled.len()),
        };
        let is_cells = filled.iter().all(|field| field.chars().all(|c| alphabet.has(c)));
        let words = Vec::from_iter(filled.iter().filter_map(|field| word_in(field, alphabet)));
        let has_name = words.iter().any(|word| is_name(word));
        // Packed cells are a word only if they are written like one.
        let is_run = gaps == Gaps::None && is_cells;
        let is_small = alphabet.is_open() && text.to_lowercase() == text;
        let has_word = has_name || (!words.is_empty() && (!is_run || is_small));
        let is_sheet = gaps == Gaps::Delimiters && is_cells && words.len() < filled.len();
        let width = if is_sheet && has_word { fields(text, alphabet).len() } else { width };
        let is_prose = !is_sheet && (has_name || (has_word && !is_run));
        Self { width, gaps, is_cells, has_word, is_prose, ..line }
    }

    pub(super) fn is_blank(&self) -> bool {
        self.width == 0
    }

    /// How many sides it gives, if it is a size; or else 0.
    pub(super) fn count_sides(&self) -> usize {
        sides(self.text).map_or(0, |sides| sides.len())
    }

    /// Whether both have as many cells, written in the same way.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        (self.width, self.gaps) == (other.width, other.gaps)
    }

    /// Whether it is text, beside this `row` or with a blank line between them. If not, it is a row,
    /// and any typo in it gets an error.
    pub(super) fn is_text(&self, row: &Self, is_apart: bool, alphabet: &Alphabet) -> bool {
        let (cells, is_like) = (self.cells(row, alphabet), self.is_like(row));
        let count = |part: &[bool]| part.iter().filter(|&&is_cell| is_cell).count();
        let (all, width) = (count(&cells), row.width.min(cells.len()));
        let is_remark = self.has_word && ["# ", "// "].iter().any(|it| self.text.starts_with(it));
        let is_answer = answer::is_stated(self.text) && !self.is_numbers;
        if is_answer || (is_remark && !self.text.ends_with('#')) {
            true
        } else if self.has_word {
            // A row may have a word in it, a label before it, or a note after it.
            let most = count(&cells[..width]).max(count(&cells[cells.len() - width..]));
            let is_alike = self.gaps == row.gaps || row.gaps == Gaps::None;
            let holds_row = (is_like && all > 0) || (is_alike && 2 * most > row.width);
            !holds_row || (is_apart && !(is_like && row.gaps == Gaps::Delimiters))
        } else {
            // A slip of the hand adds, drops or changes one cell, and leaves most of the row.
            let is_near = self.width.abs_diff(row.width) <= 1 && (all > 0 || self.is_cells);
            let is_separated_cells = self.is_cells && self.gaps != Gaps::None;
            let is_shaped = self.gaps == row.gaps && (is_near || is_separated_cells);
            let is_numbers =
                self.text.split_whitespace().filter(|word| is_digits(word)).count() > SIDES;
            let is_damaged = is_like || is_shaped || 2 * all > cells.len();
            !(is_numbers || (is_damaged && (!is_apart || self.is_cells || (is_like && all > 0))))
        }
    }

    /// For each of its characters, whether it is a cell. A word has none, and nor has the number of a
    /// heading. Beside a separated row, each field of a line with words counts as one.
    fn cells(&self, row: &Self, alphabet: &Alphabet) -> Vec<bool> {
        // With no fixed letters, only those of the row are known.
        let is_cell = |c| if alphabet.is_open() { row.text.contains(c) } else { alphabet.has(c) };
        let fields = filled_fields(self.text, alphabet);
        let is_heading = self.gaps == Gaps::Spaces && !self.text.starts_with(char::is_lowercase);
        let (mut cells, mut is_after_word) = (Vec::new(), false);
        for field in fields {
            let (word, length) = (word_in(field, alphabet), field.chars().count());
            let is_number =
                is_heading && is_after_word && is_digits(field.trim_matches(['#', ':']));
            is_after_word = word.is_some() && !field.ends_with(':');
            let is_mostly_cells = 2 * field.matches(is_cell).count() >= length;
            let is_as_wide = length == row.width && !is_number;
            let counts = match word {
                _ if !self.has_word => true,
                None if row.gaps == Gaps::None => is_as_wide,
                None => !is_number && (alphabet.is_open() || (length == 1 && is_mostly_cells)),
                Some(_) if row.gaps != Gaps::None => row.has_word && alphabet.is_open(),
                Some(word) if self.gaps != Gaps::None => is_as_wide && word.to_uppercase() == word,
                // Letters alone are a row if they are as wide as one, unless they are plainly a name.
                Some(word) if is_as_wide => {
                    !is_sure_name(word) && (self.is_cells || is_mostly_cells || !is_name(word))
                }
                Some(word) => is_mostly_cells && !is_name(word) && word.to_lowercase() != word,
            };
            if self.has_word && row.gaps != Gaps::None {
                cells.push(counts);
            } else {
                let is_whole_row = self.is_cells && is_as_wide;
                cells.extend(field.chars().map(|c| counts && (is_whole_row || is_cell(c))));
            }
        }
        cells
    }
}

/// Marks the lines that are surely rows: those that are like a neighbour and are no prose, and those
/// that have only cells. If there are none, any lines that are alike will do, or else the last.
pub(super) fn mark_rows(lines: &mut [Line<'_>], alphabet: &Alphabet) {
    let filled = Vec::from_iter((0..lines.len()).filter(|&at| !lines[at].is_blank()));
    let line = |place: usize| filled.get(place).map(|&at| &lines[at]);
    let is_plain = |line: &Line<'_>| match line.is_numbers {
        true => line.is_cells && line.width > 1,
        false => !line.is_prose && (line.gaps == Gaps::None || !answer::is_stated(line.text)),
    };
    let plain = Vec::from_iter(filled.iter().map(|&at| is_plain(&lines[at])));
    let are_alike = |a: &Line<'_>, b: &Line<'_>| {
        a.is_like(b) && ((a.is_cells && b.is_cells) || !(a.is_numbers || b.is_numbers))
    };
    let is_paired = |place: usize, only_plain: bool| {
        let line = |place: usize| line(place).filter(|_| plain[place] || !only_plain);
        let mut neighbours = [place.wrapping_sub(1), place + 1].into_iter().filter_map(line);
        line(place).is_some_and(|line| neighbours.any(|other| are_alike(line, other)))
    };
    let is_sure = |&place: &usize| {
        // Where any character is a cell, a lone line above rows or their size may be their title.
        let is_above_rows =
            || is_paired(place + 1, true) || line(place + 1).is_some_and(|next| next.is_numbers);
        let Line { is_cells, has_word, is_numbers, .. } = lines[filled[place]];
        let is_only_cells = plain[place] && is_cells && !has_word && !is_numbers;
        is_paired(place, true) || (is_only_cells && !(alphabet.is_open() && is_above_rows()))
    };
    let mut rows = Vec::from_iter((0..filled.len()).filter(is_sure));
    if rows.is_empty() {
        rows.extend((0..filled.len()).filter(|&place| is_paired(place, false)));
        rows.extend(filled.len().checked_sub(1).filter(|_| rows.is_empty()));
    }
    rows.into_iter().for_each(|place| lines[filled[place]].is_row = true);
}

/// Whether `line` is only the frame of a table, as in `+---+---+`.
pub(super) fn is_rule(line: &str, alphabet: &Alphabet) -> bool {
    let is_stroke = |c: char| "+-=|: ".contains(c) || ('─'..='╿').contains(&c);
    let is_frame = || line.len() >= SHORTEST_RULE && line.contains(['-', '─', '═']);
    alphabet.kind == Kind::Words && line.chars().all(is_stroke) && is_frame()
}

fn filled_fields<'a>(line: &'a str, alphabet: &Alphabet) -> Vec<&'a str> {
    fields(line, alphabet).into_iter().filter(|field| !field.is_empty()).collect()
}

/// The size that is all of `line`: one side, or two.
pub(super) fn sides(line: &str) -> Option<Vec<usize>> {
    // A long row is given up at once.
    let line = Some(line.trim_end_matches([' ', '\t', ',', ';']))
        .filter(|word| word.len() < LONGEST_WORD)?;
    let numbers = line.split([' ', '\t', ',', ';', '"', 'x', '×']).filter(|word| !word.is_empty());
    let side = |word: &str| word.parse().ok().filter(|_| is_digits(word) && !word.starts_with('0'));
    let sides: Vec<usize> = numbers.take(SIDES + 1).map(side).collect::<Option<_>>()?;
    matches!(sides[..], [..=MAX_SIDE] | [_, _]).then_some(sides)
}
