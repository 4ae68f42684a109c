//! The conformance kit, on puzzles that each break one promise.

use std::sync::atomic::{AtomicU32, Ordering};

use puzzle_core::conformance::{check, check_folder};
use puzzle_core::tuned::{Graph, Search, Searched};
use puzzle_core::{Bound, Control, Cost, Costs, Limit, Plugin, Puzzle, SpecError};

/// Counts from 0 to `to`, by ones and twos.
#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Count {
    to: u8,
    flaw: String,
    #[serde(skip)]
    calls: AtomicU32,
}

puzzle_core::register!(Plugin::of::<Count>("count", ""));

impl Puzzle for Count {
    type Spec = Self;
    type State = u8;
    type Move = &'static str;

    fn new(spec: Self) -> Result<Self, SpecError> {
        assert!(spec.flaw != "trusting" || spec.to > 0, "nothing to count");
        Ok(spec)
    }

    fn start(&self) -> u8 {
        0
    }

    fn is_goal(&self, &at: &u8) -> bool {
        at == self.to
    }

    fn moves(&self, &at: &u8, mut visit: impl FnMut(&'static str, u8, Cost)) {
        let call = self.calls.fetch_add(1, Ordering::Relaxed);
        assert!(self.flaw != "panicky" || at != 3, "three");
        let name = match self.flaw.as_str() {
            "namesakes" => "one",
            "spaced" => "two more",
            "fickle" if call.is_multiple_of(2) => "deux",
            _ => "two",
        };
        visit("stay", at, 0);
        if at < self.to {
            visit("one", at + 1, if self.flaw == "dear" && at == 3 { 2 } else { 1 });
        }
        if at < self.to.saturating_sub(1) {
            visit(name, at + 2, 1);
        }
    }

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    fn dense_index(&self) -> Option<(usize, impl Fn(&u8) -> usize)> {
        let count = usize::from(self.to) + usize::from(self.flaw != "short");
        Some((count, |&at: &u8| {
            usize::from(if self.flaw == "colliding" && at == 3 { 2 } else { at })
        }))
    }

    fn canonical(&self, at: u8) -> u8 {
        if self.flaw == "merging" && at == 3 { 5 } else { at }
    }

    fn lower_bound(&self, &at: &u8) -> Bound {
        match self.flaw.as_str() {
            "boastful" if at == 3 => Bound::AtLeast(3),
            "despairing" if at == 3 => Bound::DeadEnd,
            _ => Bound::AtLeast(0),
        }
    }

    fn search(&self, search: Search<'_, Self>) -> Searched {
        match self.flaw.as_str() {
            "leaping" => search.run(Strides { to: self.to, steps: 3 }, |&at| at),
            "plodding" => search.run(Strides { to: self.to, steps: 1 }, |&at| at),
            flaw if flaw.starts_with("racing") => {
                let (from, to) = (*search.start(), self.to);
                let side = |is_backward| Side { from, to, flaw, is_backward, calls: 0 };
                let end = to.saturating_sub(side(true).has("from elsewhere").into());
                search.run_both_ways(side(false), Some((side(true), vec![end])), |&at| at)
            }
            _ => search.run_rules(),
        }
    }
}

/// A graph that is not true to the rules, unless `steps` is 2.
struct Strides {
    to: u8,
    steps: u8,
}

impl Graph for Strides {
    type Key = u8;

    fn is_goal(&self, &at: &u8) -> bool {
        at == self.to
    }

    fn edges(&self, &at: &u8, mut visit: impl FnMut(u8, Cost)) {
        (at + 1..=self.to.min(at + self.steps)).for_each(|next| visit(next, 1));
    }
}

/// The forward or the backward graph. Its heuristic changes at the 100th call of `refine`.
struct Side<'a> {
    from: u8,
    to: u8,
    flaw: &'a str,
    is_backward: bool,
    calls: u32,
}

impl Side<'_> {
    fn has(&self, flaw: &str) -> bool {
        self.flaw.split_once(' ').is_some_and(|(_, own)| own == flaw)
    }
}

