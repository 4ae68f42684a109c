//! The optimum of each level of a text, so that the page can compare two versions of it.

use std::time::Duration;

use puzzle_core::input::Document;
use puzzle_core::{Control, Cost, Limit, Outcome, Wanted};
use serde::Serialize;

use crate::analysis::Inquiry;
use crate::board::{MOST_LISTED, fingerprint};
use crate::search::options;
use crate::{Reply, tell};

/// The seconds for a level in each round. So the easy levels do not wait for the hard ones.
const ROUNDS: [f32; 3] = [0.2, 2.0, 20.0];

/// What has been found of one level.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Surveyed {
    /// Counted from 0.
    level: usize,
    /// It is the same for levels that look the same.
    look: String,
    verdict: Verdict,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
enum Verdict {
    Unsolvable,
    Invalid,
    /// A later round will try again.
    Open,
    Unknown,
    #[serde(untagged)]
    Optimum(Cost),
}

/// Its news are [`Surveyed`].
pub(crate) fn survey(Inquiry { source, memory }: Inquiry) -> Reply<()> {
    let mut open = Vec::from_iter(source.level()?.documents().take(MOST_LISTED));
    let mut options = options(memory, |_| ());
    for (round, seconds) in (1..).zip(ROUNDS) {
        options.timeout = Some(Duration::from_secs_f32(seconds));
        open.retain(|document| {
            let control = Control::new(&options).wanting(Wanted::Cost);
            let surveyed = search(document, &control, round < ROUNDS.len());
            tell(&surveyed);
            surveyed.verdict == Verdict::Open
        });
    }
    Ok(())
}

fn search(document: &Document, control: &Control, has_more_time: bool) -> Surveyed {
    let game = document.load().game.ok();
    let scene = game.as_ref().and_then(|game| game.scene());
    let look = scene.map(|scene| format!("{:?}", (scene.tiles, scene.pieces, scene.items)));
    let verdict = match game.and_then(|game| Some(game.solve_with(control).ok()?.outcome)) {
        None => Verdict::Invalid,
        Some(Outcome::Solved(solution)) => Verdict::Optimum(solution.cost),
        Some(Outcome::Unsolvable) => Verdict::Unsolvable,
        Some(Outcome::GaveUp { limit: Limit::Timeout, .. }) if has_more_time => Verdict::Open,
        Some(Outcome::GaveUp { .. }) => Verdict::Unknown,
    };
    Surveyed { level: document.level() - 1, look: fingerprint(&look.unwrap_or_default()), verdict }
}
