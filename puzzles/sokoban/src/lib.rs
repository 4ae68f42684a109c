//! Sokoban, from XSB, SOK and SLC files.
