//! Writes a Python value as JSON. Python's own encoder takes longer than a small board's search, and
//! does not say where a bad value is.

use std::io::Write;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};

/// The reader has limits too, but a list that holds itself would never get there.
const MOST_DEPTH: usize = 32;
const MOST_BYTES: usize = 64 << 20;

/// The path to a value, as in `[2]['at']`, and what is wrong with it.
type Fault = (String, String);

/// `plain` turns a value of any other type into one that JSON has. A `ValueError` holds a [`Fault`].
#[pyfunction]
pub(crate) fn to_json(value: &Bound<'_, PyAny>, plain: &Bound<'_, PyAny>) -> PyResult<String> {
    let mut writer = Writer { plain, out: Vec::with_capacity(256) };
    writer.value(value, 0).map_err(PyValueError::new_err)?;
    Ok(String::from_utf8(writer.out)?)
}

struct Writer<'a, 'py> {
    plain: &'a Bound<'py, PyAny>,
    out: Vec<u8>,
}

fn fault(cause: impl ToString) -> Fault {
    (String::new(), cause.to_string())
}

impl<'py> Writer<'_, 'py> {
    fn value(&mut self, value: &Bound<'py, PyAny>, depth: usize) -> Result<(), Fault> {
        let cause = |error: PyErr| fault(error.value(value.py()));
        if depth > MOST_DEPTH {
            Err(fault("this is nested too deeply"))
        } else if self.out.len() > MOST_BYTES {
            Err(fault("the board is larger than 64 MiB"))
        } else if value.is_exact_instance_of::<PyInt>() {
            self.scalar(value.extract::<i64>().map_err(|_| fault("this number is too large"))?)
        } else if let Ok(text) = value.cast::<PyString>() {
            self.scalar(text.to_str().map_err(cause)?)
        } else if let Ok(list) = value.cast::<PyList>() {
            self.list(list.iter(), depth)
        } else if let Ok(tuple) = value.cast::<PyTuple>() {
            self.list(tuple.iter(), depth)
        } else if let Ok(dict) = value.cast::<PyDict>() {
            self.dict(&dict.copy().map_err(cause)?, depth)
        } else if let Ok(flag) = value.cast::<PyBool>() {
            self.scalar(flag.is_true())
        } else if let Ok(number) = value.cast::<PyFloat>() {
            let finite = Some(number.value()).filter(|value| value.is_finite());
            self.scalar(finite.ok_or_else(|| fault("this is not a finite number"))?)
        } else if value.is_none() {
            self.scalar(())
        } else {
            self.value(&self.plain.call1((value,)).map_err(cause)?, depth + 1)
        }
    }

    fn scalar(&mut self, value: impl serde::Serialize) -> Result<(), Fault> {
        serde_json::to_writer(&mut self.out, &value).map_err(fault)
    }

    fn list(
        &mut self,
        items: impl Iterator<Item = Bound<'py, PyAny>>,
        depth: usize,
    ) -> Result<(), Fault> {
        self.out.push(b'[');
        for (index, item) in items.enumerate() {
            self.out.extend((index > 0).then_some(b','));
            self.value(&item, depth + 1)
                .map_err(|fault| (format!("[{index}]{}", fault.0), fault.1))?;
        }
        self.out.write_all(b"]").map_err(fault)
    }

    fn dict(&mut self, dict: &Bound<'py, PyDict>, depth: usize) -> Result<(), Fault> {
        self.out.push(b'{');
        for (index, (key, item)) in dict.iter().enumerate() {
            self.out.extend((index > 0).then_some(b','));
            self.scalar(key.to_string())?;
            self.out.push(b':');
            self.value(&item, depth + 1)
                .map_err(|fault| (format!("[{key:?}]{}", fault.0), fault.1))?;
        }
        self.out.write_all(b"}").map_err(fault)
    }
}
