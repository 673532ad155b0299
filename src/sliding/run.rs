//! One solve on the general search, from the board to its moves.

use alloc::vec::Vec;

use super::{SlidingBoard, SlidingSpace};
use crate::{
    BreadthFirst, Budget, Chain, Metric, OutOfMemory, Progress, Solution, SolveError, Space,
};

/// The goal of a search, and how wide its states are.
pub(super) trait Goal {
    /// The words in a state, if that is known while compiling.
    const WORDS: Option<usize> = None;

    fn is_met(&mut self, space: &mut SlidingSpace, state: &[u64]) -> bool;
}

/// The board's own goal, for states of `WORDS` words or, if that is 0, of any length.
#[derive(Debug)]
pub(super) struct Arrival<const WORDS: usize>;

impl<const WORDS: usize> Goal for Arrival<WORDS> {
    const WORDS: Option<usize> = if WORDS == 0 { None } else { Some(WORDS) };

    #[inline(always)]
    fn is_met(&mut self, space: &mut SlidingSpace, state: &[u64]) -> bool {
        space.is_goal(state)
    }
}

/// The caller's test, with a board to show it each position on.
pub(super) struct Predicate<F>(pub(super) F, pub(super) SlidingBoard);

impl<F: FnMut(&SlidingBoard) -> bool> Goal for Predicate<F> {
    fn is_met(&mut self, space: &mut SlidingSpace, state: &[u64]) -> bool {
        space.unpack(state, &mut self.1);
        self.0(&self.1)
    }
}

#[derive(Debug)]
struct Toward<G>(SlidingSpace, G);

impl<G: Goal> Space for Toward<G> {
    const HINTS: bool = SlidingSpace::HINTS;

    #[inline(always)]
    fn words(&self) -> usize {
        G::WORDS.unwrap_or(self.0.words())
    }

    fn successors(&mut self, state: &[u64], visit: impl FnMut(&[u64])) {
        self.0.successors(state, visit);
    }

    #[inline(always)]
    fn expand(&mut self, state: &[u64], hint: u64, visit: impl FnMut(&[u64], u64)) {
        self.0.expand(state, hint, visit);
    }

    #[inline(always)]
    fn is_goal(&mut self, state: &[u64]) -> bool {
        self.1.is_met(&mut self.0, state)
    }
}

/// A puzzle that is ready to be searched.
#[derive(Debug)]
pub(super) struct Setup {
    pub(super) space: SlidingSpace,
    pub(super) budget: Budget,
    board: SlidingBoard,
    metric: Metric,
}

/// The most heap that a board's own methods take at once, for each of its cells. They run before
/// and after the search, and do not allocate through a [`Budget`].
const SCRATCH_PER_CELL: usize = 256;
/// The same for what stays through the search: up to two copies of the board, and a few states.
const KEPT_PER_CELL: usize = 48;

impl Setup {
    pub(super) fn new(
        board: &SlidingBoard,
        metric: Metric,
        tracked: Option<&[char]>,
        mut budget: Budget,
    ) -> Result<Self, OutOfMemory> {
        budget.take((KEPT_PER_CELL + SCRATCH_PER_CELL) * cells(board))?;
        let mut space = SlidingSpace::new(board, metric, tracked.unwrap_or(&[]), &mut budget)?;
        if tracked.is_none() {
            space.use_symmetries(&mut budget)?;
        }
        Ok(Self { space, budget, board: board.clone(), metric })
    }

    pub(super) fn toward<G: Goal>(self, goal: G) -> Run<G> {
        let Self { mut space, mut budget, board, metric } = self;
        let start = space.pack(&board).expect("a board belongs to its own space");
        let canonical = space.canonical(&start);
        budget.give_back(SCRATCH_PER_CELL * cells(&board));
        let search = BreadthFirst::new(Toward(space, goal), &canonical, budget);
        Run { search, start, board, metric }
    }
}

fn cells(board: &SlidingBoard) -> usize {
    board.goal().width() * board.goal().height()
}

#[derive(Debug)]
pub(super) struct Run<G> {
    search: BreadthFirst<Toward<G>>,
    /// The state of the board itself, and not of an image.
    start: Vec<u64>,
    board: SlidingBoard,
    metric: Metric,
}

impl<G: Goal> Run<G> {
    pub(super) fn advance(&mut self, positions: usize) -> Progress {
        self.search.advance(positions)
    }

    pub(super) fn finish(self) -> Result<Solution<SlidingBoard>, SolveError> {
        let (Toward(space, _), chain) = self.search.finish()?;
        let at_least = chain.states.len() / self.start.len() - 1;
        follow(space, chain, self.start, self.board, self.metric)
            .map_err(|OutOfMemory| SolveError::MemoryLimit { at_least })
    }
}

/// Plays the moves that lead from `state`, which is that of `start`, through images of the chain.
fn follow(
    mut space: SlidingSpace,
    Chain { states, mut budget }: Chain,
    mut state: Vec<u64>,
    start: SlidingBoard,
    metric: Metric,
) -> Result<Solution<SlidingBoard>, OutOfMemory> {
    budget.take(SCRATCH_PER_CELL * cells(&start))?;
    let way = states.chunks_exact(state.len()).skip(1);
    let (mut board, mut moves) = (start.clone(), budget.vec(way.len())?);
    for next in way {
        let step = space.step(&mut state, next).and_then(|(from, to)| board.play(metric, from, to));
        let step = step.expect("the states of a chain are one move apart");
        // A long path leaves its move for a block of its own, which is at most twice as long.
        budget.take(2 * size_of_val(step.path()))?;
        moves.push(step);
    }
    Ok(Solution::new(start, moves, metric))
}
