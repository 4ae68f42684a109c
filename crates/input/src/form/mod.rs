//! A judge's input, read exactly in the form that the judge gives it: to a `program` or to a `function`.

mod function;
mod program;

use std::ops::Range;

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
    /// The judge's answer to a board with no solution.
    pub unsolvable: &'static str,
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
            unsolvable: "-1",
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
        self.template
            .split(['(', ',', ' ', ')'])
            .filter(|word| self.is_function && !word.is_empty())
    }

    /// Its arguments. Those of a function are in the order of its signature.
    pub fn arguments(&self) -> impl Iterator<Item = &Argument> {
        let is_unnamed = |argument: &&Argument| self.signature().all(|name| name != argument.word);
        let unnamed = self.arguments.iter().flatten().filter(is_unnamed);
        unnamed.chain(self.signature().filter_map(|name| self.argument(name)))
    }

    fn argument(&self, word: &str) -> Option<&Argument> {
        self.arguments.iter().flatten().find(|argument| argument.word == word)
    }

    /// Whether one input may have more than one case.
    pub fn has_several_cases(&self) -> bool {
        self.cases != Cases::One
    }

    /// Whether the judge could set a board of this size.
    pub fn allows(&self, rows: usize, cols: usize) -> bool {
        let sides = self.sides.0..=self.sides.1;
        let is_within = sides.contains(&rows) && sides.contains(&cols);
        self.size
            .map_or(is_within && (rows == cols || !self.is_square), |size| size == (rows, cols))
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
        level.set_value(self.key, at, value.into());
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

/// A word, after the byte at which it starts.
type Word<'a> = (usize, &'a str);

/// The words of `text[range]` between separators.
fn words(text: &str, range: Range<usize>, is_separator: fn(char) -> bool) -> Vec<Word<'_>> {
    let words = text[range].split(is_separator).filter(|word| !word.is_empty());
    words.map(|word| (crate::board::range_of(word, text).start, word)).collect()
}

/// Fails if one of the words of a row is more than a cell.
fn refuse_long_cells(cells: &[Word<'_>], help: &str) -> Result<(), Error> {
    match cells.iter().find(|(_, cell)| cell.chars().nth(1).is_some()) {
        Some(&(at, cell)) => {
            Err(Error::at(at, format!("`{}` is not one cell", excerpt(cell))).help(help))
        }
        None => Ok(()),
    }
}
