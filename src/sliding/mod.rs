//! Sliding puzzles of any size and shape.

mod bits;
mod board;
mod kinds;
mod moves;
mod packing;
mod run;
mod solver;
mod space;
mod symmetry;

pub use board::SlidingBoard;
pub use solver::{SlidingSearch, SlidingSolver};
pub(crate) use space::SlidingSpace;
