use alloc::vec::Vec;
use core::fmt::Debug;

use super::{Grid, Move, MoveError};

/// A position of a puzzle, with the rules to play it.
///
/// ```
/// use huarongdao::{Board, KlotskiBoard};
///
/// let start: KlotskiBoard = "BAAC/BAAC/DEEF/DGHF/I..J".parse()?;
/// let first = &start.legal_moves()[0];
/// let mut board = start;
/// board.apply(first)?;
/// assert!(board.apply(first).is_err());
/// board.undo(first)?;
/// assert_eq!(board, start);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Board: Clone {
    /// One move of one piece.
    type Move: Clone + Debug + Eq;

    /// One move for each place that each piece can reach, always in the same order.
    fn legal_moves(&self) -> Vec<Self::Move>;

    /// Plays a move.
    ///
    /// # Errors
    /// If the move is illegal here. The board is then unchanged.
    fn apply(&mut self, step: &Self::Move) -> Result<(), MoveError>;

    /// Takes back the move that led here.
    ///
    /// # Errors
    /// If that move cannot have led here. The board is then unchanged.
    fn undo(&mut self, step: &Self::Move) -> Result<(), MoveError>;

    /// Whether the board's own goal is met.
    fn is_solved(&self) -> bool;
}

/// A [`Board`] whose pieces slide on a grid.
pub trait GridBoard: Board<Move = Move> {
    /// What stands on each cell.
    fn grid(&self) -> Grid;
}
