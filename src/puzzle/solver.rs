use alloc::string::String;

use super::{Board, Solution, SolveError};

/// The most heap that a search uses unless told otherwise: 1 GiB.
pub const DEFAULT_MEMORY_LIMIT: usize = 1 << 30;

/// A way to solve one kind of board.
pub trait Solver {
    /// The kind of board.
    type Board: Board;

    /// Finds a solution. A board that is solved already gives an empty one.
    ///
    /// # Errors
    /// [`SolveError::Unsolvable`] only with proof. The other errors leave the question open.
    fn solve(&self, board: &Self::Board) -> Result<Solution<Self::Board>, SolveError>;
}

/// A solve in progress, run in slices with no thread and no clock. Drop it to give up.
pub trait Search {
    /// The kind of board.
    type Board: Board;

    /// Searches about `positions` further, and at least one.
    fn advance(&mut self, positions: usize) -> Progress;

    /// Runs whatever is left of the search, and returns its result.
    ///
    /// # Errors
    /// As [`Solver::solve`].
    fn finish(self) -> Result<Solution<Self::Board>, SolveError>;
}

/// How far a [`Search`] has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The positions visited so far.
    pub positions: u64,
    /// No solution is shorter than this.
    pub at_least: usize,
    /// Whether [`Search::finish`] has no searching left to do.
    pub done: bool,
}

/// Whatever [`solve_min_moves`] takes: a board, text, or an array of shape digits.
pub trait Layout {
    /// The kind of board that this stands for.
    type Board: Board;

    /// Solves this with the best solver for it. See [`solve_min_moves`].
    ///
    /// # Errors
    /// As [`solve_min_moves`].
    fn solve_min_moves(&self) -> Result<Solution<Self::Board>, SolveError>;
}

impl<L: Layout + ?Sized> Layout for &L {
    type Board = L::Board;

    fn solve_min_moves(&self) -> Result<Solution<L::Board>, SolveError> {
        L::solve_min_moves(self)
    }
}

impl Layout for String {
    type Board = <str as Layout>::Board;

    fn solve_min_moves(&self) -> Result<Solution<Self::Board>, SolveError> {
        self.as_str().solve_min_moves()
    }
}

/// Finds a solution with the fewest [moves](crate::Metric::Moves).
///
/// ```
/// let solution = huarongdao::solve_min_moves("BAAC/BAAC/DEEF/DGHF/I..J")?;
/// assert_eq!(solution.len(), 81);
/// # Ok::<(), huarongdao::SolveError>(())
/// ```
///
/// # Errors
/// [`SolveError::Unsolvable`] if there is no solution, [`SolveError::BadLayout`] if the input is no
/// layout, and [`SolveError::MemoryLimit`] past [`DEFAULT_MEMORY_LIMIT`].
pub fn solve_min_moves<L: Layout + ?Sized>(layout: &L) -> Result<Solution<L::Board>, SolveError> {
    layout.solve_min_moves()
}
