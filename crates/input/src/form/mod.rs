//! A judge's input, read exactly in the form that the judge gives it: to a `program` or to a `function`.

mod function;
mod program;

use serde_json::{Map, Value};

pub(crate) use self::function::calls;
pub(crate) use self::program::Program;
use crate::wording::excerpt;
use crate::{Error, Level};

/// The form of a judge's input, and the judge's limits on it. Input beyond those gets a warning.
#[derive(Clone, Copy, Debug)]
pub struct Form {
    /// The words of a program's lines, or a function's signature.
    pub template: &'static str,
    /// Which of the two that is.
    pub is_function: bool,
    /// Whether a program's rows have spaces between their cells.
    pub is_spaced: bool,
    /// Whether a function's rows are lists of numbers, and not strings.
    pub is_numeric: bool,
    /// The letter of every cell, where the input has no board.
    pub blank: char,
    /// How many cases a program gets.
    pub cases: Cases,
    /// The least and the most cells of a side.
    pub sides: (usize, usize),
    /// Whether both sides are equal.
    pub is_square: bool,
    /// The rows and the columns, if all boards have the same.
    pub size: Option<(usize, usize)>,
    /// What the input has besides the board and its size.
    pub arguments: [Option<Argument>; 4],
}

/// How a program knows how many cases there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cases {
    /// There is one.
    One,
    /// The first line says.
    Counted,
    /// A line of zeros follows the last.
    UntilZero,
}

/// A word of a template that gives a key of the spec its value.
#[derive(Clone, Copy, Debug)]
pub struct Argument {
    /// The word.
    pub word: &'static str,
    /// The key.
    pub key: &'static str,
    /// What it stands for.
    pub kind: Kind,
}

/// What an [`Argument`] is.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    /// A number, from this to that.
    Number(u64, u64),
    /// A row and a column.
    Cell,
}

impl Form {
    /// A program's input of one case, with packed rows.
    pub const fn new(template: &'static str, least_side: usize, most_side: usize) -> Self {
        Self {
            template,
            is_function: false,
            is_spaced: false,
            is_numeric: false,
            blank: '.',
            cases: Cases::One,
            sides: (least_side, most_side),
            is_square: false,
            size: None,
            arguments: [None; 4],
        }
    }

    /// Adds an argument. It panics if there is no room.
    pub const fn add(&mut self, argument: Argument) {
        let mut at = 0;
        while self.arguments[at].is_some() {
            at += 1;
        }
        self.arguments[at] = Some(argument);
    }

