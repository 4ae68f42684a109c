//! The keyword arguments that say what to search for, and within which limits.

use std::num::NonZeroUsize;
use std::time::Duration;

use puzzle_core::input::printable;
use puzzle_core::{Algorithm, Cost, Options, Wanted};
use puzzle_session::batch::Budget;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::value_error;

/// The search of one call.
#[pyclass(frozen)]
pub(crate) struct Search {
    pub(crate) options: Options,
    pub(crate) budget: Budget,
}

#[pymethods]
impl Search {
    /// Takes its own keywords out of `given`. Those of `solve` alone are left, unless it `is_solve`.
    #[new]
    fn new(given: &Bound<'_, PyDict>, is_solve: bool) -> PyResult<Self> {
        let memory = take(given, "max_memory", "bytes, or a size such as '512M'", size)?;
        let jobs = take(given, "jobs", "a whole number from 1", plain::<NonZeroUsize>)?;
        let budget = Budget::new(memory, jobs);
        let names = Vec::from_iter(Algorithm::ALL.iter().map(|algorithm| format!("'{algorithm}'")))
            .join(", ");
        let mut options = budget.options();
        options.algorithm = take(given, "algorithm", &format!("one of {names}"), parsed)?;
        options.max_states = take(given, "max_states", WHOLE, plain)?;
        options.max_cost = take(given, "max_cost", WHOLE, plain::<Cost>)?;
        options.timeout = take(given, "timeout", SECONDS, seconds)?;
        options.wanted = if is_solve { wanted(given)? } else { Wanted::Moves };
        Ok(Self { options, budget })
    }
}

fn wanted(given: &Bound<'_, PyDict>) -> PyResult<Wanted> {
    let flag = |key| take(given, key, "True or False", plain).map(|flag| flag == Some(true));
    let list = take(given, "all", "True, or how many solutions to list", |value| {
        let of_flag = plain(value).map(|is_wanted: bool| is_wanted.then_some(None));
        of_flag.or_else(|| plain(value).map(|most| Some(Some(most))))
    })?;
    match (flag("any")?, flag("count")?, list.flatten()) {
        (false, _, Some(most)) => Ok(Wanted::List(most)),
        (false, true, None) => Ok(Wanted::Count),
        (false, false, None) => Ok(Wanted::Moves),
        (true, false, None) => Ok(Wanted::Any),
        (true, ..) => Err(value_error("`any` cannot be used together with `count` or `all`")),
    }
}

pub(crate) const WHOLE: &str = "a whole number from 0";
pub(crate) const SECONDS: &str = "a number of seconds, such as 10 or 0.5";

/// Removes a keyword and reads its value. `None` stands for no value.
pub(crate) fn take<'py, T>(
    given: &Bound<'py, PyDict>,
    key: &str,
    expected: &str,
    read: impl FnOnce(&Bound<'py, PyAny>) -> Option<T>,
) -> PyResult<Option<T>> {
    let Some(value) = given.get_item(key)? else { return Ok(None) };
    given.del_item(key)?;
    match read(&value) {
        None if !value.is_none() => {
            let shown: String = value.repr()?.to_string().chars().take(60).collect();
            Err(value_error(format!("{key}={}: expected {expected}", printable(&shown))))
        }
        read => Ok(read),
    }
}

pub(crate) fn plain<'py, T: FromPyObjectOwned<'py>>(value: &Bound<'py, PyAny>) -> Option<T> {
    value.extract().ok()
}

pub(crate) fn parsed<T: std::str::FromStr>(value: &Bound<'_, PyAny>) -> Option<T> {
    plain::<String>(value)?.parse().ok()
}

pub(crate) fn seconds(value: &Bound<'_, PyAny>) -> Option<Duration> {
    Duration::try_from_secs_f64(plain(value)?).ok()
}

fn size(value: &Bound<'_, PyAny>) -> Option<usize> {
    let bytes = parse_size::Config::new().with_binary().parse_size(value.str().ok()?.to_string());
    Some(usize::try_from(bytes.ok()?).unwrap_or(usize::MAX))
}
