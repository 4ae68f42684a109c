//! Tests solutions.
