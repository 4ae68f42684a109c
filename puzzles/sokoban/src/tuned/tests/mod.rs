//! Checks the tuned search against a plain one, on small random levels.

mod graphs;
mod levels;
mod parts;
mod plain;
