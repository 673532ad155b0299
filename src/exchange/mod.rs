//! The exchange puzzle.
