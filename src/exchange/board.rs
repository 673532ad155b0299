use alloc::vec::Vec;
use core::iter::repeat_n;

use thiserror::Error;

use super::{ExchangeMove, ExchangeRules, Side, collect};
use crate::search::{Budget, OutOfMemory};
use crate::{Board, MoveError};

/// Why some input is not a valid exchange row or goal. Messages count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields mean")]
pub enum RowError {
    /// There is no cell.
    #[error("the row is empty")]
    Empty,
    /// There are more than [`ExchangeBoard::MAX_LEN`] cells.
    #[error("the row has more than {} cells", ExchangeBoard::MAX_LEN)]
    TooLong,
    /// A character is no piece, gap or separator.
    #[error("{symbol:?} at position {} is no piece (A/B, W/B or T/F) or gap (. _ * -)", at + 1)]
    Symbol { symbol: char, at: usize },
    /// The pieces are not all named from one of the pairs A/B, W/B and T/F.
    #[error("{symbol:?} at position {} does not go with {earlier:?}; use A/B, W/B or T/F", at + 1)]
    MixedSides { symbol: char, at: usize, earlier: char },
    /// The row has no gap, and one space where a gap may be meant.
    #[error("the row has no gap; if the space at position {} is one, write it as '.'", at + 1)]
    SpaceForGap { at: usize },
    /// The goal is not a rearrangement of the row. The counts are of B, gaps and A.
    #[error("the goal has {} A, {} B and {} empty, the row {}, {} and {}",
        goal[2], goal[0], goal[1], row[2], row[0], row[1])]
    Goal { goal: [usize; 3], row: [usize; 3] },
}

/// A row of the exchange puzzle, with its rules and its goal.
///
/// Unless told otherwise, the rules are the [standard](ExchangeRules::STANDARD) ones and the goal
/// is every B on the left and every A on the right.
///
/// ```
/// use huarongdao::{Board, ExchangeBoard};
///
/// let mut row: ExchangeBoard = "AA.BB".parse()?;
/// let step = row.legal_moves()[0];
/// row.apply(&step)?;
/// assert_eq!(row.to_string(), "A.ABB");
/// row.undo(&step)?;
/// assert_eq!(row, ExchangeBoard::start(2, 1, 2)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ExchangeBoard {
    cells: Vec<Option<Side>>,
    /// Empty for the usual goal.
    goal: Vec<Option<Side>>,
    rules: ExchangeRules,
}

impl ExchangeBoard {
    /// The most cells in a row.
    pub const MAX_LEN: usize = 1 << 24;

    /// A row of `cells` from the left, with `None` for a gap.
    ///
    /// # Errors
    /// If there is no cell, or more than [`MAX_LEN`](Self::MAX_LEN).
    pub fn new(cells: impl IntoIterator<Item = Option<Side>>) -> Result<Self, RowError> {
        let cells: Vec<_> = cells.into_iter().take(Self::MAX_LEN + 1).collect();
        (!cells.is_empty()).ok_or(RowError::Empty)?;
        (cells.len() <= Self::MAX_LEN).ok_or(RowError::TooLong)?;
        Ok(Self::standard(cells))
    }

    /// The number of cells must be valid.
    pub(super) fn standard(cells: Vec<Option<Side>>) -> Self {
        Self { cells, goal: Vec::new(), rules: ExchangeRules::STANDARD }
    }

