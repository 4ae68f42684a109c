//! A game that has been read and expanded, and the objects on its maps.

use std::sync::{Arc, Mutex, PoisonError};

use crate::expansion::Rulebook;
use crate::parser::{self, Fault, Map, ObjectId, Script};

/// The most that a level's cells, times the values that a cell can hold, may come to.
const MAX_BITS: usize = 1 << 26;

/// All of a game but its levels.
pub(crate) struct Game {
    /// Its text, up to the first level.
    pub(crate) text: String,
    pub(crate) script: Script,
    pub(crate) rulebook: Rulebook,
}

/// Each level of a file is a spec of its own, with the same rules. They are expanded only once.
static LAST_READ: Mutex<Option<Arc<Game>>> = Mutex::new(None);

impl Game {
    /// Reads a game and its levels, of which it has at least one.
    pub(crate) fn read(text: &str) -> Result<(Arc<Self>, Vec<Map>), Fault> {
        let last_read = || LAST_READ.lock().unwrap_or_else(PoisonError::into_inner);
        let is_same = |game: &Arc<Self>| {
            text.strip_prefix(&game.text).is_some_and(|rest| rest.starts_with('\n'))
        };
        let known = last_read().clone().filter(is_same);
        let game = known.map_or_else(|| Self::compile(text).map(Arc::new), Ok)?;
        *last_read() = Some(Arc::clone(&game));
        let maps = parser::read_maps(text, game.text.len(), &game.script.names)?;
        Ok((game, maps))
    }

    fn compile(text: &str) -> Result<Self, Fault> {
        let (mut script, length) = parser::read_script(text)?;
        let rulebook = Rulebook::of(&mut script)?;
        Ok(Self { text: text[..length].to_owned(), script, rulebook })
    }

    /// Says what is wrong with a map, if anything.
    pub(crate) fn check(&self, map: &Map) -> Result<(), Fault> {
        map.fault.clone().map_or(Ok(()), Err)?;
        let most = MAX_BITS / self.rulebook.planes.count();
        if map.rows.len() * map.rows[0].len() > most {
            let message =
                format!("with these objects and layers, a level has at most {most} cells");
            return Err(Fault::new(map.bytes.start, message));
        }
        Ok(())
    }

    /// The objects in each cell of a sound map, down each column in turn. A short row repeats its last letter,
    /// and a cell with no background gets the first one on the map.
    pub(crate) fn objects_on(&self, map: &Map) -> Vec<Vec<ObjectId>> {
        let names = &self.script.names;
        let mut cells = Vec::new();
        for col in 0..map.rows[0].len() {
            cells.extend(
                map.rows.iter().map(|row| names[row[col.min(row.len() - 1)]].objects.clone()),
            );
        }
        let default = names[self.script.background].objects[0];
        let is_background = |object: &ObjectId| names.layer(*object) == names.layer(default);
        let background = cells.iter().flatten().copied().find(is_background).unwrap_or(default);
        for objects in cells.iter_mut().filter(|objects| !objects.iter().any(is_background)) {
            objects.push(background);
        }
        cells
    }
}
