//! Reads the text of a game, section by section.

mod colours;
mod levels;
mod lines;
mod names;
mod objects;
mod prelude;
mod rules;
mod sounds;
mod syntax;
mod win_conditions;

use std::ops::Range;

use puzzle_core::scene::Sprite;

use self::levels::Levels;
pub(crate) use self::levels::Map;
pub(crate) use self::lines::Fault;
use self::lines::{Line, Lines, Span};
pub(crate) use self::names::{Kind, Name, NameId, Names, ObjectId};
use self::objects::Expected;
pub(crate) use self::prelude::Prelude;
use self::rules::Statement;
pub(crate) use self::syntax::{Cell, Commands, FOUR_WAYS, Item, Modifier, Movements, Rule};
pub(crate) use self::win_conditions::{Quantifier, WinCondition};

/// A game as it is written.
#[derive(Default)]
pub(crate) struct Script {
    pub(crate) prelude: Prelude,
    pub(crate) names: Names,
    /// One for each object.
    pub(crate) sprites: Vec<Sprite>,
    pub(crate) player: NameId,
    pub(crate) background: NameId,
    pub(crate) rules: Vec<Rule>,
    /// The rules between each `startloop` and its `endloop`.
    pub(crate) loops: Vec<Range<usize>>,
    pub(crate) win_conditions: Vec<WinCondition>,
    pub(crate) warnings: Vec<Fault>,
}

/// They come in this order.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Objects,
    Legend,
    Sounds,
    Layers,
    Rules,
    WinConditions,
    Levels,
}

const SECTIONS: [(Section, &str); 7] = [
    (Section::Objects, "objects"),
    (Section::Legend, "legend"),
    (Section::Sounds, "sounds"),
    (Section::Layers, "collisionlayers"),
    (Section::Rules, "rules"),
    (Section::WinConditions, "winconditions"),
    (Section::Levels, "levels"),
];

/// Reads a game up to its first level. Returns it with the length of that text.
pub(crate) fn read_script(text: &str) -> Result<(Script, usize), Fault> {
    let mut parser = Parser {
        script: Script::default(),
        headings: Vec::new(),
        expected: Expected::Names,
        open_loop: None,
    };
    let mut lines = Lines::from(text, 0);
    while parser.section() != Some(Section::Levels) {
        let has_rules = parser.section() == Some(Section::Rules);
        let Some(line) = lines.next(if has_rules { rules::has_message } else { |_| false }) else {
            return Err(match lines.open_comment() {
                Some(offset) => Fault::new(offset, "this comment has no `)`"),
                None => Fault::new(
                    text.len(),
                    format!("the game ends before {}", parser.next_heading()),
                ),
            });
        };
        parser.read(&line)?;
    }
    let length = parser.headings[Section::Levels as usize] + "levels".len();
    Ok((parser.finish()?, length))
}

/// Reads the levels, which follow the first `length` bytes of a game.
pub(crate) fn read_maps(text: &str, length: usize, names: &Names) -> Result<Vec<Map>, Fault> {
    let (mut lines, mut levels) = (Lines::from(text, length), Levels::default());
    while let Some(line) = lines.next(levels::is_message) {
        levels.read(&line, names);
    }
    match levels.maps.is_empty() {
        true => Err(Fault::new(length - "levels".len(), "the game has no level")),
        false => Ok(levels.maps),
    }
}

struct Parser {
    script: Script,
    /// Where the heading of each section so far is.
    headings: Vec<usize>,
    expected: Expected,
    /// Where a `startloop` is that has not ended, and how many rules came before it.
    open_loop: Option<(usize, usize)>,
}

impl Parser {
    /// It is none in the prelude.
    fn section(&self) -> Option<Section> {
        Some(SECTIONS[self.headings.len().checked_sub(1)?].0)
    }

    fn next_heading(&self) -> String {
        format!("the line `{}`", SECTIONS[self.headings.len()].1.to_ascii_uppercase())
    }

