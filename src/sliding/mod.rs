//! Sliding puzzles of any size and shape.

mod bits;
mod board;
mod bound;
mod dive;
mod kinds;
mod lanes;
mod moves;
mod packing;
mod run;
mod shape;
mod solver;
mod space;
mod symmetry;
mod tuned;

pub use board::SlidingBoard;
pub use solver::{SlidingSearch, SlidingSolver};
pub(crate) use space::SlidingSpace;
