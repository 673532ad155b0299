use alloc::vec::Vec;

use super::Budget;

/// The hint that lets no move be skipped.
pub(crate) const NO_HINT: u64 = u64::MAX;

/// The positions of a puzzle, each packed into a few words, and the moves between them.
///
/// Every move can be taken back. Positions that count as one, such as mirror images, have one state.
pub(crate) trait Space {
    /// Whether [`expand`](Self::expand) gives hints, which cost a word for each waiting state.
    const HINTS: bool = false;

    /// The length of every state. A constant here gives a search with no loops over words.
    fn words(&self) -> usize;

    /// Calls `visit` with each state that is one move away, always in the same order.
    fn successors(&mut self, state: &[u64], visit: impl FnMut(&[u64]));

    /// The most states that [`expand`](Self::expand) takes at once.
    fn batch_len(&self) -> usize {
        1
    }

    /// As [`successors`](Self::successors), for a search that expands states in the order found.
    ///
    /// Each successor comes with a hint. A state's first hint is handed back here, and lets the
    /// space skip moves that must lead to states found already.
    #[inline(always)]
    fn expand(&mut self, states: &[u64], _hints: &[u64], mut visit: impl FnMut(&[u64], u64)) {
        self.successors(states, |next| visit(next, NO_HINT));
    }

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
