//! A puzzle as one judge sets it.

use puzzle_core::generate::Size;
use puzzle_core::{Cost, Judge, Plugin};
use puzzle_design::LayoutGenerator;
use puzzle_input::wording::{excerpt, listed};

use crate::generator::ProblemGenerator;

/// A puzzle as one judge sets it.
#[derive(Clone, Copy, Debug)]
pub struct Problem {
    /// Its entry in the registry, which reads the judge's input.
    pub plugin: &'static Plugin,
    /// What the puzzle declares of it.
    pub judge: &'static Judge,
    /// The letters of its boards.
    pub layout: LayoutGenerator,
    /// What builds its boards: the puzzle if that can, and else the problem's own entry.
    pub(super) builder: &'static Plugin,
    /// The highest cost that the judge allows, if the `builder` can do without that cap.
    pub(super) cap: Option<Cost>,
}

impl Problem {
    /// The problem that `plugin` is; or, of a puzzle, the one with this `id`, by default its first.
    pub fn find(plugin: &'static Plugin, id: Option<&str>) -> Result<Self, String> {
        let declared = |entry: &'static Plugin| Some((entry, entry.problem?));
        let problems = Vec::from_iter(plugin.problems().chain([plugin]).filter_map(declared));
        let name = plugin.name();
        if problems.is_empty() {
            let others = Plugin::all().iter().filter(|other| other.problems().next().is_some());
            let others = listed(others.map(|other| other.name()));
            let hint =
                if others.is_empty() { others } else { format!("; these have one: {others}") };
            return Err(format!("`{name}` has no judge's problem{hint}"));
        }
        let found = problems.iter().find(|(_, (judge, _))| id.is_none_or(|id| id == judge.id));
        let Some(&(plugin, (judge, puzzle))) = found else {
            let known = listed(problems.iter().map(|(_, (judge, _))| judge.id));
            let id = excerpt(id.unwrap_or_default());
            return Err(format!("`{name}` has no problem `{id}`; it has {known}"));
        };
        let Some(layout) = plugin.layout.map(LayoutGenerator) else {
            return Err(format!(
                "problem {} has no layout, so its boards cannot be made",
                judge.id
            ));
        };
        let keys = judge.fixed_keys().map_err(|error| error.message)?;
        let (builder, cap) = match judge.is_plain() {
            true => (puzzle, keys.get(Judge::CAP_KEY).and_then(|cap| cap.as_u64())),
            false => (plugin, None),
        };
        Ok(Self { plugin, judge, layout, builder, cap })
    }

    /// Its judge, as the first word of its name has it. That may be empty.
    pub fn site(&self) -> &'static str {
        self.judge.site.unwrap_or_default()
    }

    /// If a solution is a function, its name and those of its parameters. The board is the first, and
    /// any other is a number.
    pub fn signature(&self) -> Option<(&'static str, Vec<&'static str>)> {
        let mut words = self.judge.form.signature();
        Some((words.next()?, words.collect()))
    }

    pub(super) fn allows(&self, size: Size) -> bool {
        self.judge.form.allows(size.rows, size.cols)
    }

    pub(super) fn generator(&self) -> ProblemGenerator {
        ProblemGenerator { judge: self.judge, layout: self.layout }
    }
}
