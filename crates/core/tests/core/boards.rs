//! Any board, in any accepted form, reads back the same.

use proptest::prelude::*;
use puzzle_core::input::{InputError, Reader};
use puzzle_core::{Board, Cost, Plugin, Puzzle, SpecError};

/// Only the puzzles of the last three declare their letters.
const ALPHABETS: [&str; 7] = ["01", ".DRG", ".#ORB", ".*C", "01", ".DRG", ".#ORB"];

/// A puzzle that only reads its board.
#[derive(Debug)]
pub(crate) struct Echo<const ALPHABET: usize>(pub(crate) Vec<String>);

#[derive(serde::Deserialize, schemars::JsonSchema)]
pub(crate) struct Spec {
    board: Board,
    start: Option<puzzle_core::Cell>,
}

impl<const ALPHABET: usize> Puzzle for Echo<ALPHABET> {
    type Spec = Spec;
    type State = ();
    type Move = char;

    fn new(spec: Spec) -> Result<Self, SpecError> {
        let grid = match ALPHABETS.get(ALPHABET) {
            Some(letters) => spec.board.read(letters)?,
            None => spec.board.read_ragged("# ", ' ')?,
        };
        grid.require_free(spec.start.as_slice(), "D", "it starts")
            .map_err(|error| error.key("start"))?;
        let letters: Vec<char> = grid.cells().filter_map(|cell| grid.get(cell)).collect();
        Ok(Self(letters.chunks(grid.cols()).map(String::from_iter).collect()))
    }

    fn start(&self) {}

    fn is_goal(&self, _: &()) -> bool {
        true
    }

    fn moves(&self, _: &(), _: impl FnMut(char, (), Cost)) {}
}

puzzle_core::register!(Plugin::of::<Echo<0>>("digits", ""));
puzzle_core::register!(Plugin::of::<Echo<1>>("letters", ""));
puzzle_core::register!(Plugin::of::<Echo<2>>("hashes", ""));
puzzle_core::register!(Plugin::of::<Echo<3>>("stars", ""));
puzzle_core::register!(Plugin::of::<Echo<4>>("known-digits", "").with_letters(ALPHABETS[4]));
puzzle_core::register!(Plugin::of::<Echo<5>>("known-letters", "").with_letters(ALPHABETS[5]));
puzzle_core::register!(Plugin::of::<Echo<6>>("known-hashes", "").with_letters(ALPHABETS[6]));
puzzle_core::register!(Plugin::of::<Echo<7>>("ragged", ""));

pub(crate) fn read(alphabet: usize, text: &str) -> Result<Vec<String>, InputError> {
    match alphabet {
        0 => puzzle_core::parse::<Echo<0>>(text).map(|echo| echo.0),
        1 => puzzle_core::parse::<Echo<1>>(text).map(|echo| echo.0),
        2 => puzzle_core::parse::<Echo<2>>(text).map(|echo| echo.0),
        3 => puzzle_core::parse::<Echo<3>>(text).map(|echo| echo.0),
        4 => puzzle_core::parse::<Echo<4>>(text).map(|echo| echo.0),
        5 => puzzle_core::parse::<Echo<5>>(text).map(|echo| echo.0),
        _ => puzzle_core::parse::<Echo<6>>(text).map(|echo| echo.0),
    }
}

/// Boards of hashes have a cell between two walls, as real ones do. A text of nothing but lines
/// that start with `#` is else a comment.
fn boards() -> impl Strategy<Value = (usize, Vec<String>)> {
    (0..ALPHABETS.len(), 2..12_usize, 2..24_usize).prop_flat_map(|(alphabet, rows, cols)| {
        let letter = prop::sample::select(ALPHABETS[alphabet].chars().collect::<Vec<_>>());
        let row = prop::collection::vec(letter, cols).prop_map(String::from_iter);
        prop::collection::vec(row, rows).prop_map(move |mut rows| {
            if alphabet % 4 == 2 {
                rows[1].replace_range(..2, if cols == 2 { "R." } else { "#R" });
                rows[1].replace_range(cols - 1.., if cols == 2 { "." } else { "#" });
            }
            (alphabet, rows)
        })
    })
}

