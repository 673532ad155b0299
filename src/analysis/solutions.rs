//! All the shortest solutions: their number, and each in turn.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use super::Analysis;
use crate::{GridBoard, Move, Solution, SolveError};

impl<B: GridBoard> Analysis<B> {
    /// The number of shortest solutions of the start.
    ///
    /// # Errors
    /// [`SolveError::CountOverflow`] if it does not fit.
    pub fn solution_count(&self) -> Result<u128, SolveError> {
        let Ok(length) = self.moves_left(&self.start) else { return Ok(0) };
        let start = self.find(&self.start);
        // The ways to each position of one layer after another.
        let mut ways = BTreeMap::from_iter(start.map(|number| (number, 1_u128)));
        for left in (1..=length).rev() {
            let nearer = self.from_goal.numbers_at(left).start;
            for (number, count) in core::mem::take(&mut ways) {
                self.moves_below(&self.board(number), nearer, |next| {
                    let total = ways.entry(next).or_default();
                    *total = total.saturating_add(count);
                });
            }
        }
        let total = ways.into_values().fold(0, u128::saturating_add);
        (total < u128::MAX).then_some(total).ok_or(SolveError::CountOverflow)
    }

    /// Every shortest solution of the start, each made when it is asked for.
    pub fn solutions(&self) -> impl Iterator<Item = Solution<B>> {
        let mut played: Vec<Move> = Vec::new();
        // For the start and each move played: the board, and its best moves that are yet to be tried.
        let mut open = vec![];
        let mut arrived = self.moves_left(&self.start).ok().map(|_| self.start.clone());
        core::iter::from_fn(move || {
            loop {
                if let Some(board) = arrived.take() {
                    let best = self.best_moves(&board).ok()?;
                    if best.is_empty() {
                        return Some(Solution::new(
                            self.start.clone(),
                            played.clone(),
                            self.metric,
                        ));
                    }
                    open.push((board, best.into_iter()));
                }
                played.truncate(open.len().checked_sub(1)?);
                let (board, untried) = open.last_mut()?;
                match untried.next() {
                    Some(step) => {
                        arrived.insert(board.clone()).apply(played.push_mut(step)).ok()?
                    }
                    None => drop(open.pop()),
                }
            }
        })
    }
}
