//! A broken promise.

use std::panic::{AssertUnwindSafe, catch_unwind};

use puzzle_input::Expect;

use crate::engine::Cost;

/// A promise and the evidence against it.
pub(super) type Fault = (&'static str, String);

/// Returns a [`Fault`] unless the condition holds. After the promise comes the format of the evidence.
macro_rules! require {
    ($holds:expr, $promise:expr, $($evidence:tt)+) => {
        if !$holds {
            return Err(($promise, format!($($evidence)+)));
        }
    };
}
pub(super) use require;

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
