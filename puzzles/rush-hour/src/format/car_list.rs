//! A table of cars, under the header `car,orientation,col,row,length`.

use puzzle_core::SpecError;
use puzzle_core::input::Level;

use super::{fields, offset};

const COLUMNS: [&str; 5] = ["car", "orientation", "col", "row", "length"];

/// A header starts each board, and gives the order of its columns.
pub(super) fn read(text: &str) -> Vec<Level> {
    let (mut levels, mut order) = (Vec::<Level>::new(), None);
    for line in text.lines().filter(|line| !line.trim_start().starts_with('#')) {
        let (at, values) = (offset(line, text), fields(line).take(32).collect::<Vec<&str>>());
        if let Some(columns) = header(&values) {
            levels.push(Level::at(at).value("cars", at, [(); 0]));
            order = Some((columns, values.len()));
            continue;
        } else if order.is_none() && is_car(&values) {
            let error = SpecError::new(
                "this list has no header, so it may give the column or the row first",
            )
            .help(format!("write the header above it, such as `{}`", COLUMNS.join(",")));
            levels.push(Level::at(at).invalid(at, error));
            order = Some(([0, 1, 2, 3, 4], COLUMNS.len()));
        }
        if let Some((columns, width)) = order.filter(|_| !values.is_empty())
            && let Some(level) = levels.pop()
        {
            levels.push(if values.len() == width {
                level.item("cars", at, columns.map(|column| values[column]))
            } else {
                let message =
                    format!("a car needs {width} values, and this line has {}", values.len());
                level.invalid(at, SpecError::new(message).help("write a car as in `X,H,2,3,2`"))
            });
        }
    }
    levels
}

/// Where each of [`COLUMNS`] is, if these are their names.
fn header(values: &[&str]) -> Option<[usize; 5]> {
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
