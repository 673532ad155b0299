//! The vocabulary that every puzzle shares.

mod board;
mod error;
mod grid;
mod layout_error;
mod metric;
mod moves;
mod solution;
mod solver;

pub use board::{Board, GridBoard};
pub use error::{MoveError, SolveError};
pub use grid::{Cell, Grid, Piece, Tile};
pub use layout_error::LayoutError;
pub use metric::Metric;
pub use moves::Move;
pub(crate) use moves::Path;
pub use solution::Solution;
pub use solver::{DEFAULT_MEMORY_LIMIT, Layout, Progress, Search, Solver, solve_min_moves};
