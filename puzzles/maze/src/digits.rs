//! What the digits of a board are: floor and walls, or costs. Where it cannot show that, it is refused.

use puzzle_core::{Cell, SpecError};

use crate::letters::Letters;
use crate::spec::Metric;

/// The metric of a board: the one that is `given`, or else the one that its digits show. `ends` are
/// the cells that the keys `start` and `goal` name.
pub(crate) fn metric(
    letters: &Letters,
    given: Option<Metric>,
    wall: Option<u8>,
    ends: [Option<Cell>; 2],
) -> Result<Metric, SpecError> {
    // Among 0 and 1, a digit on one of those cells only marks it.
    let is_mark = |cell: &Cell| letters.has('0') && ends.contains(&Some(*cell));
    let costs = ('2'..='9').flat_map(|digit| letters.cells(digit).find(|cell| !is_mark(cell)));
    let (cost, grid) = (costs.min(), &letters.grid);
    match (given, cost) {
        _ if wall > Some(1) => Err(SpecError::new("`wall` must be 0 or 1").key("wall")),
        (Some(Metric::Points), _) => Ok(Metric::Points),
        (Some(metric), None) => Ok(metric),
        (Some(metric), Some(cell)) => {
            let message =
                format!("`{}` is a cost, but the metric is `{}`", grid[cell], metric.noun());
            Err(grid.error_at(cell, message).help("set `metric` to `points`"))
        }
        (None, Some(cell)) => {
            let mut counts = [0; 10];
            for (digit, count) in ('0'..='9').zip(&mut counts) {
                *count = letters.cells(digit).count();
            }
            // With `wall`, only a cell or two can still be meant as the ends.
            let is_settled = wall.is_some()
                && (letters.has(letters.start) || counts[2..].iter().sum::<usize>() > 2);
            if is_settled || are_costs(counts, letters.has('.')) {
                return Ok(Metric::Points);
            }
            let message =
                format!("`{}` may be a cost, or mark a cell such as the start", grid[cell]);
            Err(grid.error_at(cell, message).help(
                "for costs, set `metric` to `points`; for the ends of a maze, set `start` and `goal`, or write `S` and `G`",
            ))
        }
        (None, None) => {
            let is_mixed = |&(digit, sign, _): &(char, char, &str)| {
                wall.is_none() && letters.has(digit) && letters.has(sign)
            };
            let Some((digit, sign, thing)) =
                [('0', '.', "floor"), ('1', '#', "a wall")].into_iter().find(is_mixed)
            else {
                return Ok(Metric::Moves);
            };
            let message =
                format!("`{sign}` is {thing}, so `{digit}` may be meant as something else");
            let help = "set `wall` to the digit that is a wall, or `metric` to `points`; write `S` and `G` for the ends";
            Err(letters.error_at(digit, message).help(help))
        }
    }
}

/// Whether digits with these counts, some of them above 1, can only be costs. Beside 0 or 1 for the
/// floor, one or two others, or a few that occur once, may be marks.
fn are_costs(counts: [usize; 10], has_dots: bool) -> bool {
    let (low, high) = (counts[0] + counts[1], &counts[2..]);
    let kinds = high.iter().filter(|&&count| count > 0).count();
    let may_be_marks = kinds <= 2 || (kinds == high.iter().sum::<usize>() && kinds < low);
    kinds > 0 && !(may_be_marks && (counts[0] > 0 || (has_dots && counts[1] > 0)))
}

/// In a file that has grids of costs, the boards that have only 0 and 1.
pub(crate) fn without_costs(boards: &[Vec<&str>]) -> Vec<(usize, SpecError)> {
    let has = |rows: &[&str], digits: [u8; 2]| {
        let in_row = |row: &&str| {
            row.bytes().fold(false, |any, byte| any | (digits[0]..=digits[1]).contains(&byte))
        };
        rows.iter().any(in_row)
    };
    let has_costs = |rows: &Vec<&str>| {
        let mut counts = [0; 10];
        let digits = rows.iter().flat_map(|row| row.bytes()).filter(u8::is_ascii_digit);
        // A grid of decimals has more zeros than cells with 0.
        digits.for_each(|digit| counts[usize::from(digit - b'0')] += 1);
        are_costs(counts, false) || rows.iter().any(|row| row.contains(".0"))
    };
    if !boards.iter().any(|rows| has(rows, *b"29") && has_costs(rows)) {
        return Vec::new();
    }
    let error = SpecError::new("this board has only 0 and 1, but others in its file have costs")
        .help("if they all have costs, set `metric` to `points`; if not, put the mazes in a file of their own");
    let is_binary = |&place: &usize| has(&boards[place], *b"01") && !has(&boards[place], *b"29");
    (0..boards.len()).filter(is_binary).map(|place| (place, error.clone())).collect()
}
