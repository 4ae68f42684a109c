//! What a level is like. It names no puzzle, and works from the rules, the scenes and the spec.
//!
//! | Module | Finds |
//! | --- | --- |
//! | `level` | the spec of another position, or of the level without one of its parts |
//! | `cluster`, on `edges` and `plain` | every position, and how far it is from a goal |
//! | `optimal`, `ideas` | the states of the optimal solutions, and how many of those really differ |
//! | `spare` | the pieces and walls that do nothing |
//! | `fingerprint` | the levels that are the same |
//! | `labels` | a record for each position |

mod cluster;
mod edges;
mod fingerprint;
mod ideas;
mod labels;
mod level;
mod optimal;
mod plain;
mod spare;

use puzzle_core::{Control, Cost, Limit, Solutions};
use serde::Serialize;

pub use self::cluster::Cluster;
pub use self::ideas::MOST_IDEAS;
pub use self::labels::Label;
pub use self::level::Level;
pub use self::spare::{Part, PartKind};
use crate::{Spec, has_cells};

/// With more parts than this, their searches take longer than the exploration, and so come after it.
const FEW_PARTS: usize = 1000;

/// The farthest positions that are tried, for one that a spec can show.
const HARDEST_TRIED: usize = 16;

/// What [`Level::figures`] finds. A figure that a limit stopped is absent.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Figures {
    /// The positions that can be reached.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub states: Option<usize>,
    /// Those of them from which no goal can.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dead: Option<usize>,
    /// A position that is farthest from a goal, unless all are dead.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hardest: Option<Hardest>,
    /// How many optimal solutions really differ, up to [`MOST_IDEAS`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ideas: Option<usize>,
    /// Each part whose removal alone keeps the optimum. It is unknown unless the puzzle [`has_cells`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spare: Option<Vec<Part>>,
    /// The first limit that was reached.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<Limit>,
}

/// A position that is farthest from a goal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Hardest {
    /// How far.
    pub cost: Cost,
    /// The position as a board, if one can show it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spec: Option<Spec>,
}

impl Level {
    /// Analyses a level whose `optimum` is known; without one, it is unsolvable. The ideas are counted
    /// among the `solutions` of a search that wanted a [list](puzzle_core::Wanted::List).
    pub fn figures(
        &self,
        optimum: Option<Cost>,
        solutions: Option<&Solutions<String>>,
        control: &Control,
    ) -> Figures {
        let (mut figures, parts) = (Figures::default(), self.parts());
        figures.ideas = match solutions {
            Some(solutions) => figures.unless_stopped(self.ideas(solutions, MOST_IDEAS, control)),
            None => optimum.is_none().then_some(0),
        };
        let find_spare = |figures: &mut Figures| {
            let spare = optimum.map_or(Ok(Vec::new()), |cost| self.spare(&parts, cost, control));
            figures.spare = figures.unless_stopped(spare).filter(|_| has_cells(self.plugin));
        };
        if parts.len() <= FEW_PARTS {
            find_spare(&mut figures);
        }
        if let Some(cluster) = figures.unless_stopped(Cluster::explore(self.game(), control)) {
            (figures.states, figures.dead) = (Some(cluster.count()), Some(cluster.dead()));
            figures.hardest = cluster.farthest(Cost::MAX).map(|cost| {
                let mut states = cluster.at(cost).take(HARDEST_TRIED).map(|at| cluster.state(at));
                let keys = states.find_map(|state| self.keys_at(&state));
                Hardest { cost, spec: keys.map(|keys| self.spec(keys)) }
            });
        }
        if parts.len() > FEW_PARTS {
            find_spare(&mut figures);
        }
        figures
    }
}

impl Figures {
    fn unless_stopped<T>(&mut self, found: Result<T, Limit>) -> Option<T> {
        found.inspect_err(|&limit| self.limit = self.limit.or(Some(limit))).ok()
    }
}
