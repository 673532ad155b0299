//! Huarong Dao: the 4x5 board with one 2x2.

pub(crate) mod board;
pub(crate) mod cells;
mod code;
pub(crate) mod moves;
pub(crate) mod position;
mod search;
mod shape;
mod solver;
pub(crate) mod space;
pub(crate) mod tuned;

pub use board::KlotskiBoard;
pub use search::KlotskiSearch;
pub use shape::Shape;
pub use solver::KlotskiSolver;
pub use tuned::Buffers;
