//! The section `OBJECTS`. Each has a line of names, a line of colours, and perhaps a sprite.

use puzzle_core::scene::Sprite;

use super::colours::{self, Palette};
use super::lines::{Fault, Span};
use super::names::{Kind, Names, Object, ObjectId};

/// The pixels on a side of a sprite.
const SIDE: usize = 5;

/// What the next line should be.
#[derive(Clone, Copy)]
pub(super) enum Expected {
    Names,
    Colours,
    Sprite,
}

pub(super) fn read(
    line: Span<'_>,
    expected: Expected,
    names: &mut Names,
    palette: &Palette,
) -> Result<Expected, Fault> {
    let is_row = line.text.starts_with(|c: char| c == '.' || c.is_ascii_digit());
    match (expected, names.objects.last_mut()) {
        (Expected::Colours, Some(object)) => read_colours(line, object, palette),
        (Expected::Sprite, Some(object)) if is_row || !object.rows.is_empty() => {
            read_row(line, object)
        }
        _ => read_names(line, names),
    }
}

fn read_names(mut line: Span<'_>, names: &mut Names) -> Result<Expected, Fault> {
    let name = line.name();
    if name.text.is_empty() {
        // Published games have such lines, as when a sprite has a sixth row.
        return Ok(Expected::Names);
    }
    let object = names.objects.len() as ObjectId;
    names.add_object(name)?;
    while let Some(synonym) = line.word() {
        names.define(synonym, Kind::Object, vec![object])?;
    }
    Ok(Expected::Colours)
}

fn read_colours(
    mut line: Span<'_>,
    object: &mut Object,
    palette: &Palette,
) -> Result<Expected, Fault> {
    while !line.text.is_empty() {
        if object.colours.len() == 10 {
            return Err(line.fault("an object has at most 10 colours"));
        }
        object.colours.push(colours::take(&mut line, palette)?);
    }
    Ok(Expected::Sprite)
}

fn read_row(mut line: Span<'_>, object: &mut Object) -> Result<Expected, Fault> {
    let mut row = Vec::new();
    while let Some(pixel) = line.text.bytes().next().filter(|_| row.len() < SIDE) {
        row.push(match pixel {
            b'.' => None,
            b'0'..=b'9' if usize::from(pixel - b'0') < object.colours.len() => Some(pixel - b'0'),
            b'0'..=b'9' => {
                let message = format!("this object has no colour {}", char::from(pixel));
                return Err(line.fault(message).help("its colours are numbered from 0"));
            }
            _ => return Err(line.expected("a sprite of 5 rows, each with 5 digits or dots")),
        });
        line.take(1);
    }
    object.rows.push(row);
    Ok(if object.rows.len() == SIDE { Expected::Names } else { Expected::Sprite })
}

/// The picture of each object. One with no sprite is a square of its first colour.
pub(super) fn sprites(names: &Names) -> Result<Vec<Sprite>, Fault> {
    let sprite = |object: &Object| {
        let name = names[object.name].text.clone();
        let Some(&first) = object.colours.first() else {
            return Err(Fault::new(object.offset, format!("`{name}` has no colour"))
                .help("write one on the line below its name"));
        };
        if object.rows.is_empty() {
            return Ok(Sprite { name, side: 1, pixels: vec![first] });
        }
        let pixel = |at: usize| {
            let colour = (*object.rows.get(at / SIDE)?.get(at % SIDE)?)?;
            object.colours[usize::from(colour)]
        };
        Ok(Sprite { name, side: SIDE, pixels: (0..SIDE * SIDE).map(pixel).collect() })
    };
    names.objects.iter().map(sprite).collect()
}
