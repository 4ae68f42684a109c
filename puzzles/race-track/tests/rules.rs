//! The conformance kit.

puzzle_core::conformance!(puzzle_race_track::RaceTrack);
