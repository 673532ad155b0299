//! Everything that a layout can reach, explored once and then looked up.

mod dot;
mod explorer;
mod layers;
mod solutions;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

use thiserror::Error;

use self::explorer::Explorer;
use self::layers::{Index, Layers};
use crate::{GridBoard, Metric, Move};

/// Every position that a board can reach, with its distances from the start and to the goal.
///
/// [`KlotskiSolver::analyze`](crate::KlotskiSolver::analyze) and
/// [`SlidingSolver::analyze`](crate::SlidingSolver::analyze) build one. No method searches again.
///
/// Like pieces are interchangeable, so in the boards that an analysis makes they may have swapped
/// names. Moves always use the names of the board that they are for.
///
/// ```
/// use huarongdao::{Board, KlotskiBoard, KlotskiSolver};
///
/// let mut board: KlotskiBoard = "BAAC/BAAC/DEEF/DGHF/I..J".parse()?;
/// let analysis = KlotskiSolver::new().analyze(&board)?;
/// assert_eq!(analysis.position_count(), 25_955);
///
/// let hint = analysis.best_moves(&board)?.remove(0);
/// board.apply(&hint)?;
/// assert_eq!(analysis.moves_left(&board)?, 80);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Analysis<B> {
    start: B,
    metric: Metric,
    explorer: Box<dyn Explorer<B>>,
    from_start: Layers,
    /// The same positions again, or none if the goal is out of reach.
    from_goal: Layers,
    /// Finds a position's number: its place in `numbered()`.
    index: Index,
}

/// Where distances are measured from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    /// The board that was analysed.
    Start,
    /// The nearest solved position.
    Goal,
}

/// Why an [`Analysis`] has no hint for a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum HintError {
    /// No moves lead from the board that was analysed to this one.
    #[error("the position belongs to another puzzle: it cannot be reached from the start")]
    OtherPuzzle,
    /// The position belongs to the puzzle, which has no solution.
    #[error("there is no solution")]
    Unsolvable,
}

/// A move between two positions, by their [numbers](Analysis::position). It can be made both ways.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Edge {
    /// The position with the higher number.
    pub from: usize,
    /// The position with the lower number.
    pub to: usize,
    /// The move, for the board that [`Analysis::position`] gives for `from`.
    pub step: Move,
}

impl<B: GridBoard> Analysis<B> {
    /// The board that was analysed.
    pub fn start(&self) -> &B {
        &self.start
    }

    /// What distances count.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// The number of positions that the start can reach, itself included.
    pub fn position_count(&self) -> usize {
        self.from_start.len()
    }

    /// The length of a shortest solution of `board`.
    ///
    /// # Errors
    /// If `board` belongs to another puzzle, or has no solution.
    pub fn moves_left(&self, board: &B) -> Result<usize, HintError> {
        let number = self.find(board).ok_or(HintError::OtherPuzzle)?;
        self.from_goal.distance_of(number).ok_or(HintError::Unsolvable)
    }

    /// Every move that begins a shortest solution of `board`. A solved board has none.
    ///
    /// # Errors
    /// As [`moves_left`](Self::moves_left).
    pub fn best_moves(&self, board: &B) -> Result<Vec<Move>, HintError> {
        let nearer = self.from_goal.numbers_at(self.moves_left(board)?).start;
        Ok(self.moves_below(board, nearer, |_| ()))
    }

    /// The solved positions that the start reaches in the fewest moves.
    pub fn nearest_solved(&self) -> impl Iterator<Item = B> {
        let layer = self.moves_left(&self.start).map_or(0..0, |n| self.from_start.numbers_at(n));
        let is_solved = |state: &&[u64]| {
            self.number_of(state).and_then(|number| self.from_goal.distance_of(number)) == Some(0)
        };
        let solved = layer.map(|number| self.from_start.state(number)).filter(is_solved);
        solved.map(|state| self.explorer.unpack(state))
    }

    /// The positions that are furthest from `origin`. From the goal, these are the hardest.
    pub fn furthest(&self, origin: Origin) -> impl ExactSizeIterator<Item = B> {
        let layers = self.layers(origin);
        let last = layers.each().next_back().unwrap_or_default();
        last.map(|number| self.explorer.unpack(layers.state(number)))
    }

    /// The number of positions at distance 0, 1, 2 and so on from `origin`.
    ///
    /// It is empty from a goal that is out of reach.
    pub fn distance_counts(&self, origin: Origin) -> impl ExactSizeIterator<Item = usize> {
        self.layers(origin).each().map(|numbers| numbers.len())
    }

    /// The position with this number. Numbers run from 0, and rise with the moves left.
    pub fn position(&self, number: usize) -> Option<B> {
        (number < self.position_count()).then(|| self.board(number))
    }

    /// Each pair of positions that are one move apart, once.
    pub fn edges(&self) -> impl Iterator<Item = Edge> {
        (0..self.position_count()).flat_map(|from| {
            let mut ends = Vec::new();
            let steps = self.moves_below(&self.board(from), from, |to| ends.push(to));
            ends.into_iter().zip(steps).map(move |(to, step)| Edge { from, to, step })
        })
    }

    /// The moves of `board` that lead to a number below `limit`. `visit` is told each such number.
    fn moves_below(&self, board: &B, limit: usize, mut visit: impl FnMut(usize)) -> Vec<Move> {
        self.explorer.moves_where(board, &mut |next| {
            self.number_of(next).filter(|&number| number < limit).map(&mut visit).is_some()
        })
    }

    fn layers(&self, origin: Origin) -> &Layers {
        match origin {
            Origin::Start => &self.from_start,
            Origin::Goal => &self.from_goal,
        }
    }

    fn numbered(&self) -> &Layers {
        if self.from_goal.len() > 0 { &self.from_goal } else { &self.from_start }
    }

    fn number_of(&self, state: &[u64]) -> Option<usize> {
        self.index.find(self.numbered(), state)
    }

    fn find(&self, board: &B) -> Option<usize> {
        self.number_of(&self.explorer.pack(board)?)
    }

    fn board(&self, number: usize) -> B {
        self.explorer.unpack(self.numbered().state(number))
    }
}

impl<B: fmt::Debug> fmt::Debug for Analysis<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Analysis");
        fields.field("start", &self.start).field("metric", &self.metric);
        fields.field("positions", &self.from_start.len()).finish_non_exhaustive()
    }
}
