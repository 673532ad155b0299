use alloc::vec::Vec;
use alloc::{collections::BTreeSet, vec};

use super::{KlotskiBoard, moves};
use crate::{Board, Layout, Metric, Solution, SolveError, Solver};

/// Finds shortest solutions of a [`KlotskiBoard`].
#[derive(Clone, Debug, Default)]
pub struct KlotskiSolver {
    metric: Metric,
}

impl KlotskiSolver {
    /// A solver that counts [moves](Metric::Moves).
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets what a solution has the fewest of.
    #[must_use]
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric }
    }
}

impl Solver for KlotskiSolver {
    type Board = KlotskiBoard;

    fn solve(&self, start: &KlotskiBoard) -> Result<Solution<KlotskiBoard>, SolveError> {
        let mut seen = BTreeSet::from([start.position()]);
        let mut queue = vec![(*start, 0, None)];
        let mut at = 0;
        while !queue.get(at).ok_or(SolveError::Unsolvable)?.0.is_solved() {
            let board = queue[at].0;
            moves::for_each_move(board.position(), self.metric, |piece, moved, next| {
                if seen.insert(next) {
                    let mut child = board;
                    child.shift(piece, moved);
                    queue.push((child, at, Some(board.describe(piece, moved))));
                }
            });
            at += 1;
        }
        let mut moves = Vec::new();
        while let (_, parent, Some(step)) = &queue[at] {
            moves.push(step.clone());
            at = *parent;
        }
        moves.reverse();
        Ok(Solution::new(*start, moves, self.metric))
    }
}

impl Layout for KlotskiBoard {
    type Board = Self;

    fn solve_min_moves(&self) -> Result<Solution<Self>, SolveError> {
        KlotskiSolver::new().solve(self)
    }
}
