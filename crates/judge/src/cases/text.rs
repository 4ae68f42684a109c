//! Cases in the judge's own form: read from a document, and written as input and output.

use puzzle_core::edit::CellMap;
use puzzle_core::generate::Size;
use puzzle_core::input::{Document, InputError};
use puzzle_core::{Board, Cell, SpecError};
use puzzle_design::LetterBoard;
use puzzle_input::Node;
use puzzle_input::form::{Cases, Form, Kind};
use serde_json::{Map, Value, json};

use super::case::Case;
use super::problem::Problem;

impl Problem {
    /// The case in a document that was read with the problem's [`plugin`](Self::plugin), and any
    /// warnings about it. It may be beyond the judge's limits, but it has an answer.
    pub fn read(&self, document: &Document) -> Result<(Case, Vec<InputError>), InputError> {
        let entry = document.load();
        entry.game?;
        let board = document.read(|parsed| self.board_of(&parsed.spec))?;
        let case = self.solved(board).ok_or_else(|| {
            let id = self.judge.id;
            let error = format!("this board has no solution, but problem {id} promises one");
            document.error(SpecError::new(error).help("the judge would not give this input"))
        })?;
        Ok((case, entry.warnings))
    }

    fn board_of(&self, spec: &Node<'_>) -> Result<LetterBoard, SpecError> {
        let is_argument =
            |key: &str| self.judge.form.arguments().any(|argument| argument.key == key);
        let fixed = self.judge.fixed_keys()?;
        let is_foreign =
            |key: &str| key != "board" && !is_argument(key) && !fixed.contains_key(key);
        if let Some(key) =
            (self.plugin.keys)().iter().find(|key| is_foreign(key) && spec.get(key).is_some())
        {
            let message =
                format!("the input of problem {} has no place for `{key}`", self.judge.id);
            return Err(SpecError::new(message).key(key).help("leave the key out"));
        }
        let rows: Board =
            spec.read_key("board")?.ok_or_else(|| SpecError::new("there is no `board`"))?;
        let grid = rows.read(&self.layout.letters())?;
        let size = Size { rows: grid.rows(), cols: grid.cols() };
        let mut board = LetterBoard::new(CellMap::new(size, |cell| grid[cell] as u8));
        for argument in self.judge.form.arguments() {
            let value = match argument.kind {
                Kind::Number(..) => json!(spec.read_key::<u64>(argument.key)?),
                Kind::Cell => json!(spec.read_key::<Cell>(argument.key)?),
            };
            board.keys.insert(argument.key.to_owned(), value);
        }
        Ok(board)
    }

    /// Some cases as a program's standard input. Where the judge wants a function, each is a line with
    /// its size and any other arguments, and then its rows.
    pub fn input(&self, cases: &[Case]) -> String {
        let cases = cases.iter().map(|case| (case.board.lines().collect(), &case.board.keys));
        write(&self.judge.form, &cases.collect::<Vec<(Vec<&str>, &Map<String, Value>)>>())
    }

    /// Some cases as the judge's page would show them: a program's input, or a line of arguments for
    /// each call of a function.
    pub fn page_input(&self, cases: &[Case]) -> String {
        match self.judge.form.is_function {
            true => cases.iter().map(|case| case.arguments().join(", ") + "\n").collect(),
            false => self.input(cases),
        }
    }

    /// The line of output that the judge expects for each of the cases of one input.
    pub fn output(&self, cases: &[Case]) -> Vec<String> {
        (1..).zip(cases).map(|(number, case)| self.plugin.answer(number, case.cost)).collect()
    }
}

impl Case {
    /// The answer that the judge expects for it alone, such as the optimal cost, or -1.
    pub fn answer(&self) -> String {
        self.problem.plugin.answer(1, self.cost)
    }

    /// It alone, as a program's [input](Problem::input).
    pub fn input(&self) -> String {
        self.problem.input(std::slice::from_ref(self))
    }

    /// The board as a function's argument, on one line.
    pub fn literal(&self) -> String {
        let rows = self.board.lines();
        if !self.problem.layout.is_numeric() {
            return rows.collect::<Value>().to_string();
        }
        let numbers = |row: &str| row.bytes().map(|digit| digit - b'0').collect::<Vec<_>>();
        rows.map(numbers).collect::<Value>().to_string()
    }

    /// All the arguments of a function, each as a literal in JSON.
    pub fn arguments(&self) -> Vec<String> {
        let others =
            self.problem.judge.form.arguments().map(|argument| &self.board.keys[argument.key]);
        [self.literal()].into_iter().chain(others.map(Value::to_string)).collect()
    }
}

/// A program's input. Each case is its rows, and the values of its arguments' keys.
fn write(form: &Form, cases: &[(Vec<&str>, &Map<String, Value>)]) -> String {
    let template = match form.is_function {
        false => form.template.to_owned(),
        true => {
            form.arguments()
                .fold("ROWS COLS".to_owned(), |line, argument| line + " " + argument.word)
                + "\nBOARD"
        }
    };
    let mut text = String::new();
    for (rows, keys) in cases {
        for line in template.lines() {
            text +=
                &Vec::from_iter(line.split(' ').map(|word| fill(form, word, rows, keys))).join(" ");
            text.push('\n');
        }
    }
    match form.cases {
        Cases::One => text,
        Cases::Counted => format!("{}\n{text}", cases.len()),
        Cases::UntilZero => {
            let words = template.lines().next().unwrap_or_default().split(' ');
            text + &Vec::from_iter(words.map(|_| "0")).join(" ") + "\n"
        }
    }
}

/// What a word of the template stands for in a case.
fn fill(form: &Form, word: &str, rows: &[&str], keys: &Map<String, Value>) -> String {
    match (
        word,
        form.arguments()
            .find(|argument| argument.word == word)
            .and_then(|argument| keys.get(argument.key)),
    ) {
        (_, Some(Value::Array(cell))) => format!("{} {}", cell[0], cell[1]),
        (_, Some(number)) => number.to_string(),
        ("COLS", _) => rows.first().map_or(0, |row| row.len()).to_string(),
        ("BOARD", _) if form.is_spaced => {
            let spaced = |row: &&str| Vec::from_iter(row.chars().map(String::from)).join(" ");
            Vec::from_iter(rows.iter().map(spaced)).join("\n")
        }
        ("BOARD", _) => rows.join("\n"),
        _ => rows.len().to_string(),
    }
}
