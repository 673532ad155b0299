use super::breadth_first::BreadthFirst;
use super::planner::Planner;
use super::terraces::Descent;
use super::{ExchangeBoard, ExchangeMove, ExchangeMoves, count};
use crate::search::{Budget, OutOfMemory};
use crate::{DEFAULT_MEMORY_LIMIT, Layout, Metric, Progress, Search, Solution, SolveError, Solver};

/// The positions to search on a row whose solution would be too long to hold.
const PATIENCE: usize = 1 << 22;

/// Finds a shortest solution of any [`ExchangeBoard`], or proves that there is none.
///
/// ```
/// use huarongdao::{ExchangeBoard, ExchangeSolver, SolveError, Solver};
///
/// let solver = ExchangeSolver::new().memory_limit(1 << 20);
/// assert_eq!(solver.solve(&"AA..BB".parse()?)?.len(), 12);
/// assert_eq!(solver.solve(&"A.AABB".parse()?), Err(SolveError::Unsolvable));
/// assert_eq!(solver.length(&ExchangeBoard::start(10_000, 1, 10_000)?)?, 100_020_000);
/// # Ok::<(), SolveError>(())
/// ```
#[derive(Clone, Debug)]
pub struct ExchangeSolver {
    memory_limit: usize,
}

impl ExchangeSolver {
    /// A solver with the [default memory limit](DEFAULT_MEMORY_LIMIT).
    pub fn new() -> Self {
        Self { memory_limit: DEFAULT_MEMORY_LIMIT }
    }

    /// Sets a hard ceiling on the heap that a call uses, its result included.
    #[must_use]
    pub fn memory_limit(self, bytes: usize) -> Self {
        Self { memory_limit: bytes }
    }

    /// Starts a solve that runs in slices.
    pub fn search(&self, board: &ExchangeBoard) -> ExchangeSearch {
        let mut budget = Budget::new(self.memory_limit);
        let length = board.standard_length();
        let mut progress = Progress::default();
        if board.is_standard() {
            progress.at_least = usize::try_from(length).unwrap_or(usize::MAX);
        }
        let work = Work::new(board, &mut budget).map_err(|_| out_of_memory(progress)).flatten();
        progress.done = work.is_err();
        ExchangeSearch { work, length, limit: self.memory_limit, budget, progress }
    }

    /// The moves of a shortest solution, made one at a time, in memory proportional to the row.
    ///
    /// ```
    /// use huarongdao::ExchangeSolver;
    ///
    /// let moves = ExchangeSolver::new().moves(&"AA.BB".parse()?)?;
    /// assert_eq!(moves.remaining(), 8);
    /// assert!(moves.map(|step| step.from() + 1).eq([2, 4, 5, 3, 1, 2, 4, 3]));
    /// # Ok::<(), huarongdao::SolveError>(())
    /// ```
    ///
    /// # Errors
    /// [`SolveError::Unsolvable`] or [`SolveError::MemoryLimit`].
    pub fn moves(&self, board: &ExchangeBoard) -> Result<ExchangeMoves, SolveError> {
        self.search(board).into_moves()
    }

    /// The number of moves in a shortest solution, without making them.
    ///
    /// # Errors
    /// As [`moves`](Self::moves).
    pub fn length(&self, board: &ExchangeBoard) -> Result<u64, SolveError> {
        let mut search = self.search(board);
        if let Some(doubtful) = search.descent().map(Descent::doubtful_terraces) {
            while !search.advance(1).done {
                if search.descent().is_some_and(|descent| descent.turn.terrace >= doubtful) {
                    return Ok(search.length);
                }
            }
        }
        search.into_moves().map(|moves| moves.remaining())
    }

    /// The number of shortest solutions, as sequences of moves: 0 if the row is unsolvable.
    ///
    /// ```
    /// let solver = huarongdao::ExchangeSolver::new();
    /// assert_eq!(solver.count_solutions(&"AAAA...BBBB".parse()?)?, 1_505_546_495_884_957_686);
    /// # Ok::<(), huarongdao::SolveError>(())
    /// ```
    ///
    /// # Errors
    /// [`SolveError::CountOverflow`] or [`SolveError::MemoryLimit`].
    pub fn count_solutions(&self, board: &ExchangeBoard) -> Result<u128, SolveError> {
        let mut search = self.search(board);
        let count = match &mut search.work {
            Err(SolveError::Unsolvable) => return Ok(0),
            Err(error) => return Err(error.clone()),
            Ok(Work { engine: Engine::Rows(rows), .. }) => {
                let count = rows.count(&mut search.budget);
                search.progress.at_least = rows.at_least();
                count
            }
            Ok(Work { engine: Engine::Terraces(planner), .. }) if board.gap_count() == 1 => {
                Ok(count::with_one_gap(planner.descent()))
            }
            Ok(_) => match search.conclude() {
                Err(SolveError::Unsolvable) => return Ok(0),
                found => {
                    let (start, moves) = found?;
                    count::from_the_end(&start, moves, search.budget)
                }
            },
        };
        let count = count.map_err(|_| out_of_memory(search.progress))?;
        (count < u128::MAX).then_some(count).ok_or(SolveError::CountOverflow)
    }
}

