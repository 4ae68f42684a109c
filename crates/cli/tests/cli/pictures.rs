//! `pictures`.