fn forms(rows: &[String], is_digits: bool) -> Vec<String> {
    let each = |write: &dyn Fn(&str) -> String, between: &str| {
        rows.iter().map(|row| write(row)).collect::<Vec<_>>().join(between)
    };
    let split = |row: &str, by: &str| row.chars().map(String::from).collect::<Vec<_>>().join(by);
    let cells = |row: &str, by: &str| {
        if is_digits { split(row, by) } else { format!("\"{}\"", split(row, &format!("\"{by}\""))) }
    };
    let (plain, height, width) = (rows.join("\n"), rows.len(), rows[0].len());
    let quoted = each(&|row| format!("\"{row}\""), ", ");
    let nested = |open: char, close: char, between: &str| {
        each(&|row| format!("{open}{}{close}", cells(row, ", ")), between)
    };
    let mut forms = vec![
        plain.clone(),
        plain.to_lowercase(),
        format!("\n\n{}\n\n", each(&|row| format!("\u{a0}  {row}  "), "\r\n")),
        format!("\u{feff}{}\r", rows.join("\r")),
        format!("{height} {width}\n{plain}\n"),
        format!("{width} {height}\n{}\n", each(&|row| split(row, " "), "\n")),
        format!("Example 1\n\n{plain}\n"),
        format!("My favourite level (2)\n{plain}\n"),
        format!("Try this:\n\n```text\n{plain}\n```\nIt is hard.\n"),
        format!("sep=;\n{}\n;;;\n", each(&|row| split(row, ";") + ";", "\n")),
        each(&|row| split(row, "\t"), "\n"),
        each(&|row| cells(row, ","), "\r\n"),
        format!("[{quoted}]"),
        format!("[{}]", each(&|row| format!("“{row}”"), ", ")),
        format!("board: list[str] = [{}]  # as given\n", each(&|row| format!("'{row}'"), ", ")),
        format!("const board = [\n  {quoted}, // the rows\n];\nconsole.log(solution(board));\n"),
        format!("String[] board = new String[]{{{quoted}}};"),
        format!("List.of({quoted})"),
        format!("int board[{height}][{width}] = {{\n{}\n}};\n", nested('{', '}', ",\n")),
        format!("array([{}], dtype=object)", nested('[', ']', ",\n       ")),
        format!("[{}]", each(&|row| format!("[{}]", cells(row, " ")), "\n ")),
        format!("[{}]", nested('(', ')', ", ")),
        nested('[', ']', "\n"),
        format!(
            "# a comment\nBoard: |\n{}\n# another\nNAME: 007\n",
            each(&|row| format!("  {row}"), "\n")
        ),
        format!("board: |-\n{}\n", each(&|row| format!("\t{}", split(row, " ")), "\n")),
        format!(
            "  name: indented\n  board:\n{}\n",
            each(&|row| format!("  - '{row}' # a row"), "\n")
        ),
        format!("---\nboard:\n{}\n...\n", each(&|row| format!("- [{}]", cells(row, ", ")), "\n")),
        format!("board: [{}]\n", nested('[', ']', ", ").replace('"', "'")),
        format!("{{\"board\": [{}]}}", nested('[', ']', ",")),
        format!("{{\n  \"board\": {plain:?}\n}}\n"),
        format!("{{'board': [{quoted},]}}"),
        format!("{{“board”: [{}]}}", each(&|row| format!("“{row}”"), ", ")),
    ];
    if is_digits {
        forms.push(format!("board:\n{}\n", each(&|row| format!("  - {row}"), "\n")));
        forms.push(format!("[{}]", each(&|row| format!("[{}.]", split(row, ". ")), "\n ")));
    }
    forms
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn every_form_reads_back((alphabet, rows) in boards()) {
        for form in forms(&rows, alphabet % 4 == 0) {
            prop_assert_eq!(read(alphabet, &form).map_err(|error| error.to_string()), Ok(rows.clone()), "{}", form);
        }
    }

    #[test]
    fn a_typo_in_any_form_is_an_error_that_points_at_it((alphabet, mut rows) in boards(), row: prop::sample::Index, col: prop::sample::Index) {
        let (row, col) = (row.index(rows.len()), col.index(rows[0].len()));
        prop_assume!(rows[0].len() > 2 && !(alphabet % 4 == 2 && row == 1));
        rows[row].replace_range(col..=col, "7");
        for form in forms(&rows, alphabet % 4 == 0) {
            let error = read(alphabet, &form).expect_err(&form);
            prop_assert!(error.excerpt().text[error.excerpt().at..].starts_with('7') || error.message().contains("header"), "{}\n{}", form, error);
        }
    }

    #[test]
    fn unquoted_yaml_rows_are_read_right_or_refused((alphabet, rows) in boards(), is_spaced: bool) {
        let write = |row: &String| row.chars().map(String::from).collect::<Vec<_>>().join(if is_spaced { " " } else { "" });
        for (head, lead) in [("board:", "  - "), ("board:", "  "), ("board: >", "  "), ("board: |", "")] {
            let form = rows.iter().fold(head.to_owned(), |text, row| format!("{text}\n{lead}{}", write(row)));
            match read(alphabet, &form) {
                Ok(read) => prop_assert_eq!(&read, &rows, "{}", form),
                Err(error) => prop_assert!(error.help().is_some(), "{}\n{}", form, error),
            }
        }
    }

    #[test]
    fn no_bytes_cause_a_panic((alphabet, rows) in boards(), edits in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..6)) {
        const MARKS: &[u8] = b"[]{}()\"'#*&!|>-:,;. \t\n\r\\`=\xe2\x80\xff\0";
        for form in forms(&rows, alphabet % 4 == 0) {
            let mut bytes = form.into_bytes();
            for &(at, byte) in &edits {
                let at = at.index(bytes.len());
                bytes[at] = MARKS.get(usize::from(byte) % 40).copied().unwrap_or(byte);
            }
            for document in Reader::new(bytes.as_slice(), "file", Plugin::all().get(alphabet).copied()) {
                if let Err(error) = document.load().game {
                    prop_assert!(error.to_string().len() < 1000 && !error.to_string().contains(char::is_control));
                }
            }
        }
    }
}

#[test]
fn the_shared_sort_agrees_with_the_standard_stable_one() {
    let mut random = puzzle_core::generate::Random::new(1, 0);
    for length in 0..200 {
        let mut items = Vec::from_iter((0..length).map(|place| (random.below(20), place)));
        let mut expected = items.clone();
        expected.sort_by_key(|item| item.0);
        puzzle_core::sort::by_key(&mut items, |item| item.0);
        assert_eq!(items, expected);
    }
}
