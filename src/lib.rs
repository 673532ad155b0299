//! Shortest solutions of sliding puzzles.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(test)]
extern crate std;

mod analysis;
mod exchange;
mod klotski;
mod levels;
mod notation;
mod puzzle;
mod search;
mod sliding;
#[cfg(feature = "serde")]
mod stored;
#[cfg(feature = "svg")]
pub mod svg;

pub use analysis::{Analysis, Edge, HintError, Origin};
pub use exchange::{
    ExchangeBoard, ExchangeMove, ExchangeMoves, ExchangeRules, ExchangeSearch, ExchangeSolver,
    GreedySolver, RowError, Side,
};
pub use klotski::{Buffers, KlotskiBoard, KlotskiSearch, KlotskiSolver, Shape};
pub use levels::{Census, Generator, Layouts, LevelError, PieceSet};
pub use notation::{Labelled, Labels, Legend, MAX_TEXT_LEN, parse_doors};
pub use puzzle::{
    Board, Cell, DEFAULT_MEMORY_LIMIT, Grid, GridBoard, Layout, LayoutError, Metric, Move,
    MoveError, Piece, Progress, Search, Solution, SolveError, Solver, Tile, solve_min_moves,
};
pub use sliding::{SlidingBoard, SlidingSearch, SlidingSolver};
