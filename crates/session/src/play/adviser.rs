//! What the searches of one game know: the optimum, hints, and whether the game is lost.

use puzzle_core::{Options, SearchError};

use super::merge::saving;
use super::search::{Found, Job, Search};
use super::table::Table;
use super::vocabulary::{Hint, Optimum};
use crate::score::Score;

#[derive(Debug)]
pub(super) struct Adviser {
    options: Options,
    /// The search from the start, that for the latest hint, and the latest test for a deadlock.
    optimum: Search,
    onward: Option<Search>,
    probe: Option<Search>,
}

impl Adviser {
    pub(super) fn new(table: &Table, options: Options) -> Self {
        let optimum = Search::new(&table.start, Vec::new(), &options);
        Self { options, optimum, onward: None, probe: None }
    }

    pub(super) fn optimum(&self) -> Optimum {
        match self.optimum.found() {
            None => Optimum::Searching(self.optimum.lower_bound()),
            Some(Found::Solved(solution)) => Optimum::Known(solution.cost),
            Some(Found::Unsolvable) => Optimum::Unsolvable,
            Some(&Found::GaveUp { lower_bound, .. }) => Optimum::Unknown(lower_bound),
        }
    }

    pub(super) fn best_score(&self) -> Option<Score> {
        self.optimum.score()
    }

    pub(super) fn hint(&self, table: &Table) -> Hint {
        let played = table.moves();
        self.next_move(table, &played).unwrap_or_else(|| {
            match self.search_from(&played).and_then(Search::found) {
                _ if self.optimum() == Optimum::Unsolvable => Hint::NeverSolvable,
                _ if self.is_lost(&played) => Hint::NoLongerSolvable,
                Some(&Found::GaveUp { limit, lower_bound }) => Hint::GaveUp(limit, lower_bound),
                _ => Hint::Searching,
            }
        })
    }

    /// Starts a search for a hint, unless one serves already.
    pub(super) fn ask(&mut self, table: &Table) {
        let played = table.moves();
        if self.next_move(table, &played).is_none()
            && self.search_from(&played).is_none()
            && !self.is_lost(&played)
        {
            self.onward = Some(Search::new(&table.start, played, &self.options));
        }
    }

    /// Drops the searches that the moves on the table have left behind, and tests for a deadlock.
    pub(super) fn follow(&mut self, table: &Table) {
        let played = table.moves();
        self.onward.take_if(|search| {
            search.found().is_none()
                && search.after != played
                && search.next_move(&played, false).is_none()
        });
        // A minor move loses no game.
        let turns = &played
            [..table.game.played().rposition(|choice| !choice.is_minor).map_or(0, |at| at + 1)];
        let is_tested = self.probe.as_ref().is_some_and(|probe| probe.after == turns);
        if !is_tested && !self.is_lost(&played) {
            let is_safe = turns.is_empty()
                || table.game.is_solved()
                || self.next_move(table, &played).is_some();
            self.probe =
                (!is_safe).then(|| Search::probe(&table.start, turns.to_vec(), &self.options));
        }
    }

    /// Whether it is proved that no solution begins with `played`.
    pub(super) fn is_lost(&self, played: &[String]) -> bool {
        let shows_it = |search: &Search| {
            search.found() == Some(&Found::Unsolvable) && played.starts_with(&search.after)
        };
        self.searches().chain(&self.probe).any(shows_it)
    }

    pub(super) fn take_job(&mut self) -> Option<Job> {
        let others = self.onward.iter_mut().chain(&mut self.probe);
        [&mut self.optimum].into_iter().chain(others).find_map(|search| search.job.take())
    }

    pub(super) fn error(&self) -> Option<&SearchError> {
        self.searches().find_map(Search::error)
    }

    fn searches(&self) -> impl Iterator<Item = &Search> {
        [&self.optimum].into_iter().chain(&self.onward)
    }

    /// The search that started where `played` leads.
    fn search_from(&self, played: &[String]) -> Option<&Search> {
        self.searches().find(|search| search.after == played)
    }

    /// The next move of a solution that a search has found; of an optimal one, if there is a choice.
    fn next_move(&self, table: &Table, played: &[String]) -> Option<Hint> {
        let mut tries = [true, false]
            .into_iter()
            .flat_map(|is_optimal| self.searches().map(move |search| (is_optimal, search)));
        tries.find_map(|(is_optimal, search)| {
            let (name, cost) = search.next_move(played, is_optimal)?;
            let choice = table.game.choices().into_iter().find(|choice| choice.name == name)?;
            let whole = table.cost_of(search.after.len()) + cost;
            let to_go =
                whole.saturating_sub(table.cost_of(usize::MAX) + saving(&table.game, &choice));
            Some(if is_optimal { Hint::Move(choice, to_go) } else { Hint::Unproved(choice, to_go) })
        })
    }
}
