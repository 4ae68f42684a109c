//! Checks that a puzzle keeps every promise that the engine relies on.
//!
//! A puzzle's crate calls [`conformance!`](crate::conformance!) once. On each of its specs, the kit
//! explores the states with a plain search of its own, and checks that:
//!
//! - the spec gives its `expect`, its solution replays, and all algorithms that apply agree;
//! - the moves of a state are always the same, have distinct names, and cost what was declared;
//! - a dense index is in range and one-to-one;
//! - a canonical key keeps the optimum, and a lower bound never overestimates, however far it is
//!   refined;
//! - a backward graph is the reverse of the forward one;
//! - each move can be undone, or none leads back, if that is promised;
//! - a table of waves has the same moves and goals;
//! - the example of each judge's problem gives its output;
//! - damaged copies of the spec give errors, and never a panic.
//!
//! It explores up to 20,000 states, so small specs are checked best.

mod damage;
mod fault;
mod graphs;
mod problems;
mod promises;
mod survey;
mod waves;

use std::path::Path;

use puzzle_grid::sort;

use self::fault::{Fault, without_panic};
use crate::input::{Document, Reader};
use crate::plugin::Plugin;

/// Defines a test that runs the [conformance kit](mod@crate::conformance) on one puzzle or several,
/// with every file in their crate's `specs/` folder. Where there are several, each spec must name
/// its `puzzle`.
///
/// ```
/// # type Maze = (); type Race = ();
/// puzzle_core::conformance!(Maze, Race);
/// ```
#[macro_export]
macro_rules! conformance {
    ($($puzzle:ty),+ $(,)?) => {
        #[test]
        fn the_puzzle_keeps_its_promises() {
            let specs = ::std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("specs");
            $(if let Err(breach) = $crate::conformance::check_folder::<$puzzle>(&specs) {
                panic!("{breach}");
            })+
        }
    };
}

/// A promise that a puzzle broke, and the evidence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: broken promise: {promise}\n{evidence}")]
pub struct Breach {
    place: String,
    promise: &'static str,
    evidence: String,
}

/// Checks the registered puzzle `P` on every file in a folder, and on the examples in its [`Plugin`]. It
/// leaves out the specs that name another puzzle.
pub fn check_folder<P: 'static>(folder: &Path) -> Result<(), Breach> {
    check_files(registered::<P>()?, folder)
}

/// Checks the registered puzzle `P` on each spec in a text. Each must have an `expect`.
pub fn check<P: 'static>(specs: &str) -> Result<(), Breach> {
    check_file(registered::<P>()?, specs.as_bytes(), "<text>").map(drop)
}

/// The kit works through the registry, so that a test need not compile the puzzle again.
fn registered<P: 'static>() -> Result<&'static Plugin, Breach> {
    Plugin::of_type::<P>().ok_or_else(|| Breach {
        place: std::any::type_name::<P>().to_owned(),
        promise: "a puzzle is registered",
        evidence: "no `register!` names it".to_owned(),
    })
}

fn check_files(plugin: &'static Plugin, folder: &Path) -> Result<(), Breach> {
    let no_specs = |evidence: String| Breach {
        place: folder.display().to_string(),
        promise: "a puzzle has specs",
        evidence,
    };
    let entries = std::fs::read_dir(folder).map_err(|error| no_specs(error.to_string()))?;
    let mut files: Vec<_> =
        entries.flatten().map(|entry| entry.path()).filter(|path| path.is_file()).collect();
    sort::ascending(&mut files);
    let (mut checked, mut has_example) = (0, plugin.example().is_empty());
    for file in files {
        let bytes = std::fs::read(&file).map_err(|error| no_specs(error.to_string()))?;
        has_example |= plugin.example().as_bytes() == bytes;
        checked += check_file(plugin, &bytes, &file.display().to_string())?;
    }
    if checked == 0 {
        return Err(no_specs(format!("the folder has no spec of `{}`", plugin.name())));
    } else if !has_example {
        check_file(plugin, plugin.example().as_bytes(), "<example>")?;
    }
    plugin.problems().try_for_each(|problem| {
        let place = problem.name().to_owned();
        problems::check(problem).map_err(|(promise, evidence)| Breach { place, promise, evidence })
    })
}

/// Returns how many specs were of the plugin's puzzle.
fn check_file(plugin: &'static Plugin, bytes: &[u8], file: &str) -> Result<usize, Breach> {
    let is_own = |document: &Document| {
        document.named_plugin().is_none_or(|named| named.name() == plugin.name())
    };
    Reader::new(bytes, file, Some(plugin)).filter(is_own).try_fold(0, |count, document| {
        let place = format!("{file}:{}", document.line());
        let breach = |(promise, evidence)| Breach { place, promise, evidence };
        check_document(plugin, &document).map(|()| count + 1).map_err(breach)
    })
}

fn check_document(plugin: &'static Plugin, document: &Document) -> Result<(), Fault> {
    let sound = without_panic(|| {
        let entry = document.load();
        let game = entry.game.map_err(|error| ("each spec loads", error.to_string()))?;
        promises::check(game.puzzle(), entry.expect)
    });
    sound.map_err(|message| ("nothing fails after `new`", format!("it panicked: {message}")))??;
    damage::check(plugin, document.text())
}
