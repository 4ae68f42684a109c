//! A table of cars, under the header `car,orientation,col,row,length`.

use puzzle_core::SpecError;
use puzzle_core::input::Level;

use super::{fields, offset};

const COLUMNS: [&str; 5] = ["car", "orientation", "col", "row", "length"];

/// A header starts each board, and gives the order of its columns. Any other column that it names, such
/// as one of notes, is not read.
pub(super) fn read(text: &str) -> Vec<Level> {
    let (mut levels, mut table) = (Vec::<Level>::new(), None);
    for line in text.lines().filter(|line| !line.trim_start().starts_with('#')) {
        let (at, values) = (offset(line, text), fields(line).take(32).collect::<Vec<&str>>());
        if let Some(header) = Table::under(line, &values) {
            levels.push(Level::at(at).value("cars", at, [(); 0]));
            table = Some(header);
            continue;
        } else if table.is_none() && is_car(&values) {
            let error = SpecError::new(
                "this list has no header, so it may give the column or the row first",
            )
            .help(format!("write the header above it, such as `{}`", COLUMNS.join(",")));
            levels.push(Level::at(at).invalid(at, error));
            table = Some(Table { order: [0, 1, 2, 3, 4], width: COLUMNS.len(), delimiter: None });
        }
        if let Some(Table { order, width, delimiter }) = table.filter(|_| !values.is_empty())
            && let Some(level) = levels.pop()
        {
            let cells = delimiter.map(|delimiter| cells(line, delimiter));
            // A spreadsheet may leave out the empty cells that end a row.
            let fits = |cells: &Vec<&str>| {
                cells.len() <= width && order.iter().all(|&column| column < cells.len())
            };
            levels.push(
                match cells.filter(fits).or(Some(values.clone()).filter(|all| all.len() == width)) {
                    Some(cells) => level.item("cars", at, order.map(|column| cells[column])),
                    None => {
                        let message = format!(
                            "a car needs {width} values, and this line has {}",
                            values.len()
                        );
                        level.invalid(
                            at,
                            SpecError::new(message).help("write a car as in `X,H,2,3,2`"),
                        )
                    }
                },
            );
        }
    }
    levels
}

/// What a header says of the lines below it.
#[derive(Clone, Copy)]
struct Table {
    /// Where each of [`COLUMNS`] is.
    order: [usize; 5],
    width: usize,
    /// Where it has other columns, the one character between cells. Those may be empty, or have spaces.
    delimiter: Option<char>,
}

impl Table {
    fn under(line: &str, values: &[&str]) -> Option<Self> {
        let plain = Self { order: order(values)?, width: values.len(), delimiter: None };
        let of_sheet = |delimiter: char| {
            let names = cells(line, delimiter);
            Some(Self { order: order(&names)?, width: names.len(), delimiter: Some(delimiter) })
        };
        let has_others = plain.width > COLUMNS.len();
        [',', ';', '\t'].into_iter().filter(|_| has_others).find_map(of_sheet).or(Some(plain))
    }
}

/// The cells of a line of a spreadsheet. Within quotes, the delimiter is text.
fn cells(line: &str, delimiter: char) -> Vec<&str> {
    let mut is_quoted = false;
    let cells = line.split(|c| {
        is_quoted ^= c == '"';
        c == delimiter && !is_quoted
    });
    cells.take(32).map(|cell| cell.trim_matches([' ', '"'])).collect()
}

/// Where each of [`COLUMNS`] is, if these are their names.
fn order(values: &[&str]) -> Option<[usize; 5]> {
    let find = |name: &str| {
        let is_name = |value: &&str| value.to_ascii_lowercase().replace("column", "col") == name;
        values.iter().position(is_name)
    };
    COLUMNS.into_iter().map(find).collect::<Option<Vec<usize>>>()?.try_into().ok()
}

fn is_car(values: &[&str]) -> bool {
    matches!(values, [_, "H" | "V" | "h" | "v", numbers @ ..]
        if numbers.len() == 3 && numbers.iter().all(|number| number.parse::<usize>().is_ok()))
}
