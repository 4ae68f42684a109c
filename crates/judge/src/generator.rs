//! The generator of a judge's problem: a puzzle's boards, within the judge's limits.

use puzzle_core::generate::{Generator, Random, Size};
use puzzle_core::{Judge, Plugin};
use puzzle_design::{Boards, GenerateError, LayoutGenerator, LetterBoard, Request, generator_of};
use puzzle_input::form::{Argument, Kind};
use serde_json::{Value, json};

/// A run of boards of a puzzle or a problem.
pub fn boards(plugin: &'static Plugin, request: &Request) -> Result<Boards, GenerateError> {
    let Some((judge, _)) = plugin.problem else {
        return Boards::new(plugin, generator_of(plugin)?, request);
    };
    let generator = match plugin.layout {
        Some(layout) => Box::new(ProblemGenerator { judge, layout: LayoutGenerator(layout) }),
        None => generator_of(plugin)?,
    };
    let form = &judge.form;
    let side = generator.size(None).0.rows.clamp(form.sides.0, form.sides.1);
    let usual = form.size.map_or(Size::square(side), |(rows, cols)| Size { rows, cols });
    let size = request.size.unwrap_or(usual);
    if !form.allows(size.rows, size.cols) {
        return Err(GenerateError::Size(size, form.sizes()));
    }
    Boards::new(plugin, generator, &Request { size: Some(size), ..request.clone() })
}

/// Makes boards with a layout, and gives them the numbers and cells that a judge's input has.
pub(crate) struct ProblemGenerator {
    pub(crate) judge: &'static Judge,
    pub(crate) layout: LayoutGenerator,
}

impl ProblemGenerator {
    /// Gives a board new values for the numbers and the cells of the input.
    pub(crate) fn randomize_arguments(&self, board: &mut LetterBoard, random: &mut Random) {
        self.set_arguments(board, |size, argument| match argument.kind {
            // A large number seldom runs out, so most are small.
            Kind::Number(least, most) => {
                let most = if random.percent(80) { most.min(least + 3) } else { most };
                let spread = within_area(least, most, size) - least;
                Value::from(least + random.below(spread as usize + 1) as u64)
            }
            Kind::Cell => json!(random.cell(size)),
        });
    }

    pub(crate) fn set_arguments(
        &self,
        board: &mut LetterBoard,
        mut value: impl FnMut(Size, &Argument) -> Value,
    ) {
        for argument in self.judge.form.arguments() {
            let value = value(board.size(), argument);
            board.keys.insert(argument.key.to_owned(), value);
        }
    }
}

/// A number counts cells or moves. Some judges promise that it is no more than the board's area.
pub(crate) fn within_area(least: u64, number: u64, size: Size) -> u64 {
    number.min(least.max(size.area() as u64))
}

impl Generator for ProblemGenerator {
    type Draft = LetterBoard;

    fn default_size(&self) -> Size {
        self.layout.default_size()
    }

    fn check_size(&self, size: Size) -> Result<(), String> {
        self.layout.check_size(size)
    }

    fn draft(&self, size: Size, random: &mut Random) -> LetterBoard {
        let mut board = self.layout.draft(size, random);
        self.randomize_arguments(&mut board, random);
        board
    }

    fn tweak(&self, board: &mut LetterBoard, random: &mut Random) {
        match !board.keys.is_empty() && random.percent(10) {
            true => self.randomize_arguments(board, random),
            false => self.layout.tweak(board, random),
        }
    }
}
