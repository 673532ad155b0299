use thiserror::Error;

use super::{Cell, LayoutError};
use crate::{ExchangeMove, RowError};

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
    #[error("the search ran out of memory; the length of any solution is at least {at_least}")]
    MemoryLimit {
        /// No solution is shorter than this, in the solver's metric.
        at_least: usize,
    },
    /// The exchange row or its goal is not valid.
    #[error(transparent)]
    BadRow(#[from] RowError),
    /// The greedy rule has no move left. There may still be a solution.
    #[error("the greedy rule is stuck after {after} moves; `ExchangeSolver` is exact")]
    Stuck {
        /// The moves that it had played.
        after: usize,
    },
    /// A solution would not fit in memory, but its moves can be streamed. On a very long row this
    /// may come before it is known that there is a solution.
    #[error("{moves} moves are too many to hold; stream them with `ExchangeSolver::moves`")]
    TooLong {
        /// The length of a solution.
        moves: u64,
    },
    /// There are too many solutions to count in a `u128`.
    #[error("there are at least 2^128 - 1 solutions, too many to count")]
    CountOverflow,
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
    /// An exchange row or its rules do not allow the move.
    #[error("{0} is not a legal move")]
    Illegal(ExchangeMove),
}
