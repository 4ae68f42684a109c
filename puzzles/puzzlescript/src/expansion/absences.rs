//! The word `no` in a written rule.

use crate::parser::{Cell, Item, Kind, Modifier, Names, ObjectId, Rule};

/// Checks each `no` of a written rule, and drops those that say nothing. That can make two of its
/// variants equal.
pub(super) fn simplify(rule: &mut Rule, names: &Names) -> Result<(), String> {
    let is_absent = |item: &Item| item.modifier == Modifier::No;
    let cells = rule.left.iter().chain(&rule.right).flatten();
    for item in cells.flat_map(|cell| &cell.items).filter(|item| is_absent(item)) {
        if names[item.name].kind == Kind::Aggregate {
            return Err(format!(
                "`no` cannot go before `{}`, which is defined with `and`",
                names[item.name].text
            ));
        }
    }
    for (left, right) in rule.left.iter().flatten().zip(rule.right.iter_mut().flatten()) {
        let absent = right
            .items
            .iter()
            .filter(|item| is_absent(item))
            .flat_map(|item| &names[item.name].objects);
        for name in absent.map(|&object| names.own_name(object)) {
            if right.items.iter().any(|item| item.name == name && !is_absent(item)) {
                return Err(format!(
                    "a cell after `->` both has `{}` and has not",
                    names[name].text
                ));
            }
        }
        right.items.retain(|item| !(is_absent(item) && left.items.contains(item)));
    }
    for Cell { items, .. } in rule.left.iter_mut().flatten() {
        let is_certain = |item: &&Item| {
            !is_absent(item)
                && (names[item.name].kind == Kind::Aggregate
                    || names.only_layer(item.name).is_some())
        };
        let present = Vec::from_iter(
            items.iter().filter(is_certain).flat_map(|item| &names[item.name].objects),
        );
        let is_crowded_out = |object: &ObjectId| {
            !present.contains(&object)
                && present.iter().any(|&&other| names.layer(other) == names.layer(*object))
        };
        items.retain(|item| {
            !(is_absent(item) && names[item.name].objects.iter().all(is_crowded_out))
        });
    }
    Ok(())
}
