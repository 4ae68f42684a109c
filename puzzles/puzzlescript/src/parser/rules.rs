//! The section `RULES`.

use puzzle_core::Direction::{Down, Left, Right, Up};

use super::lines::{Fault, Span};
use super::names::Names;
use super::sounds;
use super::syntax::{Cell, Commands, FOUR_WAYS, Item, Modifier, Movements, Rule};

const MAX_BYTES: usize = 10_000;

/// What a line under `RULES` is.
pub(super) enum Statement {
    Rule(Rule),
    StartLoop,
    EndLoop,
    /// A rule with a slip that PuzzleScript only warns of. It leaves the rule out.
    Ignored(Fault),
}

pub(super) fn has_message(code: &str) -> bool {
    let mut line = Span { offset: 0, text: code.trim_start() };
    std::iter::from_fn(|| token(&mut line)).any(|token| token.text == "message")
}

pub(super) fn read(mut line: Span<'_>, names: &Names) -> Result<Statement, Fault> {
    match line.text {
        "startloop" => return Ok(Statement::StartLoop),
        "endloop" => return Ok(Statement::EndLoop),
        _ => {}
    }
    if line.text.len() > MAX_BYTES {
        return Err(line.fault(format!("a rule has at most {MAX_BYTES} characters")));
    }
    let whole = line;
    let mut rule = Rule { offset: line.offset, joins_group: line.skip("+"), ..Rule::default() };
    if !line.text.contains("->") {
        let fault = whole.fault("this rule has no `->`");
        return Err(fault.help("a rule is one line, and a `(` starts a comment that ends it"));
    }
    read_prefix(&mut line, &mut rule)?;
    let mut body = Body { rule, ..Body::default() };
    while let Some(token) = token(&mut line) {
        if token.text == "]" && body.depth == 0 {
            return Ok(Statement::Ignored(
                token.fault("this rule is ignored: this `]` has no `[`"),
            ));
        }
        body.read(token, names)?;
        if token.text == "message" {
            break;
        }
    }

    let Body { rule, has_commands, .. } = body;
    let (left, right) = (rule.left.len(), rule.right.len());
    if left != right && !(has_commands && right == 0) {
        return Ok(Statement::Ignored(whole.fault(format!(
            "this rule is ignored: it has {left} pairs of brackets before `->`, and {right} after it"
        ))));
    }
    check_shape(&rule).map_err(|message| whole.fault(message))?;
    Ok(Statement::Rule(rule))
}

/// Takes a bracket, a bar, an arrow or a word.
fn token<'a>(line: &mut Span<'a>) -> Option<Span<'a>> {
    let sign = |text: &str| ["[", "]", "|", "->"].into_iter().find(|sign| text.starts_with(sign));
    let text = line.text;
    let is_end = |&(at, c): &(usize, char)| c.is_whitespace() || sign(&text[at..]).is_some();
    let word = || text.char_indices().find(is_end).map_or(text.len(), |(at, _)| at);
    (!text.is_empty()).then(|| line.take(sign(text).map_or_else(word, str::len)))
}

/// Reads the words before the first bracket.
fn read_prefix(line: &mut Span<'_>, rule: &mut Rule) -> Result<(), Fault> {
    while !line.text.starts_with('[')
        && let Some(word) = token(line)
    {
        match (word.text, modifier(word)?) {
            ("late", _) => rule.is_late = true,
            ("rigid", _) => rule.is_rigid = true,
            ("horizontal", _) => rule.directions.extend([Left, Right]),
            ("vertical", _) => rule.directions.extend([Up, Down]),
            ("orthogonal", _) => rule.directions.extend(FOUR_WAYS),
            (_, Some(Modifier::Toward(direction))) => rule.directions.push(direction),
            _ => return Err(word.expected("`[`, `late`, `rigid` or a direction such as `up`")),
        }
    }
    if rule.directions.is_empty() {
        rule.directions.extend(FOUR_WAYS);
    }
    Ok(())
}

fn modifier(word: Span<'_>) -> Result<Option<Modifier>, Fault> {
    Ok(Some(match word.text {
        "no" => Modifier::No,
        "stationary" => Modifier::Stationary,
        "action" => Modifier::Action,
        "up" => Modifier::Toward(Up),
        "down" => Modifier::Toward(Down),
        "left" => Modifier::Toward(Left),
        "right" => Modifier::Toward(Right),
        ">" => Modifier::Turned(0),
        "v" => Modifier::Turned(1),
        "<" => Modifier::Turned(2),
        "^" => Modifier::Turned(3),
        "horizontal" => Modifier::AnyOf(Movements::Horizontal),
        "vertical" => Modifier::AnyOf(Movements::Vertical),
        "parallel" => Modifier::AnyOf(Movements::Parallel),
        "perpendicular" => Modifier::AnyOf(Movements::Perpendicular),
        "orthogonal" => Modifier::AnyOf(Movements::Orthogonal),
        "moving" => Modifier::AnyOf(Movements::Moving),
        "random" | "randomdir" => {
            return Err(word.fault("a game with random rules has no shortest solution"));
        }
        _ => return Ok(None),
    }))
}

