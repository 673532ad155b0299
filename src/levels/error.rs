use thiserror::Error;

use crate::Metric;

/// Why a piece set or a level does not exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum LevelError {
    /// The pieces do not fit on the board with room for the 2x2 to move.
    #[error("these pieces do not fit beside the 2x2 and leave two cells empty")]
    TooManyPieces,
    /// No layout of the piece set can be solved.
    #[error("no layout of these pieces can be solved")]
    Unsolvable,
    /// Every layout that can be solved takes less than was asked for.
    #[error("no level takes that many {metric}: the maximum is {maximum}")]
    TooLong {
        /// The longest optimum there is. Every shorter one exists too.
        maximum: usize,
        /// What it counts.
        metric: Metric,
    },
    /// There are fewer levels of that length than were asked for.
    #[error("too few levels have that length: the number that exist is {available}")]
    TooFew {
        /// How many there are.
        available: usize,
    },
}
