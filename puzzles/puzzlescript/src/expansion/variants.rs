//! Makes the variants of a written rule: one for each direction, each movement that a word such as
//! `moving` stands for, and each object of a property that must be told apart.
//!
//! Their order decides which is applied first, so it is that of PuzzleScript's own compiler.

use std::collections::HashSet;

use puzzle_core::Direction::{self, Down, Left, Right, Up};

use crate::parser::{Cell, FOUR_WAYS, Fault, Item, Kind, Modifier, Movements, NameId, Names, Rule};

/// The most rules that a game may expand to.
const MAX_RULES: usize = 100_000;
/// The most cells and objects that these may name in all.
const MAX_SIZE: usize = 20_000_000;

/// A rule with one direction. Its only properties are on one layer, or follow `no`.
#[derive(Clone)]
pub(super) struct Variant {
    pub(super) direction: Direction,
    pub(super) left: Vec<Vec<Cell>>,
    pub(super) right: Vec<Vec<Cell>>,
}

/// How far the rules so far have expanded.
#[derive(Default)]
pub(super) struct Total {
    rules: usize,
    size: usize,
}

impl Total {
    /// Counts the variants of a rule, without making them.
    pub(super) fn add(&mut self, rule: &Rule, names: &Names) -> Result<(), Fault> {
        let first = Variant::toward(rule.directions[0], rule, names);
        let counts = first.choices(names).into_iter().map(|choice| choice.options.len());
        let count = counts.fold(directions(rule).len(), usize::saturating_mul);
        let size_of = |item: &Item| match item.modifier {
            Modifier::No => names[item.name].objects.len(),
            _ if names.only_layer(item.name).is_none() => 1,
            _ => names[item.name].objects.len(),
        };
        let cells = first.left.iter().chain(&first.right).flatten();
        let size: usize = cells.map(|cell| 1 + cell.items.iter().map(size_of).sum::<usize>()).sum();
        self.rules = self.rules.saturating_add(count);
        self.size = self.size.saturating_add(count.saturating_mul(size));
        let limit = match self {
            Self { rules: ..=MAX_RULES, size: ..=MAX_SIZE } => return Ok(()),
            Self { rules: ..=MAX_RULES, .. } => format!("rules that name over {MAX_SIZE} objects"),
            _ => format!("over {MAX_RULES} rules"),
        };
        Err(Fault::new(rule.offset, format!("with this rule, the game expands to {limit}")).help(
            "each `moving`, and each property on several layers, multiplies a rule; split it",
        ))
    }
}

pub(super) fn variants(rule: &Rule, names: &Names) -> Result<Vec<Variant>, Fault> {
    let mut all = Vec::new();
    for &direction in directions(rule) {
        let template = Variant::toward(direction, rule, names);
        let choices = template.choices(names);
        let count: usize = choices.iter().map(|choice| choice.options.len()).product();
        let mut picks = vec![0; choices.len()];
        for number in 0..count {
            // The last choice varies fastest.
            let mut rest = number;
            for (pick, choice) in picks.iter_mut().zip(&choices).rev() {
                (*pick, rest) = (rest % choice.options.len(), rest / choice.options.len());
            }
            let variant = template.picking(&choices, &picks);
            variant.check(names).map_err(|message| Fault::new(rule.offset, message))?;
            all.push(variant);
        }
    }
    Ok(without_twins(all))
}

/// A rule that no direction changes runs in only one.
fn directions(rule: &Rule) -> &[Direction] {
    let is_relative = |item: &Item| {
        matches!(
            item.modifier,
            Modifier::Turned(_) | Modifier::AnyOf(Movements::Parallel | Movements::Perpendicular)
        )
    };
    let mut items = rule.left.iter().chain(&rule.right).flatten().flat_map(|cell| &cell.items);
    match has_neighbours(&rule.left) || items.any(is_relative) {
        true => &rule.directions,
        false => &rule.directions[..1],
    }
}

fn has_neighbours(side: &[Vec<Cell>]) -> bool {
    side.iter().any(|row| row.len() > 1)
}

/// Of equal variants, the last one stays.
fn without_twins(mut variants: Vec<Variant>) -> Vec<Variant> {
    let mut seen = HashSet::new();
    let mut is_new =
        Vec::from_iter(variants.iter().rev().map(|Variant { direction, left, right }| {
            seen.insert((has_neighbours(left).then_some(*direction), left, right))
        }));
    variants.retain(|_| is_new.pop() == Some(true));
    variants
}

/// A word on the left side that stands for several things.
struct Choice {
    row: usize,
    cell: usize,
    item: Item,
    options: Vec<Concrete>,
}

#[derive(Clone, Copy)]
enum Concrete {
    Movement(Modifier),
    Object(NameId),
}

impl Choice {
    fn is_movement(&self) -> bool {
        matches!(self.options[0], Concrete::Movement(_))
    }

    /// Whether both choose for the same word, wherever it is.
    fn has_word_of(&self, other: &Self) -> bool {
        match (self.is_movement(), other.is_movement()) {
            (true, true) => self.item.modifier == other.item.modifier,
            (false, false) => self.item.name == other.item.name,
            _ => false,
        }
    }
}

