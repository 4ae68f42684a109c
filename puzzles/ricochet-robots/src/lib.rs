//! The board game Ricochet Robots.
