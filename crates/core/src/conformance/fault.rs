//! A broken promise.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::engine::Cost;
use puzzle_input::Expect;

/// A promise and the evidence against it.
pub(super) type Fault = (&'static str, String);

pub(super) fn require(
    holds: bool,
    promise: &'static str,
    evidence: impl FnOnce() -> String,
) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err((promise, evidence())) }
}

pub(super) fn as_expect(cost: Option<Cost>) -> Expect {
    cost.map_or(Expect::Unsolvable, Expect::Cost)
}

/// The result of `work`, or the message of its panic.
pub(super) fn without_panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let text = payload.downcast_ref::<&str>().map(|text| (*text).to_owned());
        text.or_else(|| payload.downcast_ref::<String>().cloned()).unwrap_or_default()
    })
}
