//! The keys of a spec, and what the letters of its board mean.

use puzzle_core::{Board, Cell, Cost, Costs, Grid, SpecError};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::digits;
use crate::ends::{self, End};
use crate::letters::Letters;
use crate::rules::Maze;
use crate::squares::{Finds, Square, Squares};

/// The first picture of a board takes a scene for each.
const MOST_STARTS: usize = 1000;
/// They share the bits of [`Finds`] with the six keys, and one that no walker ever has.
const MOST_WAYPOINTS: usize = 9;
const NEVER_FOUND: Finds = 1 << 15;
/// The most breaks, jumps and waypoints in order.
const MOST: u16 = 60_000;

/// A spec of `maze`.
#[derive(Deserialize, JsonSchema)]
pub struct Spec {
    /// `.` is free, `#` a wall, `S` a start, `G` a goal, `a` to `f` keys, `A` to `F` their doors, and
    /// `W` a waypoint, to visit in any order. There may be several of each. Digits are free cells and
    /// walls, or costs: see `wall` and `metric`.
    board: Board,
    /// Which of `0` and `1` is a wall. By default it is 1.
    wall: Option<u8>,
    /// The start, as `[row, col]`, besides any `S`. With neither, it is the top left cell.
    start: Option<Cell>,
    /// A goal, besides any `G`. With neither, it is a lone `E`, or else the bottom right cell.
    goal: Option<Cell>,
    /// `four` (the default); `eight`, with diagonals, which pass between walls; or `knight`.
    steps: Option<Steps>,
    /// How many times the walker may step onto a wall. By default never; with the metric `walls`,
    /// any number of times.
    breaks: Option<u64>,
    /// How many knight's jumps it may make besides its steps. They pass over walls and doors.
    jumps: Option<u64>,
    /// Cells to visit in this order before the goal.
    waypoints: Option<Vec<Cell>>,
    /// Whether it must have every key. If the board has no goal, it may then end anywhere.
    all_keys: Option<bool>,
    /// What to count: `moves`; `cells`, including both ends; `walls` broken; or `points`. For
    /// `points`, a digit is the cost of its cell, `S` costs 0, any other cell costs 1, and the first
    /// cell counts too. The default is `points` for a grid of costs, otherwise `moves`.
    metric: Option<Metric>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Steps {
    #[serde(alias = "4")]
    Four,
    #[serde(alias = "8")]
    Eight,
    Knight,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Metric {
    Moves,
    Cells,
    Walls,
    Points,
}

impl Metric {
    pub(crate) fn noun(self) -> &'static str {
        ["moves", "cells", "walls", "points"][self as usize]
    }
}

impl Spec {
    pub(crate) fn build(mut self) -> Result<Maze, SpecError> {
        let letters = Letters::read(std::mem::replace(&mut self.board, "".into()))?;
        let (grid, all_keys) = (&letters.grid, self.all_keys == Some(true));
        let metric = digits::metric(&letters, self.metric, self.wall, [self.start, self.goal])?;
        let [start, goal] = self.ends(&letters, metric)?;
        let (mut squares, keys, findable) = self.squares(&letters, metric)?;
        let mut route = self.waypoints.take().unwrap_or_default();
        for (at, &cell) in route.iter().enumerate() {
            on_board(grid, cell, "a waypoint is")
                .map_err(|error| error.key("waypoints").item(at))?;
        }
        route.dedup();
        within_limit(route.len() as u64, "waypoints")?;

        let starts = starts(&letters, start)?;
        let mut goals: Vec<Cell> = letters.cells(letters.goal).take(2).collect();
        if let Some(goal) = goal {
            squares.single_out(goal).is_goal = true;
            goals.push(goal);
        }
        // On an end, a door with no key or a key with no door is only a mark.
        let is_mark = |&end: &Cell| letters.unpaired().any(|letter| letter == grid[end]);
        for end in start.into_iter().chain(goal).filter(is_mark) {
            let square = squares.single_out(end);
            square.needs = 0;
            square.gives = if all_keys { square.gives } else { 0 };
        }

        let steps = self.steps.unwrap_or(Steps::Four);
        if steps == Steps::Knight && self.jumps.is_some() {
            let error = SpecError::new("`jumps` cannot limit `steps: knight`").key("jumps");
            return Err(error.help("leave out `jumps` or `steps`"));
        }
        let breaks = self.breaks.or((metric != Metric::Walls).then_some(0));
        Ok(Maze {
            breaks: breaks.map(|breaks| within_limit(breaks, "breaks")).transpose()?,
            jumps: within_limit(self.jumps.unwrap_or(0), "jumps")?,
            wanted: if all_keys { findable } else { findable & !keys },
            costs: match metric {
                Metric::Points => Costs::Any,
                _ => Costs::of(&[1, Cost::from(metric != Metric::Walls)]),
            },
            only_goal: goals.first().copied().filter(|_| goals.len() == 1),
            ends_anywhere: goals.is_empty(),
            backdrop: Default::default(),
            squares,
            starts,
            steps,
            findable,
            route,
            metric,
        })
    }

