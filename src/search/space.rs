use alloc::vec::Vec;

use super::Budget;

/// The positions of a puzzle, each packed into a few words, and the moves between them.
///
/// Every move can be taken back. Positions that count as one, such as mirror images, have one state.
pub(crate) trait Space {
    /// The length of every state. A constant here gives a search with no loops over words.
    fn words(&self) -> usize;

    /// Calls `visit` with each state that is one move away, always in the same order.
    fn successors(&mut self, state: &[u64], visit: impl FnMut(&[u64]));

    fn is_goal(&mut self, state: &[u64]) -> bool;
}

/// A shortest way through a [`Space`].
#[derive(Debug)]
pub(crate) struct Chain {
    /// The states from the start to the goal, both included, end to end.
    pub(crate) states: Vec<u64>,
    /// What is left for the solution, now that the search has given back all but `states`.
    pub(crate) budget: Budget,
}