    /// The usual start: `a` pieces of A, then the gaps, then `b` pieces of B.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn start(a: usize, gaps: usize, b: usize) -> Result<Self, RowError> {
        let runs = [(Some(Side::A), a), (None, gaps), (Some(Side::B), b)];
        Self::new(runs.into_iter().flat_map(|(cell, count)| repeat_n(cell, count)))
    }

    /// The same row under other rules.
    #[must_use]
    pub fn with_rules(self, rules: ExchangeRules) -> Self {
        Self { rules, ..self }
    }

    /// The same row, which must become the cells of `goal`.
    ///
    /// # Errors
    /// [`RowError::Goal`] if the two differ in their numbers of pieces or gaps.
    pub fn with_goal(self, goal: &Self) -> Result<Self, RowError> {
        let (row, counts) = (self.counts(), goal.counts());
        (row == counts).ok_or(RowError::Goal { goal: counts, row })?;
        let goal = if is_sorted(&goal.cells) { Vec::new() } else { goal.cells.clone() };
        Ok(Self { goal, ..self })
    }

    /// The cells from the left, with `None` for a gap.
    pub fn cells(&self) -> &[Option<Side>] {
        &self.cells
    }

    /// How the pieces may move.
    pub fn rules(&self) -> ExchangeRules {
        self.rules
    }

    /// The cells that the row must become, unless that is the usual goal.
    pub fn goal(&self) -> Option<&[Option<Side>]> {
        (!self.goal.is_empty()).then_some(&self.goal)
    }

    /// Whether the rules and the goal are the usual ones.
    pub(super) fn is_standard(&self) -> bool {
        self.rules == ExchangeRules::STANDARD && self.goal.is_empty()
    }

    pub(super) fn is_goal(&self, cells: &[Option<Side>]) -> bool {
        self.goal().map_or_else(|| is_sorted(cells), |goal| goal == cells)
    }

    pub(super) fn gap_count(&self) -> usize {
        self.counts()[rank(None)]
    }

    /// The numbers of B, gaps and A.
    fn counts(&self) -> [usize; 3] {
        let mut counts = [0; 3];
        self.cells.iter().for_each(|&cell| counts[rank(cell)] += 1);
        counts
    }

    /// The cells of the usual goal.
    pub(super) fn sorted(&self) -> impl Iterator<Item = Option<Side>> + Clone {
        BY_RANK.into_iter().zip(self.counts()).flat_map(|(cell, count)| repeat_n(cell, count))
    }

    /// The length of every solution under the standard rules, if there is one.
    pub(super) fn standard_length(&self) -> u64 {
        inversions(&self.cells).saturating_sub(inversions(&self.goal))
    }

    pub(super) fn clone_within(&self, budget: &mut Budget) -> Result<Self, OutOfMemory> {
        let cells = collect(self.cells.iter().copied(), budget)?;
        let goal = collect(self.goal.iter().copied(), budget)?;
        Ok(Self { cells, goal, rules: self.rules })
    }

    fn allows(&self, step: ExchangeMove) -> bool {
        self.cells.get(step.to()) == Some(&None)
            && self.rules.moves_into(&self.cells, step.to()).any(|legal| legal == step)
    }
}

impl Board for ExchangeBoard {
    type Move = ExchangeMove;

    fn legal_moves(&self) -> Vec<ExchangeMove> {
        self.rules.moves(&self.cells).collect()
    }

    fn apply(&mut self, step: &ExchangeMove) -> Result<(), MoveError> {
        self.allows(*step).ok_or(MoveError::Illegal(*step))?;
        self.cells.swap(step.from(), step.to());
        Ok(())
    }

    fn undo(&mut self, step: &ExchangeMove) -> Result<(), MoveError> {
        let (from, to, illegal) = (step.from(), step.to(), MoveError::Illegal(*step));
        (from.max(to) < self.cells.len()).ok_or(illegal)?;
        self.cells.swap(from, to);
        if !self.allows(*step) {
            self.cells.swap(from, to);
            return Err(illegal);
        }
        Ok(())
    }

    fn is_solved(&self) -> bool {
        self.is_goal(&self.cells)
    }
}

/// What a cell can hold, in the order of the usual goal.
pub(super) const BY_RANK: [Option<Side>; 3] = [Some(Side::B), None, Some(Side::A)];

/// The index of a cell in [`BY_RANK`].
pub(super) fn rank(cell: Option<Side>) -> usize {
    match cell {
        Some(Side::B) => 0,
        None => 1,
        Some(Side::A) => 2,
    }
}

fn is_sorted(cells: &[Option<Side>]) -> bool {
    cells.is_sorted_by_key(|&cell| rank(cell))
}

/// The pairs of cells that are out of the usual goal's order. A standard move mends exactly one.
fn inversions(cells: &[Option<Side>]) -> u64 {
    let mut before = [0; 3];
    let count = |&cell| {
        before[rank(cell)] += 1;
        before[rank(cell) + 1..].iter().sum::<u64>()
    };
    cells.iter().map(count).sum()
}
