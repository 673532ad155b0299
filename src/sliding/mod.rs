//! Sliding puzzles of any size and shape.

mod board;

pub use board::SlidingBoard;