impl Graph for Side<'_> {
    type Key = u8;

    fn is_goal(&self, &at: &u8) -> bool {
        at == if self.is_backward {
            self.from + u8::from(self.has("to elsewhere"))
        } else {
            self.to
        }
    }

    fn edges(&self, &at: &u8, mut visit: impl FnMut(u8, Cost)) {
        if !self.is_backward {
            return (at.saturating_add(1)..=self.to.min(at.saturating_add(2)))
                .for_each(|next| visit(next, 1));
        }
        for next in
            (at.saturating_sub(2)..at).filter(|&next| !(self.has("with a gap") && next == 3))
        {
            visit(next, 1 + Cost::from(self.has("uphill") && at == 4));
        }
    }

    fn lower_bound(&self, &at: &u8) -> Bound {
        let side = if self.is_backward { "backward" } else { "forward" };
        let is_high = self.has(&format!("high {side}"))
            || self.calls >= 100 && self.has(&format!("refined {side}"));
        Bound::AtLeast(if is_high && at == 3 { 3 } else { 0 })
    }

    fn refine(&mut self, _: u64, _: &Control) -> Result<bool, Limit> {
        self.calls += 1;
        Ok(self.calls == 100)
    }
}

#[test]
fn a_sound_puzzle_passes() {
    for flaw in ["none", "racing"] {
        assert_eq!(check::<Count>(&format!("to: 6\nflaw: {flaw}\nexpect: 3\n")), Ok(()));
    }
}

#[test]
fn each_broken_promise_is_named_and_shown() {
    for (flaw, promise, evidence) in [
        ("namesakes", "move names are distinct within a state", "`one` in state 0"),
        ("spaced", "move names read back", "two more"),
        ("fickle", "the moves of a state are always the same", "state 0"),
        ("dear", "declared costs hold", "costs 2 in state 3"),
        ("short", "a dense index is in range", "state 6 has index 6"),
        ("colliding", "a dense index is one-to-one", "states 2 and 3"),
        ("merging", "a canonical key keeps the optimum", "3, whose optimum is 2"),
        ("boastful", "a lower bound never overestimates", "state 3 has the bound AtLeast(3)"),
        ("despairing", "a lower bound never overestimates", "state 3 has the bound DeadEnd"),
        ("racing with a gap", "the reverse of the forward one", "and the one back is missing"),
        ("racing uphill", "the reverse of the forward one", "costs 1, and the one back costs 2"),
        ("racing from elsewhere", "the reverse of the forward one", "roots must be the goals"),
        ("racing to elsewhere", "the reverse of the forward one", "goal must be the start"),
        ("racing high backward", "never overestimates", "state 3 has the backward bound"),
        (
            "racing refined forward",
            "never overestimates",
            "after refinement 1, state 3 has the bound",
        ),
        (
            "racing refined backward",
            "never overestimates",
            "after refinement 2, state 3 has the backward",
        ),
        ("leaping", "solutions replay", "from state 0"),
        ("plodding", "all algorithms that apply agree", "from state 0"),
        ("panicky", "nothing fails after `new`", "three"),
        ("trusting", "damaged specs give errors, not panics", "to: 0"),
    ] {
        let breach =
            check::<Count>(&format!("to: 6\nflaw: {flaw}\nexpect: 3\n")).unwrap_err().to_string();
        assert!(breach.contains(promise) && breach.contains(evidence), "{flaw}: {breach}");
    }
}

#[test]
fn a_wrong_or_missing_expect_is_a_breach() {
    for expect in ["expect: 4", "expect: unsolvable", ""] {
        let breach =
            check::<Count>(&format!("to: 6\nflaw: none\n{expect}\n")).unwrap_err().to_string();
        assert!(
            breach.contains("each spec gives its `expect`") && breach.ends_with("is 3"),
            "{breach}"
        );
    }
}

#[test]
fn a_puzzle_without_specs_does_not_pass() {
    let breach = check_folder::<Count>("no such folder".as_ref()).unwrap_err();
    assert!(breach.to_string().contains("a puzzle has specs"));
}