impl Variant {
    /// The rule in one direction, with objects in place of synonyms and aggregates.
    fn toward(direction: Direction, rule: &Rule, names: &Names) -> Self {
        let mut variant = Self { direction, left: rule.left.clone(), right: rule.right.clone() };
        let has_ellipsis = rule.left.iter().flatten().any(|cell| cell.is_ellipsis);
        let is_reversed = matches!(direction, Up | Left) && !has_ellipsis;
        for row in variant.left.iter_mut().chain(&mut variant.right) {
            if is_reversed {
                row.reverse();
            }
            for Cell { items, .. } in row {
                for at in 0..items.len() {
                    let item = &mut items[at];
                    if let Modifier::Turned(turns) = item.modifier {
                        let turned = (0..turns).fold(direction, |facing, _| facing.clockwise());
                        item.modifier = Modifier::Toward(turned);
                    }
                    let (modifier, name) = (item.modifier, &names[item.name]);
                    if name.kind != Kind::Property {
                        let mut parts = name
                            .objects
                            .iter()
                            .map(|&object| Item { modifier, name: names.own_name(object) });
                        *item = parts.next().unwrap_or(*item);
                        items.extend(parts);
                    }
                }
            }
        }
        if is_reversed {
            variant.direction = direction.opposite();
        }
        variant
    }

    /// The cells of the left side, each with the one that replaces it.
    fn pairs(&self) -> impl Iterator<Item = (&Cell, &Cell)> {
        self.left.iter().flatten().zip(self.right.iter().flatten())
    }

    /// The properties that are on the right side of a cell, but not on its left.
    fn inferred(&self, names: &Names) -> Vec<NameId> {
        let is_property =
            |item: &&Item| item.modifier != Modifier::No && names[item.name].kind == Kind::Property;
        let mut inferred = Vec::new();
        for (left, right) in self.pairs() {
            let is_new = |name: &NameId| {
                !left.items.iter().filter(is_property).any(|item| item.name == *name)
            };
            inferred.extend(
                right.items.iter().filter(is_property).map(|item| item.name).filter(is_new),
            );
        }
        inferred
    }

    /// The movements from the last cell to the first, and then the properties from the first to the last.
    fn choices(&self, names: &Names) -> Vec<Choice> {
        let (mut movements, mut properties, inferred) =
            (Vec::new(), Vec::new(), self.inferred(names));
        for (row, cells) in self.left.iter().enumerate() {
            for (cell, Cell { items, .. }) in cells.iter().enumerate() {
                for &item in items.iter().rev() {
                    if let Modifier::AnyOf(word) = item.modifier {
                        movements.push(Choice { row, cell, item, options: self.movements(word) });
                    }
                }
                for &item in items.iter().filter(|item| item.modifier != Modifier::No) {
                    if names.only_layer(item.name).is_none() || inferred.contains(&item.name) {
                        let objects = names[item.name].objects.iter();
                        let options =
                            objects.map(|&object| Concrete::Object(names.own_name(object)));
                        properties.push(Choice { row, cell, item, options: options.collect() });
                    }
                }
            }
        }
        movements.reverse();
        movements.append(&mut properties);
        movements
    }

    fn movements(&self, word: Movements) -> Vec<Concrete> {
        let directions = match (word, self.direction.is_vertical()) {
            (Movements::Orthogonal | Movements::Moving, _) => &FOUR_WAYS[..],
            (Movements::Vertical, _)
            | (Movements::Parallel, true)
            | (Movements::Perpendicular, false) => &[Up, Down],
            _ => &[Left, Right],
        };
        let action = (word == Movements::Moving).then_some(Modifier::Action);
        directions
            .iter()
            .copied()
            .map(Modifier::Toward)
            .chain(action)
            .map(Concrete::Movement)
            .collect()
    }

    /// The variant with one option of each choice. A word on the right follows the same word in its own
    /// cell; or else the only such word on the left.
    fn picking(&self, choices: &[Choice], picks: &[usize]) -> Self {
        let mut variant = self.clone();
        for (choice, &pick) in choices.iter().zip(picks) {
            let Choice { row, cell, item: word, .. } = *choice;
            let rivals = || choices.iter().filter(|other| other.has_word_of(choice));
            let is_only = rivals().count() == 1;
            let is_only_of_name =
                rivals().filter(|other| other.item.name == word.name).count() == 1;
            let follows = |item: Item, is_own_cell: bool| match choice.is_movement() {
                true => {
                    item.modifier == word.modifier
                        && (is_only || (item.name == word.name && (is_own_cell || is_only_of_name)))
                }
                false => {
                    item.name == word.name
                        && item.modifier != Modifier::No
                        && (is_only || is_own_cell)
                }
            };
            let replace = |item: &mut Item, is_own_cell: bool| match choice.options[pick] {
                _ if !follows(*item, is_own_cell) => {}
                Concrete::Movement(movement) => item.modifier = movement,
                Concrete::Object(object) => item.name = object,
            };
            variant.left[row][cell].items.iter_mut().for_each(|item| replace(item, true));
            for (other_row, cells) in variant.right.iter_mut().enumerate() {
                for (other, Cell { items, .. }) in cells.iter_mut().enumerate() {
                    items
                        .iter_mut()
                        .for_each(|item| replace(item, (other_row, other) == (row, cell)));
                }
            }
        }
        variant
    }

    /// Fails if a word on the right side still stands for several things.
    fn check(&self, names: &Names) -> Result<(), String> {
        let mut items = self.right.iter().flatten().flat_map(|cell| &cell.items);
        let word = match items.find(|item| matches!(item.modifier, Modifier::AnyOf(_))) {
            Some(item) => format!("the movement of `{}`", names[item.name].text),
            None => match self.inferred(names).first() {
                Some(&name) => format!("`{}`", names[name].text),
                None => return Ok(()),
            },
        };
        Err(format!(
            "{word} after `->` could be several things: it must be in the same cell before `->`, or there only once"
        ))
    }
}
