//! Picks boards from a collection.

use std::ops::RangeInclusive;
use std::str::FromStr;

use puzzle_core::input::{Document, InputError};

/// Which boards to take. A position is counted from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pick {
    /// The board at this position, if there is one; else the first with this name.
    Level(String),
    /// The boards at these positions, in the order of the collection.
    Levels(Ranges),
    /// The first board with this name.
    Title(String),
}

/// Some positions, written as in `3-10,12,150-`. The end of a range may be past the last board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ranges(Vec<RangeInclusive<usize>>);

/// Why no board was picked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PickError {
    /// The collection has no such board.
    #[error(
        "there is no level `{level}`: give a name, or a number from 1; the last is level {count}"
    )]
    Missing {
        /// What was asked for.
        level: String,
        /// How many boards there are.
        count: usize,
    },
    /// A range starts after the last board.
    #[error("there is no level {level}: the last one is level {count}")]
    PastTheEnd {
        /// Where the range starts.
        level: usize,
        /// How many boards there are.
        count: usize,
    },
    /// No board has this name.
    #[error("no board has the title `{0}`")]
    NoTitle(String),
    /// The input is no collection, and cannot be read as one board either.
    #[error(transparent)]
    Input(#[from] InputError),
}

impl Pick {
    /// The picked boards. It reads only as far as it must to know that they are there.
    pub fn take_from<'a>(
        &self,
        documents: impl Iterator<Item = Document> + Send + 'a,
    ) -> Result<Box<dyn Iterator<Item = Document> + Send + 'a>, PickError> {
        let mut documents = documents.peekable();
        let first = documents.peek().cloned();
        let picked = self.among(documents).map_err(|count| self.error(first.as_ref(), count))?;
        Ok(Box::new(picked.map(|(_, document)| document)))
    }

    /// The index of the first board that it picks.
    pub fn position_in(&self, documents: &[Document]) -> Result<usize, PickError> {
        let picked = self.among(documents.iter().cloned());
        let mut picked = picked.map_err(|count| self.error(documents.first(), count))?;
        Ok(picked.next().map_or(0, |(index, _)| index))
    }

    fn among<'a>(&self, documents: impl Iterator<Item = Document> + Send + 'a) -> Picked<'a> {
        match self {
            Self::Level(name) => one(documents, name.trim().parse().ok(), name),
            Self::Title(name) => one(documents, None, name),
            Self::Levels(ranges) => ranges.clone().of(documents),
        }
    }

    /// Why it picks nothing from `count` boards.
    fn error(&self, first: Option<&Document>, count: usize) -> PickError {
        match (first.filter(|_| count == 1).map(|only| crate::load(only).1), self) {
            (Some(Err(error)), _) => error.into(),
            (_, Self::Level(level)) => PickError::Missing { level: level.clone(), count },
            (_, Self::Title(title)) => PickError::NoTitle(title.clone()),
            (_, Self::Levels(ranges)) => {
                PickError::PastTheEnd { level: ranges.last_start(), count }
            }
        }
    }
}

/// Some boards, each with its index; or, if they are not there, how many the collection has.
type Picked<'a> = Result<Box<dyn Iterator<Item = (usize, Document)> + Send + 'a>, usize>;

fn one<'a>(
    documents: impl Iterator<Item = Document>,
    position: Option<usize>,
    name: &str,
) -> Picked<'a> {
    let plain = |name: &str| name.trim().to_lowercase();
    let (mut count, mut found, name) = (0, None, plain(name));
    for document in documents {
        count += 1;
        let is_named = || found.is_none() && document.name().is_some_and(|own| plain(&own) == name);
        if position == Some(count) || is_named() {
            found = Some((count - 1, document));
            if position.is_none_or(|position| position == count) {
                break;
            }
        }
    }
    Ok(Box::new(std::iter::once(found.ok_or(count)?)))
}

impl Ranges {
    fn last_start(&self) -> usize {
        self.0.iter().map(|range| *range.start()).max().unwrap_or(1)
    }

    fn of<'a>(self, documents: impl Iterator<Item = Document> + Send + 'a) -> Picked<'a> {
        let (start, end) = (self.last_start(), self.0.iter().map(|range| *range.end()).max());
        let mut places = (1..=end.unwrap_or(0)).zip(documents).map(move |(position, document)| {
            self.0.iter().any(|range| range.contains(&position)).then_some((position - 1, document))
        });
        let mut count = 0;
        let early: Vec<(usize, Document)> =
            places.by_ref().take(start).inspect(|_| count += 1).flatten().collect();
        if count < start {
            return Err(count);
        }
        Ok(Box::new(early.into_iter().chain(places.flatten())))
    }
}

impl FromStr for Ranges {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let range = |part: &str| {
            let (start, end) = part.split_once(['-', '–', '~']).unwrap_or((part, part));
            let number = |text: &str, open: usize| match text.trim() {
                "" => Some(open),
                digits => digits.parse().ok(),
            };
            match (number(start, 1), number(end, usize::MAX)) {
                (Some(0), _) => Err("levels are counted from 1".to_owned()),
                (Some(start), Some(end)) if start <= end => Ok(start..=end),
                (Some(start), Some(end)) => Err(format!("write {end}-{start}, the lower first")),
                _ => Err("write positions and ranges, such as 3-10,12".to_owned()),
            }
        };
        let parts = text.split(',').filter(|part| !part.trim().is_empty());
        let ranges: Vec<_> = parts.map(range).collect::<Result<_, _>>()?;
        if ranges.is_empty() { Err("give at least one level".to_owned()) } else { Ok(Self(ranges)) }
    }
}
