//! What a puzzle registers.

use std::any::TypeId;
use std::fmt;

use puzzle_grid::edit::Editor;
use puzzle_grid::generate::{AnyGenerator, Generator};
use puzzle_grid::{Layout, SpecError};
use puzzle_input::form::Form;
use puzzle_input::{Alphabet, FileCheck, Format, Native, Node, keys_of};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::DeserializeOwned;

use crate::engine::Cost;
use crate::game::Game;
use crate::judge::declaration::Judge;
use crate::judge::translation::translate;
use crate::puzzle::Puzzle;

/// A puzzle's entry in the registry: its name, its description, and how to build it from a spec.
///
/// Each [`Judge`] of a puzzle has an entry too. It is the puzzle with that problem's name, letters,
/// keys and input.
#[derive(Clone, Copy)]
#[must_use]
pub struct Plugin {
    name: &'static str,
    title: &'static str,
    summary: &'static str,
    rules: &'static str,
    notation: &'static str,
    example: &'static str,
    appendix: Option<fn() -> String>,
    cells: Cells,
    format: Option<Format>,
    file_check: Option<(&'static str, FileCheck)>,
    pub(super) judges: &'static [Judge],
    pub(super) type_id: fn() -> TypeId,
    build: fn(&Node<'_>) -> Result<Game, SpecError>,
    /// The generator that it registered.
    pub generator: Option<&'static dyn AnyGenerator>,
    /// Its letters, if it declared them.
    pub layout: Option<&'static Layout>,
    /// Makes the editor that it registered.
    pub editor: Option<fn() -> Box<dyn Editor>>,
    /// For a problem, its judge and its puzzle.
    pub problem: Option<(&'static Judge, &'static Self)>,
    /// The keys of its puzzle's [`Spec`](Puzzle::Spec).
    pub keys: fn() -> &'static [&'static str],
    /// The JSON Schema of that type. `puzzle-session` makes that of a whole spec from it.
    pub keys_schema: fn(&mut SchemaGenerator) -> Schema,
}

/// What a puzzle has said of its cells.
#[derive(Clone, Copy)]
enum Cells {
    /// They are those of its layout, if it has one.
    OfLayout,
    Letters(&'static str),
    Words,
}

impl Plugin {
    /// The plugin for `P`, with its name on the command line and its line in `puzzle list`.
    pub const fn of<P>(name: &'static str, summary: &'static str) -> Self
    where
        P: Puzzle + 'static,
        P::Spec: DeserializeOwned + JsonSchema,
    {
        Self {
            name,
            title: name,
            summary,
            rules: "",
            notation: "",
            example: "",
            appendix: None,
            cells: Cells::OfLayout,
            format: None,
            file_check: None,
            generator: None,
            layout: None,
            editor: None,
            judges: &[],
            problem: None,
            type_id: TypeId::of::<P>,
            keys: keys_of::<P::Spec>,
            build: |spec| P::new(spec.read_spec()?).map(Game::new),
            keys_schema: P::Spec::json_schema,
        }
    }

    /// Adds the name that players know it by, for the page.
    pub const fn with_title(self, title: &'static str) -> Self {
        Self { title, ..self }
    }

    /// Adds the rules in words, for `puzzle describe`.
    pub const fn with_rules(self, rules: &'static str) -> Self {
        Self { rules, ..self }
    }

    /// Adds how a move is written, for `puzzle describe`.
    pub const fn with_notation(self, notation: &'static str) -> Self {
        Self { notation, ..self }
    }

    /// Adds a spec that runs, for `puzzle describe`.
    pub const fn with_example(self, example: &'static str) -> Self {
        Self { example, ..self }
    }

    /// Adds tables or drawings, which `puzzle describe` prints last and as they are.
    pub const fn with_appendix(self, appendix: fn() -> String) -> Self {
        Self { appendix: Some(appendix), ..self }
    }

    /// Adds a text format of the puzzle's own, which is then read as it is.
    pub const fn with_format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Adds the ASCII letters that it gives to [`Board::read`](crate::Board::read), where it has no
    /// [layout](Self::with_layout) with the same. They tell the rows of a file from its titles. If a
    /// space is one of them, rows may differ in length.
    pub const fn with_letters(self, letters: &'static str) -> Self {
        Self { cells: Cells::Letters(letters), ..self }
    }

    /// Says that its board is [`Words`](crate::Words), so that any word or character is a cell.
    pub const fn with_words(self) -> Self {
        Self { cells: Cells::Words, ..self }
    }

    /// Adds a check that the boards with no keys in one file are meant alike. It is given the rows of
    /// each, and returns an error for those in doubt. These are refused, unless `key` is set.
    pub const fn with_file_check(self, key: &'static str, check: FileCheck) -> Self {
        Self { file_check: Some((key, check)), ..self }
    }