    /// The start and the goal, besides any `S` and `G`.
    fn ends(&self, letters: &Letters, metric: Metric) -> Result<[Option<Cell>; 2], SpecError> {
        for (key, cell, what) in
            [("start", self.start, "the start is"), ("goal", self.goal, "the goal is")]
        {
            letters.grid.require_free(cell.as_slice(), "", what).map_err(|error| error.key(key))?;
        }
        if self.wall.is_none() && self.waypoints.is_none() {
            letters.check_waypoints()?;
            letters.check_floor()?;
        }
        let all_keys = self.all_keys == Some(true);
        let start = End::of(self.start, letters.has(letters.start));
        let goal = End::of(self.goal, letters.has(letters.goal) || all_keys);
        let unknown_wall = (self.wall.is_none() && metric != Metric::Points).then_some('1');
        ends::find(letters, [start, goal], all_keys, unknown_wall)
    }

    /// The squares, the bits of the keys on them, and those of all that can be found.
    fn squares(
        &self,
        letters: &Letters,
        metric: Metric,
    ) -> Result<(Squares, Finds, Finds), SpecError> {
        let wall = self.wall.or((metric != Metric::Points).then_some(1)).map(|digit| b'0' + digit);
        let mut squares = Squares::new(&letters.grid, |letter| {
            let letter =
                if b"sgw".contains(&letter) { letter.to_ascii_uppercase() } else { letter };
            let is_wall = letter == b'#' || Some(letter) == wall;
            let cost = match (metric, letter) {
                (Metric::Walls, _) => u8::from(is_wall),
                (Metric::Points, b'0'..=b'9') => letter - b'0',
                (Metric::Points, b'S') => 0,
                _ => 1,
            };
            let needs = if matches!(letter, b'A'..=b'F') { NEVER_FOUND } else { 0 };
            Square { gives: 0, needs, cost, is_wall, is_goal: letter == b'G', letter }
        });
        // Only what is on the board gets a bit, which keeps the states few.
        let mut count = 0;
        for key in ('a'..='f').filter(|&key| letters.has(key)) {
            squares.kinds[key as usize].gives = 1 << count;
            squares.kinds[key.to_ascii_uppercase() as usize].needs = 1 << count;
            count += 1;
        }
        let keys: Finds = (1 << count) - 1;

        for (number, cell) in letters.cells(letters.waypoint).enumerate() {
            if number == MOST_WAYPOINTS {
                let error = letters
                    .grid
                    .error_at(cell, format!("a board has at most {MOST_WAYPOINTS} `W`"));
                return Err(error.help(
                    "write `#` for a wall; the key `waypoints` takes more, in a fixed order",
                ));
            }
            squares.single_out(cell).gives = 1 << count;
            count += 1;
        }
        Ok((squares, keys, (1 << count) - 1))
    }
}

fn starts(letters: &Letters, other: Option<Cell>) -> Result<Vec<Cell>, SpecError> {
    let mut starts: Vec<Cell> = letters.cells(letters.start).take(MOST_STARTS + 1).collect();
    if let Some(&extra) = starts.get(MOST_STARTS) {
        return Err(letters.grid.error_at(extra, format!("a board has at most {MOST_STARTS} `S`")));
    }
    starts.extend(other.filter(|start| !starts.contains(start)));
    Ok(starts)
}

fn on_board(grid: &Grid, cell: Cell, what: &str) -> Result<(), SpecError> {
    grid.require_free(&[cell], "", what)
}

fn within_limit(count: u64, key: &str) -> Result<u16, SpecError> {
    let error = || SpecError::new(format!("`{key}` takes at most {MOST}")).key(key);
    u16::try_from(count).ok().filter(|&count| count <= MOST).ok_or_else(error)
}
