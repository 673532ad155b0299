//! Sliding puzzles of any size and shape.