    /// Adds the letters of a plain grid puzzle, for reading files and for `puzzle gen`.
    pub const fn with_layout(self, layout: &'static Layout) -> Self {
        Self { layout: Some(layout), ..self }
    }

    /// Adds a way to make boards that a [`Layout`] cannot describe, for `puzzle gen`.
    pub const fn with_generator(self, generator: &'static impl Generator) -> Self {
        Self { generator: Some(generator), ..self }
    }

    /// Adds the puzzle's own way to edit a board in a picture.
    pub const fn with_editor<E: Editor + Default + 'static>(self) -> Self {
        Self { editor: Some(|| Box::new(E::default())), ..self }
    }

    /// Adds the online judges that set this puzzle. Each becomes a [problem](Self::problems) with a
    /// name. The first is the default of `puzzle stress`.
    pub const fn with_judges(self, judges: &'static [Judge]) -> Self {
        Self { judges, ..self }
    }

    /// An answer as a judge wants it: an optimal cost, or -1 for none. A problem may have words of its
    /// own, and may give the number of the `case`.
    pub fn answer(&self, case: usize, cost: Option<Cost>) -> String {
        const PLAIN: Judge = Judge::program("", 0, 0);
        let judge = self.problem.map_or(&PLAIN, |(judge, _)| judge);
        let answer = cost.map_or_else(|| judge.unsolvable.to_owned(), |cost| cost.to_string());
        judge.output.replace("{case}", &case.to_string()).replace("{answer}", &answer)
    }

    /// The entry of one of its problems. It leaks the name, and so is called once for each judge.
    pub(super) fn set_by(&'static self, judge: &'static Judge) -> Self {
        let or = |own: &'static str, other: &'static str| if own.is_empty() { other } else { own };
        Self {
            name: format!("{}-{}", judge.site.unwrap_or(self.name), judge.id).leak(),
            summary: or(judge.english_title, or(judge.title, self.summary)),
            rules: or(judge.rules, self.rules),
            example: judge.example[0],
            appendix: None,
            cells: if judge.layout.is_some() { Cells::OfLayout } else { self.cells },
            format: None,
            file_check: None,
            editor: None,
            layout: judge.layout.or(self.layout),
            judges: &[],
            problem: Some((judge, self)),
            ..*self
        }
    }

    /// Builds the puzzle from the keys of a spec that a program made.
    pub fn build_from(&self, keys: &serde_json::Value) -> Result<Game, SpecError> {
        self.build(&Node::from_value(keys)?)
    }

    pub(crate) fn build(&self, spec: &Node<'_>) -> Result<Game, SpecError> {
        match self.problem {
            Some((judge, _)) => (self.build)(&translate(judge, self.layout, spec)?),
            None => (self.build)(spec),
        }
    }

    /// What the cells of its boards may be, if its spec has a `board`.
    pub fn alphabet(&self) -> Option<Alphabet> {
        (self.keys)().contains(&"board").then(|| match (self.cells, self.layout) {
            (Cells::Letters(letters), _) => Alphabet::of_letters(letters),
            (Cells::Words, _) => Alphabet::of_words(),
            (Cells::OfLayout, Some(layout)) => Alphabet::of_letters(&layout.letters()),
            (Cells::OfLayout, None) => Alphabet::unknown(),
        })
    }

    /// What a reader of its files must know.
    pub(crate) fn native(&self) -> Native {
        let form = self.problem.map(|(judge, _)| Form {
            blank: self.layout.map_or('.', |layout| layout.free.into()),
            is_numeric: self.layout.is_none_or(Layout::is_numeric),
            unsolvable: judge.unsolvable,
            ..judge.form
        });
        let Self { format, file_check, .. } = *self;
        Native { keys: Some((self.keys)()), alphabet: self.alphabet(), form, format, file_check }
    }

    /// Its name on the command line.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The name that players know it by. A problem has that of its puzzle.
    pub fn title(&self) -> &'static str {
        self.title
    }

    /// What it is, in a line.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// Its rules in words. They may be empty.
    pub fn rules(&self) -> &'static str {
        self.rules
    }

    /// How a move is written. It may be empty.
    pub fn notation(&self) -> &'static str {
        self.notation
    }

    /// A spec that runs, or a problem's input. It may be empty.
    pub fn example(&self) -> &'static str {
        self.example
    }

    /// Its tables or drawings.
    pub fn appendix(&self) -> Option<String> {
        self.appendix.map(|write| write())
    }
}

impl fmt::Debug for Plugin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Plugin").field(&self.name).finish()
    }
}