impl Default for ExchangeSolver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver for ExchangeSolver {
    type Board = ExchangeBoard;

    fn solve(&self, board: &ExchangeBoard) -> Result<Solution<ExchangeBoard>, SolveError> {
        self.search(board).finish()
    }
}

impl Layout for ExchangeBoard {
    type Board = Self;

    fn solve_min_moves(&self) -> Result<Solution<Self>, SolveError> {
        ExchangeSolver::new().solve(self)
    }
}

/// A solve of an [`ExchangeBoard`] in progress. See [`Search`].
#[derive(Debug)]
pub struct ExchangeSearch {
    work: Result<Work, SolveError>,
    /// The length of every solution, if the board is standard.
    length: u64,
    limit: usize,
    budget: Budget,
    progress: Progress,
}

#[derive(Debug)]
struct Work {
    start: ExchangeBoard,
    engine: Engine,
}

#[derive(Debug)]
enum Engine {
    /// For the standard rules and the usual goal.
    Terraces(Planner),
    Rows(BreadthFirst),
}

impl Work {
    fn new(
        board: &ExchangeBoard,
        budget: &mut Budget,
    ) -> Result<Result<Self, SolveError>, OutOfMemory> {
        let engine = if board.is_standard() {
            let Some(descent) = Descent::new(board.cells(), budget)? else {
                return Ok(Err(SolveError::Unsolvable));
            };
            Engine::Terraces(Planner::new(descent))
        } else {
            Engine::Rows(BreadthFirst::new(board, budget)?)
        };
        Ok(Ok(Self { start: board.clone_within(budget)?, engine }))
    }
}

impl ExchangeSearch {
    /// As [`finish`](Search::finish), but streams the moves and so never finds them too many.
    ///
    /// # Errors
    /// As [`ExchangeSolver::moves`].
    pub fn into_moves(mut self) -> Result<ExchangeMoves, SolveError> {
        self.conclude().map(|(_, moves)| moves)
    }

    fn descent(&self) -> Option<&Descent> {
        match &self.work {
            Ok(Work { engine: Engine::Terraces(planner), .. }) => Some(planner.descent()),
            _ => None,
        }
    }

    /// Searches to the end, and takes the result out.
    fn conclude(&mut self) -> Result<(ExchangeBoard, ExchangeMoves), SolveError> {
        while !self.advance(usize::MAX).done {}
        let Work { start, engine } =
            core::mem::replace(&mut self.work, Err(SolveError::Unsolvable))?;
        let moves = match engine {
            Engine::Terraces(planner) => {
                ExchangeMoves::of_plan(planner.into_plan(&mut self.budget), self.length)
            }
            Engine::Rows(rows) => ExchangeMoves::of_list(
                rows.into_moves(&mut self.budget).map_err(|_| out_of_memory(self.progress))?,
            ),
        };
        Ok((start, moves))
    }
}

impl Search for ExchangeSearch {
    type Board = ExchangeBoard;

    fn advance(&mut self, positions: usize) -> Progress {
        let (Ok(work), false) = (&mut self.work, self.progress.done) else { return self.progress };
        for _ in 0..positions.max(1) {
            self.progress.positions += 1;
            let verdict = match &mut work.engine {
                Engine::Terraces(planner) => planner.step(&mut self.budget),
                Engine::Rows(rows) => {
                    self.progress.at_least = rows.at_least();
                    rows.step(&mut self.budget)
                }
            };
            match verdict {
                Ok(None) => continue,
                Ok(Some(true)) => {}
                Ok(Some(false)) => self.work = Err(SolveError::Unsolvable),
                Err(OutOfMemory) => self.work = Err(out_of_memory(self.progress)),
            }
            self.progress.done = true;
            break;
        }
        self.progress
    }

    fn finish(mut self) -> Result<Solution<ExchangeBoard>, SolveError> {
        // A solution that cannot be held is not worth a long search, but a dead row still says so.
        let bytes = self.length.saturating_mul(size_of::<ExchangeMove>() as u64);
        if matches!(self.work, Ok(Work { engine: Engine::Terraces(_), .. }))
            && bytes > self.limit as u64
            && !self.advance(PATIENCE).done
        {
            return Err(SolveError::TooLong { moves: self.length });
        }
        let (start, moves) = self.conclude()?;
        hold(start, moves.remaining(), moves, &mut self.budget)
    }
}

/// The solution that the first `length` of `moves` make.
pub(super) fn hold(
    start: ExchangeBoard,
    length: u64,
    moves: impl Iterator<Item = ExchangeMove>,
    budget: &mut Budget,
) -> Result<Solution<ExchangeBoard>, SolveError> {
    let room = usize::try_from(length).unwrap_or(usize::MAX);
    let mut held = budget.vec(room).map_err(|_| SolveError::TooLong { moves: length })?;
    held.extend(moves.take(room));
    Ok(Solution::new(start, held, Metric::Moves))
}

fn out_of_memory(Progress { at_least, .. }: Progress) -> SolveError {
    SolveError::MemoryLimit { at_least }
}
