use core::mem;

use fearless_simd::Level;

use super::search::{KlotskiSearch, solution_along};
use super::space::Positions;
use super::{Buffers, KlotskiBoard};
use crate::search::{BreadthFirst, Budget, Space, best_instructions};
use crate::{
    DEFAULT_MEMORY_LIMIT, Grid, Layout, LayoutError, Metric, Search, Solution, SolveError, Solver,
};

/// Finds shortest solutions of a [`KlotskiBoard`], breadth first.
///
/// A solver holds only its settings, so threads can share one. The solution starts from the
/// caller's board, never its mirror image, and is the same on every run and CPU.
///
/// ```
/// use huarongdao::{KlotskiSolver, Metric, Solver};
///
/// let layout = "BAAC/BAAC/DEEF/DGHF/I..J".parse()?;
/// assert_eq!(KlotskiSolver::new().metric(Metric::Steps).solve(&layout)?.len(), 116);
///
/// let bottom_left = "..../..../..../AA../AA..".parse()?;
/// assert_eq!(KlotskiSolver::new().goal(bottom_left).solve(&layout)?.len(), 58);
/// # Ok::<(), huarongdao::SolveError>(())
/// ```
#[derive(Clone, Debug)]
pub struct KlotskiSolver {
    metric: Metric,
    goal: Option<Grid>,
    pub(crate) memory_limit: usize,
    pub(crate) instructions: Level,
}

impl KlotskiSolver {
    /// A solver that takes the 2x2 to the bottom centre in the fewest [moves](Metric::Moves).
    pub fn new() -> Self {
        let instructions = best_instructions();
        Self { metric: Metric::Moves, goal: None, memory_limit: DEFAULT_MEMORY_LIMIT, instructions }
    }

    /// Sets what a solution has the fewest of.
    #[must_use]
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// Sets the goal: a grid that shows only the pieces that must arrive, by their letters.
    ///
    /// A piece that it shows is no longer interchangeable with its like.
    #[must_use]
    pub fn goal(self, goal: Grid) -> Self {
        Self { goal: Some(goal), ..self }
    }

    /// Sets the most heap that a solve uses, its solution included.
    ///
    /// Under a tight limit the search takes longer, and its solution, though as short, may differ.
    /// The classic layout solves within 32 KiB.
    #[must_use]
    pub fn memory_limit(self, bytes: usize) -> Self {
        Self { memory_limit: bytes, ..self }
    }

    /// Lets this crate's tests and benchmarks try each instruction set. Not a stable interface.
    #[doc(hidden)]
    #[must_use]
    pub fn instruction_set(self, instructions: Level) -> Self {
        Self { instructions, ..self }
    }

    /// As [`solve`](Solver::solve), in the memory that an earlier solve left in `buffers`.
    ///
    /// ```
    /// use huarongdao::{Buffers, KlotskiSolver};
    ///
    /// let (solver, mut buffers) = (KlotskiSolver::new(), Buffers::new());
    /// for (layout, moves) in [("1A9BF0C", 81), ("BAAC/DAAE/.FF./GHIJ/GHIJ", 32)] {
    ///     assert_eq!(solver.solve_with(&layout.parse()?, &mut buffers)?.len(), moves);
    /// }
    /// # Ok::<(), huarongdao::SolveError>(())
    /// ```
    ///
    /// # Errors
    /// As [`solve`](Solver::solve).
    pub fn solve_with(
        &self,
        board: &KlotskiBoard,
        buffers: &mut Buffers,
    ) -> Result<Solution<KlotskiBoard>, SolveError> {
        self.search_in(board, mem::take(buffers))?.finish_into(buffers)
    }

    /// Begins a solve that runs in slices.
    ///
    /// # Errors
    /// If the goal does not suit `board`.
    pub fn search(&self, board: &KlotskiBoard) -> Result<KlotskiSearch, LayoutError> {
        self.search_in(board, Buffers::new())
    }

    /// Finds a shortest way to a board that `is_goal` accepts. The solver's own goal plays no part.
    ///
    /// List in `tracked` every piece that `is_goal` knows by its letter. The others are
    /// interchangeable, and may swap letters with their like in the boards that it is shown.
    ///
    /// ```
    /// use huarongdao::{Cell, KlotskiBoard, KlotskiSolver};
    ///
    /// let layout = "BAAC/BAAC/DEEF/DGHF/I..J".parse()?;
    /// let in_corner = |board: &KlotskiBoard| {
    ///     board.piece_at(Cell::new(4, 0)).is_some_and(|(letter, _)| letter == 'G')
    /// };
    /// assert_eq!(KlotskiSolver::new().solve_until(&layout, &['G'], in_corner)?.len(), 2);
    /// # Ok::<(), huarongdao::SolveError>(())
    /// ```
    ///
    /// # Errors
    /// As [`solve`](Solver::solve), and [`SolveError::BadLayout`] if `board` lacks a tracked piece.
    pub fn solve_until(
        &self,
        board: &KlotskiBoard,
        tracked: &[char],
        is_goal: impl FnMut(&KlotskiBoard) -> bool,
    ) -> Result<Solution<KlotskiBoard>, SolveError> {
        let space = Positions::tracking(board, tracked, self.metric)?;
        let (start, budget) = (space.start_state(), Budget::new(self.memory_limit));
        let (until, chain) =
            BreadthFirst::new(Until { space, is_goal }, &start, budget).finish()?;
        solution_along(&until.space, chain)
    }

    fn search_in(
        &self,
        board: &KlotskiBoard,
        buffers: Buffers,
    ) -> Result<KlotskiSearch, LayoutError> {
        Ok(KlotskiSearch::new(self.space(board)?, self.memory_limit, self.instructions, buffers))
    }

    pub(crate) fn space(&self, board: &KlotskiBoard) -> Result<Positions, LayoutError> {
        Positions::new(board, self.goal.as_ref(), self.metric)
    }
}

impl Default for KlotskiSolver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver for KlotskiSolver {
    type Board = KlotskiBoard;

    fn solve(&self, board: &KlotskiBoard) -> Result<Solution<KlotskiBoard>, SolveError> {
        self.search(board)?.finish()
    }
}

impl Layout for KlotskiBoard {
    type Board = Self;

    fn solve_min_moves(&self) -> Result<Solution<Self>, SolveError> {
        KlotskiSolver::new().solve(self)
    }
}

/// A space whose goal is the caller's predicate.
struct Until<F> {
    space: Positions,
    is_goal: F,
}

impl<F: FnMut(&KlotskiBoard) -> bool> Space for Until<F> {
    fn words(&self) -> usize {
        self.space.words()
    }

    fn successors(&mut self, state: &[u64], visit: impl FnMut(&[u64])) {
        self.space.successors(state, visit);
    }

    fn is_goal(&mut self, state: &[u64]) -> bool {
        (self.is_goal)(&self.space.unpack(state))
    }
}