    /// The name of a function, and then those of its parameters. A program has none.
    pub fn signature(&self) -> impl Iterator<Item = &'static str> {
        self.template.split(['(', ',', ' ', ')']).filter(|it| self.is_function && !it.is_empty())
    }

    /// Its arguments. Those of a function are in the order of its signature.
    pub fn arguments(&self) -> impl Iterator<Item = &Argument> {
        let mut arguments = self.arguments.each_ref().map(Option::as_ref);
        arguments
            .sort_by_key(|it| self.signature().position(|name| Some(name) == it.map(|it| it.word)));
        arguments.into_iter().flatten()
    }

    fn argument(&self, word: &str) -> Option<&Argument> {
        self.arguments().find(|argument| argument.word == word)
    }

    /// Whether one input may have more than one case.
    pub fn has_several_cases(&self) -> bool {
        self.cases != Cases::One
    }

    /// Whether the judge could set a board of this size.
    pub fn allows(&self, rows: usize, cols: usize) -> bool {
        let sides = self.sides.0..=self.sides.1;
        let is_within = sides.contains(&rows) && sides.contains(&cols);
        self.size.map_or(is_within && (rows == cols || !self.is_square), |it| it == (rows, cols))
    }

    /// The sizes that it allows, in words.
    pub fn sizes(&self) -> String {
        let ((least, most), shape) =
            (self.sides, if self.is_square { "are square, with" } else { "have" });
        match self.size {
            Some((rows, cols)) => format!("the judge's boards are {rows}x{cols}"),
            None => format!("the judge's boards {shape} {least} to {most} cells a side"),
        }
    }

    /// All of it, in lines of words.
    pub fn describe(&self) -> String {
        let mut text = match (self.is_function, self.cases) {
            (true, _) => "The arguments of this function, as the judge's page shows them:",
            (_, Cases::One) => "These lines:",
            (_, Cases::Counted) => "A line with the number of cases. Then, for each:",
            (_, Cases::UntilZero) => "For each case these lines, and after the last case `0`:",
        }
        .to_owned();
        text.extend(self.template.lines().map(|line| format!("\n    {line}")));
        if self.template.contains("BOARD") {
            let gaps = if self.is_spaced { "a space" } else { "nothing" };
            text += &format!("\nBOARD is a line for each row, with {gaps} between its cells.");
        }
        text.extend(self.arguments().map(|Argument { word, kind, .. }| match kind {
            Kind::Number(least, most) => format!("\n{word} is from {least} to {most}."),
            Kind::Cell => format!("\n{word} is a row and a column, counted from 0."),
        }));
        format!("{text}\nT{}.", &self.sizes()[1..])
    }

    /// A program's input. Each case is its rows, and the values of its arguments' keys.
    pub fn write(&self, cases: &[(Vec<&str>, &Map<String, Value>)]) -> String {
        let template = match self.is_function {
            false => self.template.to_owned(),
            true => {
                self.arguments().fold("ROWS COLS".to_owned(), |line, it| line + " " + it.word)
                    + "\nBOARD"
            }
        };
        let mut text = String::new();
        for (rows, keys) in cases {
            for line in template.lines() {
                text +=
                    &Vec::from_iter(line.split(' ').map(|it| self.fill(it, rows, keys))).join(" ");
                text.push('\n');
            }
        }
        match self.cases {
            Cases::One => text,
            Cases::Counted => format!("{}\n{text}", cases.len()),
            Cases::UntilZero => {
                let words = template.lines().next().unwrap_or_default().split(' ');
                text + &Vec::from_iter(words.map(|_| "0")).join(" ") + "\n"
            }
        }
    }

    /// What a word of the template stands for in a case.
    fn fill(&self, word: &str, rows: &[&str], keys: &Map<String, Value>) -> String {
        match (word, self.argument(word).and_then(|it| keys.get(it.key))) {
            (_, Some(Value::Array(cell))) => format!("{} {}", cell[0], cell[1]),
            (_, Some(number)) => number.to_string(),
            ("COLS", _) => rows.first().map_or(0, |row| row.len()).to_string(),
            ("BOARD", _) if self.is_spaced => {
                let spaced = |row: &&str| Vec::from_iter(row.chars().map(String::from)).join(" ");
                Vec::from_iter(rows.iter().map(spaced)).join("\n")
            }
            ("BOARD", _) => rows.join("\n"),
            _ => rows.len().to_string(),
        }
    }

    fn check_size(&self, (rows, cols): (usize, usize), at: usize, level: &mut Level) {
        if !self.allows(rows, cols) {
            let message = format!("this board is {rows}x{cols}, but {}", self.sizes());
            level.warn(at, Error::new(message).help(ANSWERED));
        }
    }
}

const ANSWERED: &str = "the judge would not give this input, but it is still answered";

impl Argument {
    /// Gives the key of a number its value.
    fn set(&self, value: u64, at: usize, level: &mut Level) {
        level.value(self.key, at, value.into());
        if let Kind::Number(least, most) = self.kind
            && !(least..=most).contains(&value)
        {
            let message =
                format!("{} is {value}, but the judge allows {least} to {most}", self.word);
            level.warn(at, Error::new(message).help(ANSWERED));
        }
    }
}

/// The number that is `word`, which was written `at` a byte and stands for `what`.
fn number(word: &str, at: usize, what: &str) -> Result<u64, Error> {
    let is_digits = word.bytes().all(|byte| byte.is_ascii_digit());
    word.parse().ok().filter(|_| is_digits).ok_or_else(|| {
        let cause = if is_digits { "is too large" } else { "is not a number of 0 or more" };
        Error::at(at, format!("`{}` {cause}; it stands for {what}", excerpt(word)))
    })
}

/// The words of `text[range]` between separators, each with its byte.
fn words(
    text: &str,
    range: std::ops::Range<usize>,
    is_separator: fn(char) -> bool,
) -> Vec<(usize, &str)> {
    let words = text[range].split(is_separator).filter(|word| !word.is_empty());
    words.map(|word| (crate::rows::range_of(word, text).start, word)).collect()
}

/// Fails if one of the words of a row is more than a cell.
fn refuse_long_cells(cells: &[(usize, &str)], help: &str) -> Result<(), Error> {
    match cells.iter().find(|(_, cell)| cell.chars().nth(1).is_some()) {
        Some(&(at, cell)) => {
            Err(Error::at(at, format!("`{}` is not one cell", excerpt(cell))).help(help))
        }
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_functions_arguments_follow_its_signature() {
        let mut form = Form { is_function: true, ..Form::new("f(grid, a, b)", 1, 9) };
        for word in ["b", "a"] {
            form.add(Argument { word, key: word, kind: Kind::Number(0, 9) });
        }
        assert_eq!(Vec::from_iter(form.arguments().map(|it| it.word)), ["a", "b"]);
    }
}
