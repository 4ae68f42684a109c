//! SLC: XML in which each `Level` has an `L` for each row.

use std::error::Error;

use puzzle_core::SpecError;
use puzzle_core::input::Level;
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

pub(super) fn is_xml(text: &str) -> bool {
    let text = text.trim_start();
    ["<?xml", "<!--", "<!DOCTYPE", "<Level"].iter().any(|opening| text.starts_with(opening))
        || (text.starts_with('<') && text.contains("<SokobanLevels"))
}

/// The levels of a file. If it is broken, those before the break, and then an error.
pub(super) fn read(text: &str) -> Vec<Level> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut collection = Collection::default();
    loop {
        let offset = reader.buffer_position() as usize;
        let message = match reader.read_event() {
            Ok(Event::Eof) if collection.depth > 0 => "the XML is cut short".to_owned(),
            Ok(Event::Eof) if collection.levels.is_empty() => {
                let error = SpecError::new("this XML has no `Level` element");
                return vec![Level::at(0).invalid(0, error)];
            }
            Ok(Event::Eof) => return collection.levels,
            Ok(event) => {
                let end = reader.buffer_position() as usize;
                if let Err(error) = collection.take_in(event, offset, end) {
                    collection.spoil(offset, format!("bad XML: {error}"));
                }
                continue;
            }
            Err(error) => format!("bad XML: {error}"),
        };
        let level = collection.level.unwrap_or(Level::at(offset));
        collection.levels.push(level.invalid(offset, SpecError::new(message)));
        return collection.levels;
    }
}

#[derive(Default)]
struct Collection {
    levels: Vec<Level>,
    /// The level that is open, with its offset and whether it has a row yet.
    level: Option<Level>,
    rowless_at: Option<usize>,
    /// The row that is open, and its offset.
    row: Option<(usize, String)>,
    /// The author of every level that names none.
    author: Option<String>,
    /// How many elements are open.
    depth: usize,
}

impl Collection {
    /// Follows an event that spans these offsets. An error spoils the open level alone.
    fn take_in(
        &mut self,
        event: Event<'_>,
        start: usize,
        end: usize,
    ) -> Result<(), Box<dyn Error>> {
        match (event, &mut self.row) {
            (Event::Start(tag), _) => {
                self.depth += 1;
                match tag.local_name().as_ref() {
                    b"Level" if self.level.is_some() => return Err("a `Level` in a `Level`".into()),
                    b"Level" => {
                        (self.level, self.rowless_at) = (Some(Level::at(start)), Some(start));
                        if let Some(name) = attribute(&tag, "Id")? {
                            self.change(|level| level.key("name", name));
                        }
                        if let Some(author) =
                            attribute(&tag, "Copyright").ok().flatten().or(self.author.clone())
                        {
                            self.change(|level| level.note("Author", author));
                        }
                    }
                    b"LevelCollection" => self.author = attribute(&tag, "Copyright")?,
                    b"L" => (self.row, self.rowless_at) = (Some((end, String::new())), None),
                    _ => {}
                }
            }
            (Event::End(tag), _) => {
                self.depth = self.depth.saturating_sub(1);
                if tag.local_name().as_ref() == b"Level" {
                    if let Some(offset) = self.rowless_at.take() {
                        self.spoil(offset, "this `Level` has no `L` rows".to_owned());
                    }
                    self.levels.extend(self.level.take());
                } else if let Some((offset, row)) = self.row.take() {
                    self.change(|level| level.row(offset, row));
                }
            }
            (Event::Text(text), Some((_, row))) => *row += &text.decode()?.replace('\n', ""),
            (Event::CData(text), Some((_, row))) => *row += &text.decode()?,
            (Event::GeneralRef(name), Some((_, row))) => {
                *row += &unescape(&format!("&{};", name.decode()?))?;
            }
            _ => {}
        }
        Ok(())
    }

    fn change(&mut self, change: impl FnOnce(Level) -> Level) {
        self.level = self.level.take().map(change);
    }

    fn spoil(&mut self, offset: usize, message: String) {
        self.change(|level| level.invalid(offset, SpecError::new(message)));
    }
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> Result<Option<String>, Box<dyn Error>> {
    Ok(tag.try_get_attribute(name)?.map(|attribute| {
        let value = String::from_utf8_lossy(&attribute.value);
        unescape(&value).unwrap_or(value.clone()).trim().to_owned()
    }))
}
