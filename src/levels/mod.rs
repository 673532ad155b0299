//! The whole space of 4x5 layouts.