    fn read(&mut self, line: &Line) -> Result<(), Fault> {
        let mut code = line.code();
        if line.is_blank {
            self.expected = Expected::Names;
        }
        if line.is_hidden(self.headings.is_empty()) {
            return Ok(());
        } else if code.text.starts_with('=') {
            code.take_while(|c| c == '=');
            return code.end().map_err(|fault| fault.help("a line of `=` only decorates"));
        }
        let mut rest = code;
        let first = rest.name();
        if let Some(place) = SECTIONS.iter().position(|&(_, heading)| heading == first.text) {
            if place != self.headings.len() {
                let help = "a game has these, in order, even if they are empty: OBJECTS, LEGEND, SOUNDS, COLLISIONLAYERS, RULES, WINCONDITIONS, LEVELS";
                return Err(code.expected(&self.next_heading()).help(help));
            }
            self.headings.push(first.offset);
            return rest.end();
        }

        let section = self.section();
        let Script { prelude, names, win_conditions, .. } = &mut self.script;
        match section {
            None => prelude.read(line.before_comment())?,
            Some(Section::Objects) => {
                self.expected = objects::read(code, self.expected, names, prelude.palette)?;
            }
            Some(Section::Legend) => names.read_legend(code)?,
            Some(Section::Sounds) => sounds::check(code, names)?,
            Some(Section::Layers) => names.read_layer(code)?,
            Some(Section::Rules) => self.read_statement(line.before_comment())?,
            Some(_) => win_conditions.push(win_conditions::read(line.before_comment(), names)?),
        }
        Ok(())
    }

    fn read_statement(&mut self, line: Span<'_>) -> Result<(), Fault> {
        let Script { names, rules, loops, warnings, .. } = &mut self.script;
        let count = rules.len();
        match rules::read(line, names)? {
            Statement::Rule(rule) => {
                let follows_loop_word = self.open_loop.is_some_and(|(_, first)| first == count)
                    || loops.last().is_some_and(|last| last.end == count);
                if rule.joins_group && (count == 0 || follows_loop_word) {
                    return Err(line.fault("a `+` must follow a rule, whose group it joins"));
                }
                rules.push(rule);
            }
            Statement::StartLoop => {
                if self.open_loop.replace((line.offset, count)).is_some() {
                    return Err(line.fault("a loop cannot start within another"));
                }
            }
            Statement::EndLoop => match self.open_loop.take() {
                Some((_, first)) => loops.push(first..count),
                None => return Err(line.fault("this `endloop` has no `startloop`")),
            },
            Statement::Ignored(warning) => warnings.push(warning),
        }
        Ok(())
    }

    /// Checks what only the whole of a game can show.
    fn finish(self) -> Result<Script, Fault> {
        let Self { mut script, headings, open_loop, .. } = self;
        let (names, heading) = (&script.names, |section: Section| headings[section as usize]);
        if let Some((offset, _)) = open_loop {
            return Err(Fault::new(offset, "this `startloop` has no `endloop`"));
        }
        let required = |name: &str| {
            let message = format!("the game has no object named `{name}`");
            names.find(name).ok_or_else(|| Fault::new(heading(Section::Objects), message))
        };
        (script.player, script.background) = (required("player")?, required("background")?);
        script.sprites = objects::sprites(names)?;
        names.check_layers(heading(Section::Layers))?;
        if names.only_layer(script.background).is_none() {
            let message = "the objects of `background` must be on one layer";
            return Err(Fault::new(heading(Section::Layers), message));
        }
        let has_win = script.rules.iter().any(|rule| rule.commands.has(Commands::WIN));
        if script.win_conditions.is_empty() && !has_win {
            let fault = Fault::new(heading(Section::WinConditions), "the game has no way to win");
            return Err(
                fault.help("add a condition such as `all crate on target`, or a rule with `win`")
            );
        }
        Ok(script)
    }
}
