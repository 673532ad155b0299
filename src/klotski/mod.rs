//! Huarong Dao: the 4x5 board with one 2x2.

pub(crate) mod board;
pub(crate) mod cells;
mod code;
pub(crate) mod moves;
pub(crate) mod position;
mod solver;

pub use board::{KlotskiBoard, Shape};
pub use solver::KlotskiSolver;
