use alloc::vec::Vec;

use super::{Board, Metric};

/// A board and the moves that solve it.
///
/// ```
/// let solution = huarongdao::solve_min_moves(".AA./.AA./.B../.B../....")?;
/// assert_eq!(solution.len(), 2);
/// assert_eq!(solution.moves()[0].piece(), 'B');
/// assert_eq!(solution.boards().count(), 3);
/// # Ok::<(), huarongdao::SolveError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution<B: Board> {
    start: B,
    moves: Vec<B::Move>,
    metric: Metric,
}

impl<B: Board> Solution<B> {
    /// The moves must be legal in turn, and each one unit of `metric`.
    pub(crate) fn new(start: B, moves: Vec<B::Move>, metric: Metric) -> Self {
        Self { start, moves, metric }
    }

    /// The number of moves, each one unit of the [`metric`](Self::metric).
    pub fn len(&self) -> usize {
        self.moves.len()
    }

    /// Whether the board was solved already.
    pub fn is_empty(&self) -> bool {
        self.moves.is_empty()
    }

    /// What [`len`](Self::len) counts.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// The board before the first move.
    pub fn start(&self) -> &B {
        &self.start
    }

    /// The moves, in the order to play them.
    pub fn moves(&self) -> &[B::Move] {
        &self.moves
    }

    /// The start, and then the board after each move.
    pub fn boards(&self) -> impl ExactSizeIterator<Item = B> {
        let mut board = self.start.clone();
        (0..self.len() + 1).map(move |played| {
            if let Some(last) = played.checked_sub(1) {
                board.apply(&self.moves[last]).expect("a solution holds only legal moves");
            }
            board.clone()
        })
    }

    pub(crate) fn into_moves(self) -> Vec<B::Move> {
        self.moves
    }
}