/// Sounds and messages are commands that change nothing.
fn command(word: &str) -> Option<Commands> {
    match word {
        "again" => Some(Commands::AGAIN),
        "cancel" => Some(Commands::CANCEL),
        "checkpoint" => Some(Commands::CHECKPOINT),
        "restart" => Some(Commands::RESTART),
        "win" => Some(Commands::WIN),
        _ => (word == "message" || sounds::is_command(word)).then_some(Commands::NONE),
    }
}

/// The part of a rule from its first bracket on, as far as it has been read.
#[derive(Default)]
struct Body {
    rule: Rule,
    has_arrow: bool,
    has_commands: bool,
    /// How many brackets are open.
    depth: usize,
    is_inside: bool,
    row: Vec<Cell>,
    cell: Cell,
    modifier: Option<Modifier>,
}

impl Body {
    /// Published games have words and bars outside the brackets, and arrows inside. These do nothing.
    fn read(&mut self, token: Span<'_>, names: &Names) -> Result<(), Fault> {
        let (modifier, name) = (modifier(token)?, names.find(token.text));
        if self.modifier.is_some() && (modifier.is_some() || name.is_none()) {
            return match token.text {
                word if modifier.is_none() && word.starts_with(char::is_alphanumeric) => {
                    names.get(token).map(drop)
                }
                _ => Err(token.expected("the name of an object")),
            };
        }
        match token.text {
            "[" if self.cell != Cell::default() => return Err(token.expected("`]`")),
            "[" => (self.depth, self.is_inside) = (self.depth + 1, true),
            "]" => {
                self.row.push(std::mem::take(&mut self.cell));
                let side = if self.has_arrow { &mut self.rule.right } else { &mut self.rule.left };
                side.push(std::mem::take(&mut self.row));
                (self.depth, self.is_inside) = (self.depth - 1, false);
            }
            "|" if self.is_inside => self.row.push(std::mem::take(&mut self.cell)),
            "..." if self.is_inside => self.cell.is_ellipsis = true,
            "->" if !self.is_inside && self.has_arrow => {
                return Err(token.fault("a rule has only one `->`"));
            }
            "->" => self.has_arrow |= !self.is_inside,
            "|" | "..." => {}
            _ if !self.is_inside && (modifier.is_some() || name.is_some()) => {}
            _ if self.rule.is_late && modifier.is_some_and(|word| word != Modifier::No) => {
                return Err(token.fault("a `late` rule has no movements, since it runs after them"));
            }
            _ if modifier.is_some() => self.modifier = modifier,
            word => match command(word).filter(|_| name.is_none()) {
                Some(_) if !self.has_arrow => {
                    return Err(token.fault("a command goes at the end of its rule"));
                }
                Some(command) => {
                    self.has_commands = true;
                    self.rule.commands = self.rule.commands.with(command);
                }
                None if !self.is_inside => {
                    let known = ["again", "cancel", "checkpoint", "message", "restart", "win"];
                    return Err(token.unknown("command", &known));
                }
                None => self.add_item(token, names)?,
            },
        }
        Ok(())
    }

    fn add_item(&mut self, token: Span<'_>, names: &Names) -> Result<(), Fault> {
        let name =
            names.get(token).map_err(|fault| match token.text.starts_with(['>', '<', '^']) {
                true => fault.help("put a space between the arrow and the name"),
                false => fault,
            })?;
        let item = Item { modifier: self.modifier.take().unwrap_or(Modifier::None), name };
        match self.cell.items.iter().find(|other| other.name == name) {
            None => self.cell.items.push(item),
            Some(&other) if other == item && item.modifier == Modifier::No => {}
            Some(_) => return Err(token.fault(format!("this cell has `{}` twice", token.quoted()))),
        }
        Ok(())
    }
}

fn check_shape(rule: &Rule) -> Result<(), &'static str> {
    if rule.left.is_empty() {
        return Err("this rule has no brackets before `->`");
    } else if rule.is_late && rule.is_rigid {
        return Err("a `late` rule cannot be `rigid`, since it has no movements");
    }
    for (left, right) in rule.left.iter().zip(&rule.right) {
        if left.len() != right.len() {
            return Err("the brackets before and after `->` must have the same number of cells");
        } else if left.iter().zip(right).any(|(a, b)| a.is_ellipsis != b.is_ellipsis) {
            return Err("a `...` must be in the same place before and after `->`");
        }
    }
    for row in rule.left.iter().chain(&rule.right) {
        if row.len() > 250 {
            return Err("a pair of brackets has at most 250 cells");
        } else if row[0].is_ellipsis || row[row.len() - 1].is_ellipsis {
            return Err("a `...` must be between two cells");
        } else if row.iter().any(|cell| cell.is_ellipsis && !cell.items.is_empty()) {
            return Err("a `...` must be alone in its cell");
        } else if row.iter().filter(|cell| cell.is_ellipsis).count() > 2 {
            return Err("a pair of brackets has at most two `...`");
        }
    }
    Ok(())
}
