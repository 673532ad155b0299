use thiserror::Error;

use super::{Cell, LayoutError};

/// Why a solver returned no solution.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum SolveError {
    /// It is proven that there is no solution.
    #[error("there is no solution")]
    Unsolvable,
    /// The layout or the goal is not valid.
    #[error(transparent)]
    BadLayout(#[from] LayoutError),
    /// The search reached its memory limit, or an allocation failed.
    #[error("the search ran out of memory; any solution takes at least {at_least} moves")]
    MemoryLimit {
        /// No solution is shorter than this, in the solver's metric.
        at_least: usize,
    },
}

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The path is not a walk from one cell to another.
    #[error("a path must lead to another cell, one neighbour at a time")]
    BrokenPath,
    /// The piece is not where the move starts.
    #[error("piece {piece} is not at {at}")]
    NotThere {
        /// The piece's name.
        piece: char,
        /// Where the move starts.
        at: Cell,
    },
    /// Another piece, an edge or a rule is in the way.
    #[error("piece {piece} cannot move to {at}")]
    Blocked {
        /// The piece's name.
        piece: char,
        /// The first cell of the path that it cannot reach.
        at: Cell,
    },
}
