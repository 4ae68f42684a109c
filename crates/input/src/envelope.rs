//! The keys that every spec may have, whatever its puzzle.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::{Error, Node, SpecReader};

/// The keys that every spec may have.
pub const COMMON_KEYS: &[&str] = &["puzzle", "name", "expect", "$schema"];
/// The key for moves, unless a puzzle has its own of that name. It is no sign of a spec, since level
/// files use the word too.
pub const SOLUTION_KEY: &str = "solution";

/// The answer that a spec says it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expect {
    /// This optimal cost.
    Cost(u64),
    /// No solution.
    Unsolvable,
}

impl fmt::Display for Expect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cost(cost) => cost.fmt(f),
            Self::Unsolvable => f.pad("unsolvable"),
        }
    }
}

/// It serializes as in a spec: a number, or `unsolvable`.
impl Serialize for Expect {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Cost(cost) => serializer.serialize_u64(*cost),
            Self::Unsolvable => serializer.collect_str(self),
        }
    }
}

impl Node<'_> {
    /// The `puzzle` of a spec.
    pub fn puzzle(&self) -> Result<Option<String>, Error> {
        Ok(self.text("puzzle")?.map(|name| name.trim().to_owned()))
    }

    /// The `name` of a spec.
    pub fn name(&self) -> Result<Option<String>, Error> {
        Ok(self.text("name")?.filter(|name| !name.is_empty()))
    }

    /// The `solution` of a spec, unless that is one of its puzzle's `own_keys`.
    pub fn solution(&self, own_keys: &[&str]) -> Result<Option<String>, Error> {
        if own_keys.contains(&SOLUTION_KEY) {
            return Ok(None);
        }
        self.text(SOLUTION_KEY).map_err(|error| error.help("write the moves as one text"))
    }

    /// The `expect` of a spec.
    pub fn expect(&self) -> Result<Option<Expect>, Error> {
        let Some((_, value)) = self.get("expect") else { return Ok(None) };
        let value = SpecReader::of_value(value);
        let text = value.read::<String>().unwrap_or_default();
        // The judges write -1.
        if text.eq_ignore_ascii_case("unsolvable") || text == "-1" {
            return Ok(Some(Expect::Unsolvable));
        }
        value.read().map(|cost: Option<u64>| cost.map(Expect::Cost)).map_err(|_| {
            Error::new("`expect` must be the optimal cost, 0 or more, or `unsolvable`")
                .key("expect")
        })
    }

    fn text(&self, key: &str) -> Result<Option<String>, Error> {
        let value = self.read_key(key).map(Option::flatten);
        value.map_err(|error| Error::new(format!("`{key}`: {error}")).key(key))
    }
}
