use alloc::boxed::Box;

use super::SlidingBoard;
use super::run::{Arrival, Predicate, Run, Setup};
use super::tuned::Tuned;
use crate::search::{Budget, OutOfMemory, Space};
use crate::{
    Board, DEFAULT_MEMORY_LIMIT, Layout, LayoutError, Metric, Progress, Search, Solution,
    SolveError, Solver,
};

/// Finds shortest solutions of a [`SlidingBoard`].
///
/// ```
/// use huarongdao::{SlidingBoard, SlidingSolver, Solver};
///
/// let layout = "..B.CC/..B.../AAB.../DDD..E/.....E/.....E".parse()?;
/// let goal = "....../....../....AA/....../....../......".parse()?;
/// let rush_hour = SlidingBoard::new(&layout, &goal)?.with_rails();
/// assert_eq!(SlidingSolver::new().solve(&rush_hour)?.len(), 9);
/// # Ok::<(), huarongdao::SolveError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SlidingSolver {
    pub(crate) metric: Metric,
    pub(crate) memory_limit: usize,
}

impl Default for SlidingSolver {
    fn default() -> Self {
        Self::new()
    }
}

impl SlidingSolver {
    /// A solver that counts [moves](Metric::Moves), within [`DEFAULT_MEMORY_LIMIT`].
    pub const fn new() -> Self {
        Self { metric: Metric::Moves, memory_limit: DEFAULT_MEMORY_LIMIT }
    }

    /// Sets what a solution has the fewest of.
    #[must_use]
    pub const fn metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// Sets the most heap that a solve may use, its solution included.
    ///
    /// Under a tight limit the search forgets old positions and finds them again, which takes longer.
    #[must_use]
    pub const fn memory_limit(self, bytes: usize) -> Self {
        Self { memory_limit: bytes, ..self }
    }

    /// Begins a solve that runs in slices.
    pub fn search(&self, board: &SlidingBoard) -> SlidingSearch {
        if let Some(tuned) = Tuned::new(board, self.metric, self.memory_limit) {
            return SlidingSearch(Engine::Tuned(tuned));
        }
        SlidingSearch(match self.setup(board, None) {
            Ok(setup) if !setup.space.goal_is_possible() => Engine::Failed(SolveError::Unsolvable),
            Ok(setup) => match setup.space.words() {
                1 => Engine::OneWord(Box::new(setup.toward(Arrival))),
                2 => Engine::TwoWords(Box::new(setup.toward(Arrival))),
                _ => Engine::AnyWords(Box::new(setup.toward(Arrival))),
            },
            Err(OutOfMemory) => {
                Engine::Failed(SolveError::MemoryLimit { at_least: (!board.is_solved()).into() })
            }
        })
    }

    /// Finds a shortest way to a position that `is_goal` accepts, in place of the board's own goal.
    ///
    /// Pieces keep their names if they are in `tracked` or in the board's goal. The others may swap
    /// names with their like in the boards that `is_goal` sees, so it must go by their shapes alone.
    ///
    /// ```
    /// use huarongdao::{Cell, SlidingBoard, SlidingSolver};
    ///
    /// let board = SlidingBoard::new(&"AB/C.".parse()?, &"../.A".parse()?)?;
    /// let b_is_home = |board: &SlidingBoard| board.piece_at(Cell::new(0, 0)) == Some('B');
    /// assert_eq!(SlidingSolver::new().solve_until(&board, &['B'], b_is_home)?.len(), 3);
    /// # Ok::<(), huarongdao::SolveError>(())
    /// ```
    ///
    /// # Errors
    /// As [`Solver::solve`], and [`SolveError::BadLayout`] if `board` lacks a tracked piece.
    pub fn solve_until(
        &self,
        board: &SlidingBoard,
        tracked: &[char],
        is_goal: impl FnMut(&SlidingBoard) -> bool,
    ) -> Result<Solution<SlidingBoard>, SolveError> {
        if let Some(&name) = tracked.iter().find(|&&name| !board.has_piece(name)) {
            return Err(LayoutError::GoalPiece { piece: name.into() }.into());
        }
        let setup = self.setup(board, Some(tracked));
        let setup = setup.map_err(|OutOfMemory| SolveError::MemoryLimit { at_least: 0 })?;
        setup.toward(Predicate(is_goal, board.clone())).finish()
    }

    fn setup(&self, board: &SlidingBoard, tracked: Option<&[char]>) -> Result<Setup, OutOfMemory> {
        let mut budget = Budget::new(self.memory_limit);
        budget.take(size_of::<Run<Arrival<0>>>())?;
        Setup::new(board, self.metric, tracked, budget)
    }
}

impl Solver for SlidingSolver {
    type Board = SlidingBoard;

    fn solve(&self, board: &SlidingBoard) -> Result<Solution<SlidingBoard>, SolveError> {
        self.search(board).finish()
    }
}

impl Layout for SlidingBoard {
    type Board = Self;

    fn solve_min_moves(&self) -> Result<Solution<Self>, SolveError> {
        SlidingSolver::new().solve(self)
    }
}

/// A solve of a [`SlidingBoard`] in progress. See [`Search`].
#[derive(Debug)]
pub struct SlidingSearch(Engine);

#[derive(Debug)]
enum Engine {
    OneWord(Box<Run<Arrival<1>>>),
    TwoWords(Box<Run<Arrival<2>>>),
    AnyWords(Box<Run<Arrival<0>>>),
    Tuned(Box<Tuned>),
    Failed(SolveError),
}

impl Search for SlidingSearch {
    type Board = SlidingBoard;

    fn advance(&mut self, positions: usize) -> Progress {
        match &mut self.0 {
            Engine::OneWord(run) => run.advance(positions),
            Engine::TwoWords(run) => run.advance(positions),
            Engine::AnyWords(run) => run.advance(positions),
            Engine::Tuned(run) => run.advance(positions),
            Engine::Failed(_) => Progress { done: true, ..Progress::default() },
        }
    }

    fn finish(self) -> Result<Solution<SlidingBoard>, SolveError> {
        match self.0 {
            Engine::OneWord(run) => run.finish(),
            Engine::TwoWords(run) => run.finish(),
            Engine::AnyWords(run) => run.finish(),
            Engine::Tuned(run) => run.finish(),
            Engine::Failed(error) => Err(error),
        }
    }
}
