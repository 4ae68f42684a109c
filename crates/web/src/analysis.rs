//! The figures of the level that is being edited.

use std::time::Duration;

use puzzle_core::{Control, Cost};
use puzzle_design::{Figures, MOST_IDEAS, Part, PartKind};
use puzzle_session::Ending;
use serde::{Deserialize, Serialize};

use crate::Reply;
use crate::board::Source;
use crate::search::options;

/// It starts again with each edit, and the user does not stop it.
const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Inquiry {
    pub(crate) source: Source,
    /// In bytes.
    pub(crate) memory: usize,
}

/// The figures of `puzzle analyze`. One that a limit stopped is null.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Analysis {
    metric: &'static str,
    is_unsolvable: bool,
    cost: Option<Cost>,
    states: Option<usize>,
    dead: Option<usize>,
    hardest: Option<Cost>,
    /// In decimal, or `infinite`.
    solutions: Option<String>,
    ideas: Option<usize>,
    /// Ideas are counted up to this many.
    most_ideas: usize,
    spare: Option<Vec<Spare>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
struct Spare {
    is_wall: bool,
    /// A thin wall has the two that it is between.
    cells: Vec<puzzle_core::Cell>,
}

pub(crate) fn analyze(Inquiry { source, memory }: Inquiry) -> Reply<Analysis> {
    let mut options = options(memory, |_| ());
    options.timeout = Some(PATIENCE);
    let metric = source.game()?.metric();
    let (analysis, _) = puzzle_session::analyze(&source.document()?, &Control::new(&options));
    let (cost, is_unsolvable) = match analysis.answer.ending {
        Ending::Solved { cost, .. } => (Some(cost), false),
        Ending::Invalid { error } => return Err(error.message().to_owned()),
        ending => (None, matches!(ending, Ending::Unsolvable { .. })),
    };
    let Figures { states, dead, hardest, ideas, spare, .. } = analysis.figures;
    let shown = |Part { what, cells }| Spare { is_wall: what == PartKind::Wall, cells };
    Ok(Analysis {
        metric,
        is_unsolvable,
        cost,
        states,
        dead,
        hardest: hardest.map(|hardest| hardest.cost),
        solutions: analysis.answer.solutions,
        ideas,
        most_ideas: MOST_IDEAS,
        spare: spare.map(|parts| parts.into_iter().map(shown).collect()),
    })
}
